//! JSON, and the lists in a program, which is not run.
//!
//! ```text
//! item = (key (":" | "="))? (token+ | name? open (item ","?)* close)
//! ```
//!
//! Prolog's tokens serve for both, and for the same lists in Python and C. The grammar knows no
//! more than brackets, so that a syntax error elsewhere in a student's file does not hide its
//! puzzles, and JSON may have the comments and spare commas that people leave in it.

mod detect;
mod words;

use std::mem::take;

use super::Reader;
use super::found::Found;
use super::nested::{Node, Tree, is_meant_as_puzzle};
use super::text::Line;
use crate::puzzle::{ReadError, Size};
use crate::syntax::Lexer;
use crate::syntax::TokenKind::{self as Kind, *};
pub use detect::is_code;

#[derive(Default)]
pub struct Brackets {
    tree: Tree,
    /// How far the next line has been read. A long one is left whenever it has given puzzles.
    offset: usize,
    /// The line where a comment opened that has yet to close.
    comment: Option<usize>,
    previous: Option<Kind>,
    /// The line where the outermost bracket opened, and the number of entries before it.
    start: (usize, usize),
    /// The name of the rule whose body this is, which is empty for a directive.
    head: Option<String>,
    /// The next item so far.
    item: Node,
}

pub fn read(line: &Line, Reader { lines, found, brackets, .. }: &mut Reader) -> Option<usize> {
    if !brackets.is_midway() {
        let is_taken = brackets.in_list()
            || is_code(line)
            || detect::opens_object(line, lines)
            || brackets.is_program() && detect::continues_program(line, brackets.is_open());
        is_taken.then(|| brackets.begin_line(line, found))?;
    }
    let count = found.count;
    while let Some((kind, text)) = brackets.next_token(line) {
        if let Err(error) = brackets.take_in(kind, text, line, found) {
            found.push(Err(error));
            lines.abandon();
        }
        if found.count > count {
            return Some(0);
        }
    }
    if brackets.tree.open.is_empty() && !brackets.item.text.is_empty() {
        brackets.end_item(found);
    }
    brackets.offset = 0;
    Some(1)
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.tree.open.is_empty() || self.is_midway()
    }

    fn is_midway(&self) -> bool {
        self.comment.is_some() || self.offset > 0
    }

    /// Whether any statement so far has been more than a JSON value.
    fn is_program(&self) -> bool {
        self.tree.search.is_program
    }

    fn in_list(&self) -> bool {
        self.tree.open.last().is_some_and(|node| !node.is_term)
    }

    fn begin_line(&mut self, line: &Line, found: &mut Found) {
        // A statement that lacks its last bracket must not swallow the next.
        let awaits_value =
            matches!(self.previous, Some(Comma | Open | OpenList | OpenCurly | Name))
                && !self.item.text.ends_with(char::is_alphanumeric);
        let is_first_word = |c: char| c == '{' || c.is_alphabetic() && self.is_program();
        if !awaits_value && (line.text.starts_with(is_first_word) || line.text.starts_with("[[")) {
            self.end_statement(found);
        }
        let text = line.text.trim_start();
        let is_value = text.starts_with(['[', '{', '"']) && !text.starts_with("{{");
        self.tree.search.is_program |= self.tree.open.is_empty() && !is_value;
        found.title = None;
    }

    /// The next token of the line, short of a comment in Prolog, Python or C.
    fn next_token<'a>(&mut self, line: &'a Line) -> Option<(Kind, &'a str)> {
        if self.comment.is_some() {
            self.offset = line.text.find("*/")? + "*/".len();
        }
        let token = Lexer::new(&line.text, self.offset).next_token();
        let (range, text) = (token.span.range(), &line.text[token.span.range()]);
        let touches_number = self.previous == Some(Number) && range.start == self.offset;
        let is_after_operand = matches!(self.previous, Some(Number | Variable | Close));
        let may_divide = self.is_program() && self.offset > 0 && is_after_operand;
        self.offset = range.end;
        self.comment = (token.kind == UnclosedComment).then_some(line.number);
        match (token.kind, text) {
            (EndOfText | UnclosedComment, _) | (_, "#") => None,
            _ if text.starts_with("//") && !may_divide => None,
            // NumPy prints `[0. 3. 0.]`, whose points are neither blanks nor full stops.
            (_, ".") if touches_number && self.in_list() => self.next_token(line),
            token => Some(token),
        }
    }

    fn take_in(
        &mut self,
        kind: Kind,
        text: &str,
        line: &Line,
        found: &mut Found,
    ) -> Result<(), ReadError> {
        let is_after_bracket = matches!(self.previous, Some(Close | CloseList | CloseCurly));
        let is_outside = self.tree.open.is_empty();
        if is_outside {
            (self.start, self.tree.search.options) = ((line.number, found.count), line.options);
        }
        if self.item.text.is_empty() {
            self.item.line = line.number;
        }
        match (kind, text) {
            (FullStop, _) if is_after_bracket || !self.in_list() => self.end_statement(found),
            // The body of a function is no list.
            (OpenCurly, _) if is_outside && self.previous == Some(Close) => {}
            (Open | OpenList | OpenCurly, _) => self.open(kind == Open)?,
            (Close | CloseList | CloseCurly, _) => self.close(found),
            (_, ";") if is_after_bracket => return Ok(()),
            (Comma, _) | (_, ";") => self.end_item(found),
            (_, ":-" | "?-") if is_outside => {
                self.end_item(found);
                self.head = Some(self.tree.search.name.take().unwrap_or_default());
            }
            // The sign of a number may cling to the colon, as in `"blank":-1`.
            (_, ":" | "=" | ":-") => self.end_key(&text[1..]),
            (UnclosedQuote, _) if !self.is_program() => {
                let cause = format!("bad JSON in column {}: a quote has no partner", self.offset);
                found.push(Err(ReadError::at(line.number, cause)));
                self.offset = line.text.len();
                if self.start.0 == line.number {
                    self.tree.open.clear();
                }
            }
            _ => {
                if words::are_apart(&self.item.text, text, self.in_list()) {
                    self.end_item(found);
                }
                self.item.text += text;
            }
        }
        self.previous = Some(kind);
        Ok(())
    }

    fn end_key(&mut self, rest: &str) {
        let key = std::mem::replace(&mut self.item.text, rest.to_owned());
        self.item.key = words::unquoted(&key).unwrap_or(key);
    }

    fn open(&mut self, is_term: bool) -> Result<(), ReadError> {
        // In `go :- sudoku(4, [1/1/2], S)`, the call gives the size.
        if let Some(call) = self.tree.open.last().filter(|_| self.head.is_some())
            && let ("sudoku", [side]) = (&*call.key, &call.items[..])
            && let Ok(Ok(size)) = side.text.parse().map(Size::new)
        {
            self.tree.search.options.size.get_or_insert(size);
        }
        let (name, key) = (take(&mut self.item.text), take(&mut self.item.key));
        let key = if key.is_empty() { name } else { key };
        self.tree.open(Node { key, is_term, line: self.item.line, ..Node::default() })
    }

    fn close(&mut self, found: &mut Found) {
        self.end_item(found);
        if let [outermost] = &self.tree.open[..] {
            self.tree.search.name = self.head.clone().or(words::name(outermost));
        }
        self.tree.close(found);
        let (line, count) = self.start;
        if !self.is_program() && self.tree.open.is_empty() {
            found.last_line = Some(line);
            if found.count == count {
                found.push(Err(ReadError::at(line, "this JSON value holds no puzzle")));
            }
        }
    }

    fn end_item(&mut self, found: &mut Found) {
        let (text, key) = (take(&mut self.item.text), take(&mut self.item.key));
        if !text.is_empty() {
            let leaf = words::leaf(key, text, self.item.line, self.is_program());
            if self.tree.open.is_empty() {
                self.tree.search.name = self.head.clone().or(words::name(&leaf));
            }
            self.tree.add(leaf, found);
        }
    }

    pub fn end_statement(&mut self, found: &mut Found) {
        if let Some(line) = self.comment.take() {
            found.push(Err(ReadError::at(line, "this comment is never closed")));
        }
        self.end_item(found);
        if let Some(list) = self.tree.open.iter().find(|node| !node.is_term) {
            if !self.is_program() {
                let cause = "bad JSON: a bracket of the value that starts here is never closed";
                found.push(Err(ReadError::at(list.line, cause)));
            } else if self.tree.open.iter().any(is_meant_as_puzzle) {
                found.push(Err(ReadError::at(list.line, "this list is never closed")));
            } else {
                found.remark(format!("the list on line {} is never closed", list.line));
            }
            self.tree.open.clear();
        }
        while !self.tree.open.is_empty() {
            self.close(found);
        }
        (self.head, self.tree.search.name) = (None, None);
    }
}
