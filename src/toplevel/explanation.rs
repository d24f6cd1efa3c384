//! How a person would solve a puzzle, as `rules/human/` tells it.

use serde_json::{Value, json};

use super::Step;
use super::variant::Variant;
use crate::puzzle::{Drawing, Grid, Puzzle, listed};
use crate::{Answer, Engine, Error, Term};

const QUERY: &str = "
    wording:spell_values(Symbols),
    explanation:puzzle_explanation(Base, Givens, Extent, explanation(Start, Steps, Outcome)),
    with_output_to(string(Text), call(explanation:Print, explanation(Start, Steps, Outcome))),
    (   Positions == all
    ->  apply:scanl(human:apply_step, Steps, Start, Grids)
    ;   apply:foldl(human:apply_step, Steps, Start, End),
        Grids = [End]
    )";

/// How much of an [`Explanation`] is wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExplainOptions {
    /// Only the next step.
    pub hint: bool,
    /// One line of text, in place of the steps and the boards.
    pub summary: bool,
    /// The grid before each step too.
    pub positions: bool,
}

/// What the rules made of one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The name of one of the outcomes of `puzzle_explanation/4`, such as `solved`.
    pub outcome: String,
    /// The explanation in words.
    pub text: String,
    /// The deductions, in order.
    pub steps: Vec<Step>,
    /// The grid before each step, if that was asked for.
    pub positions: Vec<Grid>,
    /// The grid after the last step.
    pub end: Grid,
    /// The picture of the puzzle's clues.
    pub drawing: Drawing,
    /// Why there is no solution, if the givens show that at once.
    pub clash: Option<String>,
}

impl Explanation {
    /// Asks the rules. `None` if they have been edited so that they give no explanation.
    pub fn of(
        puzzle: &Puzzle,
        options: ExplainOptions,
        engine: &mut Engine,
    ) -> Result<Option<Explanation>, Error> {
        let either = |test, yes, no| Term::atom(if test { yes } else { no });
        let variant = Variant::of(puzzle, engine)?;
        let side = puzzle.grid.size().side();
        let symbols = (1..=side as u8).map(|value| Term::atom(&puzzle.alphabet.spell(value)));
        let answer = (engine.query(QUERY).bind("Base", side))
            .bind("Givens", listed(&variant.clues, &puzzle.grid))
            .bind("Symbols", symbols.collect::<Term>())
            .bind("Extent", either(options.hint, "next", "all"))
            .bind("Print", either(options.summary, "print_summary", "print_explanation"))
            .bind("Positions", either(options.positions, "all", "last"))
            .next();
        Ok(answer.transpose()?.and_then(|answer| Explanation::read(&answer, variant)))
    }

    /// The object that `gridlog explain` prints. A summary has neither the steps nor the grid.
    pub fn to_json(&self, name: &str, is_summary: bool) -> Value {
        let steps = &self.steps;
        let mut object = json!({
            "name": name,
            "solved": self.outcome == "solved",
            "outcome": self.outcome,
            "rating": steps.iter().map(|step| step.rating).reduce(f64::max),
        });
        if !is_summary {
            object["steps"] = steps.iter().map(Step::to_json).collect();
            object["grid"] = self.end.to_json().parse().unwrap_or_default();
        }
        object
    }

    fn read(answer: &Answer, variant: Variant) -> Option<Explanation> {
        let Variant { puzzle, clash, .. } = variant;
        let outcome = &answer["Outcome"];
        let name = outcome.as_compound().map(|(name, _)| name);
        let grid = |term| Grid::from_term(term, puzzle.grid.size()).ok();
        let (end, earlier) = answer["Grids"].as_list()?.split_last()?;
        Some(Explanation {
            outcome: name.or(outcome.as_str())?.to_owned(),
            text: answer["Text"].as_str()?.to_owned(),
            steps: answer["Steps"].as_list()?.iter().map(Step::from_term).collect::<Option<_>>()?,
            positions: earlier.iter().map(grid).collect::<Option<_>>()?,
            end: grid(end)?,
            drawing: puzzle.drawing,
            clash,
        })
    }
}
