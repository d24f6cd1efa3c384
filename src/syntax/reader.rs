//! The operator-precedence reader.
//!
//! It alternates between two questions: which operand comes next, and what follows that operand.
//! Whatever is unfinished waits on a stack: an operator for its right operand, a bracket for its
//! partner.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::errors::{self, Problem};
use super::lexer::{Kind, Lexer, Token};
use super::operators::{Fixity, Operator};
use super::{Layout, Parsed, Quotes, Span, Syntax, SyntaxError, Variable, chars, escape, number};
use crate::term::{Atom, Cell, Functor, Heap, known};

/// Reads the clause at `position` and moves past it. Returns `None` at the end of the text.
///
/// After an error, `position` is where the next clause probably starts.
pub fn read_clause(
    text: &str,
    position: &mut usize,
    heap: &mut Heap,
    syntax: &Syntax,
) -> Result<Option<Parsed>, SyntaxError> {
    let (start, top) = (*position, heap.top());
    let mut reader = Reader::new(text, start, heap, syntax);
    if reader.next.kind == Kind::EndOfText {
        *position = text.len();
        return Ok(None);
    }
    match reader.clause(false) {
        Ok(term) => {
            *position = reader.token.span.end as usize;
            Ok(Some(reader.finish(term)))
        }
        Err(problem) => {
            let (error, resume) = errors::describe(text, start, reader.token, problem);
            *position = resume;
            heap.truncate(top);
            Err(error)
        }
    }
}

/// Reads a text that holds one term, with or without a full stop.
pub fn read_whole(text: &str, heap: &mut Heap, syntax: &Syntax) -> Result<Parsed, SyntaxError> {
    let mut reader = Reader::new(text, 0, heap, syntax);
    match reader.clause(true) {
        Ok(term) if reader.next.kind == Kind::EndOfText => Ok(reader.finish(term)),
        Ok(_) => Err(errors::text_after_term(reader.next)),
        Err(problem) => Err(errors::describe(text, 0, reader.token, problem).0),
    }
}

/// A finished term.
#[derive(Clone, Copy)]
struct Operand {
    cell: Cell,
    span: Span,
    /// The priority of its principal operator, which brackets reduce to zero.
    priority: u32,
}

impl Operand {
    fn primary(cell: Cell, span: Span) -> Operand {
        Operand { cell, span, priority: 0 }
    }
}

/// An operator that awaits its right operand. The left one, if any, is on the operand stack.
#[derive(Clone, Copy)]
struct Waiting {
    name: Atom,
    operator: Operator,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Parentheses,
    Arguments(Atom),
    List,
    /// A list after its `|`.
    ListTail,
    Curly,
}

impl Shape {
    fn closer(self) -> Kind {
        match self {
            Shape::Parentheses | Shape::Arguments(_) => Kind::Close,
            Shape::List | Shape::ListTail => Kind::CloseList,
            Shape::Curly => Kind::CloseCurly,
        }
    }
}

/// An open bracket.
#[derive(Clone, Copy)]
struct Bracket {
    shape: Shape,
    /// The bracket, with the name before it if it opens arguments.
    span: Span,
    /// The heights of the two stacks when it opened.
    operands: usize,
    operators: usize,
}

struct Reader<'a> {
    text: &'a str,
    heap: &'a mut Heap,
    syntax: &'a Syntax,
    lexer: Lexer<'a>,
    /// The token last taken, which is the one to blame for a problem.
    token: Token,
    next: Token,
    operands: Vec<Operand>,
    operators: Vec<Waiting>,
    brackets: Vec<Bracket>,
    variables: Vec<Variable>,
    variable_indices: FxHashMap<&'a str, usize>,
    layout: Layout,
    /// The arguments of the compound being built, kept to spare an allocation.
    arguments: Vec<Cell>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, position: usize, heap: &'a mut Heap, syntax: &'a Syntax) -> Reader<'a> {
        let mut lexer = Lexer::new(text, position);
        let next = lexer.next_token();
        Reader {
            layout: Layout { base: heap.top(), spans: Vec::with_capacity(64) },
            text,
            heap,
            syntax,
            lexer,
            token: next,
            next,
            operands: Vec::with_capacity(16),
            operators: Vec::new(),
            brackets: Vec::new(),
            variables: Vec::new(),
            variable_indices: FxHashMap::default(),
            arguments: Vec::new(),
        }
    }

    fn finish(self, term: Operand) -> Parsed {
        Parsed { term: term.cell, span: term.span, variables: self.variables, layout: self.layout }
    }

    fn advance(&mut self) -> Token {
        self.token = std::mem::replace(&mut self.next, self.lexer.next_token());
        self.token
    }

    /// Whether the next token is of this kind, with no layout before it.
    fn touches(&self, kind: Kind) -> bool {
        self.next.kind == kind && self.next.span.start == self.token.span.end
    }

    fn clause(&mut self, stop_is_optional: bool) -> Result<Operand, Problem> {
        let mut term = self.operand()?;
        loop {
            let token = self.advance();
            let shape = self.brackets.last().map(|bracket| bracket.shape);
            term = match (token.kind, shape) {
                (Kind::FullStop, None) => return self.reduce(term, u32::MAX),
                (Kind::EndOfText, None) if stop_is_optional => return self.reduce(term, u32::MAX),
                (Kind::Comma, Some(Shape::Arguments(_) | Shape::List)) => self.next_item(term)?,
                (Kind::Bar, Some(Shape::List)) => self.list_tail(term)?,
                (Kind::Comma | Kind::Bar, Some(Shape::ListTail)) => return Err(Problem::AfterTail),
                (Kind::Comma, _) => self.operator(term, known::COMMA)?,
                (Kind::Bar, _) => self.operator(term, known::BAR)?,
                (Kind::Name | Kind::QuotedName, _) => {
                    let name = self.name(token)?;
                    self.operator(term, name)?
                }
                (kind, Some(shape)) if kind == shape.closer() => self.close(term)?,
                _ => return Err(self.operator_expected()),
            };
        }
    }

    fn operator_expected(&self) -> Problem {
        let bracket = self.brackets.last().map(|bracket| bracket.span);
        Problem::OperatorExpected { bracket }
    }

    /// Reads up to the next term that has no parts, stacking the brackets and prefixes before it.
    fn operand(&mut self) -> Result<Operand, Problem> {
        loop {
            let token = self.advance();
            let name = match (token.kind, self.next.kind) {
                (Kind::Name | Kind::QuotedName, _) => Some(self.name(token)?),
                (Kind::OpenList, Kind::CloseList) => self.empty_pair(known::NIL),
                (Kind::OpenCurly, Kind::CloseCurly) => self.empty_pair(known::CURLY),
                (Kind::Open, _) => self.open(Shape::Parentheses, token.span),
                (Kind::OpenList, _) => self.open(Shape::List, token.span),
                (Kind::OpenCurly, _) => self.open(Shape::Curly, token.span),
                _ => return Ok(Operand::primary(self.literal(token)?, token.span)),
            };
            let Some(name) = name else { continue };
            let span = token.span.to(self.token.span);
            let is_bare = token.kind == Kind::Name;
            if self.touches(Kind::Open) {
                let open = self.advance();
                if self.next.kind == Kind::Close {
                    // Programs written for SWI-Prolog may say `main()` for `main`.
                    let close = self.advance();
                    return Ok(Operand::primary(name.into(), span.to(close.span)));
                }
                self.open(Shape::Arguments(name), span.to(open.span));
            } else if is_bare && name == known::MINUS && self.touches(Kind::Number) {
                let digits = self.advance();
                let number = self.number(digits, true)?;
                return Ok(Operand::primary(number, span.to(digits.span)));
            } else if let Some(operator) = self.syntax.operators.get(name, Fixity::Prefix)
                // Quotes take an operator's power away, unless its name cannot do without them.
                && (is_bare || !chars::is_plain_atom(self.heap.atoms.text(name)))
                && self.operand_follows()
            {
                self.operators.push(Waiting { name, operator, span });
            } else {
                return Ok(Operand::primary(name.into(), span));
            }
        }
    }

    fn empty_pair(&mut self, name: Atom) -> Option<Atom> {
        self.advance();
        Some(name)
    }

    /// Tells a prefix operator, as in `- a`, from a plain atom, as in `- = a` and `f(-)`.
    fn operand_follows(&mut self) -> bool {
        if !self.is_only_infix(self.next) {
            return !self.next.ends_term();
        }
        // In `dynamic mod/2` and `\+ =(A, B)`, the infix operator starts the operand.
        let after = self.lexer.clone().next_token();
        let opens_arguments = after.kind == Kind::Open && after.span.start == self.next.span.end;
        opens_arguments || after.ends_term() || self.is_only_infix(after)
    }

    fn is_only_infix(&mut self, token: Token) -> bool {
        token.kind == Kind::Name && {
            let name = self.heap.atoms.intern(&self.text[token.span.range()]);
            let is = |fixity| self.syntax.operators.get(name, fixity).is_some();
            is(Fixity::Infix) && !is(Fixity::Prefix)
        }
    }

    /// Handles the infix or postfix operator after `term`, and returns the newest operand.
    fn operator(&mut self, term: Operand, name: Atom) -> Result<Operand, Problem> {
        let span = self.token.span;
        let infix = self.syntax.operators.get(name, Fixity::Infix);
        let postfix = self.syntax.operators.get(name, Fixity::Postfix);
        let operator = match (infix, postfix) {
            (Some(infix), Some(_)) if self.operand_follows() => infix,
            (_, Some(operator)) | (Some(operator), None) => operator,
            (None, None) => return Err(self.operator_expected()),
        };
        let left = self.reduce(term, operator.left())?;
        if left.priority > operator.left() {
            return Err(Problem::LooseOperand { operator: span, operand: left.span });
        }
        self.operands.push(left);
        if operator.specifier.fixity() == Fixity::Postfix {
            return Ok(self.compound(name, 1, left.span.to(span), operator.priority));
        }
        if let Some(waiting) = self.innermost_operator()
            && operator.priority > waiting.operator.right()
        {
            return Err(Problem::Clash { earlier: waiting.span });
        }
        self.operators.push(Waiting { name, operator, span });
        self.operand()
    }

    /// The newest waiting operator inside the innermost bracket.
    fn innermost_operator(&self) -> Option<Waiting> {
        let floor = self.brackets.last().map_or(0, |bracket| bracket.operators);
        self.operators[floor..].last().copied()
    }

    /// Applies the waiting operators of priority up to `limit`, starting from their last operand.
    fn reduce(&mut self, mut term: Operand, limit: u32) -> Result<Operand, Problem> {
        while let Some(waiting) = self.innermost_operator()
            && waiting.operator.priority <= limit
        {
            if term.priority > waiting.operator.right() {
                return Err(Problem::LooseOperand { operator: waiting.span, operand: term.span });
            }
            self.operators.pop();
            let (arity, first) = match (waiting.operator.specifier.fixity(), self.operands.last()) {
                (Fixity::Infix, Some(left)) => (2, left.span),
                _ => (1, waiting.span),
            };
            self.operands.push(term);
            let span = first.to(term.span);
            term = self.compound(waiting.name, arity, span, waiting.operator.priority);
        }
        Ok(term)
    }

    /// Stacks a bracket. It yields no name, as `[]` and `{}` do.
    fn open(&mut self, shape: Shape, span: Span) -> Option<Atom> {
        self.brackets.push(Bracket {
            shape,
            span,
            operands: self.operands.len(),
            operators: self.operators.len(),
        });
        None
    }

    /// Ends an argument or a list item, and starts the next.
    fn next_item(&mut self, term: Operand) -> Result<Operand, Problem> {
        let item = self.reduce(term, u32::MAX)?;
        self.operands.push(item);
        self.operand()
    }

    fn list_tail(&mut self, term: Operand) -> Result<Operand, Problem> {
        if let Some(bracket) = self.brackets.last_mut() {
            bracket.shape = Shape::ListTail;
        }
        self.next_item(term)
    }

    fn close(&mut self, term: Operand) -> Result<Operand, Problem> {
        let last = self.reduce(term, u32::MAX)?;
        let Some(bracket) = self.brackets.pop() else {
            return Err(self.operator_expected());
        };
        let span = bracket.span.to(self.token.span);
        let count = self.operands.len() + 1 - bracket.operands;
        Ok(match bracket.shape {
            Shape::Parentheses => Operand::primary(last.cell, span),
            Shape::Arguments(_) if count > Functor::MAX_ARITY => {
                return Err(Problem::TooManyArguments);
            }
            Shape::Arguments(name) => {
                self.operands.push(last);
                self.compound(name, count, span, 0)
            }
            Shape::Curly => {
                self.operands.push(last);
                self.compound(known::CURLY, 1, span, 0)
            }
            Shape::List => {
                self.operands.push(last);
                self.list(count, Operand::primary(Cell::NIL, self.token.span), span)
            }
            Shape::ListTail => self.list(count - 1, last, span),
        })
    }

    /// Builds a compound from the last `arity` operands.
    fn compound(&mut self, name: Atom, arity: usize, span: Span, priority: u32) -> Operand {
        let first = self.operands.len() - arity;
        self.arguments.clear();
        self.arguments.extend(self.operands[first..].iter().map(|operand| operand.cell));
        let cell = self.heap.compound(name, &self.arguments);
        let addresses = self.heap.arg_addresses(cell);
        for (address, operand) in addresses.zip(self.operands.drain(first..)) {
            self.layout.note(address, operand.span);
        }
        Operand { cell, span, priority }
    }

    /// Builds a list from the last `length` operands.
    fn list(&mut self, length: usize, tail: Operand, span: Span) -> Operand {
        let first = self.operands.len() - length;
        self.arguments.clear();
        self.arguments.extend(self.operands[first..].iter().map(|operand| operand.cell));
        let list = self.heap.list_with_tail(&self.arguments, tail.cell);
        let mut address = list.address();
        for item in self.operands.drain(first..) {
            if address > list.address() {
                self.layout.note(address - 1, item.span.to(span));
            }
            self.layout.note(address, item.span);
            address += 2;
        }
        self.layout.note(address - 1, tail.span);
        Operand::primary(list, span)
    }
}

/// The values of single tokens.
impl<'a> Reader<'a> {
    fn name(&mut self, token: Token) -> Result<Atom, Problem> {
        let text = match token.kind {
            Kind::QuotedName => self.unquoted(token)?,
            _ => self.text[token.span.range()].into(),
        };
        Ok(match self.syntax.is_library {
            true => self.heap.atoms.system_name(&text),
            false => self.heap.atoms.intern(&text),
        })
    }

    fn literal(&mut self, token: Token) -> Result<Cell, Problem> {
        match token.kind {
            Kind::Variable => Ok(self.variable(token.span)),
            Kind::Number => self.number(token, false),
            Kind::DoubleQuoted => self.quoted(token, self.syntax.double_quotes),
            Kind::BackQuoted => self.quoted(token, self.syntax.back_quotes),
            _ => Err(Problem::TermExpected),
        }
    }

    fn variable(&mut self, span: Span) -> Cell {
        let name = &self.text[span.range()];
        if name == "_" {
            return self.heap.new_var();
        }
        let index = *self.variable_indices.entry(name).or_insert_with(|| {
            self.variables.push(Variable {
                name: name.to_owned(),
                cell: self.heap.new_var(),
                occurrences: 0,
                span,
            });
            self.variables.len() - 1
        });
        self.variables[index].occurrences += 1;
        self.variables[index].cell
    }

    fn number(&mut self, token: Token, negative: bool) -> Result<Cell, Problem> {
        let number = number::literal(&self.text[token.span.range()])
            .ok()
            .and_then(|(_, literal)| literal.value(negative))
            .ok_or(Problem::HugeNumber)?;
        Ok(self.heap.number(&number))
    }

    fn quoted(&mut self, token: Token, form: Quotes) -> Result<Cell, Problem> {
        let text = self.unquoted(token)?;
        Ok(form.build(self.heap, &text))
    }

    fn unquoted(&self, token: Token) -> Result<Cow<'a, str>, Problem> {
        let offset = token.span.start as usize;
        escape::unquote(&self.text[token.span.range()]).map_err(|Range { start, end }| {
            Problem::BadEscape(Span::new(offset + start..offset + end))
        })
    }
}
