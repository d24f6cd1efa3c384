//! Solving a puzzle by hand: a person enters values, and `eliminate.pl` follows them through.

mod entries;
mod rules;
mod scene;

pub use crate::puzzle::watch::Report;
pub use entries::Entries;
pub use rules::{Hint, Listener, Rules};
pub use scene::{Guesses, Scene};

use super::Stop;
use super::variant::Variant;
use crate::Engine;
use crate::puzzle::{Board, Candidates, Cell, Grid, Layout, Position, Puzzle};

/// A position in the game.
#[derive(Clone, Debug)]
pub struct State {
    /// The values, and the candidates of the open cells.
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

/// Why an entry was not taken.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The reason, in words.
    pub reason: String,
    /// The cell that stands in its way.
    pub culprit: Option<Position>,
}

impl From<Stop> for Refusal {
    fn from(error: Stop) -> Refusal {
        Refusal { reason: error.to_string(), culprit: None }
    }
}

/// A game's positions, past and undone, and the moves between them.
pub struct Game {
    /// For hints, and for finishing the game.
    pub rules: Rules,
    /// The puzzle as it was given, with its drawing.
    pub puzzle: Puzzle,
    history: Vec<State>,
    /// The place of the present in the history. What lies beyond it can be redone.
    now: usize,
}

impl Game {
    /// Starts from the puzzle with its candidates filled in.
    pub fn new(mut engine: Engine, puzzle: Puzzle) -> Result<Game, Stop> {
        let Variant { puzzle, clues, clash } = Variant::of(&puzzle, &mut engine)?;
        clash.map_or(Ok(()), |words| Err(Stop::Clash(words)))?;
        let mut rules = Rules::new(engine, puzzle.grid.size(), clues);
        let grid = rules.candidates(&puzzle.grid)?;
        let entered = Vec::new();
        Ok(Game { rules, puzzle, history: vec![State { grid, entered }], now: 0 })
    }

    /// Ends the game, and gives the engine back.
    pub fn into_engine(self) -> Engine {
        self.rules.engine
    }

    /// The present position.
    pub fn state(&self) -> &State {
        &self.history[self.now]
    }

    /// A value in the puzzle's alphabet.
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
    fn check_entry(&mut self, position: Position, value: u8) -> Result<(), Refusal> {
        let grid = &self.state().grid.clone();
        let size = grid.size();
        let refuse = |reason, culprit| Err(Refusal { reason, culprit });
        if !size.contains(position) || !(1..=size.side()).contains(&value.into()) {
            return refuse(format!("this grid has no value {value} at {position}"), None);
        }
        let shown = self.spell(value);
        if let Some(held) = grid[position].value() {
            let (held, is_given) = (self.spell(held), self.puzzle.grid[position].value().is_some());
            let how = if is_given { "is given as" } else { "is already" };
            return refuse(format!("{position} {how} {held}"), None);
        }
        if let Some(words) = self.rules.objection(grid, position, value)? {
            return refuse(format!("{position} cannot be {shown}: {words}"), None);
        }
        if grid[position].candidates(size).contains(value) {
            return Ok(());
        }
        let shared =
            |other| size.units(other).into_iter().find(|it| size.units(position).contains(it));
        let mut holders =
            grid.values().filter(|&(_, held)| held == value && !self.rules.is_variant());
        match holders.find_map(|(other, _)| Some((other, shared(other)?))) {
            Some((other, unit)) => {
                let reason = format!("{position} cannot be {shown}: {unit} has one at {other}");
                refuse(reason, Some(other))
            }
            None => refuse(format!("{shown} has been ruled out at {position}"), None),
        }
    }

    /// Makes a move to wherever the cascade leads from `state`.
    pub fn cascade_from(&mut self, mut state: State, listener: Listener) -> Result<(), Stop> {
        state.grid = self.rules.cascade(&state.grid, listener)?;
        self.move_to(state);
        Ok(())
    }

    /// Enters a value and follows it through, unless that leads to a contradiction.
    pub fn enter(&mut self, position: Position, value: u8) -> Result<(), Refusal> {
        let state = self.with_entry(position, value)?;
        self.cascade_from(state, &mut rules::ignore)?;
        let Some(void) = self.state().contradictions().next() else {
            return Ok(());
        };
        self.history.pop();
        self.now -= 1;
        let value = self.spell(value);
        let reason = format!("{position} cannot be {value}: it leads to a contradiction at {void}");
        Err(Refusal { reason, culprit: Some(void) })
    }

    /// Makes a move, after which nothing can be redone.
    pub fn move_to(&mut self, state: State) {
        self.now += 1;
        self.history.truncate(self.now);
        self.history.push(state);
    }

    /// Takes back a move. False if there is none.
    pub fn undo(&mut self) -> bool {
        let is_possible = self.now > 0;
        self.now -= usize::from(is_possible);
        is_possible
    }

    /// Makes the move again that was last taken back. False if there is none.
    pub fn redo(&mut self) -> bool {
        let is_possible = self.now + 1 < self.history.len();
        self.now += usize::from(is_possible);
        is_possible
    }

    /// The position as a grid of pencil marks, which the puzzle reader reads back.
    /// With clues, that is a Prolog fact.
    pub fn to_text(&self) -> String {
        const HEADING: &str = "A game in progress, for gridlog play or gridlog solve";
        let grid = &self.state().grid;
        let board = Board::of(&self.puzzle, grid).layout(Layout::Listed);
        if self.puzzle.is_classic() && self.puzzle.drawing.has_boxes() {
            return format!("# {HEADING}\n{board}");
        }
        let position = Puzzle { grid: grid.clone(), ..self.puzzle.clone() };
        format!("% {HEADING}\n{}", position.to_illustrated_fact("game", &board))
    }
}
