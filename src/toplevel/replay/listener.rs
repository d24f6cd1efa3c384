//! The listener behind `watch/1` and `record/2`. It grows a tree until it finds a board.

use super::live::{Screen, SharedView};
use super::recorder::Recorder;
use super::{Pace, Recording, Scene};
use crate::machine::{Abort, Machine};
use crate::puzzle::Puzzle;
use crate::puzzle::watch::{Action, Follower};
use crate::term::{Cell, Outcome};
use crate::tools::events::{self, Event, Frame, Listener, Ports, Verdict};
use crate::tools::tree::{Builder, Options, Status, Tree};

const MOST_NODES: usize = 2000;
/// A live tree waits for an answer or for so many events, in case a grid is still to come.
const EVENTS_BEFORE_TREE: u64 = 200_000;
/// A view that is not shown every step is brought up to date after so many events.
const EVENTS_PER_UPDATE: u64 = 4096;

/// How a search has ended, for now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending<'a> {
    /// It has an answer.
    Succeeded,
    /// It has none, or no more.
    Failed,
    /// It was cut short, for a reason that is given as a sentence.
    Stopped(&'a str),
    /// The user or a limit has ended the query, so a live view closes at once.
    Interrupted,
}

pub struct Watch {
    title: String,
    pub follower: Follower,
    /// It is there until the tree is finished, or a board makes it needless.
    builder: Option<Builder>,
    finished_tree: Tree,
    screen: Option<Screen>,
    recorder: Option<Recorder>,
    events: u64,
    /// How many events there had been at the latest ending.
    concluded_at: Option<u64>,
    has_answered: bool,
    /// Whether the latest event was an exception.
    pub is_raising: bool,
}

impl Watch {
    pub fn new(
        m: &mut Machine,
        number: usize,
        title: String,
        puzzle: Option<Puzzle>,
        view: Option<SharedView>,
        is_recorded: bool,
    ) -> Watch {
        Watch {
            follower: Follower::new(m, number, puzzle),
            builder: None,
            finished_tree: Tree::default(),
            screen: view.map(Screen::new),
            recorder: is_recorded.then(|| Recorder::new(&title)),
            events: 0,
            concluded_at: None,
            has_answered: false,
            is_raising: false,
            title,
        }
    }

    pub fn start(&mut self, m: &mut Machine, goal: Cell) {
        self.follower.start(m, goal);
        if self.follower.board().is_none() {
            let options = Options { nodes: MOST_NODES, ..Options::default() };
            let names = events::query_names(m);
            self.builder = Some(Builder::new(m, goal, names, options));
        }
    }

    /// Passes on the steps that the board has taken.
    fn pass_on(&mut self, m: &mut Machine) {
        let Some(search) = self.follower.board() else { return };
        self.builder = None;
        for mut moment in std::mem::take(&mut search.moments) {
            if let Some(recorder) = &mut self.recorder {
                recorder.record(&search.puzzle, &moment);
            }
            if moment.action == Action::Start {
                moment.origin.goal.clone_from(&self.title);
            }
            if let Some(screen) = &mut self.screen {
                screen.show(m, Scene::of_board(search, moment));
            }
        }
        search.wants_moments = self.recorder.as_ref().is_some_and(|it| !it.is_full())
            || self.screen.as_ref().is_some_and(|it| it.pace == Pace::EveryStep);
    }

    /// Feeds the recorder, the tree and the screen.
    #[inline(never)]
    fn draw(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Outcome<Verdict> {
        if self.follower.search.as_ref().is_some_and(|search| !search.moments.is_empty()) {
            self.pass_on(m);
        }
        // The limits of the tree end the tree, and not the search.
        if let Some(builder) = &mut self.builder
            && builder.hear(m, frame, event)? != Verdict::Proceed
        {
            self.finish_tree(m, false);
        }
        if self.events.is_multiple_of(EVENTS_PER_UPDATE) {
            self.update_screen(m);
        }
        match &self.screen {
            Some(screen) if screen.pace == Pace::Quit => Err(m.abort(Abort::Interrupt)),
            _ => Ok(Verdict::Proceed),
        }
    }

    fn update_screen(&mut self, m: &mut Machine) {
        let Some(screen) = &mut self.screen else { return };
        match self.follower.board() {
            Some(search) if !search.wants_moments && screen.shown != search.counts.steps => {
                screen.shown = search.counts.steps;
                let moment = search.moment(Action::Deduce, "Searching.".to_owned());
                screen.show(m, Scene::of_board(search, moment));
                self.pass_on(m);
            }
            None if self.events >= EVENTS_BEFORE_TREE => {
                screen.grow(m, self.builder.as_ref().map_or(&self.finished_tree, Builder::tree));
            }
            _ => {}
        }
    }

    fn finish_tree(&mut self, m: &mut Machine, is_cut_short: bool) {
        let Some(builder) = self.builder.take() else { return };
        let nodes = &builder.tree().nodes;
        let running = nodes.iter().rposition(|node| !node.goals.is_empty());
        let running = running.filter(|&node| is_cut_short && nodes[node].status == Status::Open);
        self.finished_tree = builder.finish(m);
        if let Some(node) = running.map(|node| &mut self.finished_tree.nodes[node])
            && node.status == Status::Failure
        {
            node.status = Status::More;
        }
    }

    /// Shows the last scene until the user has seen enough, and ends the recording.
    pub fn conclude(&mut self, m: &mut Machine, ending: Ending) -> Option<Recording> {
        if self.concluded_at.replace(self.events) == Some(self.events) && ending != Ending::Failed {
            return None;
        }
        if let Some(search) = self.follower.board().filter(|_| ending == Ending::Failed) {
            search.go_back(0);
        }
        self.pass_on(m);
        let is_stopped = matches!(ending, Ending::Stopped(_) | Ending::Interrupted);
        if ending != Ending::Succeeded || self.recorder.is_some() {
            self.finish_tree(m, is_stopped);
        }
        let search = self.follower.board().map(|search| &*search);
        let is_solved = ending == Ending::Succeeded && search.is_some_and(|it| it.grid().is_full());
        let sentence = match ending {
            Ending::Succeeded if is_solved => "Solved.",
            Ending::Succeeded if search.is_none() => "The goal has succeeded.",
            Ending::Succeeded => "The goal has succeeded, with cells still open.",
            Ending::Failed if self.has_answered => "There are no more solutions.",
            Ending::Failed => "There is no solution.",
            Ending::Stopped(reason) => reason,
            Ending::Interrupted => "The search was stopped here.",
        };
        self.has_answered |= ending == Ending::Succeeded;
        let action = if is_solved { Action::Solved } else { Action::Stopped };
        let last = search.map(|search| (search, search.moment(action, sentence.to_owned())));
        let tree = self.builder.as_ref().map_or(&self.finished_tree, Builder::tree);

        if ending == Ending::Interrupted {
            // If the console is broken, there is nobody to tell.
            _ = m.streams.uncover_console();
        } else if let Some(screen) = &mut self.screen {
            match &last {
                Some((search, moment)) => screen.end(m, Scene::of_board(search, moment.clone())),
                None => screen.end_tree(m, tree, sentence),
            }
        }
        let recording = self.recorder.take().map(|recorder| match last {
            Some((search, moment)) => recorder.finish_search(search, moment),
            None => recorder.finish_tree(m, tree, sentence),
        });
        // The search for the next answer starts at the usual pace.
        self.pass_on(m);
        recording
    }
}

impl Listener for Watch {
    fn ports(&self) -> Ports {
        self.builder.as_ref().map_or(Follower::ports(), Builder::ports)
    }

    fn hear(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Outcome<Verdict> {
        self.events += 1;
        self.is_raising = matches!(event, Event::Exception(_));
        let needed = self.follower.hear(m, frame, event);
        // A screen is kept up to date by the count of events.
        if self.builder.is_none() && self.screen.is_none() {
            frame.set_ports(&mut m.heap, needed | Ports::EXCEPTION);
        }
        let has_moments = self.follower.search.as_ref().is_some_and(|it| !it.moments.is_empty());
        if has_moments || self.builder.is_some() || self.screen.is_some() {
            return self.draw(m, frame, event);
        }
        Ok(Verdict::Proceed)
    }

    fn bytes(&self) -> usize {
        self.builder.as_ref().map_or(0, Builder::bytes)
    }
}
