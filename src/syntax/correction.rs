//! Changes to a text that an editor can offer to make.

use super::{Lexer, Span, chars, clause_end};

/// So many bytes of a text tell how its lines end.
const SAMPLE: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    pub title: String,
    /// What to replace, and with what.
    pub edits: Vec<(Span, String)>,
}

impl Correction {
    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Correction {
        Correction { title: title.into(), edits: vec![(span, text.into())] }
    }

    pub fn write(span: Span, text: impl Into<String>) -> Correction {
        let text = text.into();
        Correction::new(format!("Write `{}`", text.trim()), span, text)
    }

    /// Writes symbols, with a space on either side where they would join their neighbours.
    pub fn symbols(source: &str, span: Span, symbols: &str) -> Correction {
        let (before, after) = (&source[..span.start as usize], &source[span.end as usize..]);
        let joins_next = |next| chars::is_symbol(next) || symbols == "." && !chars::is_layout(next);
        let space = |is_needed| if is_needed && symbols != "," { " " } else { "" };
        let (left, right) = (before.ends_with(chars::is_symbol), after.starts_with(joins_next));
        Correction::write(span, [space(left), symbols, space(right)].concat())
    }

    /// Adds a directive at the top of a text, or below the declaration of its module.
    pub fn directive(source: &str, goal: &str) -> Correction {
        let mut lexer = Lexer::new(source, 0);
        let opening = [(); 2].map(|()| &source[lexer.next_token().span.range()]);
        let above = match opening {
            [":-", "module"] => clause_end(source),
            _ if source.starts_with("#!") => source.find(['\r', '\n']),
            _ => None,
        };
        let newline =
            if source.bytes().take(SAMPLE).any(|byte| byte == b'\r') { "\r\n" } else { "\n" };
        let (at, text) = match above {
            Some(end) => (end, format!("{newline}:- {goal}.")),
            None => (0, format!(":- {goal}.{newline}")),
        };
        Correction::new(format!("Add `:- {goal}.`"), Span::new(at..at), text)
    }
}
