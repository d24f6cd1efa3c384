//! Highlighting: the lexer's tokens, with what the survey knows of the names among them.

use std::ops::Range;

use logos::Logos;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Analysis;
use crate::load::check::{Mention, Role};
use crate::syntax::{Span, TokenKind, chars};

/// What a token is, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenClass {
    /// Either kind of comment.
    Comment,
    /// A variable, named or not.
    Variable,
    /// A number, which may be written as a character.
    Number,
    /// Text in double quotes or back quotes.
    String,
    /// An atom, quoted or not, or the name of a compound that is only data.
    Atom,
    /// An operator, such as `is`, `=` or `+`.
    Operator,
    /// A neck, a cut, or what joins goals, apart from the comma.
    Control,
    /// A bracket, a comma, a bar or a full stop.
    Punctuation,
    /// The name in the head of a clause.
    Head,
    /// The name of a predicate of the program or of the bundled rules.
    Predicate,
    /// The name of a predicate of the system or its library.
    Builtin,
    /// The name in a call of a predicate that nothing defines.
    Undefined,
    /// What the lexer cannot read, such as a quote that is never closed.
    Invalid,
}

impl TokenClass {
    /// Its name in lower case, such as `builtin`, for a style sheet.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A stretch of text to colour. A comment or a quoted text may span lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub class: TokenClass,
    /// In bytes.
    pub range: Range<usize>,
}

/// The tokens of any text, such as a query, from the lexer alone. No name is known to be a
/// predicate's, and only symbols are taken for operators.
pub fn highlight(text: &str) -> Vec<Token> {
    lex(text, |_| true)
}

/// A quote that spans lines is cut at the end of the first, unless `is_meant` at its offset.
fn lex(text: &str, is_meant: impl Fn(usize) -> bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut lexer = TokenKind::lexer(text);
    while let Some(kind) = lexer.next() {
        let (kind, mut range) = (kind.unwrap_or(TokenKind::Illegal), lexer.span());
        let Some(mut class) = classify(kind, lexer.slice()) else {
            continue;
        };
        if let TokenClass::Atom | TokenClass::String = class
            && let Some(length) = lexer.slice().find('\n')
            && !is_meant(range.start)
        {
            (class, range.end) = (TokenClass::Invalid, range.start + length);
            lexer = TokenKind::lexer(text);
            lexer.bump(range.end);
        }
        tokens.push(Token { class, range });
    }
    tokens
}

fn classify(kind: TokenKind, source: &str) -> Option<TokenClass> {
    Some(match kind {
        TokenKind::Layout if source.starts_with(chars::is_layout) => return None,
        TokenKind::Layout | TokenKind::UnclosedComment => TokenClass::Comment,
        TokenKind::Name => match source {
            ":-" | "?-" | "-->" | "=>" | "!" | ";" | "->" | "*->" | "\\+" => TokenClass::Control,
            _ if source.starts_with(chars::is_symbol) => TokenClass::Operator,
            _ => TokenClass::Atom,
        },
        TokenKind::QuotedName => TokenClass::Atom,
        TokenKind::Variable => TokenClass::Variable,
        TokenKind::Number => TokenClass::Number,
        TokenKind::DoubleQuoted | TokenKind::BackQuoted => TokenClass::String,
        TokenKind::UnclosedQuote | TokenKind::CurlyQuote | TokenKind::Illegal => {
            TokenClass::Invalid
        }
        _ => TokenClass::Punctuation,
    })
}

impl Analysis {
    /// The tokens of a file, in order. Only layout lies between them.
    pub fn tokens(&self, file: &str) -> Vec<Token> {
        let (m, text) = (&self.machine, self.text(file).unwrap_or_default());
        let operators = m.syntax.operators.iter().map(|(name, _)| m.heap.atoms.text(name));
        let operators: FxHashSet<&str> = operators.collect();
        let mentions: FxHashMap<usize, &Mention> =
            self.mentions_in(file).map(|mention| (mention.name.start as usize, mention)).collect();
        let mut tokens = self.plain_tokens(file);
        for token in tokens.iter_mut().filter(|token| token.class == TokenClass::Atom) {
            let is_operator = operators.contains(&text[token.range.clone()])
                && !text[token.range.end..].starts_with('(');
            token.class = match mentions.get(&token.range.start) {
                Some(mention) if mention.role == Role::Head => TokenClass::Head,
                Some(mention) if self.survey.is_undefined(mention) => TokenClass::Undefined,
                _ if is_operator => TokenClass::Operator,
                Some(mention) => match mention.target.map(|id| m.program.predicate(id)) {
                    Some(predicate) if predicate.is_library => TokenClass::Builtin,
                    _ => TokenClass::Predicate,
                },
                None => TokenClass::Atom,
            };
        }
        tokens
    }

    /// The tokens of a file, with every word an atom. One open quote spoils only its own line.
    pub(super) fn plain_tokens(&self, file: &str) -> Vec<Token> {
        let clauses: Vec<Span> = self.clauses_in(file).map(|it| it.whole().span()).collect();
        let is_bundled = file.starts_with(super::BUNDLED_PREFIX);
        lex(self.text(file).unwrap_or_default(), |offset| {
            let next = clauses.partition_point(|clause| clause.end as usize <= offset);
            is_bundled || clauses.get(next).is_some_and(|clause| clause.range().contains(&offset))
        })
    }
}

/// The index of the word, variable or operator at an offset, or else of the one that ends there.
pub(super) fn name_at(tokens: &[Token], offset: usize) -> Option<usize> {
    use TokenClass::{Atom, Control, Operator, Variable};
    let first = tokens.partition_point(|token| token.range.end < offset);
    let near = (first..tokens.len()).take_while(|&index| tokens[index].range.start <= offset);
    near.filter(|&index| matches!(tokens[index].class, Atom | Variable | Operator | Control)).last()
}

/// The tokens between the full stops on either side of one.
pub(super) fn clause_around<'a>(text: &str, tokens: &'a [Token], index: usize) -> &'a [Token] {
    let is_stop = |token: &Token| &text[token.range.clone()] == ".";
    let start = tokens[..index].iter().rposition(is_stop).map_or(0, |stop| stop + 1);
    let length = tokens[index..].iter().position(is_stop).unwrap_or(tokens.len() - index);
    &tokens[start..index + length]
}
