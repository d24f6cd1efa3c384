//! Says what is wrong with a board that the rules have given up.
//!
//! It is asked only after they have failed, so the classic rules explain here and never decide.

use itertools::Itertools;

use super::{Moment, Role};
use crate::puzzle::{Alphabet, Candidates, Cell, Grid, Position, Unit};
use crate::report::counted;

/// What the constraints found when a decision of labelling failed.
pub struct Conflict {
    pub forced: Vec<(Position, u8)>,
    pub emptied: Option<Position>,
    /// The open cells of the constraint that failed.
    pub cells: Vec<Position>,
}

pub struct DeadEnd<'a> {
    /// The board that the search goes back to.
    pub before: &'a Grid,
    pub board: Grid,
    pub alphabet: Alphabet,
    /// The cell in which every value has been tried since, if there is one.
    pub exhausted: Option<Position>,
    pub conflict: Option<Conflict>,
}

/// The values that a board has and an earlier one had not.
pub fn newly_filled(before: &Grid, after: &Grid) -> impl Iterator<Item = (Position, u8)> {
    let open = after.iter().zip(before.cells()).filter(|(_, old)| old.value().is_none());
    open.filter_map(|((position, cell), _)| Some((position, cell.value()?)))
}

impl DeadEnd<'_> {
    /// Adds the reason and its marks to a moment that has the undone cells marked.
    pub fn add_reason(mut self, moment: &mut Moment) {
        for &(position, value) in self.conflict.iter().flat_map(|conflict| &conflict.forced) {
            self.board[position] = Cell::Value(value);
        }
        let is_undone = |position| moment.marks.iter().any(|mark| mark.0 == position);
        let forced = self.filled().filter(|it| !is_undone(it.0)).collect_vec();
        moment.marks.extend(forced.iter().map(|&(at, value)| (at, value, Role::Forced)));

        let house = self.conflict.as_ref().and_then(|conflict| self.house_of(&conflict.cells));
        if let Some(conflict) = &self.conflict {
            moment.broken = house.map_or(conflict.cells.clone(), |it| self.cells_of(it).collect());
        }
        let Some(fault) = self.fault(moment, house) else { return };
        moment.reason = match forced.len() {
            0 => format!("With it, {fault}."),
            count => format!("It forces {}, and then {fault}.", counted(count, "cell")),
        };
    }

    fn filled(&self) -> impl Iterator<Item = (Position, u8)> {
        newly_filled(self.before, &self.board)
    }

    fn cells_of(&self, house: Unit) -> impl Iterator<Item = Position> {
        let size = self.board.size();
        size.positions().filter(move |&position| size.units(position).contains(&house))
    }

    /// The house whose open cells these are.
    fn house_of(&self, cells: &[Position]) -> Option<Unit> {
        self.board.size().units(*cells.first()?).into_iter().find(|&house| {
            let open = self.cells_of(house).filter(|&it| self.before[it].value().is_none());
            open.map(|it| cells.contains(&it)).collect_vec() == vec![true; cells.len()]
        })
    }

    fn fault(&self, moment: &mut Moment, house: Option<Unit>) -> Option<String> {
        let mut emptied = |position, words: String| {
            moment.marks.push((position, 0, Role::Emptied));
            Some(words)
        };
        let has_none = |&(_, cell): &(Position, Cell)| cell == Cell::Marks(Candidates::NONE);
        let known = self.conflict.as_ref().and_then(|conflict| conflict.emptied);
        let known = known.filter(|&position| self.board[position].value().is_none());
        if let Some(position) = known.or_else(|| Some(self.board.iter().find(has_none)?.0)) {
            return emptied(position, format!("no value is left for {position}"));
        }
        if let Some(position) = self.exhausted.filter(|_| self.conflict.is_none()) {
            return emptied(position, format!("{position} runs out of values"));
        }
        if self.conflict.is_some() && house.is_none() {
            return Some("the constraint on the outlined cells cannot hold".to_owned());
        }

        // Rules that have put up with a clash are not the classic ones, or test only at the end.
        let is_classic = self.before.check().is_ok();
        let seen = Seen::in_grid(&self.board);
        let is_suspect =
            |it: &Unit| house.map_or(is_classic || !matches!(it, Unit::Box(_)), |own| own == *it);
        let units = |position| self.board.size().units(position).into_iter().filter(is_suspect);
        let mut clashes =
            self.filled().flat_map(|(at, value)| units(at).map(move |it| (at, value, it)));
        if let Some((own, value, unit)) = clashes.find(|it| seen.is_repeated(it.2, it.1)) {
            let holders = self.cells_of(unit).filter(|&it| self.board[it] == Cell::Value(value));
            let other = holders.into_iter().find(|&position| position != own)?;
            let is_undone = |at| moment.marks.iter().any(|it| (it.0, it.2) == (at, Role::Undone));
            let marked = [own, other].into_iter().filter(|&at| !is_undone(at)).collect_vec();
            moment.marks.extend(marked.into_iter().map(|at| (at, value, Role::Clash)));
            moment.broken = self.cells_of(unit).collect();
            let value = self.alphabet.spell(value);
            return Some(format!("{unit} has {value} twice, in {own} and {other}"));
        }

        let mut open = self.board.iter().filter(|it| is_classic && it.1.value().is_none());
        if let Some((position, _)) = open.find(|it| seen.allowed(it.0).next().is_none()) {
            moment.marks.push((position, 0, Role::Emptied));
            return Some(format!("no value fits {position}"));
        }
        let house = house?;
        let has_place = |value| self.cells_of(house).any(|it| seen.allowed(it).contains(&value));
        let mut values = Candidates::all(self.board.size()).iter();
        Some(match values.find(|&value| is_classic && !has_place(value)) {
            Some(value) => format!("{house} has no place for {}", self.alphabet.spell(value)),
            None => format!("the open cells of {house} have too few values between them"),
        })
    }
}

/// How often each house of a board holds each value.
struct Seen<'a> {
    board: &'a Grid,
    counts: rustc_hash::FxHashMap<(Unit, u8), u8>,
}

impl Seen<'_> {
    fn in_grid(board: &Grid) -> Seen<'_> {
        let mut counts = rustc_hash::FxHashMap::default();
        for (position, value) in board.values() {
            for unit in board.size().units(position) {
                *counts.entry((unit, value)).or_default() += 1;
            }
        }
        Seen { board, counts }
    }

    fn is_repeated(&self, unit: Unit, value: u8) -> bool {
        self.counts.get(&(unit, value)) > Some(&1)
    }

    /// A cell's value, or those of its candidates that none of its houses holds.
    fn allowed(&self, position: Position) -> impl Iterator<Item = u8> {
        let (cell, size) = (self.board[position], self.board.size());
        let is_free = move |value| {
            size.units(position).iter().all(|&unit| !self.counts.contains_key(&(unit, value)))
        };
        cell.candidates(size).iter().filter(move |&it| cell.value().is_some() || is_free(it))
    }
}
