//! Follows each body in the order in which it runs, and finds the goals that cannot work.

use rustc_hash::FxHashSet;

use super::arguments::Arguments;
use super::{Finding, Program, conjuncts, quote};
use crate::builtins::format_argument_count;
use crate::load::check::{Form, Part};
use crate::machine::Machine;
use crate::program::Location;
use crate::report::{self, Diagnostic};
use crate::syntax::Correction;
use crate::term::{Cell, known};

/// Goals that are nested deeper than this are passed over.
const DEEPEST: usize = 64;

struct Flow<'a> {
    m: &'a mut Machine,
    program: &'a Program<'a>,
    arguments: Arguments<'a>,
    /// The variables that may have a value by now, and the same in the order of their coming.
    known: FxHashSet<Cell>,
    trail: Vec<Cell>,
    depth: usize,
    is_negated: bool,
    found: Vec<Finding>,
}

pub(super) fn find(m: &mut Machine, program: &Program) -> Vec<Finding> {
    let (known, trail, found) = Default::default();
    let arguments = Arguments::new(program);
    let mut flow = Flow { m, program, arguments, known, trail, depth: 0, is_negated: false, found };
    for clause in &program.survey.clauses {
        // A test may well be of a goal that fails or throws.
        let module = flow.m.program.modules.get(&clause.module);
        if module.is_some_and(|it| it.outer.is_some()) || flow.found.len() > report::MOST_KEPT {
            continue;
        }
        flow.undo(0);
        match clause.form() {
            Form::Fact(head) => flow.call(head),
            Form::Directive(goal) => flow.body(goal, false),
            Form::Rule { head, guard, body } => {
                flow.bind(head);
                guard.into_iter().chain([body]).for_each(|goal| flow.body(goal, false));
            }
            Form::Grammar { head, body } => {
                flow.bind(head);
                flow.body(body, true);
            }
        }
    }
    flow.found
}

impl<'a> Flow<'a> {
    fn bind(&mut self, term: Part) {
        term.subterms().filter_map(Part::variable).for_each(|variable| self.bind_one(variable));
    }

    fn bind_one(&mut self, variable: Cell) {
        if self.known.insert(variable) {
            self.trail.push(variable);
        }
    }

    /// Forgets the variables that have come since the trail was so long, and gives them.
    fn undo(&mut self, length: usize) -> Vec<Cell> {
        let undone = self.trail.split_off(length);
        undone.iter().for_each(|variable| _ = self.known.remove(variable));
        undone
    }

    fn warn(&mut self, part: Part, warning: Diagnostic) {
        self.found.push((warning, part.location()));
    }

    fn body(&mut self, body: Part<'a>, is_grammar: bool) {
        if self.depth == DEEPEST {
            return self.bind(body);
        }
        self.depth += 1;
        let mut previous = None;
        for goal in conjuncts(body) {
            self.found.extend(previous.replace(goal).and_then(|it| cut_after_fail(it, goal)));
            self.goal(goal, is_grammar);
        }
        self.depth -= 1;
    }

    fn goal(&mut self, goal: Part<'a>, is_grammar: bool) {
        let (mark, arguments) = (self.trail.len(), goal.arguments().collect::<Vec<_>>());
        let name = goal.signature().map_or("", |(name, _)| name);
        let is_own =
            self.program.target(goal).is_some_and(|id| self.m.program.predicate(id).is_program());
        match (name, &arguments[..]) {
            (";" | "|", &[left, right]) => {
                self.body(left, is_grammar);
                let bound = self.undo(mark);
                self.body(right, is_grammar);
                bound.into_iter().for_each(|variable| self.bind_one(variable));
            }
            ("->" | "*->", [_, _]) => arguments.iter().for_each(|&it| self.body(it, is_grammar)),
            ("\\+" | "not", &[inner]) if !is_own => {
                let was_negated = std::mem::replace(&mut self.is_negated, true);
                self.body(inner, is_grammar);
                self.is_negated = was_negated;
                self.undo(mark);
            }
            ("{}", &[inner]) if is_grammar => self.body(inner, false),
            _ if is_grammar || is_own => self.call(goal),
            ("once" | "ignore" | "call" | "time", &[inner]) | ("^", &[_, inner]) => {
                self.body(inner, false);
            }
            ("forall", [_, _]) => {
                arguments.iter().for_each(|&inner| self.body(inner, false));
                self.undo(mark);
            }
            ("findall", &[_, inner, results]) => {
                self.body(inner, false);
                self.undo(mark);
                self.bind(results);
            }
            ("bagof" | "setof" | "aggregate_all", &[_, inner, _]) => {
                self.body(inner, false);
                self.bind(goal);
            }
            ("is", &[result, value]) => {
                match reassignment(goal, result, value) {
                    Some(warning) => self.warn(goal, warning),
                    None => self.expression(value),
                }
                self.bind(goal);
            }
            ("=", &[result, value]) if !self.is_negated => {
                self.found
                    .extend(reassignment(goal, result, value).map(|it| (it, goal.location())));
                self.bind(goal);
            }
            ("<" | ">" | "=<" | ">=" | "=:=" | "=\\=", [_, _]) => {
                arguments.iter().for_each(|&side| self.expression(side));
                self.bind(goal);
            }
            ("format", &[template]) => self.format(goal, template, None),
            ("format", &[template, values] | &[_, template, values]) => {
                self.format(goal, template, Some(values));
            }
            _ => self.call(goal),
        }
    }

    fn call(&mut self, goal: Part<'a>) {
        if !self.is_negated {
            self.found.extend(self.arguments.goal_as_value(self.m, goal));
        }
        self.bind(goal);
    }

    /// Gives at most one warning, about the first part that cannot be evaluated.
    fn expression(&mut self, expression: Part<'a>) {
        let mut pending = vec![expression];
        while let Some(part) = pending.pop() {
            if part.variable().is_some_and(|variable| !self.known.contains(&variable)) {
                let message = format!("{} has no value yet, and arithmetic needs one", quote(part));
                let help =
                    "check the spelling, or put this goal after the one that gives the value";
                return self.warn(part, Diagnostic::warning(message).help(help));
            }
            match part.functor() {
                Some(functor) if self.m.arithmetic.is_function(functor) => {
                    pending.extend(part.arguments().collect::<Vec<_>>().into_iter().rev());
                }
                // `[X]` and "x" are the code of a character.
                Some(_) if part.items().is_some_and(|items| items.len() == 1) => {}
                Some(_) => {
                    let warning = self.no_function(part);
                    return self.warn(part, warning);
                }
                None => {}
            }
        }
    }

    fn no_function(&mut self, part: Part) -> Diagnostic {
        let (m, (name, arity)) = (&mut *self.m, part.signature().unwrap_or_default());
        if matches!(name, "[|]" | "[]") {
            return Diagnostic::warning("a list is not a number");
        }
        let functor = part.functor().unwrap_or(known::NIL.with_arity(0));
        let warning = Diagnostic::warning(match arity {
            0 => format!("{} is not a number", quote(part)),
            _ => format!(
                "{} is not an arithmetic function",
                report::predicate_name(m, known::USER, functor)
            ),
        });
        let namesake = self.arguments.namesake(m, part);
        match (namesake, report::near_function(m, functor)) {
            (Some(predicate), _) => warning.help(super::arguments::no_value(&predicate)),
            (None, Some(near)) => warning
                .help(format!("did you mean {near}?"))
                .fix(Correction::write(part.name_span(), near)),
            (None, None) if arity == 0 => warning.help("a variable starts with a capital"),
            (None, None) => warning,
        }
    }

    fn format(&mut self, goal: Part, template: Part, values: Option<Part>) {
        let given = match values {
            None => Some(0),
            // A variable, or a list with one for its tail, may turn out to be of any length.
            Some(values) if values.variable().is_some() => None,
            Some(values) if values.items().is_none() && values.unpack::<2>("[|]").is_some() => None,
            Some(values) => Some(values.items().map_or(1, |items| items.len())),
        };
        if let Some((wanted, given)) = template.text().map(format_argument_count).zip(given)
            && wanted != given
        {
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            let message = format!("this format takes {wanted} {noun}, but is given {given}");
            let help = "each of ~w, ~a, ~d and their like takes one item of the list";
            self.warn(goal, Diagnostic::warning(message).help(help));
        }
        self.bind(goal);
    }
}

fn cut_after_fail(first: Part, second: Part) -> Option<Finding> {
    let is_fail = matches!(first.atom(), Some(known::FAIL | known::FALSE));
    (is_fail && second.atom() == Some(known::CUT)).then(|| {
        let edits =
            vec![(first.span(), "!".to_owned()), (second.span(), first.source().to_owned())];
        let warning =
            Diagnostic::warning(format!("the cut after {} is never reached", quote(first)))
                .help("to fail and try no other clause, write `!, fail`")
                .fix(Correction { title: "Put the cut first".to_owned(), edits });
        (warning, Location { span: first.span().to(second.span()), ..first.location() })
    })
}

/// `N is N + 1` and its like. `N is abs(N)` and `N is N mod 2` are fair tests.
fn reassignment(goal: Part, result: Part, value: Part) -> Option<Diagnostic> {
    let variable = result.variable()?;
    let mut pending = vec![value];
    while let Some(part) = pending.pop() {
        let neutral = match part.signature() {
            Some(("+" | "-", 2)) => 0,
            Some(("*" | "/" | "//", 2)) => 1,
            _ => continue,
        };
        if part.arguments().any(|operand| operand.variable() == Some(variable))
            && part.arguments().all(|operand| operand.integer() != Some(neutral))
        {
            let name = result.source();
            let message = format!("{} cannot change {name}: a variable has one value", quote(goal));
            let help = format!("give the new value a variable of its own, such as {name}1");
            return Some(Diagnostic::warning(message).help(help));
        }
        pending.extend(part.arguments());
    }
    None
}
