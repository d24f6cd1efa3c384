//! A step of the human rules, as a Rust value to draw on a board or on the replay page.

use serde_json::{Value, json};

use crate::Term;
use crate::puzzle::{Board, Mark, Position};

/// One deduction, with what it rests on.
#[derive(Clone, Debug)]
pub struct Step {
    /// The name of the technique, such as `naked_pair`.
    pub technique: String,
    /// How hard it is.
    pub rating: f64,
    /// What it finds, and why.
    pub sentence: String,
    /// The pattern first and then the effect, which wins where a candidate is in both.
    pub marks: Vec<(Position, u8, Mark)>,
    /// The candidates of the pattern in order, if it is a chain.
    pub chain: Vec<(Position, u8)>,
}

impl Step {
    /// Reads `step(Technique, Rating, Effect, Pattern, Text)`.
    pub(super) fn from_term(term: &Term) -> Option<Step> {
        let ("step", [technique, rating, effect, pattern, text]) = term.as_compound()? else {
            return None;
        };
        let (pattern, chain) = match pattern.as_compound() {
            Some(("chain", [links])) => (candidates(links), candidates(links)),
            _ => (candidates(pattern), Vec::new()),
        };
        let (changed, mark) = match effect.as_compound()? {
            ("place", [cell]) => (candidate(cell).into_iter().collect(), Mark::Placed),
            ("eliminate", [cells]) => (candidates(cells), Mark::Removed),
            _ => return None,
        };
        let marked = |mark| move |(position, value)| (position, value, mark);
        let pattern = pattern.into_iter().map(marked(Mark::Pattern));
        Some(Step {
            technique: technique.to_string(),
            rating: rating.as_float()?,
            sentence: text.as_str()?.to_owned(),
            marks: pattern.chain(changed.into_iter().map(marked(mark))).collect(),
            chain,
        })
    }

    pub(super) fn to_json(&self) -> Value {
        let marked = |wanted: Mark| -> Value {
            (self.marks.iter().filter(|(_, _, mark)| *mark == wanted))
                .map(|(position, value, _)| json!([position.column, position.row, value]))
                .collect()
        };
        json!({
            "technique": self.technique,
            "rating": self.rating,
            "place": marked(Mark::Placed),
            "eliminate": marked(Mark::Removed),
            "pattern": marked(Mark::Pattern),
            "text": self.sentence,
        })
    }

    /// Marks its candidates on a board.
    pub fn mark<'a>(&self, board: Board<'a>) -> Board<'a> {
        let mark = |board: Board<'a>, &(position, value, mark)| board.mark(position, value, mark);
        self.marks.iter().fold(board, mark)
    }
}

/// Reads `X/Y/Value`.
fn candidate(term: &Term) -> Option<(Position, u8)> {
    let (position, value) = Position::of_triple(term)?;
    Some((position, value.try_into().ok()?))
}

fn candidates(term: &Term) -> Vec<(Position, u8)> {
    let items = term.as_list().unwrap_or_default();
    items.iter().filter_map(candidate).collect()
}
