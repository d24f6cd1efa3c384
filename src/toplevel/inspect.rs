//! The teaching tools for a front end that draws their results by itself.

use crate::Term;

/// A way to look into a query: see [`Toplevel::inspect`](super::Toplevel::inspect).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// The proof of the answer with this number, from 1.
    Proof(usize),
    /// Why the answer with this number, which should not hold, does.
    WhyWrong(usize),
    /// Why the query has no answer.
    WhyNot,
    /// The search tree.
    Tree,
    /// The work of each predicate up to the first answer.
    Profile,
}

/// What a [`Tool`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// The steps of a proof, level by level. A large proof lacks its deepest steps.
    Proof(Vec<ProofStep>),
    /// A search tree as SVG.
    Tree(String),
    /// The rows of a profile, as `profile/1` prints them.
    Profile {
        /// Each name, with its calls, exits, redos and failures. The last is the total.
        rows: Vec<(String, [u64; 4])>,
        /// False if the query was still running when its time was up.
        is_complete: bool,
    },
    /// The tool has printed what it had to say.
    Printed,
}

/// A goal that was proved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofStep {
    /// The index of the step that it helps to prove. The query's own goals have none.
    pub parent: Option<usize>,
    /// The goal, shortened to about a line.
    pub goal: String,
    /// The file and the line of the clause that proved it, if one in a file did.
    pub place: Option<(String, usize)>,
    /// How many steps lie just below it, whether or not they are listed.
    pub premises: usize,
}

impl Tool {
    /// The first argument of `inspect/3`.
    pub(super) fn to_term(self) -> Term {
        match self {
            Tool::Proof(answer) => Term::compound("proof", [answer.into()]),
            Tool::WhyWrong(answer) => Term::compound("why_wrong", [answer.into()]),
            Tool::WhyNot => Term::atom("why_not"),
            Tool::Tree => Term::atom("tree"),
            Tool::Profile => Term::atom("profile"),
        }
    }
}

impl Finding {
    /// Reads the last argument of `inspect/3`.
    pub(super) fn from_term(term: &Term) -> Option<Finding> {
        Some(match term.as_compound() {
            Some(("proof", [steps])) => Finding::Proof(each(steps, proof_step)?),
            Some(("tree", [svg])) => Finding::Tree(svg.as_str()?.to_owned()),
            Some(("profile", [rows, ending])) => Finding::Profile {
                rows: each(rows, profile_row)?,
                is_complete: ending.as_str() == Some("complete"),
            },
            _ => Finding::Printed,
        })
    }
}

fn each<T>(list: &Term, read: impl Fn(&Term) -> Option<T>) -> Option<Vec<T>> {
    list.as_list()?.iter().map(read).collect()
}

fn proof_step(term: &Term) -> Option<ProofStep> {
    let ("step", [parent, goal, reason, premises]) = term.as_compound()? else {
        return None;
    };
    let place = match reason.as_compound() {
        Some(("clause", [file, line])) => Some((file.as_str()?.to_owned(), line.try_into().ok()?)),
        _ => None,
    };
    let (goal, premises) = (goal.try_into().ok()?, premises.try_into().ok()?);
    Some(ProofStep { parent: parent.try_into().ok(), goal, place, premises })
}

fn profile_row(term: &Term) -> Option<(String, [u64; 4])> {
    let ("-", [name, counts]) = term.as_compound()? else {
        return None;
    };
    Some((name.as_str()?.to_owned(), Vec::try_from(counts).ok()?.try_into().ok()?))
}
