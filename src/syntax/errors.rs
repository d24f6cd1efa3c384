//! Explaining why the reader stopped, in terms of the mistake that most likely caused it.
//!
//! The reader notices a problem at some token, but the cause often lies earlier: an open quote,
//! a foreign comment, a forgotten full stop. The cause also tells where the next clause starts.

use super::lexer::{Kind, Lexer, Token};
use super::{Correction, Span, SyntaxError, chars};

/// Text that a message quotes is cut to this many characters.
const QUOTED_CHARS: usize = 32;

/// How a message starts that names a part of SWI-Prolog which is missing.
pub const LACKS: &str = "gridlog does not have";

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

/// What the reader could not get past.
#[derive(Clone, Copy)]
pub enum Problem {
    TermExpected,
    /// With the innermost open bracket, if any.
    OperatorExpected {
        bracket: Option<Span>,
    },
    /// The operator just read cannot follow an earlier one without brackets.
    Clash {
        earlier: Span,
    },
    LooseOperand {
        operator: Span,
        operand: Span,
    },
    AfterTail,
    BadEscape(Span),
    HugeNumber,
    TooManyArguments,
}

/// An error, and the position at which reading should go on.
type Verdict = (SyntaxError, usize);

/// Explains a problem met at the token `culprit`, in the clause that begins at `start`.
pub fn describe(text: &str, start: usize, culprit: Token, problem: Problem) -> Verdict {
    let mut lexer = Lexer::new(text, start);
    let before: Vec<Token> = std::iter::repeat_with(|| lexer.next_token())
        .take_while(|token| token.span.start < culprit.span.start)
        .collect();
    let scene = Scene {
        text,
        previous: before.last().copied().unwrap_or(culprit),
        before,
        culprit,
        problem,
    };
    (scene.foreign_comment())
        .or_else(|| scene.unclosed_quote())
        .or_else(|| scene.prompt())
        .or_else(|| scene.missing_full_stop())
        .or_else(|| scene.comma_for_full_stop())
        .unwrap_or_else(|| (scene.describe(), scene.skip(culprit.span.start as usize)))
}

pub fn text_after_term(token: Token) -> SyntaxError {
    let message = "more text follows the full stop";
    SyntaxError::new(token.span, "end_of_clause_expected", message)
        .help("join goals with a comma, and keep the full stop for the end")
}

struct Scene<'a> {
    text: &'a str,
    /// The clause's tokens before the culprit.
    before: Vec<Token>,
    /// The last of those, or the culprit itself if there are none.
    previous: Token,
    culprit: Token,
    problem: Problem,
}

/// Mistakes that decide where the next clause starts.
impl Scene<'_> {
    fn foreign_comment(&self) -> Option<Verdict> {
        let recent = self.before.len().saturating_sub(64);
        let tokens: Vec<Token> = [&self.before[recent..], &[self.culprit]].concat();
        let line = self.line_start(self.previous.span);
        let index = (0..tokens.len()).find(|&index| {
            let opener = self.source(tokens[index].span);
            let follows_operand = index > 0
                && !matches!(self.source(tokens[index - 1].span), "," | ":-" | ";" | "->");
            let is_recent = index == 0 || tokens[index].span.start as usize >= line;
            let is_hashes = !opener.is_empty() && opener.bytes().all(|byte| byte == b'#');
            let is_other = (opener.starts_with("//") || opener == "--") && !follows_operand;
            is_recent && (is_hashes || is_other)
        })?;
        let span = tokens[index].span;
        let message = format!("{} does not start a comment in Prolog", self.quote(span));
        let error = SyntaxError::new(span, "operator_expected", message)
            .help("write `%` before a comment, or put it between `/*` and `*/`")
            .fix(Correction::write(span, "%"));
        let line_end = self.line_end(span.end as usize);
        let is_between_clauses = self.before.first().is_none_or(|first| first.span == span);
        if is_between_clauses {
            return Some((error, line_end));
        }
        Some((error, self.skip(line_end)))
    }

    /// A quote may span lines, but in a clause that fails to parse it seldom was meant to.
    fn unclosed_quote(&self) -> Option<Verdict> {
        let tokens = self.before.iter().chain([&self.culprit]);
        let runaway = tokens.copied().find(|&token| self.is_runaway(token))?;
        let start = runaway.span.start as usize;
        let quote = &self.text[start..=start];
        let message = format!("this {quote} is not closed on its line");
        let help = if self.text[..start].ends_with(char::is_alphanumeric) {
            format!("put the whole text in quotes, and write {quote}{quote} for a quote inside it")
        } else if self.text[start..self.line_end(start)].contains(chars::is_curly_quote) {
            format!("a curly quote does not close it: retype that as {quote}")
        } else {
            format!("add the closing {quote}, or write {quote}{quote} for a quote inside the text")
        };
        let error = SyntaxError::new(Span::new(start..start + 1), "end_of_file_in_quoted", message);
        Some((error.help(help), self.skip_lines(start)))
    }

    /// A query that was pasted along with its prompt.
    fn prompt(&self) -> Option<Verdict> {
        let [bar, prompt] = [self.culprit, self.token_after(self.culprit)];
        (self.before.is_empty() && bar.kind == Kind::Bar && self.source(prompt.span) == "?-").then(
            || {
                let message = "this `| ?-` is a prompt, not part of the program";
                let error =
                    SyntaxError::new(bar.span.to(prompt.span), "cannot_start_term", message);
                (error, self.skip(prompt.span.end as usize))
            },
        )
    }

    fn missing_full_stop(&self) -> Option<Verdict> {
        let is_at_neck = self.source(self.culprit.span) == ":-";
        let has_ended = match self.problem {
            Problem::OperatorExpected { bracket: None } => {
                self.culprit.kind == Kind::EndOfText || self.starts_clause(self.culprit)
            }
            Problem::Clash { .. } => is_at_neck && self.is_in_margin(self.culprit),
            _ => false,
        };
        has_ended.then(|| {
            let code = match self.culprit.kind {
                Kind::EndOfText => "end_of_file",
                _ => "operator_expected",
            };
            let after =
                self.text[self.previous.span.end as usize..].lines().next().unwrap_or("").trim();
            let help = match after.starts_with('%') && after.ends_with('.') {
                true => "`%` starts a comment. For a remainder, write `mod`",
                false => "every clause ends with `.`",
            };
            let error = SyntaxError::new(self.previous.span, code, "a full stop is missing here")
                .help(help)
                .fix(Correction::symbols(self.text, self.previous.span.after(), "."));
            (error, self.culprit.span.start as usize)
        })
    }

    /// A second `:-` in one clause belongs to the next clause, whose head begins a line.
    fn comma_for_full_stop(&self) -> Option<Verdict> {
        let is_neck = |span| matches!(self.source(span), ":-" | "-->");
        let separator = match self.problem {
            Problem::Clash { earlier } if is_neck(earlier) && is_neck(self.culprit.span) => {
                let line = self.line_start(self.previous.span);
                let mut earlier_lines = self.before.iter().rev();
                *earlier_lines.find(|token| token.span.end as usize <= line)?
            }
            Problem::TermExpected if self.culprit.kind == Kind::EndOfText => self.previous,
            _ => return None,
        };
        matches!(self.source(separator.span), "," | ";").then(|| {
            let message = format!("this {} should be a full stop", self.quote(separator.span));
            let error = SyntaxError::new(separator.span, "operator_clash", message)
                .help("a comma joins the goals of one clause, and `.` ends the clause")
                .fix(Correction::symbols(self.text, separator.span, "."));
            (error, separator.span.end as usize)
        })
    }
}

/// Problems that spoil only their own clause.
impl Scene<'_> {
    fn describe(&self) -> SyntaxError {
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

/// Looking around in the text.
impl Scene<'_> {
    fn source(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    fn quote(&self, span: Span) -> String {
        let source = self.source(span);
        match source.char_indices().nth(QUOTED_CHARS) {
            Some((cut, _)) => format!("`{}...`", &source[..cut]),
            None => format!("`{source}`"),
        }
    }

    fn token_after(&self, token: Token) -> Token {
        Lexer::new(self.text, token.span.end as usize).next_token()
    }

    fn line_start(&self, span: Span) -> usize {
        let newline = self.text[..span.start as usize].rfind('\n');
        newline.map_or(0, |at| at + 1)
    }

    fn line_end(&self, position: usize) -> usize {
        let newline = self.text[position..].find('\n');
        newline.map_or(self.text.len(), |at| position + at)
    }

    fn indentation(&self, token: Token) -> usize {
        token.span.start as usize - self.line_start(token.span)
    }

    fn is_on_new_line(&self) -> bool {
        self.line_start(self.culprit.span) >= self.previous.span.end as usize
    }

    /// Whether a token begins a later line than the clause does, and is indented no further.
    fn is_in_margin(&self, token: Token) -> bool {
        self.before.first().is_some_and(|&first| {
            let line = self.line_start(token.span);
            line > first.span.start as usize
                && self.text[line..token.span.start as usize].trim().is_empty()
                && self.indentation(token) <= self.indentation(first)
        })
    }

    /// Some people indent nothing, so the margin tells only if no goal has been seen in it.
    fn starts_clause(&self, token: Token) -> bool {
        let mut neighbours = self.before.windows(2);
        let first_goal = neighbours.find(|pair| self.source(pair[0].span) == ":-");
        let gap = self.previous.span.end as usize..token.span.start as usize;
        let follows_blank_line = self.text[gap].matches('\n').nth(1).is_some();
        matches!(token.kind, Kind::Name | Kind::QuotedName)
            && self.is_in_margin(token)
            && (follows_blank_line || first_goal.is_none_or(|pair| !self.is_in_margin(pair[1])))
    }

    fn is_runaway(&self, token: Token) -> bool {
        let is_continued = |line: &str| line.ends_with('\\') || line.ends_with("\\c");
        token.kind == Kind::UnclosedQuote
            || (token.is_quoted()
                && !self.source(token.span).lines().rev().skip(1).all(is_continued))
    }

    /// The position after the next full stop.
    fn skip(&self, position: usize) -> usize {
        let mut lexer = Lexer::new(self.text, position);
        loop {
            let token = lexer.next_token();
            // A full stop may be stuck to the symbols before it, as in `..` or `+.`.
            let source = self.source(token.span);
            let ends_line = self.text[token.span.end as usize..].starts_with(['\r', '\n']);
            if token.ends_clause() || (source.ends_with('.') && source != "=.." && ends_line) {
                return token.span.end as usize;
            }
            if self.is_runaway(token) {
                return self.skip_lines(token.span.start as usize);
            }
        }
    }

    /// The position after the next line that ends a clause, for when tokens cannot be trusted.
    fn skip_lines(&self, mut position: usize) -> usize {
        for line in self.text[position..].split_inclusive('\n') {
            position += line.len();
            let code = line.rsplit_once('%').map_or(line, |(code, _)| code);
            if code.trim_end().ends_with('.') || line.trim_end().ends_with('.') {
                break;
            }
        }
        position
    }
}
