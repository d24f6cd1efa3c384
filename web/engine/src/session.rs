//! An engine with the editor's files, which works on one job at a time, a slice at a time.

use std::path::Path;
use std::time::Duration;

use gridlog::puzzle::Puzzle;
use gridlog::toplevel::game::Game;
use gridlog::toplevel::{TestRun, Tool, Toplevel};
use gridlog::{Bundled, Engine, Term};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::asked::Asked;
use crate::disk::Disk;
use crate::slices::{State, advance_diagnosis, advance_query, advance_tests, gather};
use crate::solving::{self, Aim, Search};
use crate::{events, host, playing, puzzle_data};

const TEST_TIMEOUT: Duration = Duration::from_secs(10);

#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    disk: Disk,
    /// The names of the files that are to be loaded, the main one first.
    programs: Vec<String>,
    job: Job,
    /// The events that the page has yet to be told.
    news: Vec<Value>,
    /// The engine's count of inferences when the query began.
    inferences_before: u64,
    asked: Asked,
}

/// What has the engine.
#[derive(Default)]
enum Job {
    /// Nothing: there is none yet, or the last one has lost it.
    #[default]
    Absent,
    Idle(Box<Engine>),
    Query(Box<Toplevel>),
    Tests(Box<TestRun>),
    /// The tests have run, and the fault is being looked for.
    Diagnosis(Box<TestRun>),
    Search(Box<Search>),
    /// It is kept from move to move, with the puzzle that it was started for.
    Game(Box<(Game, Puzzle)>),
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        Session::default()
    }

    pub fn add_file(&mut self, name: String, text: String, is_program: bool) {
        self.disk.put(Path::new(&name), text.into_bytes());
        self.programs.extend(is_program.then_some(name));
    }

    pub fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        self.disk.read(Path::new(name)).ok()
    }

    /// Starts to load the programs among the files.
    pub fn load(&mut self) {
        let goals = loading_goals(&self.programs).join(", ");
        self.start_query(|toplevel| toplevel.ask(&goals));
    }

    /// Starts a task, in place of any that is under way.
    pub fn begin(&mut self, task: &str) -> Result<(), JsError> {
        let task: Value = serde_json::from_str(task)?;
        let query = task["query"].as_str().unwrap_or_default();
        let answer = task["answer"].as_u64().unwrap_or(1) as usize;
        let puzzle = || puzzle_data::from_json(&task["puzzle"]);
        let inspect = |tool| move |toplevel: &mut Toplevel| toplevel.inspect(query, tool);
        match task["kind"].as_str().unwrap_or_default() {
            "query" => self.ask(query),
            "replay" => self.start_query(|toplevel| toplevel.record(query)),
            "proof" => self.start_query(inspect(Tool::Proof(answer))),
            "whyWrong" => self.start_query(inspect(Tool::WhyWrong(answer))),
            "whyNot" => self.start_query(inspect(Tool::WhyNot)),
            "tree" => self.start_query(inspect(Tool::Tree)),
            "profile" => self.start_query(inspect(Tool::Profile)),
            "tests" => self.job = Job::Tests(TestRun::new(self.engine(), TEST_TIMEOUT).into()),
            "draw" => self.start_search(puzzle()?, Aim::Drawing),
            "solve" => self.start_search(puzzle()?, Aim::Solutions),
            "watch" => self.start_search(puzzle()?, Aim::Replay),
            "explain" => self.explain(&puzzle()?),
            "play" => self.play(puzzle()?, &task)?,
            kind => return Err(JsError::new(&format!("there is no task {kind}"))),
        }
        Ok(())
    }

    /// Gives the program a line of input, or without one, the end of its input.
    pub fn give_input(&mut self, line: Option<String>) {
        match (&mut self.job, line) {
            (Job::Query(toplevel), Some(line)) => toplevel.give_line(&line),
            (Job::Query(toplevel), None) => toplevel.end_input(),
            _ => {}
        }
    }

    /// Works for about `milliseconds`, or until there are so many more `answers`.
    pub fn step(&mut self, milliseconds: u32, mut answers: u32) -> String {
        let deadline = host::now() + Duration::from_millis(milliseconds.into());
        loop {
            let state = self.advance(deadline.saturating_sub(host::now()));
            answers = answers.saturating_sub(u32::from(state == State::Paused));
            let goes_on = state == State::Working || (state == State::Paused && answers > 0);
            if !goes_on || host::now() >= deadline {
                return self.report(if goes_on { State::Working } else { state });
            }
        }
    }

    /// Ends the job, and reports what its end has brought about.
    pub fn stop(&mut self) -> String {
        self.report(State::Over)
    }
}

impl Session {
    /// Ends the job, and takes the engine from it.
    fn engine(&mut self) -> Engine {
        match std::mem::take(&mut self.job) {
            Job::Absent => host::engine(&self.disk),
            Job::Idle(engine) => *engine,
            Job::Tests(run) | Job::Diagnosis(run) => run.into_engine(),
            Job::Search(search) => search.into_engine(&mut self.news),
            Job::Game(game) => game.0.into_engine(),
            Job::Query(mut toplevel) => {
                self.news.extend(toplevel.stop().err().as_ref().map(events::ending));
                toplevel.discard_input();
                gather(&mut toplevel, &self.disk, &mut self.news);
                // Each job's output is shown apart, so the next must start on a line of its own.
                _ = toplevel.end_line();
                toplevel.take_output();
                toplevel.into_engine()
            }
        }
    }

    fn ask(&mut self, query: &str) {
        let mut engine = self.engine();
        self.asked = Asked::by(query, &mut engine);
        self.job = Job::Idle(engine.into());
        self.start_query(|toplevel| toplevel.ask(query));
    }

    fn start_query(&mut self, start: impl FnOnce(&mut Toplevel)) {
        let mut toplevel = Toplevel::new(self.engine());
        self.inferences_before = toplevel.statistics().inferences;
        start(&mut toplevel);
        self.job = Job::Query(toplevel.into());
    }

    fn start_search(&mut self, puzzle: Puzzle, aim: Aim) {
        self.job = Job::Search(Search::new(self.engine(), puzzle, aim, &mut self.news).into());
    }

    fn explain(&mut self, puzzle: &Puzzle) {
        let mut engine = self.engine();
        let news = solving::explain(&mut engine, puzzle);
        self.news.extend(news.unwrap_or_else(|error| vec![events::ending(&error)]));
        self.job = Job::Idle(engine.into());
    }

    fn play(&mut self, puzzle: Puzzle, task: &Value) -> Result<(), JsError> {
        let is_resumed = task["position"].is_array();
        if !matches!(&self.job, Job::Game(kept) if kept.1 == puzzle && is_resumed) {
            match Game::new(self.engine(), puzzle.clone()) {
                Ok(game) => self.job = Job::Game((game, puzzle).into()),
                Err(error) => {
                    let reason = playing::words(error, "the rules give this puzzle no candidates");
                    self.news.push(events::refusal(&reason));
                }
            }
        }
        if let Job::Game(kept) = &mut self.job {
            let outcome = playing::play(&mut kept.0, task)?;
            self.news.extend(events::output(&kept.0.rules.take_output()));
            self.news.push(outcome);
        }
        Ok(())
    }

    fn advance(&mut self, time: Duration) -> State {
        let news = &mut self.news;
        let is_over = match &mut self.job {
            Job::Absent | Job::Idle(_) | Job::Game(_) => true,
            Job::Query(toplevel) => {
                return advance_query(toplevel, &self.asked, time, &self.disk, news);
            }
            Job::Search(search) => search.advance(time, news),
            Job::Diagnosis(run) => advance_diagnosis(run, time, &self.disk, news),
            Job::Tests(run) => {
                if advance_tests(run, time, news)
                    && let Job::Tests(run) = std::mem::take(&mut self.job)
                {
                    self.job = Job::Diagnosis(run);
                }
                false
            }
        };
        if is_over { State::Over } else { State::Working }
    }

    fn report(&mut self, state: State) -> String {
        let inferences = match &mut self.job {
            Job::Query(toplevel) => toplevel.statistics().inferences - self.inferences_before,
            _ => 0,
        };
        let has_engine = !matches!(self.job, Job::Absent);
        if state == State::Over && has_engine && !matches!(self.job, Job::Game(_)) {
            self.job = Job::Idle(self.engine().into());
        }
        if matches!(state, State::Paused | State::Over) {
            let written = self.disk.take_written().into_iter();
            self.news.extend(written.map(|name| json!({ "kind": "file", "name": name })));
        }
        let state = match state {
            State::Working => "working",
            State::NeedsInput => "input",
            State::Paused => "paused",
            State::Over => "over",
        };
        let events = std::mem::take(&mut self.news);
        let report = json!({
            "state": state,
            "events": events,
            "inferences": inferences,
            "hasEngine": has_engine,
        });
        report.to_string()
    }
}

/// A copy of a bundled rule file takes the original's place, so it must be loaded before anything
/// can ask for that. Only as the main file does it lend its names to queries.
fn loading_goals(files: &[String]) -> Vec<String> {
    let (mut copies, mut programs) = (Vec::new(), Vec::new());
    for (index, name) in files.iter().enumerate() {
        let quoted = Term::atom(name);
        if index > 0 && Bundled::rules().any(|bundled| bundled.path == name) {
            copies.push(format!("use_module({quoted}, [])"));
        } else {
            programs.push(format!("ensure_loaded({quoted})"));
        }
    }
    [copies, programs, vec!["true".to_owned()]].concat()
}
