//! The f-puzzles format, in which setters share variants: a JSON object, or that object compressed
//! into a string, which may stand in a link.

mod read;
mod rules;
mod write;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::Reader;
use super::nested::Node;
use super::text::Line;
use crate::puzzle::ReadError;
pub use read::{is_one, read};
pub use write::FPuzzles;

/// How `{"` comes out of the compression.
const OPENING: &str = "N4Ig";
/// The text in a string can grow with the square of the string's length.
const LONGEST_STRING: usize = 32_768;
const SITES: [&str; 4] = ["f-puzzles.com", "sudokupad", "crackingthecryptic.com", "tinyurl.com"];

/// The entry in a line that has a string or a link.
pub fn read_string(line: &Line, reader: &mut Reader) -> Option<usize> {
    let string = string_in(uncommented(line)?)?;
    let object = decompressed(string).map_err(|cause| ReadError::at(line.number, cause));
    let entry = object.and_then(|object| read(&node(String::new(), object, line.number)));
    Some(reader.found.push_titled(entry, 1))
}

/// Why a line that is a link to one of the sites gives no puzzle.
pub fn empty_link(line: &Line) -> Option<&'static str> {
    let text =
        uncommented(line).filter(|it| it.contains('/') && !it.contains(char::is_whitespace))?;
    let is_empty = SITES.iter().any(|site| text.contains(site)) && string_in(text).is_none();
    is_empty.then(|| match text.contains("/scl") || text.contains("/ctc") {
        true => "this link is in SudokuPad's own format, which has a picture but no rules",
        false => {
            "a short link holds no puzzle, but only names one on a server: \
             open it, and export the puzzle as a full f-puzzles link"
        }
    })
}

fn uncommented(line: &Line) -> Option<&str> {
    Some(line.text.trim()).filter(|it| !it.starts_with(['#', '%']) && !it.starts_with("//"))
}

/// The line from its string on, if that stands alone, after `load=` or after `fpuzzles`.
fn string_in(text: &str) -> Option<&str> {
    let (before, _) = text.contains(OPENING).then(|| text.split_once(OPENING))??;
    let is_placed = before.is_empty()
        || before.ends_with([' ', '\t'])
        || ["load=", "fpuzzles", "fpuz"].iter().any(|lead| before.ends_with(lead));
    is_placed.then(|| &text[before.len()..])
}

fn decompressed(text: &str) -> Result<Value, String> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let is_in_string = |c: char| c.is_ascii_alphanumeric() || "+/= ".contains(c);
    let text = text.split(|c| !is_in_string(c)).next().unwrap_or_default();
    if text.len() > LONGEST_STRING {
        return Err(format!("the f-puzzles string is longer than the limit of {LONGEST_STRING}"));
    }
    // Some programs turn each plus sign of a link into a space. The end is marked within the data.
    let units = lz_str::decompress_from_base64(&text.replace(' ', "+"));
    let json = units.map(|units| String::from_utf16_lossy(&units));
    (json.and_then(|json| serde_json::from_str(&json).ok()))
        .ok_or_else(|| "this f-puzzles string is damaged or cut short".to_owned())
}

/// The JSON parser bounds the depth of a value, and so this recursion.
fn node(key: String, value: Value, line: usize) -> Node {
    let items = match value {
        Value::Array(items) => items.into_iter().map(|it| node(String::new(), it, line)).collect(),
        Value::Object(items) => items.into_iter().map(|(key, it)| node(key, it, line)).collect(),
        Value::String(text) => return Node::leaf(key, text, true, line),
        other => return Node::leaf(key, other.to_string(), false, line),
    };
    Node { key, line, items, ..Node::default() }
}
