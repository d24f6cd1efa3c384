//! Cutting text into tokens. A token is only a kind and a place: the reader works out its value.

use logos::Logos;

use super::escape::quoted_length;
use super::{Span, chars, number};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    #[regex(r"[ \t\r\n]+")]
    #[token("%", |lexer| take_while(lexer, |c| c != '\n', Kind::Layout))]
    Layout,
    #[regex("[a-z][a-zA-Z0-9_]*", |lexer| take_while(lexer, chars::is_alphanumeric, Kind::Name))]
    #[regex(r"[-#$&*+./:<=>?@\\^~]", symbols)]
    #[regex(r"[^\x00-\x08\t\n\r -~]", unusual)]
    #[token("!")]
    #[token(";")]
    Name,
    #[regex(
        "[A-Z_][a-zA-Z0-9_]*",
        |lexer| take_while(lexer, chars::is_alphanumeric, Kind::Variable)
    )]
    Variable,
    #[regex("[0-9]", number)]
    Number,
    #[token("'", |lexer| quoted(lexer, '\'', Kind::QuotedName))]
    QuotedName,
    #[token("\"", |lexer| quoted(lexer, '"', Kind::DoubleQuoted))]
    DoubleQuoted,
    #[token("`", |lexer| quoted(lexer, '`', Kind::BackQuoted))]
    BackQuoted,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("[")]
    OpenList,
    #[token("]")]
    CloseList,
    #[token("{")]
    OpenCurly,
    #[token("}")]
    CloseCurly,
    #[token(",")]
    Comma,
    #[token("|")]
    Bar,
    FullStop,
    EndOfText,
    /// An opening quote alone, which nothing closes.
    UnclosedQuote,
    /// From `/*` to the end of the text.
    UnclosedComment,
    CurlyQuote,
    Illegal,
}

type Scanner<'a> = logos::Lexer<'a, Kind>;

fn take_while(lexer: &mut Scanner, belongs: impl Fn(char) -> bool, kind: Kind) -> Kind {
    let rest = lexer.remainder();
    lexer.bump(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    kind
}

/// A symbol character starts a comment, a full stop or an atom.
fn symbols(lexer: &mut Scanner) -> Kind {
    let rest = lexer.remainder();
    match (lexer.slice(), rest.chars().next()) {
        ("/", Some('*')) => {
            let close = rest[1..].find("*/");
            lexer.bump(close.map_or(rest.len(), |at| at + "**/".len()));
            close.map_or(Kind::UnclosedComment, |_| Kind::Layout)
        }
        ("#", Some('!')) if lexer.span().start == 0 => {
            take_while(lexer, |c| c != '\n', Kind::Layout)
        }
        (".", next) if next.is_none_or(|c| c == '%' || chars::is_layout(c)) => Kind::FullStop,
        _ => take_while(lexer, chars::is_symbol, Kind::Name),
    }
}

/// Classes the characters outside ASCII here, which keeps Unicode's tables out of the automaton.
fn unusual(lexer: &mut Scanner) -> Kind {
    match lexer.slice().chars().next().unwrap_or_default() {
        c if chars::is_layout(c) => Kind::Layout,
        c if chars::is_curly_quote(c) => Kind::CurlyQuote,
        c if chars::is_symbol(c) => take_while(lexer, chars::is_symbol, Kind::Name),
        c if chars::starts_name(c) => take_while(lexer, chars::is_alphanumeric, Kind::Name),
        c if chars::starts_variable(c) => take_while(lexer, chars::is_alphanumeric, Kind::Variable),
        _ => Kind::Illegal,
    }
}

fn number(lexer: &mut Scanner) -> Kind {
    if let Ok((rest, _)) = number::literal(&lexer.source()[lexer.span().start..]) {
        lexer.bump(lexer.remainder().len() - rest.len());
    }
    Kind::Number
}

fn quoted(lexer: &mut Scanner, quote: char, kind: Kind) -> Kind {
    match quoted_length(lexer.remainder(), quote) {
        Some(length) => {
            lexer.bump(length);
            kind
        }
        None => Kind::UnclosedQuote,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn is_quoted(self) -> bool {
        use Kind::{BackQuoted, DoubleQuoted, QuotedName};
        matches!(self.kind, QuotedName | DoubleQuoted | BackQuoted)
    }

    pub fn ends_clause(self) -> bool {
        matches!(self.kind, Kind::FullStop | Kind::EndOfText)
    }

    /// Whether this ends whatever term comes before it.
    pub fn ends_term(self) -> bool {
        use Kind::{Bar, Close, CloseCurly, CloseList, Comma};
        self.ends_clause() || matches!(self.kind, Close | CloseList | CloseCurly | Comma | Bar)
    }
}

/// The tokens of a text from some position on, without layout and comments.
#[derive(Clone)]
pub struct Lexer<'a>(Scanner<'a>);

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, position: usize) -> Lexer<'a> {
        let mut scanner = Kind::lexer(text);
        scanner.bump(position);
        Lexer(scanner)
    }

    pub fn next_token(&mut self) -> Token {
        loop {
            let kind = match self.0.next() {
                Some(Ok(Kind::Layout)) => continue,
                Some(Ok(kind)) => kind,
                Some(Err(())) => Kind::Illegal,
                None => Kind::EndOfText,
            };
            let span = Span::new(self.0.span());
            return Token { kind, span };
        }
    }
}

/// Looks for the end of a clause in text that arrives a line at a time.
#[derive(Default)]
pub struct ClauseScanner {
    /// The text before this holds whole tokens and no full stop.
    position: usize,
    /// The character that could close an open quote or comment, and where to look for it.
    awaited: Option<(char, usize)>,
}

impl ClauseScanner {
    /// Like [`clause_end`]. Each call's `text` must be the last one's with more lines added.
    pub fn scan(&mut self, text: &str) -> Option<usize> {
        if let Some((closer, from)) = self.awaited.take()
            && !text[from..].contains(closer)
        {
            self.awaited = Some((closer, text.len()));
            return None;
        }
        let mut lexer = Lexer::new(text, self.position);
        loop {
            let Token { kind, span } = lexer.next_token();
            self.position = span.start as usize;
            let closer = match kind {
                Kind::FullStop => return Some(span.end as usize),
                Kind::EndOfText => return None,
                Kind::UnclosedQuote | Kind::UnclosedComment => text.as_bytes()[self.position],
                _ => continue,
            };
            self.awaited = Some((closer.into(), text.len()));
            return None;
        }
    }
}

/// The position just past the first full stop, or `None` if the text stops short of one.
pub fn clause_end(text: &str) -> Option<usize> {
    ClauseScanner::default().scan(text)
}
