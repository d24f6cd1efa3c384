//! The mistakes that show in a program's text, though it loads. Each is a warning, and each is
//! given only where a correct program is most unlikely to be written that way.

mod arguments;
mod goals;
mod recursion;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::compile::PredicateId;
use crate::load::check::{Mention, Part, Role, Survey, Written, survey};
use crate::load::files::Text;
use crate::machine::Machine;
use crate::program::Location;
use crate::report::{self, Diagnostic};

type Finding = (Diagnostic, Location);

/// Loads the texts as one program without running it, and reports all that is wrong with it.
pub fn check(m: &mut Machine, texts: impl IntoIterator<Item = Text>) -> Survey {
    let survey = survey(m, texts);
    let mut findings = undefined_calls(m, &survey);
    let program = Program::new(&survey);
    findings.extend(goals::find(m, &program));
    findings.extend(recursion::find(m, &program));
    findings.sort_by_key(|(_, location)| (location.file, location.span.start));
    for (diagnostic, location) in findings {
        let diagnostic = report::located(m, diagnostic, location);
        report::report(m, diagnostic);
    }
    m.finish();
    survey
}

/// Each undefined predicate, at its first call in a file.
fn undefined_calls(m: &mut Machine, survey: &Survey) -> Vec<Finding> {
    let undefined = survey.mentions.iter().filter(|mention| survey.is_undefined(mention));
    let first = undefined.unique_by(|call| (survey.clauses[call.clause].file, call.functor));
    let describe = |call: &Mention| {
        let error = report::unknown_call(m, call.module, call.functor, Some(call.name));
        (error, survey.part(call).location())
    };
    first.take(report::MOST_KEPT).map(describe).collect()
}

/// A survey, indexed for the questions that the lints ask.
struct Program<'a> {
    survey: &'a Survey,
    /// The heads of each predicate's clauses, in order.
    heads: FxHashMap<PredicateId, Vec<Part<'a>>>,
    /// The mentions by their clause and their part of it.
    mentions: FxHashMap<(*const Written, usize), &'a Mention>,
}

impl<'a> Program<'a> {
    fn new(survey: &'a Survey) -> Program<'a> {
        let mut program =
            Program { survey, heads: Default::default(), mentions: Default::default() };
        for mention in &survey.mentions {
            let part = survey.part(mention);
            program.mentions.insert((part.clause, part.index), mention);
            if let (Role::Head, Some(id)) = (mention.role, mention.target) {
                program.heads.entry(id).or_default().push(part);
            }
        }
        program
    }

    fn mention(&self, part: Part) -> Option<&'a Mention> {
        self.mentions.get(&(part.clause, part.index)).copied()
    }

    /// The predicate that a goal or a head names.
    fn target(&self, part: Part) -> Option<PredicateId> {
        self.mention(part)?.target
    }

    /// The calls of the predicates of a name, whatever their arity.
    fn calls_of(&self, name: &str) -> impl Iterator<Item = Part<'a>> {
        let calls = self.survey.mentions.iter().filter(|mention| mention.role == Role::Call);
        let calls = calls.map(|mention| self.survey.part(mention));
        calls.filter(move |call| call.signature().is_some_and(|(own, _)| own == name))
    }
}

/// The goals that commas join, from left to right.
fn conjuncts(body: Part<'_>) -> impl Iterator<Item = Part<'_>> {
    let mut pending = vec![body];
    std::iter::from_fn(move || {
        let mut goal = pending.pop()?;
        while let Some([first, rest]) = goal.unpack(",") {
            pending.push(rest);
            goal = first;
        }
        Some(goal)
    })
}

/// A term's text as a message quotes it.
fn quote(part: Part) -> String {
    const LONGEST: usize = 40;
    match part.source() {
        source if source.len() <= LONGEST && !source.contains('\n') => format!("`{source}`"),
        _ => "this term".to_owned(),
    }
}
