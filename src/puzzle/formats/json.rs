//! JSON: one value, or one a line. Comments and spare commas are let pass, as people leave them.

use nom::branch::alt;
use nom::bytes::complete::{escaped, tag, take_till1, take_until};
use nom::character::complete::{anychar, char, satisfy, space0};
use nom::combinator::{opt, recognize, rest, value, verify};
use nom::{IResult, Parser};
use serde_json::Value;

use super::common::tree::{Node, Tree};
use super::common::{Input, Line};
use crate::puzzle::{ReadError, Size};

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    Key(&'a str),
    Scalar(&'a str),
    Skipped,
}

fn token(text: &str) -> IResult<&str, Token<'_>> {
    let content = escaped(take_till1(|c| matches!(c, '"' | '\\')), '\\', anychar);
    let simple = verify(take_until("\""), |text: &str| !text.ends_with('\\'));
    let string = recognize((char('"'), alt((simple, content)), char('"')));
    let word = take_till1(|c| matches!(c, '[' | ']' | '{' | '}' | ',' | ':' | '"' | ' ' | '\t'));
    let scalar = (alt((string, word)), opt((space0, char(':'))));
    alt((
        value(Token::Open, satisfy(|c| matches!(c, '[' | '{'))),
        value(Token::Close, satisfy(|c| matches!(c, ']' | '}'))),
        value(Token::Skipped, satisfy(|c| matches!(c, ',' | ' ' | '\t'))),
        value(Token::Skipped, (alt((tag("//"), tag("#"))), rest)),
        scalar.map(|(text, colon)| colon.map_or(Token::Scalar(text), |_| Token::Key(text))),
    ))
    .parse(text)
}

#[derive(Default)]
pub struct Json {
    /// Whether the file began with JSON. If not, objects may still stand among its text.
    is_json: bool,
    tree: Tree,
    /// How far the next line has been read. A long one is left whenever it has given puzzles.
    offset: usize,
    key: String,
    /// Where the value that is open began, and how many entries there were then.
    start: (usize, usize),
    /// Whether the last line ended where a value must follow.
    awaits_value: bool,
}

impl Json {
    pub fn takes(&self, line: &Line, input: &mut Input) -> bool {
        self.is_json || self.offset > 0 || self.tree.depth() > 0 || starts(line, input)
    }

    pub fn read(&mut self, line: &Line, input: &mut Input) {
        self.is_json |= !input.has_begun;
        // In a file of one value a line, a line that was cut short must not swallow the next.
        let is_cut_short = !self.awaits_value && self.start.0 + 1 == line.number;
        if self.offset == 0 && is_cut_short && line.text.starts_with(['{', '[']) {
            self.end_value(input);
        }
        self.tree.search.options = input.options;
        let count = input.found.count;
        while self.offset < line.text.len() {
            if input.found.count > count {
                return;
            }
            if let Err(error) = self.read_token(line, input) {
                input.found.push(Err(error));
                break;
            }
        }
        self.awaits_value = line.text.trim_end().ends_with(['[', '{', ',', ':']);
        self.offset = 0;
        input.lines.consume(1);
    }

    fn read_token(&mut self, line: &Line, input: &mut Input) -> Result<(), ReadError> {
        let (number, column) = (line.number, self.offset + 1);
        let bad = |what| ReadError::at(number, format!("bad JSON in column {column}: {what}"));
        if self.tree.depth() == 0 {
            self.start = (number, input.found.count);
        }
        let Ok((rest, token)) = token(&line.text[self.offset..]) else {
            if self.start.0 == number {
                self.tree.clear();
            }
            return Err(bad("a quote or a colon has no partner"));
        };
        self.offset = line.text.len() - rest.len();
        let mut key = || std::mem::take(&mut self.key);
        match token {
            Token::Open => self.tree.open(key(), number).inspect_err(|_| input.lines.abandon())?,
            Token::Close if self.tree.depth() == 0 => {
                return Err(bad("this bracket closes nothing"));
            }
            Token::Close => self.tree.close(&mut input.found),
            Token::Key(text) => self.key = unquote(text),
            Token::Scalar(text) => {
                let leaf = Node::leaf(key(), unquote(text), text.starts_with('"'), number);
                self.tree.add(leaf, &mut input.found);
            }
            Token::Skipped => return Ok(()),
        }
        match self.tree.depth() == 0 && input.found.count == self.start.1 {
            true => Err(ReadError::at(self.start.0, "this JSON value holds no puzzle")),
            false => Ok(()),
        }
    }

    pub fn end_value(&mut self, input: &mut Input) {
        if self.tree.depth() > 0 {
            self.tree.clear();
            let cause = "bad JSON: a bracket of the value that starts here is never closed";
            input.found.push(Err(ReadError::at(self.start.0, cause)));
        }
    }
}

fn unquote(text: &str) -> String {
    let unescaped = text.contains('\\').then(|| serde_json::from_str(text).ok()).flatten();
    unescaped.unwrap_or_else(|| text.trim_matches('"').to_owned())
}

/// Prolog lists, `[Puzzle]` headers and rows printed by Python start with a bracket too.
fn starts(first: &Line, input: &mut Input) -> bool {
    if !first.text.trim_start().starts_with(['[', '{', '"']) {
        return false;
    }
    let mut head = String::new();
    for line in input.lines.from(0).take(200) {
        head.extend(line.text.chars().take(4096).chain((line.text.len() <= 4096).then_some('\n')));
        let opening: String = head.chars().filter(|c| !c.is_whitespace()).take(3).collect();
        match serde_json::Deserializer::from_str(&head).into_iter::<Value>().next() {
            _ if opening.starts_with("{\"") || opening == "[{\"" => return true,
            _ if input.has_begun && opening.len() > 2 => return false,
            Some(Ok(_)) if input.has_begun => return false,
            Some(Ok(Value::String(text))) => return text.contains('\n'),
            Some(Ok(Value::Array(items))) => {
                let is_cell =
                    |it: &Value| !it.is_array() && it.to_string().len() <= 4 || it.is_number();
                return items.len() > Size::MAX || !items.iter().all(is_cell);
            }
            Some(Err(error)) if !error.is_eof() => return false,
            _ if head.len() >= 4096 => break,
            _ => {}
        }
    }
    !input.has_begun && !head.starts_with('"')
}
