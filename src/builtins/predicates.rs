//! Declaring predicates and modules, and asking about them.

use itertools::Itertools;

use crate::builtins::args::{unify_each, unify_rows};
use crate::compile::PredicateId;
use crate::library::indicated;
use crate::load::{self, declarations};
use crate::machine::{Builtin, Effect, Machine};
use crate::program::{Definition, MetaArgument};
use crate::term::{Atom, Cell, Fault, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("dynamic(+Indicators)", "Lets assert and retract change these predicates.", |m| {
        declare(m, declarations::dynamic)
    })
    .does(Effect::Other),
    Builtin::new("dynamic(+Indicators, +Options)", "The same, with incremental(true).", dynamic)
        .does(Effect::Other),
    Builtin::iso("discontiguous(+Indicators)", "Lets their clauses lie apart.", |m| {
        declare(m, declarations::discontiguous)
    })
    .does(Effect::Other),
    Builtin::iso("multifile(+Indicators)", "Lets several files add clauses.", |m| {
        declare(m, declarations::multifile)
    })
    .does(Effect::Other),
    Builtin::new("meta_predicate(+Heads)", "Says which arguments are goals.", |m| {
        declare(m, declarations::meta_predicate)
    })
    .does(Effect::Other),
    Builtin::iso(
        "current_predicate(?Indicator)",
        "The program defines Name/Arity.",
        current_predicate,
    ),
    Builtin::new(
        "current_predicate(?Name, ?Head)",
        "The program defines Head, which has Name.",
        current_head,
    ),
    Builtin::new(
        "predicate_property(?Head, ?Property)",
        "The predicate has Property, such as dynamic.",
        predicate_property,
    ),
    Builtin::new("current_module(?Module)", "Module is loaded.", current_module),
    Builtin::new("context_module(-Module)", "The module that calls this.", |m| {
        Ok(m.unify(m.arg(0), m.context().into()))
    }),
    Builtin::new(
        "strip_module(+Term, -Module, -Plain)",
        "Term is Module:Plain, or else belongs to the caller.",
        strip_module,
    ),
    Builtin::new("'$wrap'(+Indicator, +Name)", "Stores later clauses under another name.", wrap)
        .does(Effect::Other),
];

fn declare(m: &mut Machine, declaration: fn(&mut Machine, Atom, Cell) -> Outcome<()>) -> Outcome {
    declaration(m, m.context(), m.arg(0)).map(|()| true)
}

fn dynamic(m: &mut Machine) -> Outcome {
    let [mut specs, options] = m.args();
    for option in m.heap.list_items(options)? {
        let property = match (m.heap.functor(option), m.heap.args(option)) {
            (_, &[value]) if m.heap.deref(value) == false.into() => continue,
            (Some(name), &[value]) if m.heap.deref(value) == true.into() => name.name.into(),
            _ => option,
        };
        specs = m.heap.term("as", &[specs, property]);
    }
    declarations::dynamic(m, m.context(), specs).map(|()| true)
}

fn strip_module(m: &mut Machine) -> Outcome {
    let (module, plain) = m.strip_module(m.arg(0), m.context());
    Ok(m.unify(m.arg(1), module.into()) && m.unify(m.arg(2), plain))
}

fn wrap(m: &mut Machine) -> Outcome {
    let (module, functor) = declarations::indicator(m, m.context(), m.arg(0))?;
    let name = super::args::atom(m.arg(1))?;
    m.heap.atoms.pin(name);
    load::wrap(m, module, functor, name);
    Ok(true)
}

fn current_module(m: &mut Machine) -> Outcome {
    let modules =
        [known::USER, known::SYSTEM].into_iter().chain(m.program.modules.keys().copied().sorted());
    unify_each(m, m.arg(0), &modules.map(Cell::atom).collect_vec())
}

/// Splits off a module that may be unbound.
fn split_module(m: &Machine, term: Cell, context: Cell) -> [Cell; 2] {
    let (module, plain) = m.strip_module(term, context.as_atom().unwrap_or(known::USER));
    let module = if plain == term { context } else { module.into() };
    m.heap
        .unpack(plain, known::COLON)
        .filter(|[module, _]| module.is_var())
        .unwrap_or([module, plain])
}

/// The predicates that a program has defined or imported, with a name and a module that may be
/// unbound. Each comes with the module that it is known in.
fn visible(m: &Machine, module: Cell, name: Cell) -> Vec<PredicateId> {
    let is_wanted = |&id: &PredicateId| {
        let predicate = m.program.predicate(id);
        let is_present = match predicate.definition {
            Definition::Link { imported, .. } => imported && !module.is_var() && !name.is_var(),
            Definition::Builtin(_) => predicate.module != known::SYSTEM,
            _ => predicate.is_defined(),
        };
        let is_in_module = if module.is_var() {
            !m.program.is_library(predicate.module)
        } else {
            module == predicate.module.into()
        };
        let own_name = predicate.functor.name;
        let is_named = if name.is_var() {
            !m.heap.atoms.is_internal(own_name)
        } else {
            name == own_name.into()
        };
        is_present && is_in_module && is_named
    };
    m.program.predicate_ids().filter(is_wanted).collect()
}

fn current_predicate(m: &mut Machine) -> Outcome {
    let [module, indicator] = split_module(m, m.arg(0), m.context().into());
    let [name, arity] = match m.heap.unpack(indicator, known::SLASH) {
        Some(parts) => parts,
        None if indicator.is_var() || indicated(&m.heap, indicator).is_some() => [indicator; 2],
        None => return Err(Fault::wrong_type("predicate_indicator", indicator)),
    };
    let [module, name] = split_module(m, name, module);
    let indicator =
        if name == arity { indicator } else { m.heap.compound(known::SLASH, &[name, arity]) };
    if let Some((module, functor)) = module.as_atom().zip(indicated(&m.heap, indicator)) {
        let found = m.program.resolve(module, functor).map(|id| m.program.predicate(id));
        return Ok(found.is_some_and(|predicate| predicate.module != known::SYSTEM));
    }
    if !(name.is_var() || name.as_atom().is_some()) || !(arity.is_var() || m.heap.is_integer(arity))
    {
        return Err(Fault::wrong_type("predicate_indicator", indicator));
    }
    let predicates = visible(m, module, name).into_iter().map(|id| m.program.predicate(id));
    let rows = predicates.map(|it| [it.module.into(), m.heap.indicator(it.functor)]).collect();
    unify_rows(m, [module, indicator], rows)
}

fn current_head(m: &mut Machine) -> Outcome {
    let [name, head] = m.args();
    let [module, head] = split_module(m, head, m.context().into());
    let known_name = m.heap.functor(head).map_or(name, |functor| functor.name.into());
    let predicates = visible(m, module, known_name).into_iter().map(|id| m.program.predicate(id));
    let rows = predicates
        .map(|it| [it.module.into(), it.functor.name.into(), m.heap.skeleton(it.functor)])
        .collect();
    unify_rows(m, [module, name, head], rows)
}

fn predicate_property(m: &mut Machine) -> Outcome {
    let [head, property] = m.args();
    let [module, head] = split_module(m, head, m.context().into());
    let functor = m.heap.functor(head);
    let found = match module.as_atom().zip(functor) {
        Some((module, functor)) => {
            load::find_predicate(m, module, functor).map(|id| (module, id)).into_iter().collect()
        }
        None if !head.is_var() && functor.is_none() => Vec::new(),
        None => {
            let name = functor.map_or(head, |functor| functor.name.into());
            let ids = visible(m, module, name).into_iter();
            ids.map(|id| (m.program.predicate(id).module, m.program.follow(id))).collect_vec()
        }
    };
    let mut rows = Vec::new();
    for (asker, id) in found {
        let head = m.heap.skeleton(m.program.predicate(id).functor);
        rows.extend(properties(m, asker, id).into_iter().map(|it| [asker.into(), head, it]));
    }
    unify_rows(m, [module, head, property], rows)
}

/// The properties of a predicate, as seen from the module `asker`.
fn properties(m: &mut Machine, asker: Atom, id: PredicateId) -> Vec<Cell> {
    let (program, heap) = (&m.program, &mut m.heap);
    let predicate = program.predicate(id);
    let is_system = predicate.module == known::SYSTEM;
    let is_native = matches!(predicate.definition, Definition::Builtin(_));
    let is_dynamic = predicate.definition == Definition::Dynamic;
    let module = program.modules.get(&predicate.module);
    let flags = [
        ("defined", true),
        ("visible", true),
        ("built_in", predicate.is_private),
        ("system", is_system),
        ("iso", predicate.is_iso),
        ("foreign", is_native),
        ("interpreted", !is_native),
        ("dynamic", is_dynamic),
        ("static", !is_dynamic),
        ("multifile", predicate.is_multifile),
        ("discontiguous", predicate.is_discontiguous),
        ("incremental", predicate.is_incremental),
        ("exported", module.is_some_and(|module| module.exports.contains(&predicate.functor))),
    ];
    let mut found = flags.iter().filter(|flag| flag.1).map(|flag| heap.atom(flag.0)).collect_vec();
    found.push(heap.term("implementation_module", &[predicate.module.into()]));
    if predicate.module != asker {
        found.push(heap.term("imported_from", &[predicate.module.into()]));
    }
    if !is_native {
        let rules =
            program.clause_ids(id).filter(|&clause| program.clause(clause).is_rule()).count();
        found.push(heap.term("number_of_clauses", &[Cell::size(predicate.clause_count())]));
        found.push(heap.term("number_of_rules", &[Cell::size(rules)]));
    }
    if let Some(file) = predicate.file {
        let name = heap.atom(&program.files[file as usize].name);
        found.push(heap.term("file", &[name]));
    }
    if let Some(meta) = &predicate.meta {
        let modes = meta.iter().map(|mode| match *mode {
            MetaArgument::Goal(missing) => Cell::int(missing.into()),
            MetaArgument::Qualified(name) | MetaArgument::Plain(name) => name.into(),
        });
        let head = heap.compound(predicate.functor.name, &modes.collect_vec());
        found.push(heap.term("meta_predicate", &[head]));
    }
    found
}
