//! Cuts what a person types into queries.

use crate::syntax::clause_end;

/// Text that has been typed and not yet asked.
///
/// ```
/// let mut typed = gridlog::toplevel::Typed::default();
/// typed.push("?- X = 'a. b'. member(Y,\n");
/// assert_eq!(typed.take_query().as_deref(), Some("X = 'a. b'."));
/// assert_eq!(typed.take_query(), None);
/// assert!(!typed.is_complete());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Typed(String);

impl Typed {
    /// Adds text at the end.
    pub fn push(&mut self, text: &str) {
        self.0.push_str(text);
    }

    /// Whether every query in it has its full stop.
    pub fn is_complete(&self) -> bool {
        let mut rest = &*self.0;
        while let Some(end) = clause_end(rest) {
            rest = &rest[end..];
        }
        is_blank(rest)
    }

    /// Takes the first query, if it has its full stop.
    pub fn take_query(&mut self) -> Option<String> {
        let query: String = self.0.drain(..clause_end(&self.0)?).collect();
        Some(without_prompt(&query))
    }

    /// Takes what is left as a query, unless it is only space and comments.
    pub fn take_rest(&mut self) -> Option<String> {
        let rest = std::mem::take(&mut self.0);
        (!is_blank(&rest)).then(|| without_prompt(&rest))
    }
}

/// A query that is pasted from a book may bring its prompt along.
fn without_prompt(query: &str) -> String {
    query.trim().trim_start_matches("?-").trim_start().to_owned()
}

fn is_blank(text: &str) -> bool {
    text.lines().all(|line| matches!(line.trim_start().chars().next(), None | Some('%')))
}
