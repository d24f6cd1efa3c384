//! Writes a puzzle as an f-puzzles object, string or link.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::rules::{DECORATIONS, DIRECTIONS, Field, LISTS, SETTINGS, SWITCHES};
use crate::Term;
use crate::puzzle::clue::place;
use crate::puzzle::{Cell, Clue, Grid, Puzzle};

/// The site draws these lines only if it is given a drawing, in this colour.
const LINE_COLOURS: [(&str, &str); 2] = [("renban", "#e08ae0"), ("whispers", "#6fd66f")];

/// A puzzle in the format of f-puzzles, which SudokuPad opens too.
///
/// ```
/// use gridlog::puzzle::{FPuzzles, ReadOptions, Reader};
///
/// let read = |text: &str| Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap();
/// let puzzle = read("[size(4), cage(3, [1/1, 2/1]), 4/4/1]")?;
/// let link = FPuzzles::of(&puzzle, None)?.to_link();
/// assert_eq!(read(&link)?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FPuzzles(Value);

impl FPuzzles {
    /// The error names a clue that the format has no room for.
    pub fn of(puzzle: &Puzzle, solution: Option<&Grid>) -> Result<FPuzzles, String> {
        let cell = |cell: &Cell| match *cell {
            Cell::Empty => json!({}),
            Cell::Value(value) => json!({ "value": value, "given": true }),
            Cell::Marks(marks) => json!({ "givenPencilMarks": marks.iter().collect::<Value>() }),
        };
        let rows = puzzle.grid.rows().map(|row| row.iter().map(cell).collect::<Value>());
        let mut object = json!({ "size": puzzle.grid.size().side() });
        if let Some(name) = &puzzle.name {
            object["title"] = name.as_str().into();
        }
        object["grid"] = rows.collect();
        for clue in &puzzle.clues {
            add(clue, &mut object).ok_or_else(|| format!("f-puzzles has no form for {clue}"))?;
        }
        if let Some(solution) = solution {
            object["solution"] = solution.values().map(|(_, value)| value).collect();
        }
        Ok(FPuzzles(object))
    }

    /// The object.
    pub fn to_json(&self) -> String {
        self.0.to_string()
    }

    /// The compressed string, which starts with `N4Ig`.
    pub fn to_compressed(&self) -> String {
        lz_str::compress_to_base64(&self.to_json())
    }

    /// A link that opens it in the f-puzzles editor.
    pub fn to_link(&self) -> String {
        format!("https://www.f-puzzles.com/?load={}", self.to_compressed())
    }

    /// A link that opens it in SudokuPad.
    pub fn to_sudokupad_link(&self) -> String {
        let string = self.to_compressed();
        format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&string, NON_ALPHANUMERIC))
    }
}

fn add(clue: &Clue, object: &mut Value) -> Option<()> {
    let text = clue.to_string();
    let is_meant = |own: &str| own == text || text == "diagonal" && own.starts_with("diagonal");
    let switches: Vec<_> = SWITCHES.iter().filter(|it| is_meant(it.1)).collect();
    match clue.parts() {
        _ if !switches.is_empty() => switches.iter().for_each(|it| object[it.0] = true.into()),
        ("regions", [map]) => set_regions(map.as_list()?, object)?,
        ("no_boxes", []) => cells_of(object)?.for_each(|cell| cell["region"] = Value::Null),
        ("negative", [kind]) => push(object, "negative", kind.as_str()?.into())?,
        (name, arguments) => match LISTS.iter().find(|it| it.1 == name) {
            Some(&(key, _, fields)) => add_entry(key, fields, arguments, object)?,
            None => add_unknown(name, arguments, object)?,
        },
    }
    Some(())
}

fn add_entry(key: &str, fields: &[Field], arguments: &[Term], object: &mut Value) -> Option<()> {
    let has_no_value = fields[0] == Field::OptionalValue && arguments.len() < fields.len();
    let fields =
        Some(&fields[usize::from(has_no_value)..]).filter(|it| it.len() == arguments.len())?;
    let mut entry = json!({});
    for (&field, argument) in fields.iter().zip(arguments) {
        entry[field.key()] = written(field, argument)?;
    }
    if let ("littlekillersum", [_, outside, cells]) = (key, arguments) {
        let (from, to) = (place(outside)?, place(cells.as_list()?.first()?)?);
        let step = (to.0.checked_sub(from.0)?, to.1.checked_sub(from.1)?);
        entry["direction"] = DIRECTIONS.iter().find(|it| it.1 == step)?.0.into();
    }
    if let Some((_, colour)) = LINE_COLOURS.iter().find(|it| it.0 == key) {
        let line = json!({
            "lines": entry["lines"], "outlineC": colour, "width": 0.3, "isNewConstraint": true,
        });
        push(object, "line", line)?;
    }
    push(object, key, entry)
}

/// A clue of the user's keeps its name, and its arguments take the first fields that fit them.
fn add_unknown(name: &str, arguments: &[Term], object: &mut Value) -> Option<()> {
    let keys = LISTS.iter().map(|it| it.0).chain(SWITCHES.iter().map(|it| it.0));
    if keys.chain(SETTINGS).chain(DECORATIONS).any(|key| key == name) {
        return None;
    }
    if arguments.is_empty() {
        return object
            .as_object_mut()?
            .insert(name.to_owned(), true.into())
            .is_none()
            .then_some(());
    }
    let unwanted = if name.ends_with("line") { Field::Cells } else { Field::Lines };
    let mut unused = Field::ALL.into_iter().filter(|&field| field != unwanted);
    let fields = arguments.iter().map(|it| unused.find(|&field| written(field, it).is_some()));
    add_entry(name, &fields.collect::<Option<Vec<_>>>()?, arguments, object)
}

fn written(field: Field, argument: &Term) -> Option<Value> {
    let cell = |term| place(term).map(|(column, row)| Value::from(format!("R{row}C{column}")));
    let cells = || argument.as_list()?.iter().map(cell).collect::<Option<Value>>();
    match field {
        Field::OptionalValue | Field::Value | Field::Direction => {
            let number = argument.as_int().map(|number| number.to_string());
            number.or(argument.as_str().map(str::to_uppercase)).map(Value::from)
        }
        Field::Values => argument.as_list()?.iter().map(Term::as_int).collect(),
        Field::Cell => cell(argument),
        Field::Cells | Field::CloneCells => cells(),
        Field::Lines => Some(json!([cells()?])),
    }
}

fn push(object: &mut Value, key: &str, entry: Value) -> Option<()> {
    object.as_object_mut()?.entry(key).or_insert(json!([])).as_array_mut()?.push(entry);
    Some(())
}

fn cells_of(object: &mut Value) -> Option<impl Iterator<Item = &mut Value>> {
    Some(object["grid"].as_array_mut()?.iter_mut().filter_map(Value::as_array_mut).flatten())
}

/// Regions that are numbered from 1 keep their numbers, and any others are numbered as they come.
fn set_regions(map: &[Term], object: &mut Value) -> Option<()> {
    let names = map.iter().map(Term::as_list).collect::<Option<Vec<_>>>()?.concat();
    let is_none = |name: &Term| name.as_str() == Some("none");
    let number = |name: &Term| u8::try_from(name).ok()?.checked_sub(1);
    let are_numbered = names.iter().all(|name| is_none(name) || number(name).is_some());
    let mut seen = Vec::new();
    (cells_of(object)?.count() == names.len()).then_some(())?;
    for (cell, name) in cells_of(object)?.zip(&names) {
        if !is_none(name) && !seen.contains(&name) {
            seen.push(name);
        }
        cell["region"] = match are_numbered {
            true => number(name).into(),
            false => seen.iter().position(|&it| it == name).into(),
        };
    }
    Some(())
}
