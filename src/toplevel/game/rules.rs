//! The game's questions to the rule files. All the reasoning happens on their side.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::machine::Abort;
use crate::puzzle::watch::{Report, Reports};
use crate::puzzle::{Cell, Clue, Grid, Position, Size, listed};
use crate::tools::events;
use crate::toplevel::{Step, Stop, variant};
use crate::{Answer, Engine, Error};

/// How long the rules run before the listener has its turn.
const SLICE: Duration = Duration::from_millis(2);

/// Is called with each report, and with none every few milliseconds. It may interrupt the work.
pub type Listener<'a> = &'a mut dyn FnMut(Option<Report>) -> ControlFlow<()>;

/// The easiest deduction in a position.
#[derive(Clone, Debug)]
pub struct Hint {
    /// The deduction.
    pub step: Step,
    /// The technique's title.
    pub technique: String,
    /// The grid once the step is taken.
    pub after: Grid,
}

/// The rule files, as a [`Game`](super::Game) asks them.
pub struct Rules {
    pub(super) engine: Engine,
    size: Size,
    clues: Vec<Clue>,
    is_watched: bool,
}

impl Rules {
    pub(super) fn new(engine: Engine, size: Size, clues: Vec<Clue>) -> Rules {
        Rules { engine, size, clues, is_watched: false }
    }

    /// Listens for the rules' reports from now on, which slows them down.
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    pub(super) fn candidates(&mut self, puzzle: &Grid) -> Result<Grid, Stop> {
        self.next_grid("eliminate:candidate_grid(Base, Grid, Next)", puzzle)
    }

    /// Whether the game has rules beyond the classic ones.
    pub fn is_variant(&self) -> bool {
        !self.clues.is_empty()
    }

    /// What a variant's rules have against an entry, in words.
    pub(super) fn objection(
        &mut self,
        grid: &Grid,
        position: Position,
        value: u8,
    ) -> Result<Option<String>, Stop> {
        if !self.is_variant() {
            return Ok(None);
        }
        let mut grid = grid.without_marks();
        grid[position] = Cell::Value(value);
        if let Some(words) = variant::broken_rule(&mut self.engine, &self.clues, &grid)? {
            return Ok(Some(words));
        }
        let goal = "memberchk(decided_by(Module, Own), Clues), append(Own, Cells, Puzzle),
                    own_rules:ask_briefly(Module, Base, Puzzle, none)";
        match self.ask(goal, &grid, false, &mut ignore) {
            Ok(_) => Ok(Some("the rules find no solution with it".to_owned())),
            Err(Stop::NoMore) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn select(
        &mut self,
        grid: &Grid,
        position: Position,
        value: u8,
    ) -> Result<Grid, Stop> {
        let Position { column, row } = position;
        self.next_grid(
            &format!("eliminate:select_value(Base, {column}/{row}/{value}, Grid, Next)"),
            grid,
        )
    }

    pub(super) fn cascade(&mut self, grid: &Grid, listener: Listener) -> Result<Grid, Stop> {
        let goal = "eliminate:cascade(Base, Grid, Next)";
        self.ask(goal, grid, self.is_watched, listener).and_then(|answer| self.grid_in(&answer))
    }

    /// Solves the rest by elimination and guessing, or a variant by its constraints.
    pub fn finish(&mut self, grid: &Grid, listener: Listener) -> Result<Grid, Stop> {
        let goal = match self.is_variant() {
            true => "own_rules:proper_solution(Base, Grid, Next)",
            false => "eliminate:solve_by_guessing(Base, Grid, Next)",
        };
        // Constraints make no reports, and to listen would only slow them down.
        let is_watched = self.is_watched && !self.is_variant();
        self.ask(goal, grid, is_watched, listener).and_then(|answer| self.grid_in(&answer))
    }

    /// Finishes with nobody watching. Elimination alone would take hours on a large grid.
    pub fn finish_unseen(&mut self, grid: &Grid) -> Result<Grid, Stop> {
        const LARGEST_TO_ELIMINATE: usize = 9;
        match self.size.side() {
            side if side <= LARGEST_TO_ELIMINATE || self.is_variant() => {
                self.finish(grid, &mut ignore)
            }
            _ => self.next_grid("clp:sudoku(Base, Grid, Next)", grid),
        }
    }

    /// The easiest deduction that a person could make.
    pub fn hint(&mut self, grid: &Grid, listener: Listener) -> Result<Hint, Stop> {
        let goal = "human:easiest_step(Grid, Step), arg(1, Step, Technique),
                    technique_title(Technique, Title), human:apply_step(Step, Grid, Next)";
        let answer = self.ask(goal, grid, false, listener)?;
        let unreadable = || Stop::BadAnswer("the hint is not a step/5 term".into());
        let title = &answer["Title"];
        Ok(Hint {
            step: Step::from_term(&answer["Step"]).ok_or_else(unreadable)?,
            technique: title.as_str().map_or_else(|| title.to_string(), str::to_owned),
            after: self.grid_in(&answer)?,
        })
    }

    /// What the rules have printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.engine.take_all_output()
    }

    fn next_grid(&mut self, goal: &str, grid: &Grid) -> Result<Grid, Stop> {
        let answer = self.ask(goal, grid, false, &mut ignore)?;
        self.grid_in(&answer)
    }

    fn grid_in(&self, answer: &Answer) -> Result<Grid, Stop> {
        let misfit = |cause| Stop::BadAnswer(format!("the rules' answer is no grid: {cause}"));
        Grid::from_term(&answer["Next"], self.size).map_err(misfit)
    }

    fn ask(
        &mut self,
        goal: &str,
        grid: &Grid,
        is_watched: bool,
        listener: Listener,
    ) -> Result<Answer, Stop> {
        let handle = events::add_listener(&mut self.engine.machine, Box::<Reports>::default());
        let goal = match is_watched {
            true => &format!("ports:listen({goal}, {})", handle.address()),
            false => goal,
        };
        let goal = format!("clue_candidates:with_clues(Base, Clues, Cells, Grid), {goal}");
        let query = self.engine.query(&goal).bind("Base", self.size.side()).bind("Cells", grid);
        let mut query = query.bind("Clues", listed(&self.clues, &Grid::new(self.size)));
        loop {
            let is_over = query.advance(SLICE);
            let reports =
                events::with_listener(&mut query.engine.machine, handle, |it: &mut Reports, _| {
                    std::mem::take(&mut it.0)
                });
            let reports = reports.into_iter().flatten();
            let mut news = reports.filter(|it| it.grid.size() == self.size).map(Some).chain([None]);
            if news.try_for_each(&mut *listener).is_break() {
                return Err(Error::of_abort(&query.engine.machine, Abort::Interrupt).into());
            }
            if is_over {
                return Ok(query.next().ok_or(Stop::NoMore)??);
            }
        }
    }
}

pub(super) fn ignore(_: Option<Report>) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
