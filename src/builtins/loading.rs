//! The builtins behind `library/boot/consult.pl`, autoloading and grammars.

use super::{args, flags};
use crate::load::files::{self, Request};
use crate::load::{self, Imports, declarations, grammar};
use crate::machine::{Builtin, Effect, Machine};
use crate::report::{self, Diagnostic};
use crate::term::{Cell, Fault, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("initialization(:Goal)", "Runs Goal once the file has been loaded.", |m| {
        initialize(m, "run")
    })
    .does(Effect::Other),
    Builtin::new(
        "initialization(:Goal, +When)",
        "With main, runs Goal as the program and halts.",
        initialization,
    )
    .does(Effect::Other),
    Builtin::new(
        "style_check(+Check)",
        "Turns a warning on or off, as in -singleton.",
        style_check,
    )
    .does(Effect::Other),
    Builtin::new(
        "prolog_load_context(?Key, ?Value)",
        "Tells the module, file or directory being loaded.",
        load_context,
    ),
    Builtin::new(
        "dcg_translate_rule(+Rule, -Clause)",
        "Translates a grammar rule.",
        translate_rule,
    ),
    Builtin::new("mode(+Declaration)", "Accepted, and has no effect.", |_| Ok(true)),
    Builtin::new("public(+Indicators)", "Accepted, and has no effect.", |_| Ok(true)),
    Builtin::new("det(+Indicators)", "Accepted, and has no effect.", |_| Ok(true)),
    Builtin::new("use_rendering(+Renderer)", "Accepted, and has no effect.", |_| Ok(true)),
    Builtin::new("use_rendering(+Renderer, +Options)", "Accepted, and has no effect.", |_| {
        Ok(true)
    }),
    Builtin::new("'$phrase'(:Grammar, ?List, ?Rest)", "Runs a grammar body.", phrase),
    Builtin::new("'$undefined'(:Goal)", "Autoloads the goal's predicate, or complains.", undefined),
    Builtin::new("'$outdated_files'(-Files)", "Lists what make/0 is to load.", outdated_files)
        .does(Effect::Other),
    Builtin::new("'$load_begin'(:File, +When, +Imports, -Depth)", "Starts a load.", begin)
        .does(Effect::Other),
    Builtin::new("'$load_next'(+Depth, -Task)", "Loads up to the next task.", next)
        .does(Effect::Other),
    Builtin::new("'$has_clauses'(+Indicator)", "The module itself defines it.", has_clauses),
    Builtin::new("'$load_abandon'(+Depth)", "Drops unfinished loads.", abandon),
    Builtin::new("'$load_instead'(+Terms)", "Replaces the clause last read.", instead),
    Builtin::new("'$load_take_branch'", "Takes an arm of :- if.", take_branch),
    Builtin::new("'$load_error'(+Ball)", "Reports a directive's exception.", error),
    Builtin::new("'$load_failed'(:Goal)", "Reports a directive's failure.", failed),
];

fn undefined(m: &mut Machine) -> Outcome {
    let (module, goal) = m.strip_module(m.arg(0), known::USER);
    let functor = m.heap.functor(goal).ok_or_else(|| Fault::expected("callable", goal))?;
    if load::autoload(m, module, functor).is_some() {
        return m.jump_in(module, goal, &[]);
    }
    if functor == known::COLON.with_arity(2) {
        return Err(Fault::expected("module", m.heap.arg(goal, 0)));
    }
    match &*flags::word(m, "unknown") {
        "fail" => return Ok(false),
        "warning" => {
            let name = report::predicate_name(m, module, functor);
            report::report(m, Diagnostic::warning(format!("unknown predicate {name}")));
            return Ok(false);
        }
        _ => {}
    }
    let mut indicator = m.heap.indicator(functor);
    if module != known::USER {
        indicator = m.qualified(module, indicator);
    }
    let procedure = m.heap.atom("procedure");
    let formal = m.heap.term("existence_error", &[procedure, indicator]);
    Err(Fault::ball(m.heap.compound(known::ERROR, &[formal, indicator])))
}

fn initialization(m: &mut Machine) -> Outcome {
    match m.heap.atoms.text(args::atom(m.arg(1))?) {
        "main" => initialize(m, "main"),
        "now" => m.jump(m.arg(0)),
        "after_load" | "program" | "restore" => initialize(m, "run"),
        _ => Err(Fault::domain("initialization_type", m.arg(1))),
    }
}

fn initialize(m: &mut Machine, kind: &'static str) -> Outcome {
    let goal = m.qualified(m.context(), m.arg(0));
    let task = m.heap.term(kind, &[goal]);
    if load::defer(m, task) { Ok(true) } else { m.jump(goal) }
}

fn style_check(m: &mut Machine) -> Outcome {
    declarations::style_check(m, m.arg(0)).map(|()| true)
}

fn load_context(m: &mut Machine) -> Outcome {
    let Some((location, module)) = load::position(m) else {
        return Ok(false);
    };
    let mut facts = vec![("module", module.into())];
    if let Some((path, _)) = &m.program.files[location.file as usize].on_disk {
        let file = m.heap.atom(&path.to_string_lossy());
        let folder = m.heap.atom(&path.parent().unwrap_or(path).to_string_lossy());
        facts.extend([("file", file), ("source", file), ("directory", folder)]);
    }
    let rows = facts.into_iter().map(|(key, value)| [m.heap.atom(key), value]).collect();
    args::unify_rows::<2>(m, m.args(), rows)
}

fn translate_rule(m: &mut Machine) -> Outcome {
    let Some([head, body]) = m.heap.unpack(m.arg(0), known::GRAMMAR_NECK) else {
        return Ok(false);
    };
    let clause = grammar::translate_rule(&mut m.heap, head, body)?;
    Ok(m.unify(m.arg(1), clause))
}

fn phrase(m: &mut Machine) -> Outcome {
    let [body, list, rest] = m.args();
    let (module, body) = m.strip_module(body, known::USER);
    if body.is_var() {
        return Err(Fault::instantiation());
    }
    for input in [list, rest] {
        if !grammar::may_be_list(input) {
            return Err(Fault::wrong_type("list", input));
        }
    }
    let goal = grammar::translate_body(&mut m.heap, body, list, rest)?;
    m.jump_in(module, goal, &[])
}

/// Each is `Name-(Module:Path)`.
fn outdated_files(m: &mut Machine) -> Outcome {
    let mut files = Vec::new();
    for (module, path, name) in load::outdated_files(m) {
        let [name, path] = [&*name, &path.to_string_lossy()].map(|text| m.heap.atom(text));
        let file = m.qualified(module, path);
        files.push(m.heap.compound(known::MINUS, &[name, file]));
    }
    let files = m.heap.list(&files);
    Ok(m.unify(m.arg(0), files))
}

fn begin(m: &mut Machine) -> Outcome {
    let [file, when, imports, depth] = m.args();
    let (module, file) = m.strip_module(file, known::USER);
    // An import would hide a predicate that the library relies on.
    let module = if m.program.is_library(module) { known::USER } else { module };
    let is_forced = m.heap.atom_text(when) == Some("always");
    let imports = Imports::from_term(m, imports)?;
    let outer = load::depth(m);
    files::request(m, file, Request { module, is_forced, imports, runs_goals: true })?;
    Ok(m.unify(depth, Cell::size(outer)))
}

fn next(m: &mut Machine) -> Outcome {
    let task = load::next_task(m, args::size(&m.heap, m.arg(0))?);
    Ok(task.is_some_and(|task| m.unify(m.arg(1), task)))
}

fn has_clauses(m: &mut Machine) -> Outcome {
    let (module, functor) = declarations::indicator(m, known::USER, m.arg(0))?;
    Ok(load::has_clauses(m, module, functor))
}

fn abandon(m: &mut Machine) -> Outcome {
    load::abandon(m, args::size(&m.heap, m.arg(0))?);
    Ok(true)
}

fn instead(m: &mut Machine) -> Outcome {
    load::take_instead(m, m.arg(0));
    Ok(true)
}

fn take_branch(m: &mut Machine) -> Outcome {
    load::take_branch(m);
    Ok(true)
}

fn error(m: &mut Machine) -> Outcome {
    let [ball] = m.args();
    // A limit on whoever asked for the load is not the directive's to report.
    if m.limits.alarms.iter().any(|alarm| alarm.trigger.is_none()) {
        return Err(Fault::ball(ball));
    }
    let message = report::exception_message(m, ball);
    let message = report::with_callers(m, message);
    load::complain(m, message);
    Ok(true)
}

fn failed(m: &mut Machine) -> Outcome {
    let (_, goal) = m.strip_module(m.arg(0), known::USER);
    let warning = Diagnostic::warning(format!("the directive failed: {}", report::quote(m, goal)));
    load::complain(m, warning);
    Ok(true)
}
