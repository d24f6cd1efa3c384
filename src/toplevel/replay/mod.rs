//! Showing a search: step by step in a [`LiveView`], or afterwards from a [`Recording`].
//!
//! A goal that has a grid is shown as a board and its guesses, and any other as its SLD tree.

mod builtins;
mod explained;
mod listener;
mod live;
mod recorder;

pub use live::{LiveView, Pace, Scene};

pub(crate) use builtins::install;
pub(super) use builtins::{conclude, follow, take_recording};
pub(super) use listener::Ending;

const PAGE: &str = include_str!("page/page.html");
const STYLES: [&str; 3] =
    [include_str!("page/theme.css"), include_str!("page/board.css"), include_str!("page/page.css")];
const SCRIPTS: [&str; 8] = [
    include_str!("page/elements.js"),
    include_str!("page/replay.js"),
    include_str!("page/board.js"),
    include_str!("page/camera.js"),
    include_str!("page/layout.js"),
    include_str!("page/tree.js"),
    include_str!("page/panels.js"),
    include_str!("page/player.js"),
];

/// The steps of a search or of an explanation.
#[derive(Clone, Debug)]
pub struct Recording {
    json: String,
}

impl Recording {
    /// The data that the page's components draw. `page/replay.js` describes its fields.
    pub fn to_json(&self) -> &str {
        &self.json
    }

    /// A web page that replays it, and needs no other file.
    pub fn to_page(&self) -> String {
        // No text from a puzzle or a rule file can then close the script element that holds it.
        let data = self.json.replace('<', "\\u003c");
        PAGE.replacen("/* style */", &STYLES.join("\n"), 1)
            .replacen("/* scripts */", &SCRIPTS.join("\n"), 1)
            .replacen("/* recording */", &data, 1)
    }
}
