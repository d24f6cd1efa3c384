//! Arithmetic as predicates. The compiler inlines `is/2` and the comparisons.

use crate::arith::Operator;
use crate::compile::Comparison;
use crate::machine::{Builtin, Effect, Machine};
use crate::term::{Cell, Fault, Number, Outcome, known, seldom};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("is(-Number, +Expression)", "Number is the value of Expression.", is),
    Builtin::iso("=:=(+A, +B)", "The expressions have the same value.", compare),
    Builtin::iso("=\\=(+A, +B)", "The expressions have different values.", compare),
    Builtin::iso("<(+A, +B)", "The value of A is less than that of B.", compare),
    Builtin::iso(">(+A, +B)", "The value of A is greater than that of B.", compare),
    Builtin::iso("=<(+A, +B)", "The value of A is at most that of B.", compare),
    Builtin::iso(">=(+A, +B)", "The value of A is at least that of B.", compare),
    Builtin::new("succ(?Before, ?After)", "After is Before + 1, and neither is negative.", succ),
    Builtin::new("plus(?A, ?B, ?Sum)", "Sum is A + B. Any two must be given.", plus),
    Builtin::new(
        "between(+Low, +High, ?Value)",
        "Value is an integer from Low to High, or inf.",
        between,
    ),
    Builtin::new(
        "set_random(+Option)",
        "With seed(N), makes the random numbers repeatable.",
        set_random,
    )
    .does(Effect::Other),
    Builtin::new(
        "current_arithmetic_function(+Head)",
        "is/2 can evaluate terms like Head.",
        is_function,
    ),
];

fn is(m: &mut Machine) -> Outcome {
    let value = m.evaluate(m.arg(1))?;
    let value = m.heap.number(&value);
    Ok(m.unify(m.arg(0), value))
}

fn compare(m: &mut Machine) -> Outcome {
    let test = Comparison::of_numbers(m.callee().name).unwrap_or(Comparison::EQUAL);
    m.compare_numbers(test, m.args())
}

#[inline(always)]
fn calculate(m: &mut Machine, left: Cell, operator: Operator, right: Cell) -> Outcome<Cell> {
    let ints = left.as_int().zip(right.as_int());
    if let Some(result) =
        ints.and_then(|(left, right)| Cell::try_int(operator.on_ints(left, right)?))
    {
        return Ok(result);
    }
    seldom();
    let expression = m.heap.compound(operator.name(), &[left, right]);
    let value = m.evaluate(expression)?;
    Ok(m.heap.number(&value))
}

fn integer(m: &Machine, term: Cell) -> Outcome<Cell> {
    if m.heap.is_integer(term) { Ok(term) } else { Err(Fault::expected("integer", term)) }
}

fn succ(m: &mut Machine) -> Outcome {
    let [before, after] = m.args();
    for term in [before, after].into_iter().filter(|term| !term.is_var()) {
        if m.heap.compare(integer(m, term)?, Cell::int(0)).is_lt() {
            return Err(Fault::domain("not_less_than_zero", term));
        }
    }
    let (unknown, known, step) = match (before.is_var(), after.is_var()) {
        (true, true) => return Err(Fault::instantiation()),
        (true, false) if after == Cell::int(0) => return Ok(false),
        (true, false) => (before, after, -1),
        (false, _) => (after, before, 1),
    };
    let value = calculate(m, known, Operator::Add, Cell::int(step))?;
    Ok(m.unify(unknown, value))
}

fn plus(m: &mut Machine) -> Outcome {
    let [first, second, sum] = m.args();
    if let Some(&culprit) =
        [first, second, sum].iter().find(|&&term| !term.is_var() && !m.heap.is_number(term))
    {
        return Err(Fault::wrong_type("integer", culprit));
    }
    let (unknown, value) = match (first.is_var(), second.is_var()) {
        (true, _) => (first, calculate(m, sum, Operator::Subtract, second)?),
        (_, true) => (second, calculate(m, sum, Operator::Subtract, first)?),
        _ => (sum, calculate(m, first, Operator::Add, second)?),
    };
    Ok(m.unify(unknown, value))
}

fn between(m: &mut Machine) -> Outcome {
    let [low, high, value] = m.args();
    integer(m, low)?;
    // These atoms come after every number in the standard order, so they need no special case.
    if !matches!(m.heap.atom_text(high), Some("inf" | "infinite")) {
        integer(m, high)?;
    }
    if value.is_var() {
        return count_up(m);
    }
    integer(m, value)?;
    Ok(m.heap.compare(low, value).is_le() && m.heap.compare(value, high).is_le())
}

fn count_up(m: &mut Machine) -> Outcome {
    let [low, high, value] = m.args();
    let order = m.heap.compare(low, high);
    if order.is_lt() {
        let next = calculate(m, low, Operator::Add, Cell::int(1))?;
        m.retry_as(count_up, &[next, high, value]);
    }
    Ok(order.is_le() && m.heap.unify(value, low))
}

fn set_random(m: &mut Machine) -> Outcome {
    let [option] = m.args();
    let name = m.heap.atoms.intern("seed");
    let [seed] =
        m.heap.unpack(option, name).ok_or_else(|| Fault::expected("random_option", option))?;
    let seed = match m.heap.as_number(seed) {
        Some(Number::Int(seed)) => seed as u64,
        Some(seed) => seed.to_f64().to_bits(),
        None if m.heap.atom_text(seed) == Some("random") => {
            m.streams.host().wall_clock().as_nanos() as u64
        }
        None => return Err(Fault::expected("seed", seed)),
    };
    m.arithmetic.random.seed(seed);
    Ok(true)
}

fn is_function(m: &mut Machine) -> Outcome {
    let (_, head) = m.strip_module(m.arg(0), known::USER);
    let functor = m.heap.functor(head).ok_or_else(|| Fault::expected("callable", head))?;
    Ok(m.arithmetic.is_function(functor))
}
