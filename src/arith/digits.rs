//! Sums of large natural numbers, and their products and quotients with small ones, worked out on
//! the heap. Copying to `BigInt` and back would take several times as long as the work itself.

use super::Operator;
use crate::term::{BoxKind, Cell, Heap, Tag};

/// A large operand has more words than this, so that no result is small enough to be immediate.
const FEWEST_WORDS: usize = 2;

/// Longer operands are left to the general functions, which mind the limit on memory.
const MOST_WORDS: usize = 1 << 16;

impl Operator {
    /// The result for two dereferenced terms, or `None` where the general function must decide.
    pub(super) fn on_digits(self, heap: &mut Heap, [left, right]: [Cell; 2]) -> Option<Cell> {
        let small = |term: Cell| u64::try_from(term.as_int()?).ok().filter(|&value| value > 0);
        match (self, length(heap, left), length(heap, right)) {
            (Operator::Add, Some(one), Some(other)) if one < other => Some(add(heap, right, left)),
            (Operator::Add, Some(_), Some(_)) => Some(add(heap, left, right)),
            (Operator::Multiply, Some(_), None) => Some(multiply(heap, left, small(right)?)),
            (Operator::Multiply, None, Some(_)) => Some(multiply(heap, right, small(left)?)),
            (Operator::Quotient, Some(_), None) => Some(divide(heap, left, small(right)?).0),
            (Operator::Modulo, Some(_), None) => Some(divide(heap, left, small(right)?).1),
            _ => None,
        }
    }
}

/// How many words a large natural number has.
fn length(heap: &Heap, term: Cell) -> Option<usize> {
    (heap.box_kind(term)? == BoxKind::PositiveBig)
        .then(|| heap.box_cells(term).len() - 1)
        .filter(|&words| words > FEWEST_WORDS && words <= MOST_WORDS)
}

fn add(heap: &mut Heap, longer: Cell, shorter: Cell) -> Cell {
    build(heap, longer, |old, sum| {
        let (longer, shorter) = (words(old, longer), words(old, shorter));
        let mut carry = false;
        let mut add_word = |one: u64, other: u64| {
            let (partial, first) = one.overflowing_add(other);
            let (total, second) = partial.overflowing_add(carry.into());
            carry = first | second;
            total
        };
        for ((word, &one), &other) in sum.iter_mut().zip(longer).zip(shorter) {
            *word = add_word(one, other);
        }
        for (word, &one) in sum.iter_mut().zip(longer).skip(shorter.len()) {
            *word = add_word(one, 0);
        }
        sum[longer.len()] = add_word(0, 0);
    })
}

fn multiply(heap: &mut Heap, large: Cell, factor: u64) -> Cell {
    build(heap, large, |old, product| {
        let (large, mut carry) = (words(old, large), 0);
        for (word, &own) in product.iter_mut().zip(large) {
            let total = u128::from(own) * u128::from(factor) + u128::from(carry);
            (*word, carry) = (total as u64, (total >> u64::BITS) as u64);
        }
        product[large.len()] = carry;
    })
}

/// The quotient and the remainder.
fn divide(heap: &mut Heap, large: Cell, divisor: u64) -> (Cell, Cell) {
    let mut remainder = 0;
    let quotient = build(heap, large, |old, quotient| {
        let large = words(old, large);
        quotient[large.len()] = 0;
        for (word, &own) in quotient.iter_mut().zip(large).rev() {
            let part = u128::from(remainder) << u64::BITS | u128::from(own);
            *word = (part / u128::from(divisor)) as u64;
            remainder = own.wrapping_sub(word.wrapping_mul(divisor));
        }
    });
    (quotient, Cell::int(remainder as i64))
}

/// Makes a number of at most one word more than `like` has. `fill` gets the heap as it was.
fn build(heap: &mut Heap, like: Cell, fill: impl FnOnce(&[Cell], &mut [u64])) -> Cell {
    let address = heap.allocate(heap.box_cells(like).len() + 1);
    let (old, new) = heap.cells_mut().split_at_mut(address);
    let digits = bytemuck::cast_slice_mut(&mut new[1..]);
    fill(old, digits);
    let count = digits.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    new[0] = Cell::box_header(BoxKind::PositiveBig, count * size_of::<u64>());
    heap.truncate(address + 1 + count);
    Cell::pointer(Tag::Boxed, address)
}

/// The words of a large number, lowest first.
fn words(heap: &[Cell], number: Cell) -> &[u64] {
    let header = number.address();
    bytemuck::cast_slice(&heap[header + 1..][..heap[header].raw_words()])
}
