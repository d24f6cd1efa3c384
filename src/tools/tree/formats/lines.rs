//! Breaking a list of terms into lines of a given width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// One text in a picture has at most so many lines.
const MOST_PICTURE_LINES: usize = 12;

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// How many of its bytes belong to the first term.
    first_term: usize,
}

impl Line {
    pub fn width(&self) -> usize {
        self.text.width()
    }

    /// The part that belongs to the first term, which is the selected goal, and the rest.
    pub fn split(&self) -> (&str, &str) {
        self.text.split_at(self.first_term)
    }
}

/// Joins the terms with commas. A line ends between terms if it can, and else between words.
pub fn wrap(terms: &[impl AsRef<str>], width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        let comma = if index + 1 < terms.len() { "," } else { "" };
        let term = printable(term.as_ref()) + comma;
        if let Some(last) = lines.last_mut().filter(|last| last.width() + term.width() < width) {
            last.text += &format!(" {term}");
            continue;
        }
        let mut rest = term.as_str();
        while !rest.is_empty() {
            let (start, others) = rest.split_at(break_point(rest, width));
            let text = start.trim_end().to_owned();
            lines.push(Line { first_term: if index == 0 { text.len() } else { 0 }, text });
            rest = others;
        }
    }
    lines
}

/// As `wrap`, but one huge term cannot swamp the picture.
pub fn for_picture(terms: &[impl AsRef<str>], width: usize) -> Vec<Line> {
    let mut lines = wrap(terms, width);
    if lines.len() > MOST_PICTURE_LINES {
        lines.truncate(MOST_PICTURE_LINES - 1);
        lines.push(Line { text: "...".to_owned(), first_term: 0 });
    }
    lines
}

pub fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Line::width).max().unwrap_or(0)
}

/// Where the first line of `text` ends. It takes at least one character.
fn break_point(text: &str, width: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(index, character)| {
        used += character.width().unwrap_or(0);
        used > width && index > 0
    });
    let Some((end, _)) = overflow else {
        return text.len();
    };
    if text[end..].starts_with(' ') {
        return end + 1;
    }
    let after = |mark| text[..end].rfind(mark).map(|at| at + 1).filter(|&at| at > end / 3);
    after(' ').or(after(',')).unwrap_or(end)
}

/// Spells out, as Prolog does, the characters that a terminal would obey or XML forbids.
fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\0'..'\x20' | '\x7f'..'\u{a0}' | '\u{fffe}' | '\u{ffff}' => {
                shown += &format!("\\x{:x}\\", u32::from(character));
            }
            _ => shown.push(character),
        }
    }
    shown
}
