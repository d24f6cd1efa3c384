//! Turns the steps of a search into a recording of bounded size.
//!
//! The start of a search is kept whole. Once that has used up its room, only the guesses that
//! still stand are added, so the recording ends on the path to the result however long it took.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};

use super::Recording;
use crate::machine::Machine;
use crate::puzzle::watch::{Action, Moment, Search};
use crate::puzzle::{Drawing, Grid, Position, Puzzle, Size};
use crate::tools::tree::{NodeId, Place, Status, Tree};

const FRAME_LIMIT: usize = 5000;
const FRAME_BYTES_LIMIT: usize = 3 << 19;
const SOURCE_BYTES_LIMIT: usize = 1 << 19;
const TEXT_LIMIT: usize = 1200;

#[derive(Default)]
pub struct Recorder {
    title: String,
    /// The name and the text of each file that a step is in.
    sources: Vec<(String, Arc<str>)>,
    /// Goals and bindings, which many frames share.
    texts: IndexSet<String, FxBuildHasher>,
    /// As JSON. `page/replay.js` describes the fields.
    frames: Vec<String>,
    bytes: usize,
    /// The board and the step of the last frame.
    shown: Option<Grid>,
    shown_step: u64,
}

impl Recorder {
    pub fn new(title: &str) -> Recorder {
        Recorder { title: clipped(title).to_owned(), ..Recorder::default() }
    }

    pub fn is_full(&self) -> bool {
        self.frames.len() >= FRAME_LIMIT || self.bytes >= FRAME_BYTES_LIMIT
    }

    pub fn record(&mut self, puzzle: &Puzzle, moment: &Moment) {
        if moment.action == Action::Start {
            *self = Recorder::new(&self.title);
        } else if !self.is_full() {
            let frame = self.frame(puzzle, moment);
            self.push(&frame);
        }
    }

    pub fn finish_search(mut self, search: &Search, mut last: Moment) -> Recording {
        // No path has more guesses than there are cells, but a program may report more.
        let path = search.path(self.shown_step).take(2 * last.grid.cells().len());
        last.counts.steps += 1;
        for moment in path.chain([last]) {
            let frame = self.frame(&search.puzzle, &moment);
            self.push(&frame);
        }
        self.finish(Some(&search.puzzle))
    }

    /// A frame for each node.
    pub fn finish_tree(mut self, m: &Machine, tree: &Tree, ending: &str) -> Recording {
        for (id, node) in tree.nodes.iter().enumerate() {
            let (text, goal, place) = describe_node(tree, id);
            let number = node.clause.as_ref().map(|clause| format!("({})", clause.number));
            let mut frame = json!({
                "kind": node.status.into_str(),
                "text": clipped(&text),
                "goal": clipped(&goal),
                "goals": self.shared(&node.goals),
                "bindings": self.shared(&node.bindings),
                "isAside": node.parent.is_some_and(|it| tree.nodes[it].subtrees.contains(&id)),
                "edge": number.or(node.note.clone()).unwrap_or_default(),
                "answer": node.answer,
            });
            if let Some(parent) = node.parent {
                frame["parent"] = parent.into();
            }
            if let Some(Place { file, line }) = place {
                let is_named = |path: &str| path.rsplit(['/', '\\']).next() == Some(file);
                let files = m.program.files.iter().filter(|it| is_named(&it.name));
                let text = files.max_by_key(|it| !it.is_embedded).map(|it| &it.text);
                text.inspect(|text| self.locate(&mut frame, file, text, *line));
            }
            self.push(&frame);
        }
        self.push(&json!({ "kind": "stopped", "text": clipped(ending) }));
        self.finish(None)
    }

    pub fn finish(self, puzzle: Option<&Puzzle>) -> Recording {
        let source = |(name, text): &(String, Arc<str>)| json!({ "name": name, "text": &**text });
        let mut head = json!({
            "title": self.title,
            "sources": self.sources.iter().map(source).collect::<Value>(),
            "texts": self.texts.into_iter().collect::<Value>(),
        });
        if let Some(Puzzle { grid, alphabet, drawing, .. }) = puzzle {
            let size = grid.size();
            head["boxHeight"] = size.box_height().into();
            head["boxWidth"] = size.box_width().into();
            head["symbols"] = (1..=size.side() as u8).map(|it| alphabet.spell(it)).collect();
            if *drawing != Drawing::default() {
                head["drawing"] = json!({
                    "svg": drawing.svg(),
                    "captions": drawing.captions().collect::<Value>(),
                    "hasBoxes": drawing.has_boxes(),
                    "hasCages": drawing.has_cages(),
                    "reachesOutside": drawing.reaches_outside(),
                });
            }
            head["puzzle"] = grid.cells().into();
        }
        let mut json = head.to_string();
        json.pop();
        Recording { json: format!(r#"{json},"frames":[{}]}}"#, self.frames.join(",")) }
    }

    /// The frame that follows the last.
    pub fn frame(&mut self, puzzle: &Puzzle, moment: &Moment) -> Value {
        let Moment { action, grid, counts, origin, .. } = moment;
        let size = grid.size();
        let before = self.shown.replace(grid.clone());
        let pairs = before.as_ref().unwrap_or(&puzzle.grid).cells().iter().zip(grid.cells());
        let changed = pairs.enumerate().filter(|(_, (old, new))| old != new);
        let mut frame = json!({
            "kind": action.into_str(),
            "text": clipped(format!("{} {}", moment.sentence, moment.reason).trim_end()),
            "counts": [counts.depth, counts.guesses, counts.backtracks],
            "changes": changed.map(|(at, (_, new))| json!([at, Value::from(*new)])).collect::<Value>(),
        });
        let skipped = counts.steps.saturating_sub(self.shown_step + 1);
        self.shown_step = counts.steps;
        if skipped > 0 {
            frame["skipped"] = skipped.into();
        }
        if let Action::Guess(position, value) = *action {
            frame["guess"] = json!({ "cell": size.index(position), "value": value });
        }
        if !moment.marks.is_empty() {
            let marks = moment.marks.iter();
            frame["marks"] = marks.map(|it| mark(size, it.0, it.1, it.2.into_str())).collect();
        }
        if !moment.broken.is_empty() {
            frame["regions"] = json!([region(size, moment.broken.iter().copied(), "broken")]);
        }
        if !origin.goal.is_empty() {
            frame["goal"] = clipped(&origin.goal).into();
            frame["goals"] = self.shared(&origin.goals);
            frame["bindings"] = self.shared(&origin.bindings);
        } else if let Some(place) = &origin.place {
            frame["goal"] = clipped(&place.on_one_line()).into();
        }
        if let Some(place) = &origin.place {
            self.locate(&mut frame, place.file(), &place.text, place.line);
        }
        frame
    }

    pub fn push(&mut self, frame: &Value) {
        let frame = frame.to_string();
        self.bytes += frame.len();
        self.frames.push(frame);
    }

    fn shared(&mut self, texts: &[String]) -> Value {
        let index = |text: &String| {
            let (index, is_new) = self.texts.insert_full(clipped(text).to_owned());
            self.bytes += if is_new { clipped(text).len() } else { 0 };
            index
        };
        texts.iter().map(index).collect()
    }

    /// Gives a frame its place, unless the file is one too many for the page.
    fn locate(&mut self, frame: &mut Value, name: &str, text: &Arc<str>, line: usize) {
        let is_known =
            |sources: &[(String, _)]| sources.iter().position(|it| Arc::ptr_eq(&it.1, text));
        let used: usize = self.sources.iter().map(|(_, text)| text.len()).sum();
        if is_known(&self.sources).is_none() && used + text.len() <= SOURCE_BYTES_LIMIT {
            self.sources.push((name.to_owned(), text.clone()));
        }
        if let Some(source) = is_known(&self.sources) {
            frame["place"] = json!([source, line]);
        }
    }
}

/// The step that makes a node as a sentence, the clause or the goal that it uses, and its place.
pub fn describe_node(tree: &Tree, id: NodeId) -> (String, String, Option<&Place>) {
    let node = &tree.nodes[id];
    let parent = node.parent.map(|parent| &tree.nodes[parent]);
    let called = parent.and_then(|parent| parent.goals.first()).map_or("", String::as_str);
    let is_later = parent.is_some_and(|parent| parent.children.first() != Some(&id));
    let is_untried = node.goals.is_empty() && matches!(node.status, Status::Cut | Status::More);
    let untried = match (&node.clause, &node.note) {
        (Some(clause), _) => format!("clause {}", clause.number),
        (None, note) => note.clone().unwrap_or_else(|| "the rest".to_owned()),
    };
    let step = match (parent, &node.clause, &node.note) {
        (None, ..) => "The search starts from the query.".to_owned(),
        _ if is_untried && node.status == Status::Cut => format!("A cut prunes {untried}."),
        _ if is_untried => format!("The search has not come to {untried} for {called}."),
        (Some(parent), ..) if parent.subtrees.contains(&id) => {
            format!("A side search starts for {called}.")
        }
        (_, Some(clause), _) if is_later => {
            format!("Back to {called}, which clause {} matches too.", clause.number)
        }
        (_, Some(clause), _) => format!("Clause {} matches {called}.", clause.number),
        (_, None, Some(note)) => format!("{called}: {note}."),
        _ if is_later => format!("Back to {called}, for another way."),
        _ => format!("{called} holds."),
    };
    let outcome = match (node.status, node.goals.first(), &node.note) {
        (Status::Failure, Some(goal), Some(note)) if note.starts_with("throws") => {
            format!(" Then {goal} {note}.")
        }
        (Status::Failure, Some(goal), _) => format!(" Then {goal} fails."),
        (Status::More, Some(_), _) => " The tree is not drawn beyond here.".to_owned(),
        (Status::Success, ..) if node.answer.is_empty() => " No goal remains.".to_owned(),
        (Status::Success, ..) => format!(" No goal remains, so {}.", node.answer.join(", ")),
        _ => String::new(),
    };
    match &node.clause {
        Some(clause) => (step + &outcome, clause.text.clone(), clause.place.as_ref()),
        None => (step + &outcome, String::new(), parent.unwrap_or(node).place.as_ref()),
    }
}

pub fn mark(size: Size, position: Position, value: u8, role: &str) -> Value {
    json!({ "cell": size.index(position), "value": value, "role": role })
}

pub fn region(size: Size, cells: impl Iterator<Item = Position>, role: &str) -> Value {
    json!({ "cells": cells.map(|it| size.index(it)).collect::<Value>(), "role": role })
}

fn clipped(text: &str) -> &str {
    let end = text.char_indices().nth(TEXT_LIMIT);
    &text[..end.map_or(text.len(), |(offset, _)| offset)]
}
