//! Recursion that never gets anywhere, and recursion over a list that has lost its `|`.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finding, Program, conjuncts, quote};
use crate::compile::PredicateId;
use crate::load::check::{Form, Part};
use crate::machine::Machine;
use crate::program::Definition;
use crate::report::{Diagnostic, predicate_name};
use crate::syntax::{Correction, Lexer, Span};
use crate::term::known;

/// The search for a way back to a predicate looks at no more calls than this.
const LONGEST_SEARCH: usize = 100;

/// A clause's first goal, which every call that gets as far as the clause goes on to.
#[derive(Clone, Copy)]
struct FirstCall<'a> {
    from: PredicateId,
    to: PredicateId,
    goal: Part<'a>,
}

pub(super) fn find(m: &Machine, program: &Program) -> Vec<Finding> {
    let tables = program.calls_of("table").flat_map(Part::subterms);
    let tabled: FxHashSet<_> = tables.filter_map(|part| program.target(part)).collect();
    let (mut found, mut calls) = (Vec::new(), FxHashMap::default());
    let predicates = program.heads.iter().sorted_by_key(|(_, heads)| heads[0].span().start);
    for (&id, heads) in predicates.clone() {
        found.extend(missing_bars(program, id, heads));
        if m.program.predicate(id).definition == Definition::Static && !tabled.contains(&id) {
            calls.insert(id, first_calls(m, program, id, heads));
        }
    }
    let mut reported = FxHashSet::default();
    for &call in predicates.filter_map(|(id, _)| calls.get(id)).flatten() {
        if (call.from == call.to || !reported.contains(&call.from))
            && let Some(passed) = way_back(&calls, call)
        {
            reported.extend(passed);
            found.push((left_recursion(m, call), call.goal.location()));
        }
    }
    found
}

fn first_calls<'a>(
    m: &Machine,
    program: &Program<'a>,
    from: PredicateId,
    heads: &[Part<'a>],
) -> Vec<FirstCall<'a>> {
    let commits = |head: &Part| {
        let whole = head.clause.whole();
        whole.unpack::<2>("=>").is_some()
            || whole.subterms().any(|it| it.atom() == Some(known::CUT))
    };
    // What follows a clause that commits may never be reached.
    let reached = heads.iter().take_while_inclusive(|head| !commits(head));
    let reads_words =
        std::cell::LazyCell::new(|| !heads.iter().any(commits) && !generates(program));
    let calls = reached.enumerate().filter_map(|(number, &head)| {
        let (body, is_grammar) = match head.clause.form() {
            Form::Rule { guard: None, body, .. } => (body, false),
            Form::Grammar { body, .. } => (body, true),
            _ => return None,
        };
        let goal = conjuncts(body).next()?;
        let to = program.target(goal).filter(|to| program.heads.contains_key(to))?;
        let is_stuck = if is_grammar {
            comes_round(head, goal, from == to)
                || from == to && builds_tree(program, head, body) && *reads_words
        } else {
            comes_round(head, goal, from == to)
                && !(number > 0 && enumerates(m, program, head, body))
        };
        is_stuck.then_some(FirstCall { from, to, goal })
    });
    calls.collect()
}

fn count(variable: Part, term: Part) -> usize {
    term.subterms().filter(|part| part.variable() == variable.variable()).count()
}

/// Whether an argument of a first goal is a variable that nothing can have bound.
fn is_fresh(argument: Part, head: Part) -> bool {
    argument.variable().is_some() && count(argument, head) == 0
}

/// Whether the head is sure to match again, when its first goal leads back to it.
fn comes_round(head: Part, goal: Part, is_direct: bool) -> bool {
    let mut passed = goal.arguments().filter(|_| is_direct);
    head.arguments().all(|pattern| {
        let is_kept = |it: Part| it.source() == pattern.source() || is_fresh(it, head);
        passed.next().is_some_and(is_kept)
            || pattern.variable().is_some() && count(pattern, head) == 1
    })
}

/// Whether a clause is meant to give answers without end, as `nat(N) :- nat(M), N is M + 1` is.
fn enumerates(m: &Machine, program: &Program, head: Part, body: Part) -> bool {
    let goals = conjuncts(body).collect_vec();
    let is_library =
        |&goal: &Part| program.target(goal).is_some_and(|id| !program.heads.contains_key(&id));
    let is_built = |argument: Part| {
        argument.functor().is_some_and(|it| it.arity > 0 && !m.arithmetic.is_function(it))
    };
    goals[0].arguments().all(|argument| is_fresh(argument, head))
        || goals[0].arguments().any(is_built)
        || goals.len() > 1 && goals[1..].iter().all(is_library)
}

/// Whether a grammar rule puts a parse tree together from words. A rule that lists the items of a
/// given tree is written in the same way, and does end, but has only those items for its words.
fn builds_tree(program: &Program, head: Part, body: Part) -> bool {
    let is_node = |it: Part| it.signature().is_some_and(|(name, arity)| arity > 1 && name != "[|]");
    let is_word = |part: Part| match part.items() {
        Some(items) => !items.is_empty() && items.iter().all(|item| item.variable().is_none()),
        None if part.functor().is_none() => part.text().is_some(),
        None => program.target(part).is_some_and(|id| Some(id) != program.target(head)),
    };
    head.arguments().any(is_node) && conjuncts(body).any(is_word)
}

/// Whether the program runs a grammar to make a list, or lets other programs run one.
fn generates(program: &Program) -> bool {
    let makes_list = |call: Part| {
        call.arguments().nth(1).is_some_and(|list| {
            let mut before = call.clause.whole().subterms().take(call.index);
            list.variable().is_some() && !before.any(|part| part.variable() == list.variable())
        })
    };
    program.calls_of("phrase").any(makes_list) || program.calls_of("multifile").next().is_some()
}

/// The predicates that were looked at, if first calls lead from one back to where it was made.
fn way_back(
    calls: &FxHashMap<PredicateId, Vec<FirstCall>>,
    start: FirstCall,
) -> Option<Vec<PredicateId>> {
    let mut passed = vec![start.to];
    for next in 0..LONGEST_SEARCH {
        let &at = passed.get(next)?;
        if at == start.from {
            return Some(passed);
        }
        for call in calls.get(&at).into_iter().flatten().take(LONGEST_SEARCH) {
            if !passed.contains(&call.to) && passed.len() < LONGEST_SEARCH {
                passed.push(call.to);
            }
        }
    }
    None
}

fn left_recursion(m: &Machine, FirstCall { from, to, goal }: FirstCall) -> Diagnostic {
    let name = |id| predicate_name(m, known::USER, m.program.predicate(id).functor);
    let is_grammar = matches!(goal.clause.form(), Form::Grammar { .. });
    let warning = Diagnostic::warning(match (from == to, is_grammar) {
        (true, true) => {
            "left recursion: this rule starts with itself, before it reads anything".into()
        }
        (true, false) => {
            format!("left recursion: {} calls itself before anything else", name(from))
        }
        (false, _) => format!("left recursion: {} leads straight back to {}", name(to), name(from)),
    });
    let is_sum =
        |it: &Part| it.functor().is_some_and(|it| it.arity == 2 && m.arithmetic.is_function(it));
    let warning = warning.note("a search that gets this far never ends");
    match goal.arguments().find(is_sum) {
        Some(sum) => {
            warning.help(format!("{} is passed as it stands: work it out with `is`", quote(sum)))
        }
        None => warning.help(format!(
            "start with a goal that makes progress, or declare `:- table {}.`",
            name(from)
        )),
    }
}

/// Each `[H, T]` in a head whose clause goes on with `T` in the list's place.
fn missing_bars(program: &Program, id: PredicateId, heads: &[Part]) -> Vec<Finding> {
    let mut found = Vec::new();
    // Where another clause takes what is no list, pairs may be what the data is made of.
    let mut takes_only_lists = FxHashMap::default();
    let is_list =
        |it: Part| it.variable().is_some() || matches!(it.signature(), Some(("[]" | "[|]", _)));
    for head in heads.iter().filter(|head| !matches!(head.clause.form(), Form::Fact(_))) {
        let goals = head.clause.whole().subterms().filter(|goal| goal.index != head.index);
        let calls = goals.filter(|&goal| program.target(goal) == Some(id)).collect_vec();
        for (index, list) in head.arguments().enumerate() {
            let is_passed = |item: Part| {
                let mut passed = calls.iter().filter_map(|call| call.arguments().nth(index));
                item.variable().is_some() && passed.any(|it| it.variable() == item.variable())
            };
            if let Some(&[first, rest]) = list.items().as_deref()
                && first.atom().is_none()
                && is_passed(rest)
                && !is_passed(first)
                && *takes_only_lists.entry(index).or_insert_with(|| {
                    heads.iter().filter_map(|head| head.arguments().nth(index)).all(is_list)
                })
            {
                found.push((missing_bar(list, first, rest), list.location()));
            }
        }
    }
    found
}

fn missing_bar(list: Part, first: Part, rest: Part) -> Diagnostic {
    let offset = list.span().start as usize;
    let comma = Lexer::new(list.source(), first.span().end as usize - offset).next_token().span;
    let gap = Span { start: comma.start + offset as u32, end: rest.span().start };
    let (message, name) =
        (format!("{} is a list of exactly two items", quote(list)), rest.source());
    let warning = Diagnostic::warning(message)
        .help(format!("for {name} to be the rest of the list, write `|` before it"));
    match list.source()[comma.range().start..rest.span().start as usize - offset].trim() {
        "," => warning.fix(Correction::write(gap, "|")),
        _ => warning,
    }
}
