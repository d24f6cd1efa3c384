//! What a front end needs to show a search while it runs.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::recorder::describe_node;
use crate::machine::Machine;
use crate::puzzle::watch::{Action, Moment, Role, Search};
use crate::puzzle::{Board, Candidates, Cell, Grid, Layout, Position, Puzzle, Style};
use crate::tools::tree::Tree;
use crate::toplevel::Window;

/// Where `watch/1` shows a search: see [`Engine::set_live_view`](crate::Engine::set_live_view).
///
/// From a call of `show` until the next of `close`, what the program prints is held back.
pub trait LiveView: Send {
    /// Shows a scene. It sets the speed by taking its time, and may linger over the last.
    fn show(&mut self, scene: Scene) -> Pace;

    /// Gives the console back, because the search has ended or the program reads.
    fn close(&mut self);
}

/// How a [`LiveView`] wants the search to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// With a scene for each step.
    EveryStep,
    /// At full speed, with a scene now and then.
    Hurry,
    /// Not at all. The query ends as if it were interrupted.
    Quit,
}

/// One picture of a search. Its texts may be empty.
#[derive(Clone, Debug)]
pub struct Scene {
    picture: Picture,
    /// What has just happened.
    pub caption: String,
    /// At a dead end, what is wrong.
    pub reason: String,
    /// The goal or the clause that is at work.
    pub goal: String,
    /// Its file and line.
    pub place: String,
    /// Figures with their names, such as the depth. The most telling comes first.
    pub counts: Vec<(&'static str, u64)>,
    /// Whether the search has come to an answer or to its end.
    pub is_last: bool,
}

#[derive(Clone, Debug)]
enum Picture {
    Board { puzzle: Box<Puzzle>, grid: Grid, styles: Vec<(Position, Style)>, layout: Layout },
    Tree(Tree),
}

impl Scene {
    pub(super) fn of_board(search: &Search, moment: Moment) -> Scene {
        let Moment { action, mut grid, counts, origin, marks, guessed, .. } = moment;
        let mut styles = guessed.into_iter().map(|it| (it, Style::Guess)).collect_vec();
        for (position, value, role) in marks {
            let (cell, style) = match role {
                Role::Undone => (Cell::Value(value), Style::Undone),
                Role::Forced => (Cell::Value(value), Style::Found),
                Role::Clash => (Cell::Value(value), Style::Conflict),
                Role::Emptied => (Cell::Marks(Candidates::NONE), Style::Conflict),
            };
            grid[position] = cell;
            styles.push((position, style));
        }
        let layout = if search.has_marks { Layout::Candidates } else { Layout::Values };
        Scene {
            picture: Picture::Board { puzzle: search.puzzle.clone().into(), grid, styles, layout },
            caption: moment.sentence,
            reason: moment.reason,
            goal: origin.goal,
            place: origin.place.map(|it| format!("{}:{}", it.file(), it.line)).unwrap_or_default(),
            counts: vec![
                ("depth", counts.depth),
                ("guesses", counts.guesses),
                ("backtracks", counts.backtracks),
            ],
            is_last: matches!(action, Action::Solved | Action::Stopped),
        }
    }

    /// The tree as it was when it had `count` nodes.
    fn of_tree(tree: &Tree, count: usize) -> Scene {
        let mut nodes = tree.nodes[..count].to_vec();
        for node in &mut nodes {
            node.children.retain(|&child| child < count);
            node.subtrees.retain(|&root| root < count);
        }
        let latest = count.checked_sub(1).map(|node| describe_node(tree, node));
        let (caption, goal, place) = latest.unwrap_or_default();
        Scene {
            picture: Picture::Tree(Tree { nodes }),
            caption,
            reason: String::new(),
            goal,
            place: place.map(ToString::to_string).unwrap_or_default(),
            counts: vec![("nodes", count as u64)],
            is_last: false,
        }
    }

    /// Whether the picture is a board, and not a tree.
    pub fn has_board(&self) -> bool {
        matches!(self.picture, Picture::Board { .. })
    }

    /// The board, or the newest part of the tree, as text for a window.
    pub fn picture(&self, Window { columns, lines, colour }: Window) -> String {
        match &self.picture {
            Picture::Board { puzzle, grid, styles, layout } => {
                let plain = Board::of(puzzle, grid);
                let styled = styles.iter().fold(plain, |board, it| board.style(it.0, it.1));
                let board = styled.layout(*layout).fit(columns, lines);
                let (width, height) = board.extent();
                board.axes(width + 3 <= columns && height < lines).colour(colour).to_string()
            }
            Picture::Tree(tree) => {
                let text = tree.render("text", columns);
                text.lines().skip(text.lines().count().saturating_sub(lines)).join("\n")
            }
        }
    }
}

pub(super) type SharedView = Arc<Mutex<dyn LiveView>>;

/// One watch's use of the view.
pub(super) struct Screen {
    view: SharedView,
    pub pace: Pace,
    /// The number of the latest step of the board, or node of the tree, that it was shown.
    pub shown: u64,
}

impl Screen {
    pub fn new(view: SharedView) -> Screen {
        Screen { view, pace: Pace::EveryStep, shown: 0 }
    }

    pub fn show(&mut self, m: &mut Machine, scene: Scene) {
        if self.pace == Pace::Quit {
            return;
        }
        let view = self.view.clone();
        m.streams.cover_console(move || _ = view.lock().map(|mut view| view.close()));
        self.pace = self.view.lock().map_or(Pace::Quit, |mut view| view.show(scene));
        // The view may have taken any time, so the limits are seen after it.
        m.look_soon();
    }

    /// Shows the nodes that are new, one at a time.
    pub fn grow(&mut self, m: &mut Machine, tree: &Tree) {
        let all = tree.nodes.len() as u64;
        while self.shown < all {
            self.shown = if self.pace == Pace::EveryStep { self.shown + 1 } else { all };
            self.show(m, Scene::of_tree(tree, self.shown as usize));
        }
    }

    pub fn end_tree(&mut self, m: &mut Machine, tree: &Tree, sentence: &str) {
        self.grow(m, tree);
        let whole = Scene::of_tree(tree, tree.nodes.len());
        let [caption, goal, place] = [sentence, "", ""].map(str::to_owned);
        self.end(m, Scene { caption, goal, place, is_last: true, ..whole });
    }

    pub fn end(&mut self, m: &mut Machine, scene: Scene) {
        self.show(m, scene);
        if self.pace == Pace::Hurry {
            self.pace = Pace::EveryStep;
        }
        // If the console is broken, the engine ends the query.
        _ = m.streams.uncover_console();
    }
}
