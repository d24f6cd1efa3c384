//! Comparisons, and formulas made of them.

use crate::builtins::Builtin;
use crate::fd::Comparison;
use crate::machine::Machine;
use crate::term::Outcome;

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$fd_equal'(?X, ?Y)", "Posts #=.", |m| compare(m, Comparison::EQUAL)),
    Builtin::new("'$fd_unequal'(?X, ?Y)", "Posts #\\=.", |m| compare(m, Comparison::UNEQUAL)),
    Builtin::new("'$fd_less'(?X, ?Y)", "Posts #<.", |m| compare(m, Comparison::LESS)),
    Builtin::new("'$fd_at_most'(?X, ?Y)", "Posts #=<.", |m| compare(m, Comparison::AT_MOST)),
    Builtin::new("'$fd_greater'(?X, ?Y)", "Posts #>.", |m| compare(m, Comparison::GREATER)),
    Builtin::new("'$fd_at_least'(?X, ?Y)", "Posts #>=.", |m| compare(m, Comparison::AT_LEAST)),
    Builtin::new("'$fd_formula'(+Formula)", "Posts comparisons joined by connectives.", formula),
    Builtin::new("'$fd_propagate'(+Goals)", "Ends a pause.", |m| m.resume_propagation(m.arg(0))),
];

#[inline]
fn compare(m: &mut Machine, comparison: Comparison) -> Outcome {
    let [left, right] = m.args();
    if let Some(holds) = comparison.shortcut(&mut m.heap, left, right) {
        return Ok(holds);
    }
    Ok(m.with_store(|store, heap, watchdog| {
        store.post_comparison(heap, watchdog, comparison, [left, right])
    })? && m.propagate()?)
}

fn formula(m: &mut Machine) -> Outcome {
    let [formula] = m.args();
    Ok(m.with_store(|store, heap, watchdog| store.post_formula(heap, watchdog, formula))?
        && m.propagate()?)
}
