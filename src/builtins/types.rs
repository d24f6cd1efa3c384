//! Tests of what kind of term something is. The compiler inlines those of ISO.

use crate::compile::TypeTest;
use crate::machine::{Builtin, Machine};
use crate::term::{BoxKind, Cell, Outcome};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("var(@Term)", "Term is an unbound variable.", |m| test(m, TypeTest::Var)),
    Builtin::iso("nonvar(@Term)", "Term is not an unbound variable.", |m| {
        test(m, TypeTest::NonVar)
    }),
    Builtin::iso("atom(@Term)", "Term is an atom.", |m| test(m, TypeTest::Atom)),
    Builtin::iso("number(@Term)", "Term is a number of any kind.", |m| test(m, TypeTest::Number)),
    Builtin::iso("integer(@Term)", "Term is an integer.", |m| test(m, TypeTest::Integer)),
    Builtin::iso("float(@Term)", "Term is a float.", |m| test(m, TypeTest::Float)),
    Builtin::iso("atomic(@Term)", "Term is an atom, a number or a string.", |m| {
        test(m, TypeTest::Atomic)
    }),
    Builtin::iso("compound(@Term)", "Term has arguments.", |m| test(m, TypeTest::Compound)),
    Builtin::iso("callable(@Term)", "Term is an atom or a compound.", |m| {
        test(m, TypeTest::Callable)
    }),
    Builtin::iso("ground(@Term)", "Term has no unbound variable.", |m| {
        Ok(m.heap.is_ground(m.arg(0)))
    }),
    Builtin::iso("acyclic_term(@Term)", "Term is finite.", |m| Ok(!m.heap.is_cyclic(m.arg(0)))),
    Builtin::new("cyclic_term(@Term)", "Term contains itself.", |m| Ok(m.heap.is_cyclic(m.arg(0)))),
    Builtin::new("rational(@Term)", "Term is an integer or a fraction such as 1r3.", |m| {
        Ok(TypeTest::Number.holds(&m.heap, m.arg(0)) && m.heap.as_float(m.arg(0)).is_none())
    }),
    Builtin::new("string(@Term)", "Term is a string.", |m| {
        Ok(m.heap.box_kind(m.arg(0)) == Some(BoxKind::String))
    }),
    Builtin::new("is_list(@Term)", "Term is a list that ends in [].", is_list),
];

fn test(m: &mut Machine, test: TypeTest) -> Outcome {
    Ok(test.holds(&m.heap, m.arg(0)))
}

fn is_list(m: &mut Machine) -> Outcome {
    Ok(m.heap.skip_list(m.arg(0)).1 == Cell::NIL)
}
