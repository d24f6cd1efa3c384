//! Records a search or an explanation, and writes it out as one self-contained web page.

mod recorder;

pub use recorder::{Action, Ending, Moment, Recorder};

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPTS: [&str; 6] = [
    include_str!("page/elements.js"),
    include_str!("page/replay.js"),
    include_str!("page/board.js"),
    include_str!("page/tree.js"),
    include_str!("page/panels.js"),
    include_str!("page/player.js"),
];

fn page(recording: &serde_json::Value) -> String {
    // No text from a puzzle or a rule file can then close the script element that holds it.
    let data = recording.to_string().replace('<', "\\u003c");
    PAGE.replacen("/* style */", STYLE, 1)
        .replacen("/* scripts */", &SCRIPTS.join("\n"), 1)
        .replacen("/* recording */", &data, 1)
}
