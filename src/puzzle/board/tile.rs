//! Draws one cell of a board.

use super::strip::Strip;
use super::style::Ink;
use super::{Board, Layout, Mark, Style};
use crate::puzzle::{Alphabet, Candidates, Cell, Position};

/// The lines of one cell.
pub type Tile = Vec<Strip>;

impl Board<'_> {
    pub(super) fn tile(&self, position: Position, cell: Cell) -> Tile {
        let tile = match (self.layout, cell) {
            (Layout::Candidates, _) => self.keypad(position, cell),
            (Layout::Listed, Cell::Marks(candidates)) if !candidates.is_empty() => {
                vec![self.list(position, candidates)]
            }
            (Layout::Listed, Cell::Empty) if self.grid.has_marks() => {
                vec![self.list(position, Candidates::all(self.grid.size()))]
            }
            _ => vec![self.face(position, cell)],
        };
        match self.cursor == Some(position) {
            true => tile.iter().map(|line| self.under_cursor(line)).collect(),
            false => tile,
        }
    }

    fn under_cursor(&self, line: &Strip) -> Strip {
        let mut text = line.text();
        if !self.colour {
            text.remove(0);
            text.insert(0, '▸');
        }
        Strip::of(&text, Ink::CURSOR)
    }

    fn spelling(&self) -> Alphabet {
        let size = self.grid.size();
        match self.layout == Layout::Compact && self.alphabet.width(size) > 1 {
            true => Alphabet::narrow(size),
            false => self.alphabet,
        }
    }

    fn style_at(&self, position: Position) -> Style {
        self.styles[self.grid.size().index(position)]
    }

    fn mark_at(&self, position: Position, value: u8) -> Option<Mark> {
        let mut latest_first = self.marks.iter().rev();
        let found = latest_first.find(|marked| (marked.0, marked.1) == (position, value));
        found.map(|marked| marked.2)
    }

    /// A cell's value, or a dot, between the signs of its style.
    fn face(&self, position: Position, cell: Cell) -> Strip {
        let style = self.style_at(position);
        let is_alarm = matches!(style, Style::Undone | Style::Conflict);
        let (text, style, ink) = match cell {
            Cell::Value(value) => (self.spelling().spell(value), style, style.ink()),
            Cell::Marks(Candidates::NONE) => ("∅".into(), Style::Conflict, Style::Conflict.ink()),
            _ if is_alarm => ("·".into(), style, style.ink()),
            _ => ("·".into(), Style::Plain, Ink::FAINT),
        };
        let among_candidates = self.layout == Layout::Candidates && cell.value().is_some();
        let (before, after) = match style.signs() {
            (' ', ' ') if among_candidates => ('(', ')'),
            _ if self.colour && !among_candidates => (' ', ' '),
            signs => signs,
        };
        let width = self.spelling().width(self.grid.size());
        let face = match self.layout {
            Layout::Compact if before == '[' => format!("'{text}"),
            Layout::Compact => format!("{before}{text}"),
            Layout::Listed if before == ' ' => format!(" {text}"),
            Layout::Listed => format!("{before}{text}{after}"),
            _ => format!("{before}{text:>width$}{after}"),
        };
        Strip::of(&face, ink)
    }

    /// A cell's candidates, each in the place it has on a keypad, or its value in the middle.
    fn keypad(&self, position: Position, cell: Cell) -> Tile {
        let size = self.grid.size();
        let symbol_width = self.alphabet.width(size);
        let width = (symbol_width + 1) * size.box_width() + 1;
        let mut tile = vec![Strip::default(); size.box_height()];
        match cell {
            Cell::Marks(candidates) if !candidates.is_empty() => {
                for value in Candidates::all(size).iter() {
                    let line = &mut tile[usize::from(value - 1) / size.box_width()];
                    let end = line.width + symbol_width + 1;
                    if candidates.contains(value) {
                        let (sign, ink) = self.candidate_look(position, value);
                        let symbol = self.alphabet.spell(value);
                        line.push(&sign.unwrap_or(' ').to_string(), Ink::NONE);
                        line.push(&format!("{symbol:>symbol_width$}"), ink);
                    }
                    line.pad_to(end);
                }
            }
            _ => {
                let face = self.face(position, cell);
                let middle = &mut tile[(size.box_height() - 1) / 2];
                middle.pad_to((width - face.width) / 2);
                middle.append(&face);
            }
        }
        for line in &mut tile {
            line.pad_to(width);
        }
        tile
    }

    /// A cell's candidates on one line.
    fn list(&self, position: Position, candidates: Candidates) -> Strip {
        let needs_commas = self.alphabet.width(self.grid.size()) > 1;
        let mut strip = Strip::of(" ", Ink::NONE);
        for (index, value) in candidates.iter().enumerate() {
            if needs_commas && index > 0 {
                strip.push(",", Ink::FAINT);
            }
            let (sign, ink) = self.candidate_look(position, value);
            strip.push(&sign.into_iter().collect::<String>(), Ink::NONE);
            strip.push(&self.alphabet.spell(value), ink);
        }
        strip
    }

    /// The sign before a candidate, if it needs one, and its ink.
    fn candidate_look(&self, position: Position, value: u8) -> (Option<char>, Ink) {
        let (sign, ink) = match (self.mark_at(position, value), self.style_at(position)) {
            (Some(mark), _) => (mark.sign(), mark.ink()),
            (None, style @ (Style::Undone | Style::Conflict)) => (style.signs().0, style.ink()),
            (None, _) => return (None, Ink::FAINT),
        };
        ((!self.colour).then_some(sign), ink)
    }
}
