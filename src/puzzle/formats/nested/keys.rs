//! What the name of a key, a tag or a column says about the data under it.

/// The names under which puzzles are kept, the likeliest first.
const PUZZLES: [&str; 16] = [
    "puzzle", "quiz", "quizzes", "question", "givens", "mission", "problem", "initial", "unsolved",
    "clues", "grid", "board", "sudoku", "rows", "cells", "data",
];

pub const NAMES: [&str; 3] = ["name", "title", "id"];
pub const ROWS: [&str; 3] = ["y", "row", "r"];
pub const COLUMNS: [&str; 4] = ["x", "column", "col", "c"];
pub const VALUES: [&str; 4] = ["value", "val", "v", "digit"];

/// Parts of the names of things that describe a puzzle, and cannot change its answer.
const DESCRIPTIONS: &str = "author clues comment count created date description difficulty error \
    givens guesses index inferences level module note played rating seconds size source state \
    status tags time url version xmlns";

pub fn puzzle_rank(key: &str) -> Option<usize> {
    PUZZLES.iter().position(|known| known.eq_ignore_ascii_case(key))
}

pub fn names_a_solution(key: &str) -> bool {
    let key = key.to_lowercase();
    let stems = ["solution", "solved", "answer", "lösung", "soluci", "soluz"];
    stems.iter().any(|stem| key.contains(stem)) && !key.contains("unsolved")
}

pub fn is_among(key: &str, known: &[&str]) -> bool {
    known.iter().any(|it| it.eq_ignore_ascii_case(key))
}

pub fn names_a_description(key: &str) -> bool {
    let key = key.to_lowercase();
    is_among(&key, &NAMES) || DESCRIPTIONS.split(' ').any(|stem| key.contains(stem))
}
