//! Reads JSON a top-level value at a time, so that a file of one value a line is streamed.

use std::collections::VecDeque;

use serde_json::{Deserializer, Value};

use super::lines::{self, Lines};
use super::{Entry, Puzzle, ReadError, ReadOptions, tree};
use crate::puzzle::Size;

/// Whether the text that starts with `first`, `ahead` lines on, is JSON.
///
/// Prolog lists, `[Puzzle]` headers and rows printed by Python start with a bracket too.
pub fn starts(first: &str, lines: &mut Lines, ahead: usize) -> bool {
    if !first.starts_with(['[', '{']) {
        return first.starts_with('"')
            && serde_json::from_str::<String>(first).is_ok_and(|it| it.contains('\n'));
    }
    let mut head = first.to_owned();
    let mut nesting = Nesting::default();
    nesting.scan(first);
    for index in ahead + 1..ahead + 200 {
        let Some(line) = (nesting.depth > 0).then(|| lines.peek(index)).flatten() else {
            break;
        };
        nesting.scan(&line.text);
        head = head + "\n" + &line.text;
    }
    let opening: String = head.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    match Deserializer::from_str(&head).into_iter::<Value>().next() {
        Some(Ok(Value::Array(items)))
            if !items.iter().any(|it| it.is_array() || it.is_object()) =>
        {
            let is_long = |item: &Value| item.as_str().is_some_and(|text| text.len() > 2);
            items.len() > Size::MAX || items.iter().any(is_long)
        }
        Some(Err(error)) => error.is_eof() || opening.starts_with("{\"") || opening == "[{\"",
        _ => true,
    }
}

/// Counts the brackets that are open, outside strings.
#[derive(Default)]
struct Nesting {
    depth: isize,
}

impl Nesting {
    fn scan(&mut self, line: &str) {
        let mut bytes = line.bytes();
        let mut is_quoted = false;
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => is_quoted = !is_quoted,
                b'\\' => _ = bytes.next(),
                b'[' | b'{' if !is_quoted => self.depth += 1,
                b']' | b'}' if !is_quoted => self.depth -= 1,
                _ => {}
            }
        }
    }
}

/// Reads the lines of one value. Returns false at the end of the input.
pub fn advance(lines: &mut Lines, options: ReadOptions, ready: &mut VecDeque<Entry>) -> bool {
    match next_text(lines) {
        Ok(Some((line, text))) => ready.extend(read(&text, line, options)),
        Ok(None) => return false,
        Err(error) => ready.push_back(Err(error)),
    }
    true
}

fn next_text(lines: &mut Lines) -> Result<Option<(usize, String)>, ReadError> {
    let Some(first) = lines.next().transpose()? else {
        return Ok(None);
    };
    let mut nesting = Nesting::default();
    nesting.scan(&first.text);
    // In a file of one object a line, a line that was cut short must not swallow the next.
    let is_object_line = |text: &str| text.starts_with("{\"") && !text.ends_with(['[', ',']);
    let is_cut_short = nesting.depth > 0
        && first.text.starts_with("{\"")
        && lines.peek(0).is_some_and(|next| is_object_line(&next.text))
        && !first.text.trim_end().ends_with(['[', ',']);
    let mut text = first.text;
    while nesting.depth > 0 && !is_cut_short {
        let Some(line) = lines.next().transpose()? else {
            break;
        };
        nesting.scan(&line.text);
        text = text + "\n" + &line.text;
        if text.len() > lines::DOCUMENT_LIMIT {
            lines.abandon();
            return Err(lines::too_large());
        }
    }
    Ok(Some((first.number, text)))
}

fn read(text: &str, line: usize, options: ReadOptions) -> Vec<Entry> {
    let mut entries = Vec::new();
    for value in Deserializer::from_str(text).into_iter::<Value>() {
        let value = match value {
            Ok(value) => value,
            Err(error) => {
                let message = error.to_string();
                let what = message.split(" at line ").next().unwrap_or_default();
                let cause = format!("bad JSON in column {}: {what}", error.column());
                entries.push(Err(ReadError::at(line + error.line().saturating_sub(1), cause)));
                break;
            }
        };
        let found = tree::find(&value, options);
        if found.is_empty() {
            entries.push(Err(ReadError::at(line, "this JSON value holds no puzzle")));
        }
        let are_several = found.len() > 1;
        entries.extend(found.into_iter().zip(1..).map(|(found, number)| match found {
            Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
            Err(cause) if are_several => {
                Err(ReadError::at(line, format!("puzzle {number}: {cause}")))
            }
            Err(cause) => Err(ReadError::at(line, cause)),
        }));
    }
    entries
}
