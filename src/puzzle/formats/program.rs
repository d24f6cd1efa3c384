//! The lists in a program, which is not run.
//!
//! It takes Prolog's tokens but not its grammar: a syntax error elsewhere in a student's file
//! must not hide its puzzles, and the same lists turn up in Python and C. Rows that stand outside
//! any list are left for the other formats.

use std::mem::take;

use super::common::cells::{is_digit_or_blank, names_nothing};
use super::common::role::looks_like_data;
use super::common::search::{VARIABLE, is_meant_as_puzzle};
use super::common::tree::{Node, Tree};
use super::common::typography::{normalise, without_markup};
use super::common::{Input, Line, Role};
use super::triples::Triple;
use crate::puzzle::{ReadError, Size};
use crate::syntax::{Lexer, TokenKind as Kind};

#[derive(Default)]
pub struct Program {
    tree: Tree,
    /// For each bracket that is open, whether it began a list rather than arguments.
    brackets: Vec<bool>,
    /// How far the next line has been read. A long one is left whenever it has given puzzles.
    offset: usize,
    in_comment: bool,
    /// Whether the item is a triple whose list of pencil marks is still open.
    in_marks: bool,
    /// The first and the last tokens of the statement, from which a puzzle takes its name.
    statement: Vec<String>,
    previous: Option<Kind>,
    /// The text of the next item so far, its key, and its line.
    item: String,
    key: String,
    line: usize,
}

impl Program {
    pub fn takes(&self, line: &Line) -> bool {
        self.is_midway() || self.in_list() || is_code(&line.text) || self.continues_in(line)
    }

    pub fn read(&mut self, line: &Line, input: &mut Input) {
        // A list that lacks its last bracket must not swallow the next statement.
        if !self.is_midway() && line.text.starts_with(char::is_alphabetic) && self.is_after_a_list()
        {
            self.end_statement(input);
        }
        self.tree.search.is_program = true;
        (self.line, input.title) = (line.number, None);
        let count = input.found.count;
        while input.found.count == count {
            let Some((kind, text)) = self.next_token(&line.text) else {
                self.offset = 0;
                input.lines.consume(1);
                break;
            };
            if let Err(error) = self.take_in(kind, text, input) {
                input.found.push(Err(error));
                input.lines.abandon();
            }
        }
    }

    pub fn is_open(&self) -> bool {
        !self.brackets.is_empty() || self.is_midway()
    }

    fn is_midway(&self) -> bool {
        self.in_comment || self.offset > 0
    }

    /// Whether a line that does not show itself to be code belongs to the program above it.
    fn continues_in(&self, line: &Line) -> bool {
        self.tree.search.is_program
            && match line.parsed().role {
                Role::Row | Role::Puzzle if !self.brackets.is_empty() => {
                    line.text.contains(|c| ",/[]{}()\"'".contains(c))
                }
                Role::Row => line.text.contains(|c| "=(<>\\".contains(c)),
                Role::Puzzle => line.text.contains(['"', '\'']),
                Role::Prose if self.brackets.is_empty() && looks_like_data(&line.text) => {
                    line.text.contains(['(', '[', '{', '"', '\''])
                        || line.text.trim_end().ends_with([',', '.'])
                }
                _ => true,
            }
    }

    fn in_list(&self) -> bool {
        self.brackets.last() == Some(&true)
    }

    fn is_after_a_list(&self) -> bool {
        matches!(self.previous, Some(Kind::CloseList | Kind::CloseCurly))
    }

    /// The next token of the line, short of a comment in Prolog, Python or C.
    fn next_token<'a>(&mut self, line: &'a str) -> Option<(Kind, &'a str)> {
        if self.in_comment {
            self.offset = line.find("*/")? + "*/".len();
        }
        let token = Lexer::new(line, self.offset).next_token();
        let (range, is_first) = (token.span.range(), self.offset == 0);
        let text = &line[range.clone()];
        let touches_number = self.previous == Some(Kind::Number) && range.start == self.offset;
        let may_divide = matches!(self.previous, Some(Kind::Number | Kind::Variable | Kind::Close));
        (self.offset, self.in_comment) = (range.end, token.kind == Kind::UnclosedComment);
        match text {
            _ if self.in_comment || token.kind == Kind::EndOfText => None,
            _ if text == "#" || text.starts_with("//") && (is_first || !may_divide) => None,
            // NumPy prints `[0. 3. 0.]`, whose points are neither blanks nor full stops.
            "." if touches_number && self.in_list() => self.next_token(line),
            _ => Some((token.kind, text)),
        }
    }

    fn take_in(&mut self, kind: Kind, text: &str, input: &mut Input) -> Result<(), ReadError> {
        let in_list = self.in_list();
        let is_closed = self.is_after_a_list() || self.previous == Some(Kind::Close);
        match (kind, text) {
            (Kind::FullStop, _) if !in_list || is_closed => {
                self.end_statement(input);
                return Ok(());
            }
            _ if self.in_marks || kind == Kind::OpenList && self.item.ends_with('/') => {
                self.in_marks = kind != Kind::CloseList;
                self.item += text;
            }
            (Kind::Open | Kind::OpenList | Kind::OpenCurly, _) => self.open(kind, input)?,
            (Kind::Close | Kind::CloseList | Kind::CloseCurly, _) => self.close(input),
            (Kind::Comma, _) | (_, ":-") => self.end_item(input),
            (_, ";") if self.is_after_a_list() => return Ok(()),
            (_, ";") => self.end_item(input),
            (_, ":" | "=") => self.key = unquote(&take(&mut self.item)).to_owned(),
            _ => {
                // Items need no commas between them.
                let is_operand = |c: char| c.is_alphanumeric() || "_.\"']".contains(c);
                if text.starts_with(is_operand) && self.item.ends_with(is_operand) {
                    self.end_item(input);
                }
                self.item += text;
            }
        }
        if !in_list {
            if self.statement.len() == 12 {
                self.statement.remove(5);
            }
            self.statement.push(text.to_owned());
        }
        self.previous = Some(kind);
        Ok(())
    }

    fn open(&mut self, kind: Kind, input: &mut Input) -> Result<(), ReadError> {
        let mut tokens: Vec<&str> = self.statement.iter().map(String::as_str).collect();
        if self.brackets.is_empty() {
            self.tree.search.options = input.options;
        }
        if !self.brackets.contains(&true) {
            tokens.extend((kind == Kind::Open).then_some("("));
            self.tree.search.name = name(&tokens);
            self.tree.search.options.size = self.tree.search.options.size.or(size(&tokens));
        }
        let (functor, key) = (take(&mut self.item), take(&mut self.key));
        self.brackets.push(kind != Kind::Open);
        self.tree.open(if key.is_empty() { functor } else { key }, self.line)
    }

    fn close(&mut self, input: &mut Input) {
        self.end_item(input);
        self.brackets.pop();
        self.tree.close(&mut input.found);
    }

    fn end_item(&mut self, input: &mut Input) {
        let (item, key) = (take(&mut self.item), take(&mut self.key));
        let item = if item.is_ascii() { item } else { normalise(&item) };
        let is_string = unquote(&item).len() < item.len();
        let is_variable = |word: &str| word.starts_with(|c: char| c == '_' || c.is_uppercase());
        let words = || item.split(|c: char| !c.is_alphanumeric() && c != '_');
        let has_variable = item.contains(|c| c >= 'A') && words().any(is_variable);
        let text = match item.as_str() {
            "" => return,
            _ if is_string => unquote(&item).replace("\\n", "\n"),
            _ if !has_variable || item == "_" || names_nothing(&item) => item,
            _ if Triple::parse(&item).is_some() => item,
            _ => VARIABLE.to_owned(),
        };
        if self.brackets.is_empty() {
            self.tree.search.options = input.options;
            self.tree.search.name = Some(key.clone());
        } else if is_string && !self.brackets.contains(&true) {
            self.tree.search.name =
                name(&Vec::from_iter(self.statement.iter().map(String::as_str)));
        }
        self.tree.add(Node::leaf(key, text, is_string, self.line), &mut input.found);
    }

    pub fn end_statement(&mut self, input: &mut Input) {
        self.end_item(input);
        if self.brackets.contains(&true) {
            if let Some(list) = self.tree.unfinished().find(|node| is_meant_as_puzzle(node)) {
                input.found.push(Err(ReadError::at(list.line, "this list is never closed")));
            }
            self.tree.clear();
        }
        while !self.brackets.is_empty() {
            self.close(input);
        }
        self.statement.clear();
        (self.previous, self.in_marks) = (None, false);
    }
}

/// Whether a line shows that it is part of a program.
pub fn is_code(line: &str) -> bool {
    let line = line.trim_start();
    let is_other = line.starts_with(|c: char| "#%.".contains(c) || c.is_ascii_digit());
    if is_other || line.starts_with("//") || !line.contains(['[', '{', '(', '/', ':']) {
        return false;
    }
    let line = without_markup(line);
    let is_puzzle = |word: &str| word.len() == 81 && word.chars().all(is_digit_or_blank);
    if !line.starts_with("/*") && line.split([' ', ',', ';', '\t']).any(is_puzzle) {
        return false;
    }
    let unquoted = line.split('"').step_by(2).flat_map(str::chars);
    let code: String = unquoted.filter(|c| !c.is_whitespace()).take(4096).collect();
    let starts_triples =
        |list: &str| list.split([',', ']']).next().and_then(Triple::parse).is_some();
    let has_arguments = code.ends_with('(') || code.contains("(_,") || code.contains(",[");
    ["[[", "{{", "([", "=[", "={", "/["].iter().any(|it| code.contains(it))
        || code.split('[').skip(1).any(starts_triples)
        || code.starts_with(char::is_lowercase) && code.contains('(') && has_arguments
        || ["/*", ":- ", "{\"", "{'"].iter().any(|start| line.starts_with(start))
        || code.ends_with("):-")
        || code == "["
}

/// In `go :- sudoku(4, [1/1/2], S)`, the call gives the size.
fn size(tokens: &[&str]) -> Option<Size> {
    match tokens {
        [_, .., "sudoku", "(", side, ","] => Size::new(side.parse().ok()?).ok(),
        _ => None,
    }
}

/// `monday(…)` is monday, `puzzle(easy, …)` is easy, `problem(1, …)` is problem_1.
fn name(tokens: &[&str]) -> Option<String> {
    let is_atom = |word: &str| word.starts_with(char::is_lowercase);
    let name = match *tokens {
        [.., name, "="] | [.., name, "=", _, ".", _, "("] if is_atom(name) => name,
        [head, "(", id, ",", ..] if id.parse::<u64>().is_ok() => &format!("{head}_{id}"),
        [_, "(", id, ",", ..] if is_atom(id) || id.len() < 40 && unquote(id) != id => unquote(id),
        [head, "(" | ":-", ..] => unquote(head),
        _ => return None,
    };
    Some(name.to_owned())
}

fn unquote(token: &str) -> &str {
    let inside = |quote| token.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(token)
}
