//! What the rule files say about a puzzle before anybody works on it: which clues it has besides
//! its own, how they are drawn, and whether its givens clash.

use crate::puzzle::{
    Clue, Drawing, Grid, Puzzle, ReadOptions, Reader, Size, Unit, Violation, listed,
};
use crate::{Answer, Engine, Error, Query, Term};

/// Adds a clue to every puzzle that `engine` works on, as a `default_clue/1` fact does.
pub fn add_default_clue(engine: &mut Engine, clue: &Clue) -> Result<(), Error> {
    let query = engine.query("assertz(clues:added_clue(Clue))");
    query.bind("Clue", clue.term().clone()).succeeds().map(drop)
}

/// The puzzle that a program has given this name, or what is wrong with it.
pub fn named_puzzle(
    engine: &mut Engine,
    name: &str,
    options: ReadOptions,
) -> Option<Result<Puzzle, String>> {
    let query = engine.query("grid:puzzle_clues(Name, Clues)");
    let answer = query.bind("Name", Term::atom(name)).next()?.ok()?;
    // As text, the list gets its size and its checks just as it would in a file.
    let clues = answer["Clues"].to_string();
    Some(match Reader::new(clues.as_bytes(), options).next()? {
        Ok(puzzle) => Ok(Puzzle { name: Some(name.to_owned()), ..puzzle }),
        Err(error) if error.line.is_some() => Err(error.cause),
        Err(_) => Err("this is not a list of X/Y/Value".to_owned()),
    })
}

/// What to say of a puzzle without clues, if a default clue is of a kind that is made up.
pub fn missing_clues_note(engine: &mut Engine) -> Option<String> {
    let query = "clues:default_clues(All), member(Kind, All), clues:can_be_invented(Kind)";
    let kind = &engine.query(query).flatten().next()?["Kind"];
    Some(format!("this puzzle has no {kind} clues, and only generate makes them up"))
}

/// A rule that a loaded file defines, if it is not in force because there is no default clue.
pub fn idle_rule(engine: &mut Engine) -> Option<Term> {
    let query = engine.query("clues:default_clues([]), clues:own_clue(Clue), atom(Clue)");
    Some(query.flatten().next()?["Clue"].clone())
}

fn first(mut query: Query) -> Result<Option<Answer>, Error> {
    query.next().transpose()
}

fn clues_in(answer: Option<Answer>) -> Vec<Clue> {
    let terms = answer.as_ref().and_then(|answer| answer["Clues"].as_list()).unwrap_or_default();
    terms.iter().cloned().filter_map(Clue::new).collect()
}

pub(super) fn default_clues(engine: &mut Engine) -> Result<Vec<Clue>, Error> {
    first(engine.query("puzzle_driver:defaults(Clues)")).map(clues_in)
}

pub(super) fn add_clues(puzzle: &mut Puzzle, clues: &[Clue]) {
    for clue in clues {
        if !puzzle.clues.contains(clue) {
            puzzle.clues.push(clue.clone());
        }
    }
}

pub(super) fn draw(engine: &mut Engine, clues: &[Clue], size: Size) -> Result<Drawing, Error> {
    if clues.is_empty() {
        return Ok(Drawing::default());
    }
    let query = engine.query("clues:clue_shapes(Base, Clues, Shapes)").bind("Base", size.side());
    let answer = first(query.bind("Clues", listed(clues, &Grid::new(size))))?;
    let shapes = answer.as_ref().and_then(|answer| answer["Shapes"].as_list());
    Ok(Drawing::of(shapes.unwrap_or_default(), size))
}

/// Asks the rules a question of the driver's. What they print meanwhile is of no interest.
pub(super) fn probe(engine: &mut Engine, name: &str, arguments: Vec<Term>) -> Result<bool, Error> {
    let goal = Term::compound(name, arguments);
    let verdict = engine.query("puzzle_driver:Goal").bind("Goal", goal).succeeds();
    engine.take_all_output();
    verdict
}

/// Two givens that clash in the classic way, if the rules in `module` mind that.
///
/// A puzzle with clues is left to those rules, and to [`broken_rule`] once they have failed.
pub(super) fn clash(
    engine: &mut Engine,
    module: &str,
    puzzle: &Puzzle,
) -> Result<Option<String>, Error> {
    let Some(first) = puzzle.grid.check().err().filter(|_| puzzle.clues.is_empty()) else {
        return Ok(None);
    };
    let in_a_line = puzzle.grid.check_lines().err().filter(|&it| it != first);
    for violation in [first].into_iter().chain(in_a_line) {
        let is_minded = match violation {
            Violation::Clash { cells, value, unit } => {
                let givens = cells.map(|cell| Term::compound("/", [cell.into(), value.into()]));
                let (Unit::Row(number) | Unit::Column(number) | Unit::Box(number)) = unit;
                let kind = unit.to_string().replace(|c: char| !c.is_alphabetic(), "");
                let house = Term::compound(&kind, [number.into()]);
                let side = puzzle.grid.size().side().into();
                let arguments = vec![Term::atom(module), side, givens.to_vec().into(), house];
                probe(engine, "is_clash", arguments)?
            }
            _ => true,
        };
        if is_minded {
            return Ok(Some(violation.describe(puzzle.alphabet)));
        }
    }
    Ok(None)
}

/// The rule that the values of `grid` break, in words, under these clues.
pub(super) fn broken_rule(
    engine: &mut Engine,
    clues: &[Clue],
    grid: &Grid,
) -> Result<Option<String>, Error> {
    let query = engine.query("clue_candidates:broken_rule(Base, Puzzle, Words)");
    let query = query.bind("Base", grid.size().side());
    let answer = first(query.bind("Puzzle", listed(clues, &grid.without_marks())))?;
    Ok(answer.and_then(|answer| answer["Words"].as_str().map(str::to_owned)))
}

/// A puzzle as the rule files for people take it.
pub(super) struct Variant {
    /// With its default clues and its drawing.
    pub puzzle: Puzzle,
    /// Its clues, or those that a loaded `sudoku/3` turns out to obey.
    pub clues: Vec<Clue>,
    /// Why it has no solution, if its givens show that at once.
    pub clash: Option<String>,
}

impl Variant {
    pub fn of(puzzle: &Puzzle, engine: &mut Engine) -> Result<Variant, Error> {
        let (mut puzzle, size) = (puzzle.clone(), puzzle.grid.size());
        add_clues(&mut puzzle, &default_clues(engine)?);
        // A copy of one of these is at work already, in the place of the bundled file.
        let own = super::Solver::own_module(engine)?
            .filter(|it| !["eliminate", "human"].contains(&&**it));
        let mut clash = clash(engine, own.as_deref().unwrap_or("eliminate"), &puzzle)?;
        let mut clues = puzzle.clues.clone();
        if let Some(module) = own.filter(|_| clash.is_none()) {
            let query = engine.query("own_rules:observed_clues(Module, Base, Puzzle, Clues)");
            let query = query.bind("Module", Term::atom(&module)).bind("Base", size.side());
            clues = clues_in(first(query.bind("Puzzle", &puzzle))?);
            engine.take_all_output();
        }
        if !clues.is_empty() {
            clash = broken_rule(engine, &clues, &puzzle.grid)?;
        }
        puzzle.drawing = draw(engine, &clues, size)?;
        Ok(Variant { puzzle, clues, clash })
    }
}
