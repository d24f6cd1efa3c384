//! Drawing, solving and explaining a puzzle by the rules that an engine has loaded.

use std::time::Duration;

use gridlog::puzzle::{Grid, Puzzle};
use gridlog::toplevel::replay::Recording;
use gridlog::toplevel::{ExplainOptions, Explanation, SolveOptions, Solver, Stop, Verdict};
use gridlog::{Engine, Error};
use serde_json::{Value, json};

use crate::{events, puzzle_data};

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// None is needed: the rules only draw the clues.
    Drawing,
    /// A solution, and then whether there is another.
    Solutions,
    /// A recording, up to the first solution.
    Replay,
}

pub struct Search {
    solver: Solver,
    puzzle: Puzzle,
    aim: Aim,
    solutions: usize,
    /// Why there is no point in searching.
    stop: Option<Stop>,
}

impl Search {
    pub fn new(mut engine: Engine, mut puzzle: Puzzle, aim: Aim, news: &mut Vec<Value>) -> Search {
        let module = Solver::own_module(&mut engine).ok().flatten();
        let rules = module.as_deref().unwrap_or(Solver::USUAL);
        let mut solver = Solver::new(engine, rules, SolveOptions::default());
        let stop = solver.prepare(&mut puzzle).err();
        let board = puzzle_data::to_json(&puzzle)["board"].take();
        news.push(json!({ "kind": "rules", "areOwn": module.is_some(), "board": board }));
        news.extend(puzzle.note.as_deref().map(events::note));
        match aim {
            _ if stop.is_some() => {}
            Aim::Drawing => {}
            Aim::Solutions => solver.begin(&puzzle),
            Aim::Replay => solver.follow(title(&puzzle), &puzzle, true),
        }
        Search { solver, puzzle, aim, solutions: 0, stop }
    }

    /// Works for about this long. Returns whether it has ended.
    pub fn advance(&mut self, time: Duration, news: &mut Vec<Value>) -> bool {
        let outcome = match self.stop.take() {
            Some(stop) => Err(stop),
            None if self.aim == Aim::Drawing => return true,
            None => self.solver.search(Some(time)),
        };
        news.extend(events::output(&self.solver.take_output()));
        match outcome {
            Ok(None) => false,
            Ok(Some(solution)) => {
                self.solutions += 1;
                news.push(self.solution(&solution));
                self.conclude(None, news);
                self.aim == Aim::Replay || self.solutions == 2
            }
            Err(stop) => {
                news.push(verdict(&stop));
                self.conclude(Some(&stop), news);
                true
            }
        }
    }

    /// A search that is cut short still gives what has been recorded of it.
    pub fn into_engine(mut self, news: &mut Vec<Value>) -> Engine {
        news.extend(self.solver.abandon().as_ref().map(events::replay));
        self.solver.into_engine()
    }

    fn conclude(&mut self, stop: Option<&Stop>, news: &mut Vec<Value>) {
        news.extend(self.solver.conclude(stop).as_ref().map(events::replay));
    }

    fn solution(&mut self, solution: &Grid) -> Value {
        json!({
            "kind": "solution",
            "board": Recording::of_position(&self.puzzle, solution, None).to_json(),
            "inferences": self.solver.work().inferences,
        })
    }
}

fn verdict(stop: &Stop) -> Value {
    match stop {
        Stop::NoMore => json!({ "kind": "false" }),
        Stop::Error(error) => events::ending(error),
        _ => events::refusal(&Verdict::of(stop, 0).message().unwrap_or_default()),
    }
}

/// The explanation in words, and as a replay.
pub fn explain(engine: &mut Engine, puzzle: &Puzzle) -> Result<Vec<Value>, Error> {
    let options = ExplainOptions { positions: true, ..ExplainOptions::default() };
    Ok(match Explanation::of(puzzle, options, engine)? {
        None => vec![events::refusal("the rules give no explanation")],
        Some(Explanation { clash: Some(words), .. }) => vec![verdict(&Stop::Clash(words))],
        Some(Explanation { steps, text, .. }) if steps.is_empty() => {
            vec![events::refusal(text.trim())]
        }
        Some(explanation) => {
            let replay = events::replay(&explanation.recording(title(puzzle), puzzle));
            std::iter::once(replay).chain(events::output(&explanation.text)).collect()
        }
    })
}

fn title(puzzle: &Puzzle) -> &str {
    puzzle.name.as_deref().unwrap_or("Your puzzle")
}
