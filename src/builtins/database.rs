//! Adding, reading and removing clauses.

use crate::builtins::args::unify_each;
use crate::compile::PredicateId;
use crate::load::clauses::{Parts, candidates, head_matches};
use crate::load::{self, declarations};
use crate::machine::{Builtin, Effect, Machine, Visit};
use crate::program::{ClauseId, Definition, End};
use crate::term::{Atom, Cell, Fault, Functor, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("asserta(+Clause)", "Adds a clause before the others.", |m| {
        assert(m, End::Front).map(|_| true)
    })
    .does(Effect::Other),
    Builtin::iso("assertz(+Clause)", "Adds a clause after the others.", |m| {
        assert(m, End::Back).map(|_| true)
    })
    .does(Effect::Other),
    Builtin::new("assert(+Clause)", "The same as assertz/1.", |m| {
        assert(m, End::Back).map(|_| true)
    })
    .does(Effect::Other),
    Builtin::new("asserta(+Clause, -Ref)", "Like asserta/1, with a reference.", |m| {
        assert_named(m, End::Front)
    })
    .does(Effect::Other),
    Builtin::new("assertz(+Clause, -Ref)", "Like assertz/1, with a reference.", |m| {
        assert_named(m, End::Back)
    })
    .does(Effect::Other),
    Builtin::new("assert(+Clause, -Ref)", "The same as assertz/2.", |m| assert_named(m, End::Back))
        .does(Effect::Other),
    Builtin::iso(
        "retract(+Clause)",
        "Removes a clause that unifies, and others on backtracking.",
        retract,
    )
    .does(Effect::Other),
    Builtin::iso("retractall(+Head)", "Removes every clause whose head unifies.", retractall)
        .does(Effect::Other),
    Builtin::iso("abolish(+Indicator)", "Removes all the clauses of a predicate.", abolish)
        .does(Effect::Other),
    Builtin::iso("clause(+Head, ?Body)", "Head :- Body is a clause.", |m| {
        read_clauses(m, Cell::NIL)
    }),
    Builtin::new(
        "clause(?Head, ?Body, ?Ref)",
        "Head :- Body is the clause with this reference.",
        clause,
    ),
    Builtin::new("erase(+Ref)", "Removes the clause with this reference.", erase)
        .does(Effect::Other),
    Builtin::new(
        "clause_property(+Ref, ?Property)",
        "The clause has Property: fact, predicate(P), file(F) or line_count(L).",
        clause_property,
    ),
    Builtin::new(
        "'$clause_names'(+Ref, -Head, -Body, -Bindings)",
        "A clause as it was written.",
        clause_names,
    ),
];

fn indicator(m: &mut Machine, module: Atom, functor: Functor) -> Cell {
    let indicator = m.heap.indicator(functor);
    if matches!(module, known::USER | known::SYSTEM) {
        indicator
    } else {
        m.qualified(module, indicator)
    }
}

fn forbidden(m: &mut Machine, action: &str, kind: &str, id: PredicateId) -> Fault {
    let predicate = m.program.predicate(id);
    Fault::permission(action, kind, indicator(m, predicate.module, predicate.functor))
}

/// The dynamic predicate that a name stands for, which is made if need be. An imported one is
/// shared, but what has merely been found in the library gives way.
#[inline]
fn dynamic_predicate(m: &mut Machine, module: Atom, functor: Functor) -> Outcome<PredicateId> {
    let own = m.program.lookup(module, functor).map(|id| (id, m.program.predicate(id).definition));
    let id = match own {
        Some((id, Definition::Dynamic)) => return Ok(id),
        Some((id, Definition::Link { imported: true, .. }))
            if is_users(m, m.program.follow(id)) =>
        {
            m.program.follow(id)
        }
        _ => declarations::claim(m, module, functor, Definition::Dynamic)?,
    };
    if m.program.predicate(id).definition == Definition::Dynamic {
        return Ok(id);
    }
    // A predicate that has only been declared can still become dynamic.
    if m.program.predicate(id).clause_count() > 0 {
        return Err(forbidden(m, "modify", "static_procedure", id));
    }
    m.program.set_definition(id, Definition::Dynamic);
    Ok(id)
}

fn is_users(m: &Machine, id: PredicateId) -> bool {
    let predicate = m.program.predicate(id);
    predicate.definition == Definition::Dynamic || m.program.sees_user(predicate.module)
}

fn assert(m: &mut Machine, end: End) -> Outcome<ClauseId> {
    let parts = Parts::of(m, m.context(), m.arg(0))?;
    let clause = parts.to_term(m)?;
    let id = dynamic_predicate(m, parts.module, parts.functor)?;
    let record = m.heap.record(clause);
    if record.may_be_cyclic() && m.heap.is_cyclic(clause) {
        return Err(Fault::representation("acyclic_term"));
    }
    m.reserve(record.bytes())?;
    m.tidy(id);
    Ok(m.program.add_clause(id, record, None, end))
}

fn assert_named(m: &mut Machine, end: End) -> Outcome {
    if !m.arg(1).is_var() {
        return Err(Fault::uninstantiation(m.arg(1)));
    }
    let clause = assert(m, end)?;
    let reference = m.clause_reference(clause);
    Ok(m.unify(m.arg(1), reference))
}

fn retract(m: &mut Machine) -> Outcome {
    let (context, clause) = m.strip_module(m.arg(0), m.context());
    let [head, body] = m.heap.unpack(clause, known::NECK).unwrap_or([clause, true.into()]);
    let Parts { module, functor, head, .. } = Parts::of(m, context, head)?;
    let Some(id) = m.program.resolve(module, functor) else {
        return Ok(false);
    };
    let predicate = m.program.predicate(id);
    match predicate.definition {
        Definition::Dynamic if !predicate.is_private => {
            m.scan(id, Visit::Retract, [head, body, Cell::NIL])
        }
        Definition::Static if predicate.clause_count() == 0 => Ok(false),
        _ if !predicate.is_iso && !is_users(m, id) => Ok(false),
        _ => Err(forbidden(m, "modify", "static_procedure", id)),
    }
}

fn retractall(m: &mut Machine) -> Outcome {
    let Parts { module, functor, head, .. } = Parts::of(m, m.context(), m.arg(0))?;
    let id = dynamic_predicate(m, module, functor)?;
    for clause in candidates(m, id, head) {
        if head_matches(m, clause, head) {
            m.program.erase(clause);
        }
    }
    m.tidy(id);
    Ok(true)
}

/// As in SWI-Prolog, a static predicate can be abolished too.
fn abolish(m: &mut Machine) -> Outcome {
    let (module, functor) = declarations::indicator(m, m.context(), m.arg(0))?;
    let Some(id) = m.program.resolve(module, functor) else {
        return Ok(true);
    };
    if !is_users(m, id) {
        return Err(forbidden(m, "modify", "static_procedure", id));
    }
    load::clauses::abolish(m, id);
    Ok(true)
}

fn read_clauses(m: &mut Machine, reference: Cell) -> Outcome {
    let [head, body] = m.args();
    let Parts { module, functor, head, .. } = Parts::of(m, m.context(), head)?;
    if !body.is_var() && m.heap.functor(body).is_none() {
        return Err(Fault::wrong_type("callable", body));
    }
    match load::find_predicate(m, module, functor) {
        Some(id)
            if m.program.predicate(id).is_private
                || matches!(m.program.predicate(id).definition, Definition::Builtin(_)) =>
        {
            Err(forbidden(m, "access", "private_procedure", id))
        }
        Some(id) => m.scan(id, Visit::Read, [head, body, reference]),
        None => Ok(false),
    }
}

/// The clause that a reference names, unless it has been erased.
pub fn referenced(m: &mut Machine, reference: Cell) -> Outcome<Option<ClauseId>> {
    let name = m.heap.atoms.intern("$clause");
    let parts =
        m.heap.unpack(reference, name).and_then(|[id, born]| id.as_int().zip(born.as_int()));
    let (id, born) = parts.ok_or_else(|| Fault::expected("db_reference", reference))?;
    Ok(m.program.referenced(id as ClauseId, born as u64).map(|_| id as ClauseId))
}

fn clause(m: &mut Machine) -> Outcome {
    let [head, body, reference] = m.args();
    if reference.is_var() {
        return read_clauses(m, reference);
    }
    let Some(clause) = referenced(m, reference)? else {
        return Ok(false);
    };
    let (_, head) = m.strip_module(head, known::USER);
    let [own_head, own_body] = m.program.clause(clause).load(&mut m.heap);
    Ok(m.unify(head, own_head) && m.unify(body, own_body))
}

fn erase(m: &mut Machine) -> Outcome {
    let [reference] = m.args();
    let clause =
        referenced(m, reference)?.ok_or_else(|| Fault::existence("db_reference", reference))?;
    let id = m.program.clause(clause).predicate;
    if !is_users(m, id) {
        return Err(forbidden(m, "modify", "static_procedure", id));
    }
    m.program.erase(clause);
    m.tidy(id);
    Ok(true)
}

fn clause_property(m: &mut Machine) -> Outcome {
    let Some(clause) = referenced(m, m.arg(0))? else {
        return Ok(false);
    };
    let clause = m.program.clause(clause);
    let predicate = m.program.predicate(clause.predicate);
    let indicator = m.heap.indicator(predicate.functor);
    let qualified = [predicate.module.into(), indicator];
    let qualified = m.heap.compound(known::COLON, &qualified);
    let mut properties = vec![m.heap.term("predicate", &[qualified])];
    if !clause.is_rule() {
        properties.push(m.heap.atom("fact"));
    }
    if let Some(location) = clause.location() {
        let file = &m.program.files[location.file as usize];
        let name = m.heap.atom(&file.name);
        let line = Cell::size(file.line(location.span));
        properties.push(m.heap.term("file", &[name]));
        properties.push(m.heap.term("line_count", &[line]));
    }
    unify_each(m, m.arg(1), &properties)
}

fn clause_names(m: &mut Machine) -> Outcome {
    let [reference, head, body, bindings] = m.args();
    let Some(clause) = referenced(m, reference)? else {
        return Ok(false);
    };
    let clause = m.program.clause(clause);
    let [own_head, own_body] = clause.load(&mut m.heap);
    let equations = clause.name_list(&mut m.heap, [own_head, own_body]);
    Ok(m.unify(head, own_head) && m.unify(body, own_body) && m.unify(bindings, equations))
}
