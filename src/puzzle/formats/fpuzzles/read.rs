//! Makes a puzzle of an f-puzzles object.

use itertools::Itertools;

use super::rules::{DECORATIONS, DIRECTIONS, Field, LISTS, SETTINGS, SWITCHES};
use crate::Term;
use crate::puzzle::clue::place;
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::found::excerpt;
use crate::puzzle::formats::nested::{Node, keys};
use crate::puzzle::{Candidates, Cell, Clue, Grid, Puzzle, ReadError, Size, Unit};

/// Whether a record is one. Other JSON has cells with a `value` too, but means it as a given.
pub fn is_one(record: &Node) -> bool {
    let Some(grid) = member(record, "size").and(member(record, "grid")) else { return false };
    let cells = || grid.items.iter().flat_map(|row| &row.items);
    let is_object = |cell: &Node| {
        cell.text.is_empty() && !cell.is_string && cell.items.iter().all(|it| !it.key.is_empty())
    };
    let has = |key| cells().any(|cell| member(cell, key).is_some());
    let is_rule =
        |key: &str| LISTS.iter().any(|it| it.0 == key) || SWITCHES.iter().any(|it| it.0 == key);
    cells().next().is_some()
        && cells().all(is_object)
        && (["given", "region"].into_iter().any(has)
            || !keys::VALUES.into_iter().any(has)
            || record.items.iter().any(|item| is_rule(&item.key)))
}

pub fn read(record: &Node) -> Entry {
    let at = |node: &Node| {
        let (line, key) = (node.line, excerpt(&node.key));
        move |cause: String| ReadError::at(line, format!("{key} in f-puzzles: {cause}"))
    };
    let part = |key| {
        let missing = || ReadError::at(record.line, format!("this f-puzzles object has no {key}"));
        member(record, key).ok_or_else(missing)
    };
    let (size, grid) = (part("size")?, part("grid")?);
    let side = size.text.parse().map_err(|_| "it is not a number".to_owned()).map_err(at(size))?;
    let size = Size::any(side).map_err(|error| error.to_string()).map_err(at(size))?;
    let mut puzzle = board(grid, size).map_err(at(grid))?;
    puzzle.line = record.line;
    puzzle.name = record.member(&["title", "name"]).filter(|it| !it.is_empty()).map(str::to_owned);

    let mut decorations = Vec::new();
    if grid.walk().any(|it| ["c", "cArray"].contains(&&*it.key) && !is_void(it)) {
        decorations.push("coloured cells");
    }
    for item in record.items.iter().filter(|item| !is_void(item)) {
        let is_prose = item.scalar().is_some_and(|text| text != "true");
        if DECORATIONS.contains(&&*item.key) {
            decorations.extend(item.items.iter().any(is_own_drawing).then_some(&*item.key));
        } else if !(SETTINGS.contains(&&*item.key)
            || is_prose && keys::names_a_description(&item.key))
        {
            add_rule(item, &mut puzzle).map_err(at(item))?;
        }
    }
    if !decorations.is_empty() {
        let kinds = decorations.join(", ");
        puzzle.add_note(&format!(
            "its decoration ({kinds}) was not used, and may stand for a rule that only prose gives"
        ));
    }
    Ok(puzzle)
}

fn member<'a>(record: &'a Node, key: &str) -> Option<&'a Node> {
    record.items.iter().find(|item| item.key == key)
}

fn is_void(node: &Node) -> bool {
    matches!(node.scalar(), Some("" | "false" | "null"))
}

/// Editors add a drawing for each rule that the site itself cannot show, and flag it as that.
fn is_own_drawing(entry: &Node) -> bool {
    entry.member(&["isNewConstraint", "fromConstraint"]).is_none_or(|flag| flag == "false")
}

/// The givens, the pencil marks and the regions.
fn board(rows: &Node, size: Size) -> Result<Puzzle, String> {
    let side = size.side();
    if rows.items.len() != side || rows.items.iter().any(|row| row.items.len() != side) {
        return Err(format!("it does not have {side} rows of {side} cells"));
    }
    let (mut grid, mut regions, mut boxes) = (Grid::new(size), Vec::new(), Vec::new());
    for (position, cell) in size.positions().zip(rows.items.iter().flat_map(|row| &row.items)) {
        let value = |node: &Node| {
            let value = node.text.trim().parse().ok().filter(|it| (1..=side as u8).contains(it));
            value
                .ok_or_else(|| format!("{position} has {}, which is no value", excerpt(&node.text)))
        };
        let filled = |key| member(cell, key).filter(|it| !is_void(it));
        if let Some(given) = filled("given").and(filled("value")) {
            grid[position] = Cell::Value(value(given)?);
        } else if let Some(marks) = filled("givenPencilMarks") {
            let marks: Candidates = marks.items.iter().map(value).try_collect()?;
            grid[position] = Cell::allowing(marks, size);
        }
        let [_, _, Unit::Box(usual)] = size.units(position) else { continue };
        boxes.push(Term::from(usual));
        regions.push(match cell.member(&["region"]) {
            None => usual.into(),
            Some("null" | "-1") => Term::atom("none"),
            Some(text) => match text.parse::<u16>() {
                Ok(region) => (u32::from(region) + 1).into(),
                Err(_) => return Err(format!("{position} has the region {}", excerpt(text))),
            },
        });
    }
    let mut puzzle = Puzzle::new(grid);
    let is_usual = regions == boxes;
    if is_usual && !size.has_boxes() || regions.iter().all(|it| it.as_str().is_some()) {
        puzzle.clues.extend(Clue::new(Term::atom("no_boxes")));
    } else if !is_usual {
        let map = regions.chunks(side).map(|row| Term::from(row.to_vec())).collect();
        puzzle.clues.extend(Clue::new(Term::compound("regions", [map])));
    }
    Ok(puzzle)
}

fn add_rule(item: &Node, puzzle: &mut Puzzle) -> Result<(), String> {
    if let Some((_, clue)) = SWITCHES.iter().find(|it| it.0 == item.key) {
        puzzle.clues.extend(clue.parse::<Clue>().ok());
        return Ok(());
    }
    let known = LISTS.iter().find(|it| it.0 == item.key);
    let name = known.map_or(&*item.key, |it| it.1);
    let is_list = !item.items.is_empty() && item.items.iter().all(|it| it.key.is_empty());
    for entry in if is_list { &item.items[..] } else { std::slice::from_ref(item) } {
        let present = Field::ALL.into_iter().filter(|it| member(entry, it.key()).is_some());
        let fields = known.map_or_else(|| present.collect(), |it| it.2.to_vec());
        let choices = match entry.scalar() {
            Some("true") if known.is_none() => vec![Vec::new()],
            Some(text) if known.is_none() => vec![vec![cell(entry).unwrap_or_else(|_| word(text))]],
            _ => arguments(entry, &fields, puzzle)?,
        };
        let is_read = |key: &str| key == "direction" || fields.iter().any(|it| it.key() == key);
        let is_style =
            |key: &str| key.ends_with('C') || ["width", "height", "angle"].contains(&key);
        let others = entry.items.iter().filter(|it| !is_read(&it.key) && !is_style(&it.key));
        for other in others.filter(|it| !is_void(it)) {
            puzzle.add_note(&format!("{} in {name} was not used", other.describe()));
        }
        for arguments in choices {
            let term = match arguments.is_empty() {
                true => Term::atom(name),
                false => Term::compound(name, arguments),
            };
            puzzle.clues.push(Clue::new(term).ok_or("no rule can have this name")?);
        }
    }
    Ok(())
}

/// The arguments of each clue that an entry stands for.
fn arguments(
    entry: &Node,
    fields: &[Field],
    puzzle: &mut Puzzle,
) -> Result<Vec<Vec<Term>>, String> {
    let mut choices = vec![Vec::new()];
    for &field in fields {
        let alternatives = match (field, member(entry, field.key())) {
            (Field::OptionalValue | Field::Value, node) => {
                let text = node.filter(|it| !is_void(it)).map(|it| it.text.trim());
                // A question mark stands for a sum that is not told.
                match text.filter(|text| !text.chars().all(|c| c == '?')) {
                    Some(text) => vec![word(text)],
                    None if field == Field::OptionalValue => continue,
                    None => {
                        puzzle.add_note("a clue that has no value was not used");
                        Vec::new()
                    }
                }
            }
            (Field::Cells, None) if fields.contains(&Field::Cell) => {
                vec![diagonal(entry, puzzle.grid.size()).ok_or("an entry has no cells")?]
            }
            (_, None) => return Err(format!("an entry has no {}", field.key())),
            (Field::Values, Some(it)) => vec![it.items.iter().map(|it| word(&it.text)).collect()],
            (Field::Direction, Some(node)) => vec![word(&node.text)],
            (Field::Cell, Some(node)) => vec![cell(node)?],
            (Field::Cells | Field::CloneCells, Some(node)) => vec![cells(node)?],
            // A click that was never dragged leaves a line of one cell, which says nothing.
            (Field::Lines, Some(node)) => {
                let is_line = |line: &&Node| line.items.len() > 1 || !line.text.is_empty();
                node.items.iter().filter(is_line).map(cells).try_collect()?
            }
        };
        let longer = choices.into_iter().cartesian_product(alternatives);
        choices = longer.map(|(earlier, last)| [earlier, vec![last]].concat()).collect();
    }
    Ok(choices)
}

/// The cells that an entry outside the grid points along.
fn diagonal(entry: &Node, size: Size) -> Option<Term> {
    let (column, row) = place(&cell(member(entry, "cell")?).ok()?)?;
    let direction = entry.member(&["direction"])?;
    let (_, (right, down)) = DIRECTIONS.iter().find(|it| it.0.eq_ignore_ascii_case(direction))?;
    let places = (1..).map(|steps| [column + steps * right, row + steps * down]);
    let inside = places.take_while(|it| it.iter().all(|at| (1..=size.side() as i64).contains(at)));
    Some(inside.map(|place| Term::compound("/", place.map(Term::from))).collect())
}

/// A number, or else an atom in small letters.
fn word(text: &str) -> Term {
    text.trim().parse::<i64>().map_or_else(|_| Term::atom(&text.to_lowercase()), Term::from)
}

/// `R3C7` is `7/3`.
fn cell(node: &Node) -> Result<Term, String> {
    let text = node.text.trim().to_uppercase();
    let numbers = text.strip_prefix('R').and_then(|rest| rest.split_once('C'));
    let place = numbers.and_then(|(row, column)| column.parse::<u8>().ok().zip(row.parse().ok()));
    let (column, row) = place.ok_or_else(|| format!("{} is not a cell", node.describe()))?;
    Ok(crate::puzzle::Position { column, row }.into())
}

fn cells(node: &Node) -> Result<Term, String> {
    match node.scalar() {
        Some(text) if !text.is_empty() => Err(format!("{} is not a list of cells", excerpt(text))),
        _ => node.items.iter().map(cell).collect(),
    }
}
