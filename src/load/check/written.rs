//! Clauses as they were written: no grammar rule translated, and the place of every part.

use std::sync::Arc;

use crate::program::{FileId, Location};
use crate::syntax::{Lexer, Parsed, Span, TokenKind};
use crate::term::{Atom, Cell, Functor, Heap, known};

/// A clause or a directive.
pub struct Written {
    pub file: FileId,
    /// The module that was being loaded.
    pub module: Atom,
    text: Arc<str>,
    /// Each term stands before its arguments, so its parts are a range and need no recursion.
    nodes: Vec<Node>,
}

struct Node {
    value: Value,
    span: Span,
    /// The index of the first node that is no part of this one.
    end: usize,
}

#[derive(PartialEq)]
enum Value {
    Variable(Cell),
    Callable(Functor, Arc<str>),
    Integer(i64),
    String(Box<str>),
    OtherNumber,
}

impl Value {
    fn of(heap: &Heap, term: Cell) -> Value {
        if term.is_var() {
            Value::Variable(term)
        } else if let Some(functor) = heap.functor(term) {
            Value::Callable(functor, heap.atoms.shared_text(functor.name))
        } else if let Some(text) = heap.as_string(term) {
            Value::String(text.into())
        } else {
            term.as_int().map_or(Value::OtherNumber, Value::Integer)
        }
    }
}

impl Written {
    pub fn new(heap: &Heap, parsed: &Parsed, file: FileId, text: Arc<str>, module: Atom) -> Self {
        enum Step {
            Enter(Cell, Span),
            Leave(usize),
        }
        let mut nodes: Vec<Node> = Vec::new();
        let mut steps = vec![Step::Enter(parsed.term, parsed.span)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Leave(index) => nodes[index].end = nodes.len(),
                Step::Enter(term, span) => {
                    let term = heap.deref(term);
                    steps.push(Step::Leave(nodes.len()));
                    nodes.push(Node { value: Value::of(heap, term), span, end: 0 });
                    // The characters of a quoted list have no places of their own.
                    steps.extend(heap.arg_addresses(term).rev().map(|at| {
                        Step::Enter(heap.get(at), parsed.layout.span_at(at).unwrap_or(span))
                    }));
                }
            }
        }
        Written { file, module, text, nodes }
    }

    pub fn whole(&self) -> Part<'_> {
        self.part(0)
    }

    pub fn part(&self, index: usize) -> Part<'_> {
        Part { clause: self, index }
    }

    /// What kind of clause it is, and its parts.
    pub fn form(&self) -> Form<'_> {
        let whole = self.whole();
        if let Some([goal]) = whole.unpack(":-").or(whole.unpack("?-")) {
            Form::Directive(goal)
        } else if let Some([head, body]) = whole.unpack(":-") {
            Form::Rule { head, guard: None, body }
        } else if let Some([left, body]) = whole.unpack("-->") {
            Form::Grammar { head: left.unpack(",").map_or(left, |[head, _]| head), body }
        } else if let Some([left, body]) = whole.unpack("=>") {
            let parts = left.unpack(",");
            let head = parts.map_or(left, |[head, _]| head);
            Form::Rule { head, guard: parts.map(|[_, guard]| guard), body }
        } else {
            Form::Fact(whole)
        }
    }

    /// The head, without any module.
    pub fn head(&self) -> Option<Part<'_>> {
        match self.form() {
            Form::Directive(_) => None,
            Form::Fact(head) | Form::Rule { head, .. } | Form::Grammar { head, .. } => {
                Some(head.strip_module(self.module).1)
            }
        }
    }
}

pub enum Form<'a> {
    Directive(Part<'a>),
    Fact(Part<'a>),
    /// Only a rule written with `=>` may have a guard.
    Rule {
        head: Part<'a>,
        guard: Option<Part<'a>>,
        body: Part<'a>,
    },
    Grammar {
        head: Part<'a>,
        body: Part<'a>,
    },
}

/// A term in a written clause.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub clause: &'a Written,
    pub index: usize,
}

impl<'a> Part<'a> {
    fn node(self) -> &'a Node {
        &self.clause.nodes[self.index]
    }

    /// Its place, with any brackets round it.
    pub fn span(self) -> Span {
        self.node().span
    }

    pub fn location(self) -> Location {
        Location { file: self.clause.file, span: self.span() }
    }

    pub fn source(self) -> &'a str {
        &self.clause.text[self.span().range()]
    }

    pub fn functor(self) -> Option<Functor> {
        match self.node().value {
            Value::Callable(functor, _) => Some(functor),
            _ => None,
        }
    }

    /// The name and the arity of an atom or a compound.
    pub fn signature(self) -> Option<(&'a str, usize)> {
        match &self.node().value {
            Value::Callable(functor, name) => Some((name, functor.arity as usize)),
            _ => None,
        }
    }

    pub fn atom(self) -> Option<Atom> {
        self.functor().filter(|functor| functor.arity == 0).map(|functor| functor.name)
    }

    pub fn integer(self) -> Option<i64> {
        match self.node().value {
            Value::Integer(value) => Some(value),
            _ => None,
        }
    }

    /// The text of a string or an atom.
    pub fn text(self) -> Option<&'a str> {
        match &self.node().value {
            Value::String(text) => Some(text),
            Value::Callable(functor, name) if functor.arity == 0 => Some(name),
            _ => None,
        }
    }

    /// What tells a variable from the clause's others.
    pub fn variable(self) -> Option<Cell> {
        match self.node().value {
            Value::Variable(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn arguments(self) -> impl Iterator<Item = Part<'a>> {
        let within = move |index| (index < self.node().end).then(|| self.clause.part(index));
        std::iter::successors(within(self.index + 1), move |part| within(part.node().end))
    }

    /// The arguments, if it has this name and so many of them.
    pub fn unpack<const N: usize>(self, name: &str) -> Option<[Part<'a>; N]> {
        let mut arguments = self.arguments();
        (self.signature() == Some((name, N)))
            .then(|| std::array::from_fn(|_| arguments.next().unwrap_or(self)))
    }

    /// Itself and every term in it, from left to right.
    pub fn subterms(self) -> impl Iterator<Item = Part<'a>> {
        (self.index..self.node().end).map(move |index| self.clause.part(index))
    }

    /// The items of a list that ends in `[]`.
    pub fn items(self) -> Option<Vec<Part<'a>>> {
        let (mut items, mut rest) = (Vec::new(), self);
        while let Some([item, tail]) = rest.unpack("[|]") {
            items.push(item);
            rest = tail;
        }
        (rest.atom() == Some(known::NIL)).then_some(items)
    }

    /// Takes off each `module:`, and gives the innermost module.
    pub fn strip_module(self, module: Atom) -> (Atom, Part<'a>) {
        let mut stripped = (module, self);
        while let Some([module, inner]) = stripped.1.unpack(":")
            && let Some(module) = module.atom()
        {
            stripped = (module, inner);
        }
        stripped
    }

    /// The place of its name, which for an operator may lie between its arguments.
    pub fn name_span(self) -> Span {
        let first = self.arguments().next().map(Part::span);
        let limit = first.map_or(self.span().end, |first| first.start);
        let mut lexer = Lexer::new(&self.clause.text, self.span().start as usize);
        let tokens = std::iter::repeat_with(|| lexer.next_token());
        let mut before = tokens.take_while(|token| token.span.start < limit);
        match (before.find(|token| token.kind != TokenKind::Open), first) {
            (Some(token), _) => token.span,
            (None, Some(first)) if first.end < self.span().end => {
                Lexer::new(&self.clause.text, first.end as usize).next_token().span
            }
            (None, _) => self.span(),
        }
    }
}
