//! Numbers and names as they stand in messages.

use itertools::Itertools;

/// A number with its noun, as in "1 guess" or "1,200 guesses".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == "1" { "" } else { plural })
}

/// A whole number with commas between its thousands.
pub fn grouped(count: impl ToString) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A name from a file, made safe to print on one line of a terminal.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}
