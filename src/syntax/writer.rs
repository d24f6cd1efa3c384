//! Writing terms as text.

use std::borrow::Cow;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::escape::write_quoted;
use super::operators::{ARGUMENT_PRIORITY, Fixity, MAX_PRIORITY, Operator};
use super::{Syntax, chars, write_number};
use crate::term::{Atom, Cell, Deadline, Functor, Heap, Tag, View, known};

/// A term's text is cut short with `...` here, since shared subterms can make it astronomical.
pub const MAX_WRITTEN_BYTES: usize = 1 << 27;

/// How to write a term. The default is that of `write/1`.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    pub quoted: bool,
    pub ignore_ops: bool,
    /// Write `{a}` as `{}(a)`.
    pub ignore_braces: bool,
    /// Write a list as compounds of this name, which is `.` or `[|]`.
    pub list_name: Option<Atom>,
    /// Write `'$VAR'(1)` as `B`.
    pub number_vars: bool,
    /// Put a space after each comma.
    pub spacing: bool,
    /// Write `...` for what lies deeper than this. Zero sets no limit.
    pub max_depth: usize,
    /// Bracket the term if its operator's priority is above this.
    pub priority: u32,
    /// Names for variables. A compound may have one too, which is used wherever it recurs inside
    /// the term: that is how an answer shows a cyclic term.
    pub variable_names: Vec<(Cell, String)>,
}

impl Default for WriteOptions {
    fn default() -> WriteOptions {
        WriteOptions {
            quoted: false,
            ignore_ops: false,
            ignore_braces: false,
            list_name: None,
            number_vars: true,
            spacing: false,
            max_depth: 0,
            priority: MAX_PRIORITY,
            variable_names: Vec::new(),
        }
    }
}

impl WriteOptions {
    /// The options of `writeq/1`.
    pub fn quoted() -> WriteOptions {
        WriteOptions { quoted: true, ..WriteOptions::default() }
    }
}

/// The name at `index` in the series `A`, `B`, ... `Z`, `A1`, `B1` and so on.
pub fn variable_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

/// Appends the text of `term` to `out`. A cyclic term is written as `@(S_1,[S_1=f(S_1)])`.
pub fn write_term(
    out: &mut String,
    term: Cell,
    heap: &Heap,
    syntax: &Syntax,
    options: &WriteOptions,
) {
    write_term_within(out, term, heap, syntax, options, &|| Ok(()));
}

/// Like `write_term`, but a huge integer is written as `...` once the deadline has passed.
pub fn write_term_within(
    out: &mut String,
    term: Cell,
    heap: &Heap,
    syntax: &Syntax,
    options: &WriteOptions,
    deadline: Deadline,
) {
    let term = heap.deref(term);
    // Reversed, so that the first of a variable's names wins.
    let names = (options.variable_names.iter().rev())
        .map(|(cell, name)| (heap.deref(*cell), name.as_str().into()))
        .collect();
    let mut writer = Writer {
        start: out.len(),
        out,
        heap,
        syntax,
        options,
        deadline,
        names,
        tasks: Vec::new(),
        prefix: None,
    };
    let cycles = writer.name_cycles(term);
    if cycles.is_empty() {
        let place = Place::new(options.priority, 1);
        writer.value(term, place);
    } else {
        writer.cyclic(term, &cycles);
    }
    writer.run();
}

/// The surroundings of a subterm.
#[derive(Clone, Copy)]
struct Place {
    /// The highest priority that needs no brackets here.
    priority: u32,
    depth: u32,
    is_operand: bool,
}

impl Place {
    fn new(priority: u32, depth: u32) -> Place {
        Place { priority, depth, is_operand: priority < ARGUMENT_PRIORITY }
    }

    fn argument(self) -> Place {
        Place::new(ARGUMENT_PRIORITY, self.depth + 1)
    }

    fn operand(self, priority: u32) -> Place {
        Place { is_operand: true, ..Place::new(priority, self.depth + 1) }
    }
}

/// Something still to be written.
enum Task {
    Term(Cell, Place),
    /// A term in full, even if it has a name.
    Value(Cell, Place),
    /// What follows an item of a list, whose own place is given.
    Tail(Cell, Place),
    Infix(Atom),
    Postfix(Atom),
    Comma,
    Mark(char),
}

struct Writer<'a> {
    out: &'a mut String,
    /// Where this term's text begins in `out`.
    start: usize,
    heap: &'a Heap,
    syntax: &'a Syntax,
    options: &'a WriteOptions,
    deadline: Deadline<'a>,
    names: FxHashMap<Cell, Cow<'a, str>>,
    /// The last task is done first.
    tasks: Vec<Task>,
    /// The prefix operator that was the last thing written, if one was.
    prefix: Option<Atom>,
}

impl Writer<'_> {
    fn run(&mut self) {
        while let Some(task) = self.tasks.pop() {
            if self.out.len() - self.start >= MAX_WRITTEN_BYTES {
                return self.token("...");
            }
            match task {
                Task::Term(term, place) => self.term(self.heap.deref(term), place),
                Task::Value(term, place) => self.value(term, place),
                Task::Tail(tail, place) => self.tail(self.heap.deref(tail), place),
                Task::Infix(name) => self.infix(name),
                Task::Postfix(name) => self.atom(name),
                Task::Comma => self.comma(),
                Task::Mark(mark) => self.mark(mark),
            }
        }
    }

    /// Names the points at which `term` loops, unless they have names, and returns them.
    fn name_cycles(&mut self, term: Cell) -> Vec<Cell> {
        if !term.is_compound() || self.options.max_depth > 0 || !self.heap.is_cyclic(term) {
            return Vec::new();
        }
        let mut entries = self.heap.cycle_entries(term);
        entries.retain(|entry| !self.names.contains_key(entry));
        for (index, &entry) in entries.iter().enumerate() {
            self.names.insert(entry, format!("S_{}", index + 1).into());
        }
        entries
    }

    fn cyclic(&mut self, term: Cell, cycles: &[Cell]) {
        let place = Place::new(ARGUMENT_PRIORITY, 1);
        self.token("@(");
        self.tasks.extend([Task::Mark(')'), Task::Mark(']')]);
        for (index, &entry) in cycles.iter().enumerate().rev() {
            self.tasks.extend([
                Task::Value(entry, place.operand(699)),
                Task::Infix(known::UNIFY),
                Task::Term(entry, place),
            ]);
            self.tasks.extend((index == 0).then_some(Task::Mark('[')));
            self.tasks.push(Task::Comma);
        }
        self.tasks.push(Task::Term(term, place));
    }

    fn is_too_deep(&self, depth: u32) -> bool {
        self.options.max_depth > 0 && depth as usize > self.options.max_depth
    }

    fn term(&mut self, term: Cell, place: Place) {
        if self.is_too_deep(place.depth) {
            self.token("...");
        } else if !(term.is_compound() && self.name(term)) {
            self.value(term, place);
        }
    }

    /// Writes the name of a variable or a cycle, if it has one.
    fn name(&mut self, term: Cell) -> bool {
        let name = self.names.get(&term).cloned();
        name.map(|name| self.token(&name)).is_some()
    }

    fn value(&mut self, term: Cell, place: Place) {
        match self.heap.view(term) {
            View::Var => {
                if !self.name(term) {
                    self.separate('_');
                    let _ = write!(self.out, "_{}", term.address());
                }
            }
            View::Atom(atom) if place.is_operand && self.syntax.operators.is_operator(atom) => {
                self.mark('(');
                self.atom(atom);
                self.mark(')');
            }
            View::Atom(atom) => self.atom(atom),
            View::Number(number) => {
                let is_negative = number.to_f64().is_sign_negative();
                self.separate(if is_negative { '-' } else { '0' });
                if write_number(self.out, &number, self.deadline).is_err() {
                    self.token("...");
                }
            }
            View::String(text) if self.options.quoted => self.quoted(text, '"'),
            View::String(text) => self.token(text),
            View::Compound(Functor::LIST) => self.list(term, place),
            View::Compound(functor) => self.compound(term, functor, place),
        }
    }

    fn list(&mut self, list: Cell, place: Place) {
        match self.options.list_name {
            Some(known::DOT) => self.token("."),
            Some(name) => self.atom(name),
            None => {
                self.mark('[');
                return self.item(list, place);
            }
        }
        self.arguments(self.heap.args(list), place);
    }

    fn item(&mut self, list: Cell, place: Place) {
        let args = self.heap.args(list);
        self.tasks.push(Task::Tail(args[1], place));
        self.tasks.push(Task::Term(args[0], place.argument()));
    }

    fn tail(&mut self, tail: Cell, place: Place) {
        let place = place.argument();
        if tail == Cell::NIL {
            self.mark(']');
        } else if self.is_too_deep(place.depth + 1) {
            self.token("|...]");
        } else if tail.is(Tag::List) && !self.names.contains_key(&tail) {
            self.comma();
            self.item(tail, place);
        } else {
            self.mark('|');
            self.tasks.extend([Task::Mark(']'), Task::Term(tail, place)]);
        }
    }

    fn compound(&mut self, term: Cell, functor: Functor, place: Place) {
        let (name, args) = (functor.name, self.heap.args(term));
        if let Some(text) = self.numbered_variable(term) {
            return self.token(&text);
        }
        if let Some(operator) = self.operator_of(functor) {
            return self.operation(name, operator, args, place);
        }
        if functor == known::CURLY.with_arity(1) && !self.options.ignore_braces {
            self.mark('{');
            let inside = Place::new(MAX_PRIORITY, place.depth + 1);
            return self.tasks.extend([Task::Mark('}'), Task::Term(args[0], inside)]);
        }
        self.atom(name);
        self.arguments(args, place);
    }

    fn arguments(&mut self, args: &[Cell], place: Place) {
        self.out.push('(');
        self.tasks.push(Task::Mark(')'));
        for (index, &arg) in args.iter().enumerate().rev() {
            self.tasks.push(Task::Term(arg, place.argument()));
            self.tasks.extend((index > 0).then_some(Task::Comma));
        }
    }

    fn numbered_variable(&self, term: Cell) -> Option<String> {
        let [label] = self.heap.unpack(term, known::NUMBERED_VAR)?;
        if !self.options.number_vars {
            return None;
        }
        match self.heap.atom_text(label) {
            Some(name) => chars::is_variable_name(name).then(|| name.to_owned()),
            None => Some(variable_name(label.as_int()?.try_into().ok()?)),
        }
    }

    fn operator_of(&self, functor: Functor) -> Option<Operator> {
        let operator = |fixity| self.syntax.operators.get(functor.name, fixity);
        match functor.arity {
            _ if self.options.ignore_ops => None,
            1 => operator(Fixity::Prefix).or_else(|| operator(Fixity::Postfix)),
            2 => operator(Fixity::Infix),
            _ => None,
        }
    }

    fn operation(&mut self, name: Atom, operator: Operator, args: &[Cell], place: Place) {
        if operator.priority > place.priority {
            self.mark('(');
            self.tasks.push(Task::Mark(')'));
        }
        let left = Task::Term(args[0], place.operand(operator.left()));
        let right = Task::Term(args[args.len() - 1], place.operand(operator.right()));
        match operator.specifier.fixity() {
            Fixity::Infix => self.tasks.extend([right, Task::Infix(name), left]),
            Fixity::Postfix => self.tasks.extend([Task::Postfix(name), left]),
            Fixity::Prefix => {
                self.atom(name);
                self.prefix = Some(name);
                self.tasks.push(right);
            }
        }
    }
}

/// Tokens, and the spaces that keep them apart.
impl Writer<'_> {
    fn infix(&mut self, name: Atom) {
        match name {
            known::COMMA => self.comma(),
            known::BAR => self.mark('|'),
            _ => {
                let before = self.out.len();
                self.atom(name);
                // An operator that needs a space on its left looks best with one on each side.
                if self.out[before..].starts_with(' ') {
                    self.out.push(' ');
                }
            }
        }
    }

    fn comma(&mut self) {
        self.token(if self.options.spacing { ", " } else { "," });
    }

    fn atom(&mut self, atom: Atom) {
        let text = self.heap.atoms.text(atom);
        if self.options.quoted && !chars::is_plain_atom(text) {
            self.quoted(text, '\'');
        } else {
            self.token(text);
        }
    }

    fn quoted(&mut self, text: &str, quote: char) {
        self.separate(quote);
        write_quoted(self.out, text, quote);
    }

    fn token(&mut self, text: &str) {
        if let Some(first) = text.chars().next() {
            self.separate(first);
            self.out.push_str(text);
        }
    }

    fn mark(&mut self, mark: char) {
        self.separate(mark);
        self.out.push(mark);
    }

    /// Writes a space if a token that starts with `next` would merge with the one before it.
    fn separate(&mut self, next: char) {
        let Some(last) = self.out[self.start..].chars().next_back() else {
            return;
        };
        let prefix = self.prefix.take();
        let merges = match next {
            '(' | '{' => prefix.is_some(),
            '\'' => last == '\'' || last.is_ascii_digit(),
            '0'..='9' if prefix == Some(known::MINUS) => true,
            _ if chars::is_alphanumeric(next) => chars::is_alphanumeric(last),
            _ => chars::is_symbol(next) && chars::is_symbol(last),
        };
        if merges {
            self.out.push(' ');
        }
    }
}
