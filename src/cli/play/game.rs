//! A game's positions, past and undone, and the moves between them.

use std::path::Path;

use gridlog::Engine;
use gridlog::puzzle::{Board, Candidates, Cell, Grid, Layout, Position, Puzzle};

use super::rules::{Halt, Onlooker, Rules};

/// A position in the game.
#[derive(Clone)]
pub struct State {
    pub grid: Grid,
    /// The cells that the player filled in.
    pub entered: Vec<Position>,
}

impl State {
    /// The cells that no value is left for.
    pub fn contradictions(&self) -> impl Iterator<Item = Position> {
        let is_void = |&(_, cell): &(_, Cell)| cell == Cell::Marks(Candidates::NONE);
        self.grid.iter().filter(is_void).map(|(position, _)| position)
    }
}

/// Why an entry was not taken, and the cell that stands in its way.
pub struct Refusal {
    pub reason: String,
    pub culprit: Option<Position>,
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Refusal {
        let (reason, culprit) = (halt.describe(), None);
        Refusal { reason, culprit }
    }
}

pub struct Game {
    pub rules: Rules,
    pub puzzle: Puzzle,
    history: Vec<State>,
    /// The place of the present in the history. What lies beyond it can be redone.
    now: usize,
}

impl Game {
    pub fn new(engine: Engine, puzzle: Puzzle) -> Result<Game, String> {
        let rules = Rules::new(engine, puzzle.grid.size());
        let mut rules = rules.map_err(|error| error.diagnostic().message().to_owned())?;
        let grid = rules.candidates(&puzzle.grid).map_err(Halt::describe)?;
        let entered = Vec::new();
        Ok(Game { rules, puzzle, history: vec![State { grid, entered }], now: 0 })
    }

    pub fn state(&self) -> &State {
        &self.history[self.now]
    }

    pub fn spell(&self, value: u8) -> String {
        self.puzzle.alphabet.spell(value)
    }

    /// The value that a word stands for, if it is one of this grid's.
    pub fn value_of(&self, word: &str) -> Option<u8> {
        let mut values = Candidates::all(self.puzzle.grid.size()).iter();
        values.find(|&value| self.spell(value).eq_ignore_ascii_case(word))
    }

    /// The position with the value written in and crossed out around it, but not yet cascaded.
    pub fn with_entry(&mut self, position: Position, value: u8) -> Result<State, Refusal> {
        self.check_entry(position, value)?;
        let mut state = self.state().clone();
        state.grid = self.rules.select(&state.grid, position, value)?;
        state.entered.push(position);
        Ok(state)
    }

    /// The rules have decided what is a candidate. This only finds the words for a refusal.
    fn check_entry(&self, position: Position, value: u8) -> Result<(), Refusal> {
        let grid = &self.state().grid;
        let (size, shown) = (grid.size(), self.spell(value));
        let refuse = |reason, culprit| Err(Refusal { reason, culprit });
        if let Some(held) = grid[position].value() {
            let (held, is_given) = (self.spell(held), self.puzzle.grid[position].value().is_some());
            let how = if is_given { "is given as" } else { "is already" };
            return refuse(format!("{position} {how} {held}"), None);
        }
        if grid[position].candidates(size).contains(value) {
            return Ok(());
        }
        let shared =
            |other| size.units(other).into_iter().find(|it| size.units(position).contains(it));
        let mut holders = grid.values().filter(|&(_, held)| held == value);
        match holders.find_map(|(other, _)| Some((other, shared(other)?))) {
            Some((other, unit)) => {
                let reason = format!("{position} cannot be {shown}: {unit} has one at {other}");
                refuse(reason, Some(other))
            }
            None => refuse(format!("{shown} has been ruled out at {position}"), None),
        }
    }

    /// Makes a move to wherever the cascade leads from `state`.
    pub fn cascade_from(&mut self, mut state: State, onlooker: Onlooker) -> Result<(), Halt> {
        state.grid = self.rules.cascade(&state.grid, onlooker)?;
        self.move_to(state);
        Ok(())
    }

    pub fn move_to(&mut self, state: State) {
        self.now += 1;
        self.history.truncate(self.now);
        self.history.push(state);
    }

    pub fn undo(&mut self) -> bool {
        let is_possible = self.now > 0;
        self.now -= usize::from(is_possible);
        is_possible
    }

    pub fn redo(&mut self) -> bool {
        let is_possible = self.now + 1 < self.history.len();
        self.now += usize::from(is_possible);
        is_possible
    }

    /// Writes the position as a grid of pencil marks.
    pub fn save(&self, path: &Path) -> Result<(), String> {
        let board = Board::new(&self.state().grid).givens(&self.puzzle.grid);
        let board = board.alphabet(self.puzzle.alphabet).layout(Layout::Listed);
        let text = format!("# A game in progress, for gridlog play or gridlog solve\n{board}");
        std::fs::write(path, text)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}
