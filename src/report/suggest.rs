//! Finds what the user may have meant by an unknown predicate or library.

use itertools::Itertools;

use super::{Diagnostic, missing, predicate_name, quote};
use crate::library::{self, Bundled};
use crate::machine::Machine;
use crate::syntax::{Correction, Span};
use crate::term::{Atom, Cell, Functor, known};

const MOST_SUGGESTIONS: usize = 3;

pub fn unknown_predicate(m: &mut Machine, module: Atom, unknown: Functor) -> Diagnostic {
    unknown_call(m, module, unknown, None)
}

/// With the place of the name in the call, the names that may have been meant become fixes.
pub fn unknown_call(
    m: &mut Machine,
    module: Atom,
    unknown: Functor,
    place: Option<Span>,
) -> Diagnostic {
    // What a unit of tests lacks belongs in the program around it.
    let home = m.program.modules.get(&module).and_then(|unit| unit.outer).unwrap_or(module);
    let name = predicate_name(m, home, unknown);
    if let Some(diagnostic) = missing::of_predicate(m, m.heap.atoms.text(unknown.name)) {
        return diagnostic.note(format!("so there is no {name}"));
    }
    let diagnostic = Diagnostic::error(format!("unknown predicate {name}"));
    if let Some(advice) = misplaced(m.heap.atoms.text(unknown.name), unknown.arity) {
        return diagnostic.help(advice);
    }
    let diagnostic = with_near_names(m, diagnostic, module, unknown, place);
    grammar_advice(m, module, unknown).into_iter().fold(diagnostic, Diagnostic::help)
}

/// Advice for what beginners type at the prompt, but belongs elsewhere.
fn misplaced(name: &str, arity: u32) -> Option<&'static str> {
    Some(match (name, arity) {
        (":-" | "-->", 2) => "a rule belongs in a file. To type rules here, enter `[user].` first",
        (":-", 1) => "leave out the `:-`, which marks a goal to run in a file",
        ("exit" | "quit", 0) => "`halt.` leaves gridlog",
        _ => return None,
    })
}

/// A grammar rule has two arguments that its author never sees.
fn grammar_advice(m: &Machine, module: Atom, unknown: Functor) -> Option<String> {
    let mut own_files = m.program.files.iter().filter(|file| !file.is_embedded);
    own_files.find(|file| file.text.contains("-->"))?;
    let (name, arity) = (quote(m, unknown.name.into()), unknown.arity as usize);
    let has_arity = |arity| m.program.resolve(module, unknown.name.with_arity(arity)).is_some();
    if arity > 0 && has_arity(arity + 1) || has_arity(arity + 2) {
        Some(format!("if {name} is a grammar rule, run it with phrase/2"))
    } else if has_arity(arity.checked_sub(2)?) {
        Some(format!("in a grammar rule, an ordinary goal such as {name} stands in `{{ }}`"))
    } else {
        (arity == 2).then(|| format!("in a grammar rule, a word is written as a list: [{name}]"))
    }
}

/// The bundled rules have names as common as `solve/2` and `row/3`, and so may answer a call that
/// was meant for a predicate of the user's own.
pub fn bundled_stand_in(
    m: &Machine,
    module: Atom,
    called: Functor,
    file: &Bundled,
) -> Option<Diagnostic> {
    let wanted = m.heap.atoms.text(called.name);
    let mut own = m.program.predicate_ids().filter(|&id| {
        let predicate = m.program.predicate(id);
        predicate.module == module && predicate.clause_count() > 0
    });
    let meant = own.find(|&id| {
        let functor = m.program.predicate(id).functor;
        let typos = distance(wanted, m.heap.atoms.text(functor.name));
        typos == Some(0) || typos.is_some_and(|typos| typos <= 2) && functor.arity == called.arity
    })?;
    let location = m.program.clause(m.program.clause_ids(meant).next()?).location()?;
    let [called, meant] = [called, m.program.predicate(meant).functor]
        .map(|functor| predicate_name(m, known::USER, functor));
    let warning = Diagnostic::warning(format!(
        "your program has {meant} but no {called}, so the {called} of the bundled {} is used",
        file.path
    ));
    let warning = warning
        .help(format!("if you meant {meant}, check the name and the number of arguments"))
        .help(format!("if not, say so with `:- use_module({}, [{called}]).`", file.module()));
    Some(super::located(m, warning, location))
}

fn with_near_names(
    m: &mut Machine,
    diagnostic: Diagnostic,
    module: Atom,
    unknown: Functor,
    place: Option<Span>,
) -> Diagnostic {
    let bundled = library::autoloadable(m).keys().copied().collect_vec();
    let defined = m.program.predicate_ids().map(|id| m.program.predicate(id));
    let (own, others): (Vec<_>, Vec<_>) = defined
        .filter(|predicate| predicate.is_defined())
        .partition(|predicate| [module, known::USER].contains(&predicate.module));
    let builtins = others.iter().filter(|predicate| predicate.module == known::SYSTEM);
    let general = builtins.map(|predicate| predicate.functor).chain(bundled);
    let general = general.filter(|&functor| functor != unknown);
    let known = own.iter().map(|predicate| (predicate.functor, false));

    let wanted = m.heap.atoms.text(unknown.name);
    let ranked =
        known.chain(general.map(|functor| (functor, true))).filter_map(|(functor, is_general)| {
            let name = m.heap.atoms.text(functor.name);
            let distance = distance(wanted, name)?;
            let arity_gap = functor.arity.abs_diff(unknown.arity);
            let is_plausible =
                !name.starts_with('$') && (distance == 0 || arity_gap == 0 || !is_general);
            is_plausible.then_some(((distance, is_general, arity_gap, name), functor))
        });
    let nearest = ranked.sorted_by_key(|entry| entry.0).map(|entry| entry.1).unique();
    let nearest = nearest.take(MOST_SUGGESTIONS).collect_vec();
    let alike = nearest.iter().filter(|it| it.arity == unknown.arity && it.name != unknown.name);
    let fixes = alike.filter_map(|it| Some(Correction::write(place?, quote(m, it.name.into()))));
    let diagnostic = fixes.fold(diagnostic, Diagnostic::fix);
    let nearest = nearest.into_iter().map(|functor| predicate_name(m, known::USER, functor));
    let hidden = others
        .iter()
        .find(|predicate| predicate.functor == unknown && !m.program.is_library(predicate.module));

    match (hidden, nearest.collect_vec()) {
        (Some(predicate), _) if m.program.sees_user(predicate.module) => {
            let name = predicate_name(m, predicate.module, unknown);
            diagnostic.help(format!("there is {name}, which is not exported or not imported"))
        }
        (_, nearest) if nearest.is_empty() => diagnostic,
        (_, nearest) => diagnostic.help(format!("did you mean {}?", nearest.join(" or "))),
    }
}

/// The arithmetic function that an unknown one may be a misspelling of.
pub fn near_function(m: &Machine, unknown: Functor) -> Option<&str> {
    let alike = m.arithmetic.functors().filter(|functor| functor.arity == unknown.arity);
    nearest(m.heap.atoms.text(unknown.name), alike.map(|functor| m.heap.atoms.text(functor.name)))
}

/// The name that `wanted` is likeliest to be a misspelling of.
pub fn nearest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    names.filter_map(|name| Some((distance(wanted, name)?, name))).min().map(|(_, name)| name)
}

pub fn missing_file(m: &Machine, file: Cell, origin: Option<&str>) -> Diagnostic {
    let (name, kind) = match (m.heap.functor(file), m.heap.args(file)) {
        (Some(functor), &[name]) if m.heap.atoms.text(functor.name) == "library" => (name, ""),
        _ => (file, "file "),
    };
    if let Some(diagnostic) = missing::of_library(&quote(m, name)).filter(|_| kind.is_empty()) {
        return diagnostic;
    }
    let message = format!("there is no {kind}{}", quote(m, file));
    let diagnostic = Diagnostic::error(origin.into_iter().chain([&*message]).join(": "));
    let wanted = m.heap.atom_text(m.heap.deref(name)).unwrap_or_default();
    let libraries =
        Bundled::all().filter(|file| file.is_library() && !file.is_boot() && !file.is_internal());
    let nearest =
        libraries.filter_map(|file| Some((distance(wanted, file.module())?, file.module()))).min();
    match nearest {
        Some((typos, library)) if typos == 0 || kind.is_empty() => {
            diagnostic.help(format!("did you mean library({library})?"))
        }
        _ => diagnostic,
    }
}

/// How many typing errors lie between two names, if few enough for their length.
fn distance(wanted: &str, name: &str) -> Option<usize> {
    let allowed = (wanted.len() / 3).min(3);
    if wanted.len().abs_diff(name.len()) > allowed.max(1) {
        return None;
    }
    // One error adds a letter and drops another at most, which is far quicker to count.
    let letters = |name: &str| {
        let lower = name.chars().flat_map(char::to_lowercase);
        lower.fold(0u64, |set, letter| set | 1 << (letter as u32 % 64))
    };
    if (letters(wanted) ^ letters(name)).count_ones() as usize > 2 * allowed {
        return None;
    }
    let distance = strsim::damerau_levenshtein(&wanted.to_lowercase(), &name.to_lowercase());
    (distance <= allowed).then_some(distance + usize::from(wanted != name))
}
