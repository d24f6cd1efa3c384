//! Turns a stream of board events into a recording of bounded size.
//!
//! The start of a search is kept whole. Once that has used up its room, only the guesses that
//! still stand are kept, so the recording ends on the path to the result however long it took.

use gridlog::puzzle::{Alphabet, Cell, Grid, Mark, Position};
use serde_json::{Value, json};

use crate::step::Step;

const FRAME_LIMIT: usize = 5000;
const FRAME_BYTES_LIMIT: usize = 1 << 20;
const SOURCE_BYTES_LIMIT: usize = 1 << 19;
const TEXT_LIMIT: usize = 600;

/// What has just happened to the board.
#[derive(Clone, Debug)]
pub enum Action {
    /// Cells were filled or narrowed without a choice.
    Deduce,
    /// This value was tried in this cell.
    Guess(Position, u8),
    /// Guesses were taken back, until `depth` of them were left.
    Backtrack { depth: usize },
    /// A step is about to be taken. The grid is the one before it, which shows its pattern.
    Explain(Step),
}

/// An action, the board as it then stands, and where the program is.
pub struct Moment<'a> {
    pub action: Action,
    pub grid: &'a Grid,
    /// The goal that is running, or nothing.
    pub goal: &'a str,
    /// The name of a file passed to [`Recorder::add_source`], and a line in it.
    pub place: Option<(&'a str, usize)>,
}

/// How the run ended.
pub enum Ending<'a> {
    Solved(&'a Grid),
    /// It ended without a solution, for a reason that is given as a sentence.
    Stopped(&'a str),
}

/// A frame that is kept back until it is known to be on the path to the result.
struct Pending {
    frame: Value,
    grid: Grid,
    step: u64,
    /// The number of guesses that stand in it.
    depth: usize,
    is_guess: bool,
}

pub struct Recorder {
    title: String,
    alphabet: Alphabet,
    puzzle: Grid,
    sources: Vec<(String, String)>,
    frames: Vec<Value>,
    frame_bytes: usize,
    /// The board and the step of the last frame.
    shown: Grid,
    shown_step: u64,
    path: Vec<Pending>,
    depth: usize,
    steps: u64,
    guesses: u64,
    backtracks: u64,
}

impl Recorder {
    pub fn new(title: &str, puzzle: &Grid, alphabet: Alphabet) -> Recorder {
        Recorder {
            title: clipped(title).to_owned(),
            alphabet,
            puzzle: puzzle.clone(),
            sources: Vec::new(),
            frames: Vec::new(),
            frame_bytes: 0,
            shown: puzzle.clone(),
            shown_step: 0,
            path: Vec::new(),
            depth: 0,
            steps: 0,
            guesses: 0,
            backtracks: 0,
        }
    }

    /// Offers a rule file for the page to show. One that is known, or too large, is left out.
    pub fn add_source(&mut self, name: &str, text: &str) {
        let used: usize = self.sources.iter().map(|(_, text)| text.len()).sum();
        if self.source_index(name).is_none() && used + text.len() <= SOURCE_BYTES_LIMIT {
            self.sources.push((name.to_owned(), text.to_owned()));
        }
    }

    fn source_index(&self, name: &str) -> Option<usize> {
        self.sources.iter().position(|(known, _)| known == name)
    }

    /// Whether most frames are now dropped, so that writing out their goals is wasted work.
    pub fn is_full(&self) -> bool {
        self.frames.len() >= FRAME_LIMIT || self.frame_bytes >= FRAME_BYTES_LIMIT
    }

    pub fn record(&mut self, moment: Moment) {
        if moment.grid.size() != self.puzzle.size() {
            return;
        }
        self.steps += 1;
        match moment.action {
            Action::Guess(..) => {
                self.depth += 1;
                self.guesses += 1;
            }
            Action::Backtrack { depth } => {
                self.depth = self.depth.min(depth);
                self.backtracks += 1;
            }
            Action::Deduce | Action::Explain(_) => {}
        }
        if !self.is_full() {
            return self.push(self.frame(&moment), moment.grid, self.steps);
        }

        // The path holds each standing guess, and then the last thing that followed from it.
        let (depth, is_guess) = (self.depth, matches!(moment.action, Action::Guess(..)));
        let is_stale = |it: &mut Pending| it.depth > depth || it.depth == depth && !it.is_guess;
        while self.path.pop_if(is_stale).is_some() {}
        let follows_path = self.path.last().is_some_and(|last| last.depth == depth);
        if !(follows_path && matches!(moment.action, Action::Backtrack { .. })) {
            // No path has more guesses than there are cells, but a program may report more.
            self.path.truncate(2 * self.puzzle.cells().len());
            self.path.push(Pending {
                frame: self.frame(&moment),
                grid: moment.grid.clone(),
                step: self.steps,
                depth,
                is_guess,
            });
        }
    }

    /// The web page.
    pub fn finish(mut self, ending: Ending) -> String {
        for pending in std::mem::take(&mut self.path) {
            self.push(pending.frame, &pending.grid, pending.step);
        }
        let (mut frame, grid) = match ending {
            Ending::Solved(grid) => (self.counters("solved"), grid.clone()),
            Ending::Stopped(_) => (self.counters("stopped"), self.shown.clone()),
        };
        if let Ending::Stopped(reason) = ending {
            frame["text"] = clipped(reason).into();
        }
        self.push(frame, &grid, self.steps + 1);

        let size = self.puzzle.size();
        let symbols = (1..=size.side() as u8).map(|value| self.alphabet.spell(value));
        let source = |(name, text): &(String, String)| json!({ "name": name, "text": text });
        super::page(&json!({
            "title": self.title,
            "boxHeight": size.box_height(),
            "boxWidth": size.box_width(),
            "symbols": symbols.collect::<Value>(),
            "puzzle": self.puzzle.cells().iter().map(cell).collect::<Value>(),
            "sources": self.sources.iter().map(source).collect::<Value>(),
            "frames": self.frames,
        }))
    }

    fn counters(&self, kind: &str) -> Value {
        json!({ "kind": kind, "counts": [self.depth, self.guesses, self.backtracks] })
    }

    /// A frame, but for its changes to the board. `page/replay.js` describes the fields.
    fn frame(&self, moment: &Moment) -> Value {
        let size = self.puzzle.size();
        let candidate = |position, value: u8| {
            (size.contains(position))
                .then(|| json!({ "cell": size.index(position), "value": value }))
        };
        let mut frame = self.counters(match moment.action {
            Action::Deduce => "deduce",
            Action::Guess(..) => "guess",
            Action::Backtrack { .. } => "backtrack",
            Action::Explain(_) => "explain",
        });
        match &moment.action {
            &Action::Guess(position, value) => frame["guess"] = candidate(position, value).into(),
            Action::Explain(step) => {
                frame["technique"] = clipped(&step.technique.replace('_', " ")).into();
                frame["text"] = clipped(&step.sentence).into();
                let marks = step.marks.iter().filter_map(|&(position, value, mark)| {
                    let mut marked = candidate(position, value)?;
                    marked["role"] = role(mark).into();
                    Some(marked)
                });
                frame["marks"] = marks.collect();
                let links = step.chain.iter().filter_map(|it| candidate(it.0, it.1));
                frame["chain"] = links.collect();
            }
            Action::Deduce | Action::Backtrack { .. } => {}
        }
        if !moment.goal.is_empty() {
            frame["goal"] = clipped(moment.goal).into();
        }
        let place = |(name, line)| Some(json!([self.source_index(name)?, line]));
        if let Some(place) = moment.place.and_then(place) {
            frame["place"] = place;
        }
        frame
    }

    fn push(&mut self, mut frame: Value, grid: &Grid, step: u64) {
        let pairs = self.shown.cells().iter().zip(grid.cells()).enumerate();
        let changed = pairs.filter(|(_, (old, new))| old != new);
        frame["changes"] = changed.map(|(index, (_, new))| json!([index, cell(new)])).collect();
        if step > self.shown_step + 1 {
            frame["skipped"] = (step - self.shown_step - 1).into();
        }
        self.frame_bytes += frame.to_string().len();
        self.frames.push(frame);
        self.shown.clone_from(grid);
        self.shown_step = step;
    }
}

fn cell(cell: &Cell) -> Value {
    match *cell {
        Cell::Empty => 0.into(),
        Cell::Value(value) => value.into(),
        Cell::Marks(candidates) => candidates.iter().collect(),
    }
}

fn role(mark: Mark) -> &'static str {
    match mark {
        Mark::Pattern => "pattern",
        Mark::Removed => "removed",
        Mark::Placed => "placed",
    }
}

fn clipped(text: &str) -> &str {
    let end = text.char_indices().nth(TEXT_LIMIT);
    &text[..end.map_or(text.len(), |(offset, _)| offset)]
}

#[cfg(test)]
mod tests {
    use gridlog::puzzle::Size;

    use super::*;

    fn recording(page: &str) -> Value {
        let (_, after) = page.split_once(r#"id="recording">"#).unwrap();
        serde_json::from_str(after.split_once("</script>").unwrap().0).unwrap()
    }

    fn moment(action: Action, grid: &Grid) -> Moment<'_> {
        let (goal, place) = ("", None);
        Moment { action, grid, goal, place }
    }

    #[test]
    fn a_long_search_gives_a_small_page_that_ends_on_the_path_to_the_result() {
        let empty = Grid::new(Size::new(4).unwrap());
        let corner = Position { column: 1, row: 1 };
        let guessed = |value| {
            let mut grid = empty.clone();
            grid[corner] = Cell::Value(value);
            grid
        };
        let mut recorder = Recorder::new("long", &empty, Alphabet::NUMBERS);
        for _ in 0..50_000 {
            recorder.record(moment(Action::Guess(corner, 1), &guessed(1)));
            recorder.record(moment(Action::Backtrack { depth: 0 }, &empty));
        }
        recorder.record(moment(Action::Guess(corner, 2), &guessed(2)));
        let page = recorder.finish(Ending::Solved(&guessed(2)));

        assert!(page.len() < FRAME_BYTES_LIMIT);
        let recording = recording(&page);
        let frames = recording["frames"].as_array().unwrap();
        let skipped: u64 = frames.iter().filter_map(|it| it["skipped"].as_u64()).sum();
        assert_eq!(frames.len() as u64 + skipped, 100_002);
        let [.., guess, last] = &frames[..] else { panic!("too few frames") };
        assert_eq!(guess["changes"], json!([[0, 2]]));
        assert_eq!(last["counts"], json!([1, 50_001, 50_000]));
    }

    #[test]
    fn text_cannot_break_out_of_the_recording() {
        let hostile = "</script><!-- /* scripts */";
        let grid = Grid::new(Size::CLASSIC);
        let mut recorder = Recorder::new(hostile, &grid, Alphabet::NUMBERS);
        recorder.add_source(hostile, hostile);
        let recording = recording(&recorder.finish(Ending::Stopped(hostile)));
        assert_eq!(recording["title"], hostile);
        assert_eq!(recording["sources"][0]["text"], hostile);
    }
}
