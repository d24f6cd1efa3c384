//! Finds the puzzles among the lists of a program, without running it.
//!
//! This is no Prolog reader, on purpose: a slip elsewhere in a student's file must not hide its
//! puzzles, and the same lists turn up in Python and C.

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{escaped, is_not, tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, digit1, multispace0, none_of, one_of};
use nom::combinator::{opt, recognize, rest};
use nom::sequence::delimited;
use nom::{IResult, Parser};
use serde_json::Value;

use super::{Entry, Puzzle, ReadError, ReadOptions, classify, text, tree};
use crate::puzzle::Size;

const DEPTH_LIMIT: usize = 32;

/// Whether a line shows that its file is a program.
pub fn is_code(line: &str) -> bool {
    if line.starts_with(['#', '%']) || line.starts_with("//") {
        return false;
    }
    let unquoted = line.split('"').step_by(2).flat_map(str::chars);
    let code: String = unquoted.filter(|c| !c.is_whitespace()).collect();
    let is_triple = |after: &str| {
        let parsed: IResult<_, _> = (digit1, char('/'), digit1, char('/')).parse(after);
        parsed.is_ok()
    };
    ["[[", "{{", "([", "=[", "={"].iter().any(|it| code.contains(it))
        || code.split('[').skip(1).any(is_triple)
        || code.starts_with(char::is_lowercase) && code.contains('(') && code.contains(",[")
        || code.starts_with(char::is_lowercase) && (code.ends_with('(') || code.contains("(_,"))
        || ["/*", ":- "].iter().any(|start| line.starts_with(start))
        || code.ends_with("):-")
        || code == "["
}

pub fn read(source: &str, options: ReadOptions) -> Vec<Entry> {
    let plain = |line: &str| classify::normalise(line.to_owned());
    let source = &source.lines().map(plain).join("\n");
    let mut scanner = Scanner::new(source);
    let mut entries = Vec::new();
    // The tokens of the clause so far, from which a puzzle takes its name.
    let mut clause = Vec::new();
    while let Some(token) = scanner.token() {
        let line = scanner.line;
        let found = match token {
            "[" | "{" => scanner.puzzles(sized(&clause, options)),
            "(" => {
                clause.push(token);
                scanner.arguments(options).into_iter().collect()
            }
            "." | ";" => {
                clause.clear();
                continue;
            }
            _ => {
                clause.push(token);
                let quoted = unquote(token).map(|text| tree::find(&text.into(), options));
                quoted.unwrap_or_default()
            }
        };
        let found = tree::with_name(found, name(&clause));
        entries.extend(found.into_iter().map(|found| match found {
            Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
            Err(cause) => Err(ReadError::at(line, cause)),
        }));
    }
    match entries.is_empty() {
        true => text::read_embedded(source, options),
        false => entries,
    }
}

/// In `sudoku(4, [1/1/2], S)`, the call gives the size.
fn sized(clause: &[&str], options: ReadOptions) -> ReadOptions {
    let size = match clause {
        [.., "sudoku", "(", side, ","] => side.parse().ok().map(Size::new),
        _ => None,
    };
    let is_call = clause.contains(&":");
    let size = options.size.or(size.and_then(Result::ok).filter(|_| is_call));
    ReadOptions { size, ..options }
}

/// `monday(…)` is monday, `puzzle(easy, …)` is easy, `problem(1, …)` is problem_1.
fn name(clause: &[&str]) -> Option<String> {
    let is_atom = |word: &str| word.starts_with(char::is_lowercase);
    let name = match *clause {
        [.., name, "="] | [.., name, "=", _, ".", _, "("] if is_atom(name) => name.to_owned(),
        [head, "(", id, ",", ..] if id.parse::<u64>().is_ok() => format!("{head}_{id}"),
        [_, "(", id, ",", ..] if is_atom(id) => id.to_owned(),
        [_, "(", id, ",", ..] if unquote(id).is_some() => unquote(id)?.to_owned(),
        [head, "(" | ":", ..] => unquote(head).unwrap_or(head).to_owned(),
        _ => return None,
    };
    Some(name)
}

fn unquote(token: &str) -> Option<&str> {
    let quote = token.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    token[1..].strip_suffix(quote)
}

fn comment(source: &str) -> IResult<&str, &str> {
    let line_end = |c| c == '\n';
    let to_line_end = recognize((alt((tag("%"), tag("//"), tag("# "))), take_till(line_end)));
    let block = recognize((tag("/*"), alt((recognize((take_until("*/"), tag("*/"))), rest))));
    alt((to_line_end, block)).parse(source)
}

fn token(source: &str) -> IResult<&str, &str> {
    let quoted = |quote, stops| {
        let content = opt(escaped(is_not(stops), '\\', anychar));
        recognize(delimited(char(quote), content, char(quote)))
    };
    let character_code = recognize((tag("0'"), none_of("\n")));
    let decimal = recognize((digit1, one_of("."), digit1));
    let word = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let (string, atom) = (quoted('"', "\"\\\n"), quoted('\'', "'\\\n"));
    alt((character_code, decimal, word, string, atom, recognize(anychar))).parse(source)
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// What the list being read holds, which tells a puzzle from the program's own tables.
    has_blanks: bool,
    has_values: bool,
    has_variables: bool,
}

/// A list that has been opened: its items, and the tokens of the next one.
#[derive(Default)]
struct OpenList<'a> {
    items: Vec<Value>,
    tokens: Vec<&'a str>,
    /// The brackets that are open inside the next item, as in `1/2/[3,4]`.
    inner_depth: usize,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a str) -> Scanner<'a> {
        Scanner {
            rest: source,
            line: 1,
            has_blanks: false,
            has_values: false,
            has_variables: false,
        }
    }

    fn token(&mut self) -> Option<&'a str> {
        loop {
            self.consume(multispace0);
            if self.consume(comment).is_none() {
                return self.consume(token);
            }
        }
    }

    fn consume(&mut self, parser: fn(&'a str) -> IResult<&'a str, &'a str>) -> Option<&'a str> {
        let (rest, taken) = parser(self.rest).ok()?;
        self.rest = rest;
        self.line += taken.matches('\n').count();
        Some(taken)
    }

    /// The puzzles in the list whose opening bracket was just read.
    fn puzzles(&mut self, options: ReadOptions) -> Vec<tree::Found> {
        (self.has_blanks, self.has_values, self.has_variables) = (false, false, false);
        let list = self.list();
        let is_meant = self.has_blanks && self.has_values;
        let mut found = match list {
            _ if self.has_variables && !self.has_values => Vec::new(),
            Ok(list) => tree::find(&list, options),
            Err(cause) => vec![Err(cause.to_owned())],
        };
        found.retain(|found| found.is_ok() || is_meant);
        found
    }

    /// The puzzle whose rows or cells are the arguments after the parenthesis that was just read.
    fn arguments(&mut self, options: ReadOptions) -> Option<tree::Found> {
        let is_plain = |c: char| c.is_ascii_digit() || c.is_whitespace() || "[],_".contains(c);
        let (inside, after) = self.rest.split_at(self.rest.find(|c| !is_plain(c))?);
        if !after.starts_with(')') || inside.len() < Size::MIN * Size::MIN {
            return None;
        }
        let as_list = format!("{inside}]");
        let mut scanner = Scanner::new(&as_list);
        let list = scanner.list().ok()?;
        let items = list.as_array().filter(|items| items.len() >= Size::MIN)?;
        let is_row = |item: &Value| item.as_array().is_some_and(|it| it.len() == items.len());
        let is_grid = items.iter().all(is_row) || !items.iter().any(Value::is_array);
        if !(is_grid && scanner.has_blanks && scanner.has_values) {
            return None;
        }
        let puzzle = tree::find(&list, options).pop()?.ok()?;
        self.line += inside.matches('\n').count();
        self.rest = after;
        Some(Ok(puzzle))
    }

    fn list(&mut self) -> Result<Value, &'static str> {
        let mut outer: Vec<OpenList> = Vec::new();
        let mut list = OpenList::default();
        let mut previous = "";
        while let Some(token) = self.token() {
            let is_inside_item = list.inner_depth > 0;
            match token {
                "." if matches!(previous, ")" | "]") => break,
                "[" | "{" | "(" if is_inside_item || !list.tokens.is_empty() => {
                    list.inner_depth += 1;
                    list.tokens.push(token);
                }
                "]" | "}" | ")" if is_inside_item => {
                    list.inner_depth -= 1;
                    list.tokens.push(token);
                }
                "[" | "{" | "(" if outer.len() == DEPTH_LIMIT => return Err("lists nest too deep"),
                "[" | "{" | "(" => outer.push(std::mem::take(&mut list)),
                ")" if outer.is_empty() => break,
                "]" | "}" | ")" => {
                    self.end_item(&mut list);
                    let closed = Value::Array(list.items);
                    let Some(parent) = outer.pop() else {
                        return Ok(closed);
                    };
                    list = parent;
                    list.items.push(closed);
                }
                "," | ";" | ":" if !is_inside_item => self.end_item(&mut list),
                _ => list.tokens.push(token),
            }
            previous = token;
        }
        Err("this list is never closed")
    }

    fn end_item(&mut self, list: &mut OpenList) {
        let mut tokens = std::mem::take(&mut list.tokens);
        // NumPy prints `[0. 3. 0.]`, whose points are no blanks.
        let is_float = |pair: &[&str]| match *pair {
            [digits, point @ "."] => digits.as_bytes().as_ptr_range().end == point.as_ptr(),
            _ => false,
        };
        if tokens.chunks(2).all(is_float) && !tokens.iter().all(|&token| token == ".") {
            tokens = tokens.into_iter().step_by(2).collect();
        }
        let is_cell = |token: &&str| matches!(*token, "_" | ".") || token.parse::<f32>().is_ok();
        if tokens.len() == 1 || tokens.iter().all(is_cell) {
            list.items.extend(tokens.into_iter().map(|it| self.cell(it)));
        } else {
            // Spaces are kept between numbers, so that a lost comma cannot join two of them.
            let text = tokens.join(" ").replace("- ", "-");
            let is_triple = super::triples::Triple::parse(&text).is_some();
            self.has_values |= is_triple;
            self.has_blanks |= is_triple || text == "-1";
            list.items.push(text.into());
        }
    }

    fn cell(&mut self, token: &str) -> Value {
        let text = unquote(token).unwrap_or(token);
        let is_variable = token.starts_with(|c: char| c == '_' || c.is_uppercase());
        let is_nothing = matches!(token, "_" | "None" | "null" | "nil" | "nan");
        let is_blank = is_nothing || matches!(text.trim(), "" | "0" | "." | "-" | "*" | "x");
        self.has_blanks |= is_blank || is_variable || text.contains("..");
        self.has_variables |= is_variable && !is_nothing;
        self.has_values |= !is_blank && !is_variable;
        match token.parse::<f64>() {
            _ if is_variable || is_nothing => Value::Null,
            Ok(number) if number.is_finite() => match token.parse::<u64>() {
                Ok(whole) => whole.into(),
                Err(_) => number.into(),
            },
            _ => text.into(),
        }
    }
}
