//! Integers too large for a domain.
//!
//! A formula that needs one waits until it has become a calculation, and is then posted again, in
//! exact arithmetic. A known one is a variable of the store whose domain holds just its sign.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::Store;
use super::domain::{Domain, INF, LIMIT, SUP};
use super::formula::{FALSE, Poster};
use super::operation::Operation;
use super::space::{Narrowed, Stop, Var, require};
use super::store::{Id, overflow};
use crate::huge;
use crate::term::{BoxKind, Cell, Deadline, Heap, Outcome};

/// Finding the root of a larger integer could not be interrupted soon enough.
const MOST_RADICAND_BITS: u64 = 1 << 18;

/// All the integers past the limit on the side of a dereferenced term, if it is one of them.
pub fn huge_domain(heap: &Heap, term: Cell) -> Option<Domain> {
    let is_negative = match (term.as_int(), heap.box_kind(term)) {
        (Some(value), _) if value.abs() > LIMIT => value < 0,
        (_, Some(BoxKind::NegativeBig)) => true,
        (_, Some(BoxKind::PositiveBig)) => false,
        _ => return None,
    };
    let positive = Domain::between(LIMIT + 1, SUP);
    Some(if is_negative { positive.negated() } else { positive })
}

impl Store {
    /// The value of a variable that is fixed or huge.
    pub(super) fn known_value(&self, heap: &Heap, var: Var) -> Option<BigInt> {
        match self.domains.is_huge(var) {
            true => Some(heap.as_number(self.cell(var))?.into_big()),
            false => self.domains.value(var).map(BigInt::from),
        }
    }

    /// Deals with a propagator that would narrow a domain to values past the limit.
    #[cold]
    pub(super) fn survive_overflow(&mut self, heap: &mut Heap, id: Id) -> Narrowed {
        let propagator = &self.propagators[id as usize];
        if !propagator.is_formula() {
            return Err(Stop::Overflow);
        }
        if propagator.is_calculation(&self.domains) {
            self.restate_later(heap, [id]);
            return Ok(());
        }
        // Bounds that push each other up by a factor, as in `X #> 0, 2*X #< Y, Y #< X`, end here.
        require(!self.is_refuted_nearby(heap, id))
    }
}

impl Poster<'_> {
    /// A simpler formula for `operation(x, y) = z` with a huge `z`, if there is one.
    pub fn invert(&mut self, operation: Operation, vars: [Var; 3]) -> Outcome<Option<Cell>> {
        let (min, max) = self.store.domains.bounds(vars[0]);
        let [x, y, _] = vars.map(|var| self.store.cell(var));
        let (unknown, value) =
            match (operation, vars.map(|it| self.store.known_value(self.heap, it))) {
                (Operation::Absolute, [.., Some(z)]) if z.is_negative() => (x, None),
                (Operation::Absolute, [.., Some(z)]) if min != INF => (x, Some(z)),
                (Operation::Absolute, [.., Some(z)]) if max != SUP => (x, Some(-z)),
                (Operation::Power, [None, Some(exponent), Some(z)]) => {
                    let unknown = if exponent.bit(0) { x } else { self.heap.term("abs", &[x]) };
                    (unknown, root(&z, &exponent, &self.deadline())?)
                }
                (Operation::Power, [Some(base), None, Some(z)]) => (y, self.logarithm(&z, &base)?),
                _ => return Ok(None),
            };
        Ok(Some(value.map_or(FALSE, |value| {
            let value = self.heap.number(&value.into());
            self.heap.term("#=", &[unknown, value])
        })))
    }

    /// The exponent that makes `base` the huge `power`.
    fn logarithm(&mut self, power: &BigInt, base: &BigInt) -> Outcome<Option<BigInt>> {
        if base.bits() < 2 {
            return Ok(None);
        }
        let exponent = BigInt::from((log2(power) / log2(base)).round() as u64);
        Ok((self.calculate(Operation::Power, base, &exponent)? == *power).then_some(exponent))
    }
}

/// The base, not negative if there is a choice, of which the huge `power` is this power.
fn root(power: &BigInt, exponent: &BigInt, deadline: Deadline) -> Outcome<Option<BigInt>> {
    let is_possible = |&degree: &u32| {
        (1..power.bits()).contains(&degree.into()) && (degree % 2 == 1 || power.is_positive())
    };
    let Some(degree) = exponent.to_u32().filter(is_possible) else {
        return Ok(None);
    };
    let size = log2(power) / f64::from(degree);
    let root = if size < 32.0 {
        // Newton's method is slow for a high degree, and a float is exact enough there.
        BigInt::from(size.exp2().round() as u64) * power.signum()
    } else if power.bits() <= MOST_RADICAND_BITS {
        power.nth_root(degree)
    } else {
        return Err(overflow());
    };
    Ok((huge::power(&root, degree.into(), deadline)? == *power).then_some(root))
}

/// Of the magnitude.
fn log2(value: &BigInt) -> f64 {
    let dropped = value.bits().saturating_sub(64);
    (value.magnitude() >> dropped).to_f64().unwrap_or_default().log2() + dropped as f64
}
