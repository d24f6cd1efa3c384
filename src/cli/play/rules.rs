//! The game's questions to the rule files. All the reasoning happens on their side.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gridlog::puzzle::{Grid, Position, Size};
use gridlog::{Answer, Engine, Error, Term};

use crate::step::{self, Step};

/// How long the rules run before the keyboard is looked at.
const SLICE: Duration = Duration::from_millis(2);

/// A position that the rules have reported on their way.
pub struct Report {
    pub grid: Grid,
    pub guess: Option<(Position, u8)>,
}

/// Is told of each report, and now and then of nothing. It may break the work off.
pub type Onlooker<'a> = &'a mut dyn FnMut(Option<Report>) -> ControlFlow<()>;

/// Why the rules gave no answer.
pub enum Halt {
    Failed,
    BrokenOff,
    /// The rules are at fault, in this way.
    Error(String),
}

pub struct Hint {
    pub step: Step,
    pub technique: String,
    /// The grid once the step is taken.
    pub after: Grid,
}

pub struct Rules {
    engine: Engine,
    size: Size,
    reports: Receiver<Report>,
}

impl Rules {
    pub fn new(mut engine: Engine, size: Size) -> Result<Rules, Error> {
        let (sender, reports) = mpsc::channel();
        engine.define("$report", 2, move |args| {
            let guess = args[0].as_compound().and_then(|(_, cell)| step::candidate(cell.first()?));
            if let Ok(grid) = Grid::from_term(&args[1], size) {
                // The receiver lasts as long as the engine does.
                _ = sender.send(Report { grid, guess });
            }
            Ok(None)
        })?;
        Ok(Rules { engine, size, reports })
    }

    /// Asks the rules for reports from now on, which slows them down.
    pub fn watch(&mut self) -> Result<bool, Error> {
        self.engine.query("assertz(watch:watcher(user:'$report'))").succeeds()
    }

    pub fn candidates(&mut self, puzzle: &Grid) -> Result<Grid, Halt> {
        self.next_grid("eliminate:candidate_grid(Base, Grid, Next)", puzzle, None, &mut ignore)
    }

    pub fn select(&mut self, grid: &Grid, position: Position, value: u8) -> Result<Grid, Halt> {
        let place = Term::compound("/", [position.column.into(), position.row.into()]);
        let cell = Term::compound("/", [place, value.into()]);
        let goal = "eliminate:select_value(Base, Cell, Grid, Next)";
        self.next_grid(goal, grid, Some(cell), &mut ignore)
    }

    pub fn cascade(&mut self, grid: &Grid, onlooker: Onlooker) -> Result<Grid, Halt> {
        self.next_grid("eliminate:cascade(Base, Grid, Next)", grid, None, onlooker)
    }

    pub fn finish(&mut self, grid: &Grid, onlooker: Onlooker) -> Result<Grid, Halt> {
        self.next_grid("eliminate:solve_by_guessing(Base, Grid, Next)", grid, None, onlooker)
    }

    /// Finishes with nobody watching. Elimination alone would take hours on a large grid.
    pub fn finish_unseen(&mut self, grid: &Grid) -> Result<Grid, Halt> {
        const LARGEST_TO_ELIMINATE: usize = 9;
        match self.size.side() {
            ..=LARGEST_TO_ELIMINATE => self.finish(grid, &mut ignore),
            _ => self.next_grid("clp:sudoku(Base, Grid, Next)", grid, None, &mut ignore),
        }
    }

    pub fn hint(&mut self, grid: &Grid, onlooker: Onlooker) -> Result<Hint, Halt> {
        let goal = "integer(Base), human:easiest_step(Grid, Step), arg(1, Step, Technique),
                    technique_title(Technique, Title), human:apply_step(Step, Grid, Next)";
        let answer = self.ask(goal, grid, None, onlooker)?;
        let unreadable = || Halt::Error("the hint is not a step/5 term".into());
        let title = &answer["Title"];
        Ok(Hint {
            step: Step::from_term(&answer["Step"]).ok_or_else(unreadable)?,
            technique: title.as_str().map_or_else(|| title.to_string(), str::to_owned),
            after: self.grid_in(&answer)?,
        })
    }

    fn next_grid(
        &mut self,
        goal: &str,
        grid: &Grid,
        cell: Option<Term>,
        onlooker: Onlooker,
    ) -> Result<Grid, Halt> {
        let answer = self.ask(goal, grid, cell, onlooker)?;
        self.grid_in(&answer)
    }

    fn grid_in(&self, answer: &Answer) -> Result<Grid, Halt> {
        let misfit = |cause| Halt::Error(format!("the rules' answer is no grid: {cause}"));
        Grid::from_term(&answer["Next"], self.size).map_err(misfit)
    }

    fn ask(
        &mut self,
        goal: &str,
        grid: &Grid,
        cell: Option<Term>,
        onlooker: Onlooker,
    ) -> Result<Answer, Halt> {
        self.reports.try_iter().for_each(drop);
        let mut query = self.engine.query(goal).bind("Base", self.size.side()).bind("Grid", grid);
        if let Some(cell) = cell {
            query = query.bind("Cell", cell);
        }
        loop {
            let is_over = query.advance(SLICE);
            let mut news = self.reports.try_iter().map(Some).chain([None]);
            if news.try_for_each(&mut *onlooker).is_break() {
                return Err(Halt::BrokenOff);
            }
            if is_over {
                let answer = query.next().ok_or(Halt::Failed)?;
                return answer
                    .map_err(|error| Halt::Error(error.diagnostic().message().to_owned()));
            }
        }
    }
}

pub fn ignore(_: Option<Report>) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

impl Halt {
    pub fn describe(self) -> String {
        match self {
            Halt::Failed => "the rules failed".to_owned(),
            Halt::BrokenOff => "stopped".to_owned(),
            Halt::Error(cause) => cause,
        }
    }
}
