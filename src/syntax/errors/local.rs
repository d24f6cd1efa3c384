//! The syntax errors that spoil only their own clause.

use super::{LACKS, Problem, Scene};
use crate::syntax::lexer::{Kind, Token};
use crate::syntax::{Correction, Span, SyntaxError, chars};

/// What other languages write, and what Prolog writes for it.
const FOREIGN_OPERATORS: &[(&str, &str)] = &[
    ("<=", "`=<`"),
    ("!=", "`\\=` for terms or `=\\=` for numbers"),
    ("/=", "`\\=` for terms or `=\\=` for numbers"),
    ("<>", "`\\=` for terms or `=\\=` for numbers"),
    ("≠", "`\\=` for terms or `=\\=` for numbers"),
    ("=/=", "`=\\=`"),
    ("≤", "`=<`"),
    ("≥", "`>=`"),
    ("&&", "a comma"),
    ("&", "a comma"),
    ("and", "a comma"),
    ("or", "`;`"),
    ("if", "`:-`"),
    ("<-", "`:-`"),
    ("←", "`:-`"),
    ("-:", "`:-`"),
    (";-", "`:-`"),
    (":–", "`:-`, with a plain hyphen"),
    (":−", "`:-`, with a plain hyphen"),
    (":—", "`:-`, with a plain hyphen"),
    ("–", "`-`, a plain hyphen"),
    ("−", "`-`, a plain hyphen"),
];

impl Scene<'_> {
    pub(super) fn describe(&self) -> SyntaxError {
        let here = self.culprit.span;
        match (self.culprit.kind, self.problem) {
            (Kind::CurlyQuote, _) => {
                let message = format!("{} is a curly quote", self.quote(here));
                SyntaxError::new(here, "illegal_character", message)
                    .help("slides and word processors bend quotes: retype it as ' or \"")
                    .fix(self.straighten_quotes())
            }
            (Kind::Illegal, _) => {
                let code = self.source(here).chars().next().map_or(0, u32::from);
                let message = format!("the character U+{code:04X} is allowed only inside quotes");
                SyntaxError::new(here, "illegal_character", message)
            }
            (Kind::UnclosedComment, _) => {
                let opener = Span::new(here.start as usize..here.start as usize + 2);
                let message = "this comment is never closed";
                SyntaxError::new(opener, "end_of_file_in_block_comment", message)
                    .help("end it with `*/`")
            }
            (_, Problem::TermExpected) => self.missing_term(),
            (_, Problem::OperatorExpected { bracket }) if self.culprit.ends_term() => {
                self.unbalanced(bracket)
            }
            (_, Problem::OperatorExpected { bracket }) => (self.dict())
                .or_else(|| self.foreign_operator())
                .or_else(|| self.misplaced_bracket())
                .unwrap_or_else(|| self.missing_operator(bracket)),
            (_, Problem::Clash { earlier }) => self.clash(earlier),
            (_, Problem::LooseOperand { operator, operand }) => {
                let message = format!("this binds too loosely for {}", self.quote(operator));
                SyntaxError::new(operand, "operator_clash", message).help("put it in brackets").fix(
                    Correction::new(
                        "Put it in brackets",
                        operand,
                        format!("({})", self.source(operand)),
                    ),
                )
            }
            (_, Problem::AfterTail) => {
                SyntaxError::new(here, "list_rest", "only one term may follow the `|` of a list")
                    .help("the items come first and the rest last, as in `[A, B | Rest]`")
            }
            (_, Problem::BadEscape(span)) => {
                let message = format!("{} is not an escape sequence", self.quote(span));
                SyntaxError::new(span, "undefined_char_escape", message)
                    .help("write `\\\\` for a backslash")
                    .fix(Correction::write(span, format!("\\{}", self.source(span))))
            }
            (_, Problem::HugeNumber) => {
                let limits = "a float is at most 1.8e308, an integer has at most 5,000,000 \
                              digits, and each part of a fraction 200,000";
                SyntaxError::new(here, "illegal_number", "this number is too large").help(limits)
            }
            (_, Problem::TooManyArguments) => {
                SyntaxError::new(here, "max_arity", "this term has too many arguments")
            }
        }
    }

    /// `Tag{key: 1}` or `Dict.key`.
    fn dict(&self) -> Option<SyntaxError> {
        let touches = |left: Token, right: Token| left.span.end == right.span.start;
        let first = self.token_after(self.culprit);
        let second = self.token_after(first);
        let is_dict = match (self.previous.kind, self.source(self.culprit.span)) {
            (Kind::Variable | Kind::Name, "{") => {
                first.kind == Kind::CloseCurly || self.source(second.span).starts_with(':')
            }
            // With arguments, it is more likely the next clause after a full stop with no space.
            (Kind::Variable, ".") => first.kind == Kind::Name && second.kind != Kind::Open,
            _ => false,
        };
        (is_dict && touches(self.previous, self.culprit)).then(|| {
            let span = self.previous.span.to(self.culprit.span);
            SyntaxError::new(span, "operator_expected", format!("{LACKS} dicts"))
                .help("a list of Key-Value pairs or library(assoc) can hold the same")
        })
    }

    fn missing_term(&self) -> SyntaxError {
        let (previous, here) = (self.previous.span, self.culprit.span);
        let code = match self.culprit.kind {
            Kind::FullStop => "end_of_clause",
            Kind::EndOfText => "end_of_file",
            _ => "cannot_start_term",
        };
        if self.before.is_empty() {
            let message = match self.culprit.kind {
                Kind::EndOfText => "there is no term to read".to_owned(),
                _ => format!("a clause cannot start with {}", self.quote(here)),
            };
            return SyntaxError::new(here, code, message);
        }
        let message = format!("a term is missing after {}", self.quote(previous));
        let error = SyntaxError::new(previous, code, message);
        match (self.previous.kind, self.culprit.kind) {
            (Kind::Bar, Kind::Bar) => error.help("Prolog writes `;` for \"or\""),
            (Kind::Comma, _) => error
                .help("remove the comma, or add what should follow it")
                .fix(Correction::new("Remove the comma", previous, "")),
            _ => error,
        }
    }

    fn unbalanced(&self, bracket: Option<Span>) -> SyntaxError {
        let here = self.culprit.span;
        let Some(bracket) = bracket else {
            let message = format!("this {} has no opening bracket", self.quote(here));
            return SyntaxError::new(here, "cannot_start_term", message);
        };
        let closer = match self.source(bracket) {
            "[" => ']',
            "{" => '}',
            _ => ')',
        };
        let message = format!("this {} is never closed", self.quote(bracket));
        let help = match self.culprit.kind {
            Kind::FullStop => format!("a `{closer}` is missing before the full stop"),
            Kind::EndOfText => format!("a `{closer}` is missing before the end of the text"),
            _ => format!("a `{closer}` is missing before the {}", self.quote(here)),
        };
        SyntaxError::new(bracket, "cannot_start_term", message).help(help)
    }

    fn foreign_operator(&self) -> Option<SyntaxError> {
        let next = self.token_after(self.culprit);
        let span = [self.culprit.span.to(next.span), self.culprit.span]
            .into_iter()
            .find(|&span| self.source(span) == "!=" || span == self.culprit.span)?;
        let name = self.source(span);
        let mut fix = None;
        let help = match FOREIGN_OPERATORS.iter().find(|pair| pair.0 == name) {
            Some((_, ours)) => {
                // The first spelling that the advice gives.
                let symbols = ours.split('`').nth(1).unwrap_or(",");
                fix = Some(Correction::symbols(self.text, span, symbols));
                format!("Prolog writes {ours}")
            }
            None if name == ".." && !self.text[span.end as usize..].starts_with(|c| c > ' ') => {
                "one full stop ends a clause; for `Low .. High`, load library(clpfd)".to_owned()
            }
            None if name.starts_with('#') || matches!(name, "in" | "ins" | "..") => {
                fix = Some(Correction::directive(self.text, "use_module(library(clpfd))"));
                "for constraints, first load `:- use_module(library(clpfd)).`".to_owned()
            }
            None if name.starts_with('.') => {
                "a full stop needs a space or a new line after it".to_owned()
            }
            // It starts a goal, so what is missing is the comma before it.
            None if name == "\\+" => return None,
            None if name.starts_with(chars::is_symbol) => {
                "symbols that touch make one name: part them with a space, or declare it with op/3"
                    .to_owned()
            }
            None => return None,
        };
        let message = format!("{} is not an operator", self.quote(span));
        Some(SyntaxError::new(span, "operator_expected", message).help(help).fix(fix))
    }

    /// Straightens the curly quote at the culprit, and its partner on the same line.
    fn straighten_quotes(&self) -> Option<Correction> {
        let Span { start, end } = self.culprit.span;
        let line = &self.text[end as usize..self.line_end(end as usize)];
        let (at, partner) = line.match_indices(chars::is_curly_quote).next()?;
        let quote = if "“”„".contains(self.source(self.culprit.span)) { '"' } else { '\'' };
        let span = Span::new(start as usize..end as usize + at + partner.len());
        Some(Correction::new(
            "Straighten the quotes",
            span,
            format!("{quote}{}{quote}", &line[..at]),
        ))
    }

    fn misplaced_bracket(&self) -> Option<SyntaxError> {
        let (previous, here) = (self.previous.span, self.culprit.span);
        let name = self.quote(previous);
        let (span, message, help) = match (self.previous.kind, self.culprit.kind) {
            (Kind::Name | Kind::QuotedName, Kind::Open) if !self.is_on_new_line() => (
                Span::new(previous.end as usize..here.end as usize),
                format!("there is a space between {name} and its `(`"),
                "remove the space: the bracket must touch the name",
            ),
            (Kind::Variable, Kind::Open) if !self.is_on_new_line() => (
                previous,
                format!("{name} is a variable, so it cannot take arguments"),
                "start a name with a lower-case letter; to call a variable, use call/N",
            ),
            _ => return None,
        };
        let gap = Span { start: previous.end, end: here.start };
        let fix = (span != previous).then(|| Correction::new("Remove the space", gap, ""));
        Some(SyntaxError::new(span, "operator_expected", message).help(help).fix(fix))
    }

    fn missing_operator(&self, bracket: Option<Span>) -> SyntaxError {
        let (previous, here) = (self.previous.span, self.culprit.span);
        if bracket.is_some() && self.starts_clause(self.culprit) {
            let mut error = self.unbalanced(bracket);
            error.help = Some("close it, and end the clause with a full stop".into());
            return error;
        }
        let has_neck = (self.before.iter()).any(|token| self.source(token.span).ends_with('-'));
        let message = if !self.is_on_new_line() {
            let (left, right) = (self.quote(previous), self.quote(here));
            format!("a comma or an operator is missing between {left} and {right}")
        } else if has_neck || bracket.is_some() {
            "a comma is missing here".to_owned()
        } else {
            "a full stop or `:-` is missing here".to_owned()
        };
        let span = if self.is_on_new_line() { previous } else { here };
        let error = SyntaxError::new(span, "operator_expected", message);
        match (self.source(previous), self.previous.kind, self.culprit.kind) {
            ("not" | "/+", ..) => error
                .help("negation is written `\\+ Goal`")
                .fix(Correction::symbols(self.text, previous, "\\+")),
            ("if", ..) => error.help("a choice is written `( If -> Then ; Else )`"),
            _ if self.is_on_new_line() => {
                let is_comma = has_neck || bracket.is_some();
                error.fix(is_comma.then(|| Correction::write(previous.after(), ",")))
            }
            (_, Kind::QuotedName, Kind::Name) if previous.end == here.start => {
                error.help("write '' for a quote inside quoted text, as in 'it''s'")
            }
            (_, Kind::Name | Kind::Variable, Kind::Name | Kind::Variable) if bracket.is_some() => {
                error.help("if the words are one name, quote them or join them with `_`")
            }
            (_, Kind::Number, Kind::Name | Kind::Variable) if previous.end == here.start => {
                error.help("a name that starts with a digit needs quotes, and a product needs `*`")
            }
            _ => error,
        }
    }

    fn clash(&self, earlier: Span) -> SyntaxError {
        let here = self.culprit.span;
        let (first, second) = (self.quote(earlier), self.quote(here));
        let message = format!("{second} cannot follow {first} without brackets");
        let help = match (self.source(earlier), self.source(here)) {
            (":-", "=>") => "\"greater or equal\" is written `>=`",
            (":-" | "-->", _) => "a clause has one `:-`; is a full stop missing before this one?",
            ("<" | "=<" | ">" | ">=" | "=", _) => "compare two at a time, as in `A < B, B < C`",
            _ => "put brackets round the part that belongs together",
        };
        let is_reversed = (self.source(earlier), self.source(here)) == (":-", "=>");
        let fix = is_reversed.then(|| Correction::write(here, ">="));
        SyntaxError::new(here, "operator_clash", message).help(help).fix(fix)
    }
}
