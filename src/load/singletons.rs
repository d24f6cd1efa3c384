//! The warning about variables that occur only once in their clause.

use itertools::Itertools;

use super::clauses::Parts;
use super::{current, loader};
use crate::machine::Machine;
use crate::program::Location;
use crate::report::{self, Diagnostic};
use crate::syntax::{Correction, Lexer, Parsed, TokenKind, Variable};
use crate::term::known;

/// A recursive clause is looked for among this many tokens, from the previous clause on.
const NEARBY: usize = 400;

pub(super) fn warn(m: &mut Machine, parsed: &Parsed, parts: &Parts) {
    let is_single = |var: &&Variable| var.occurrences == 1 && !var.name.starts_with('_');
    let singletons = parsed.variables.iter().filter(is_single).collect_vec();
    let mut is_wanted = || loader(m).style().warns_of_singletons && !report::has_enough_warnings(m);
    let Some(&first) = singletons.first().filter(|_| is_wanted()) else {
        return;
    };
    let names = singletons.iter().map(|var| &var.name).join(", ");
    let warning = Diagnostic::warning(match singletons.len() {
        1 => format!("singleton variable {names}: it occurs only once"),
        _ => format!("singleton variables {names}: each occurs only once"),
    });
    let location = Location { file: current(m).file, span: first.span };
    if let Some(warning) = about_twins(&warning, parsed, &singletons) {
        let warning = report::located(m, warning, location);
        return report::report(m, warning);
    }
    let (name, is_fact) = (&first.name, parts.body == true.into());
    let others = parsed.variables.iter().map(|var| &*var.name).filter(|other| other != name);
    let meant = report::nearest(name, others).map(|near| {
        // Of two spellings that each occur once, the first is likelier to be right.
        match singletons.iter().find(|var| var.name == near) {
            Some(later) => Correction::write(later.span, name),
            None => Correction::write(first.span, near),
        }
    });
    let warning = meant.into_iter().fold(warning, Diagnostic::fix);

    let warning = if let Some(open) = open_result(m, parsed, parts, &singletons) {
        warning.help(format!(
            "this base case leaves {open} open. If {open} is the result, say what it is here: \
             a value such as [] or 0, or another argument. If any value will do, write _{open}"
        ))
    } else if is_fact && name.len() > 1 && parsed.variables.len() == singletons.len() {
        let constant = name.to_lowercase();
        let help = format!(
            "a capital makes a variable: write {constant} or '{name}' for a name, or _ for anything"
        );
        warning.help(help).fix(Correction::write(first.span, constant))
    } else {
        warning.help(format!("check the spelling, or write _{name} if that is meant"))
    };
    let warning = report::located(m, warning.fix(underscores(parsed, &singletons)), location);
    report::report(m, warning);
}

/// A body that is written under a head such as `p(_List)` tends to say `List`.
fn about_twins(
    warning: &Diagnostic,
    parsed: &Parsed,
    singletons: &[&Variable],
) -> Option<Diagnostic> {
    let names: rustc_hash::FxHashSet<&str> = singletons.iter().map(|var| &*var.name).collect();
    let twins = parsed.variables.iter().filter(|var| var.occurrences == 1).filter_map(|var| {
        let plain = var.name.strip_prefix('_').filter(|plain| names.contains(plain))?;
        Some((var.span, plain.to_owned()))
    });
    let edits = twins.collect_vec();
    let (_, name) = edits.first()?;
    let help =
        format!("_{name} and {name} are two variables. To make them one, drop the underscore");
    let marked = edits.iter().map(|(_, name)| format!("`_{name}`")).join(", ");
    let fix = Correction { title: format!("Drop the underscore of {marked}"), edits };
    Some(warning.clone().help(help).fix(fix).fix(underscores(parsed, singletons)))
}

/// Marks the singletons as meant.
fn underscores(parsed: &Parsed, singletons: &[&Variable]) -> Correction {
    let marked = parsed.variables.iter().filter_map(|var| var.name.strip_prefix('_'));
    let taken: rustc_hash::FxHashSet<&str> = marked.collect();
    let edits = singletons.iter().map(|var| match taken.contains(&*var.name) {
        true => (var.span, "_".to_owned()),
        false => (var.span, format!("_{}", var.name)),
    });
    let edits = edits.collect_vec();
    let names = edits.iter().map(|(_, name)| format!("`{name}`")).join(", ");
    Correction { title: format!("Write {names}"), edits }
}

/// The last singleton that is a whole argument of a base case.
fn open_result<'a>(
    m: &mut Machine,
    parsed: &Parsed,
    parts: &Parts,
    singletons: &[&'a Variable],
) -> Option<&'a str> {
    let (text, previous) = (current(m).text.clone(), current(m).previous);
    if ![true.into(), known::CUT.into()].contains(&parts.body) {
        return None;
    }
    let mut arguments = m.heap.args(parts.head).iter().rev().map(|&it| m.heap.deref(it));
    let open = arguments.find_map(|it| singletons.iter().find(|var| var.cell == it))?;

    // The predicate recurses if a clause nearby names it twice.
    let name = m.heap.atoms.text(parts.functor.name);
    let mut lexer = Lexer::new(&text, previous.start.min(parsed.span.start) as usize);
    let tokens = std::iter::repeat_with(|| lexer.next_token()).take(NEARBY).collect_vec();
    let mut clauses = tokens.split(|token| token.kind == TokenKind::FullStop);
    let recurses = clauses.any(|clause| {
        let mut words = clause.iter().map(|token| &text[token.span.range()]);
        words.next() == Some(name) && words.contains(&name)
    });
    recurses.then_some(&open.name)
}
