//! Saying why the reader stopped, in terms of the mistake that most likely caused it.
//!
//! The reader notices a problem at some token, but the cause often lies earlier: an open quote,
//! a foreign comment, a forgotten full stop. The cause also tells where the next clause starts.

mod local;

use super::lexer::{Kind, Lexer, Token};
use super::{Correction, Span, SyntaxError, chars};

/// Text that a message quotes is cut to this many characters.
const QUOTED_CHARS: usize = 32;

/// How a message starts that names a part of SWI-Prolog which is missing.
pub const LACKS: &str = "gridlog does not have";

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

/// Describes a problem met at the token `culprit`, in the clause that begins at `start`.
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

/// Looking around in the text.
impl Scene<'_> {
    fn source(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    fn quote(&self, span: Span) -> String {
        format!("`{}`", super::clipped(self.source(span).to_owned(), QUOTED_CHARS))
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
