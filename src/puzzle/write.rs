//! Writes grids as plain data. The reader reads all of these back.

use itertools::Itertools;
use serde_json::Value;

use super::{Board, Cell, Clue, Grid, Puzzle, ReadOptions, Reader};

impl Puzzle {
    /// One Prolog list, of the size, the clues and the triples. A classic puzzle has only triples,
    /// unless they are too few to show its size.
    pub fn to_list(&self) -> String {
        let triples = self.grid.to_triples();
        let read = || Reader::new(triples.as_bytes(), ReadOptions::default()).next()?.ok();
        if self.is_classic() && read().is_some_and(|it| it.grid.size() == self.grid.size()) {
            return triples;
        }
        format!("[{}]", self.written_items().join(", "))
    }

    /// One line: the cells of a classic puzzle, and the list of any other.
    pub fn to_line(&self) -> String {
        if self.is_classic() { self.grid.to_line() } else { self.to_list() }
    }

    /// The size and the clues as a JSON array of Prolog texts, unless the puzzle is classic.
    pub fn clues_to_json(&self) -> Option<String> {
        let texts = || self.sized_clues().map(|clue| clue.to_string()).collect::<Value>();
        (!self.is_classic()).then(|| texts().to_string())
    }

    /// The list as a fact called `name`, below a picture of it that is a comment.
    pub fn to_illustrated_fact(&self, name: &str, board: &Board) -> String {
        const WIDTH: usize = 96;
        let picture = board.to_string();
        let comments = picture.lines().chain(self.drawing.captions());
        let mut text = comments.map(|line| format!("% {line}\n")).join("");
        let mut line = format!("{name}([");
        for (index, item) in self.written_items().enumerate() {
            line += if index > 0 { "," } else { "" };
            if index == 0 || line.len() + item.len() > WIDTH {
                text += &(std::mem::replace(&mut line, "   ".to_owned()) + "\n");
            }
            line += &format!(" {item}");
        }
        text + &line + "\n]).\n"
    }

    fn written_items(&self) -> impl Iterator<Item = String> {
        self.sized_clues().map(|clue: Clue| clue.to_string()).chain(self.grid.triples())
    }
}

impl Grid {
    /// The cells on one line: digits and dots up to size 9, and spaced numbers above that.
    ///
    /// Pencil marks are listed with commas, and then the cells are spaced at any size.
    pub fn to_line(&self) -> String {
        if self.size().side() <= 9 && !self.has_marks() {
            let digit = |cell: &Cell| {
                cell.value().map_or('.', |value| char::from_digit(value.into(), 10).unwrap_or('?'))
            };
            return self.cells().iter().map(digit).collect();
        }
        self.cells().iter().map(|&cell| number(cell)).join(" ")
    }

    /// A Prolog list of `X/Y/Value` for the values, and `X/Y/[V1,V2,…]` for the pencil marks.
    pub fn to_triples(&self) -> String {
        format!("[{}]", self.triples().join(", "))
    }

    fn triples(&self) -> impl Iterator<Item = String> {
        let triple = |(position, cell): (super::Position, Cell)| {
            let (x, y) = (position.column, position.row);
            match cell {
                Cell::Empty => None,
                Cell::Value(value) => Some(format!("{x}/{y}/{value}")),
                Cell::Marks(marks) => Some(format!("{x}/{y}/[{}]", marks.iter().join(","))),
            }
        };
        self.iter().filter_map(triple)
    }

    /// A JSON array of rows, with 0 for a blank and an array for pencil marks.
    pub fn to_json(&self) -> String {
        self.rows().map(Value::from).collect::<Value>().to_string()
    }
}

/// A value, 0 for a blank, or an array of pencil marks.
impl From<Cell> for Value {
    fn from(cell: Cell) -> Value {
        match cell {
            Cell::Empty => 0.into(),
            Cell::Value(value) => value.into(),
            Cell::Marks(marks) => marks.iter().collect(),
        }
    }
}

fn number(cell: Cell) -> String {
    match cell {
        Cell::Empty => "0".to_owned(),
        Cell::Value(value) => value.to_string(),
        Cell::Marks(marks) if marks.is_empty() => "∅".to_owned(),
        Cell::Marks(marks) => marks.iter().join(","),
    }
}
