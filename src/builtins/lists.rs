//! The list predicates that are worth writing in Rust: measuring, searching and sorting.

use std::cmp::Ordering;

use super::args;
use crate::compile::Comparison;
use crate::machine::{Builtin, Machine};
use crate::term::{Cell, Fault, Functor, Heap, Outcome, Tag, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("length(?List, ?Length)", "List has so many items.", length),
    Builtin::new("'$member'(+Item, ?List)", "Like member/2, but skips what cannot match.", member),
    Builtin::new(
        "memberchk(?Item, +List)",
        "Unifies Item with the first item that it can.",
        memberchk,
    ),
    Builtin::iso("sort(+List, -Sorted)", "Sorts in the standard order, dropping duplicates.", sort),
    Builtin::iso(
        "keysort(+Pairs, -Sorted)",
        "Sorts Key-Value pairs by key, keeping equal ones in order.",
        keysort,
    ),
    Builtin::new(
        "msort(+List, -Sorted)",
        "Sorts in the standard order, keeping duplicates.",
        msort,
    ),
    Builtin::new(
        "sort(+Key, +Order, +List, -Sorted)",
        "Sorts on argument Key (0 for all) by @<, @=<, @> or @>=.",
        sort_on,
    ),
    Builtin::new("'$assoc_find'(+Tree, +Key, -Value)", "Looks a key up.", assoc_find),
    Builtin::new("'$nth'(+Index, ?List, ?Item)", "Item is at Index, counting from 0.", nth),
    Builtin::new(
        "'$skip_list'(-Length, +List, -Tail)",
        "Measures the list cells of a term.",
        skip_list,
    ),
];

fn skip_list(m: &mut Machine) -> Outcome {
    let (length, tail) = m.heap.skip_list(m.arg(1));
    Ok(m.unify(m.arg(0), Cell::size(length)) && m.unify(m.arg(2), tail))
}

fn nth(m: &mut Machine) -> Outcome {
    let [index, mut list, item] = m.args();
    let index = args::size(&m.heap, index)?;
    // Only a cyclic list is longer than the heap, and a pause lets its walk be interrupted.
    for passed in 0..m.heap.top() {
        if list.is_var() {
            let rest = m.heap.new_var();
            let ending = m.heap.cons(item, rest);
            return extend(m, list, index - passed, ending);
        }
        if !list.is(Tag::List) {
            return Ok(false);
        }
        if passed == index {
            return Ok(m.unify(item, m.heap.get(list.address())));
        }
        list = m.heap.deref(m.heap.get(list.address() + 1));
    }
    let left = m.heap.integer((index - m.heap.top()) as i64);
    m.look_soon();
    m.jump_to(m.callee().name, &[left, list, item])
}

/// A node of `library(assoc)` has its key, its value, its balance and its two subtrees.
fn assoc_find(m: &mut Machine) -> Outcome {
    let [mut tree, key, value] = m.args();
    // The bound ends the search of a cyclic tree.
    for _ in 0..m.heap.top() {
        let &[here, stored, _, left, right] = m.heap.args(tree) else {
            break;
        };
        let branch = match m.heap.compare(key, here) {
            Ordering::Less => left,
            Ordering::Equal => return Ok(m.unify(value, stored)),
            Ordering::Greater => right,
        };
        tree = m.heap.deref(branch);
    }
    Ok(false)
}

fn length(m: &mut Machine) -> Outcome {
    let [list, length] = m.args();
    let wanted = if length.is_var() { None } else { Some(args::integer(&m.heap, length)?) };
    let (known, tail) = m.heap.skip_list(list);
    if tail != Cell::NIL && !tail.is_var() {
        return Err(Fault::wrong_type("list", list));
    }
    match wanted {
        Some(..0) => Err(Fault::domain("not_less_than_zero", length)),
        _ if tail == Cell::NIL => Ok(m.unify(length, Cell::size(known))),
        Some(wanted) if wanted < known as i64 => Ok(false),
        Some(wanted) => extend(m, tail, wanted as usize - known, Cell::NIL),
        None if tail == length => {
            Err(Fault::resource("memory").because("a list cannot be its own length"))
        }
        None => each_length(m, [tail, length, Cell::size(known), Cell::int(0)]),
    }
}

fn each_length(m: &mut Machine, [tail, length, known, added]: [Cell; 4]) -> Outcome {
    let (total, added) = (known.address() + added.address(), added.address());
    m.retry_as(|m| each_length(m, m.args()), &[tail, length, known, Cell::size(added + 1)]);
    Ok(extend(m, tail, added, Cell::NIL)? && m.unify(length, Cell::size(total)))
}

/// Unifies the tail of a list with so many fresh variables, and then `ending`.
fn extend(m: &mut Machine, tail: Cell, count: usize, ending: Cell) -> Outcome {
    if count > 1024 {
        m.reserve(count.saturating_mul(2 * size_of::<Cell>()))?;
    }
    let start = m.heap.allocate(2 * count);
    let mut list = ending;
    for address in (0..count).rev().map(|index| start + 2 * index) {
        m.heap.set(address, Cell::var(address));
        m.heap.set(address + 1, list);
        list = Cell::pointer(Tag::List, address);
    }
    Ok(m.unify(tail, list))
}

/// Whether a glance at three levels of two dereferenced terms shows that they cannot unify.
#[inline(always)]
fn clashes(heap: &Heap, left: Cell, right: Cell) -> bool {
    #[inline(always)]
    fn within_two(heap: &Heap, left: Cell, right: Cell) -> bool {
        clash(heap, left, right, Heap::clashes_at_top)
    }
    clash(heap, left, right, within_two)
}

/// Looks at one level, and leaves the first few arguments to `inner`. That is a pointer, since
/// the call of an `impl Fn` goes through a shim that is not inlined.
#[inline(always)]
fn clash(heap: &Heap, left: Cell, right: Cell, inner: fn(&Heap, Cell, Cell) -> bool) -> bool {
    const MOST_ARGUMENTS: usize = 4;
    let (start, count) = match (left.tag(), right.tag()) {
        (Tag::Struct, Tag::Struct) if heap.get(left.address()) == heap.get(right.address()) => {
            (1, MOST_ARGUMENTS.min(heap.arg_addresses(left).len()))
        }
        (Tag::List, Tag::List) => (0, 2),
        _ => return heap.clashes_at_top(left, right),
    };
    let part = |term: Cell, offset| heap.deref(heap.get(term.address() + offset));
    for offset in start..start + count {
        if inner(heap, part(left, offset), part(right, offset)) {
            return true;
        }
    }
    false
}

/// Makes a choice point only at an item that may match.
fn member(m: &mut Machine) -> Outcome {
    // Stopping now and then lets a search of a cyclic list be interrupted.
    const LONGEST_SKIP: usize = 1000;
    let [item, mut list] = m.args();
    if list.is_var() {
        let pair = m.heap.skeleton(Functor::LIST);
        m.heap.bind(std::mem::replace(&mut list, pair), pair);
        if !m.heap.woken.is_empty() {
            let goal = m.heap.term("$member", &[item, list]);
            return m.jump(goal);
        }
    }
    for _ in 0..LONGEST_SKIP {
        let Some((head, tail)) = m.heap.uncons(list) else {
            break;
        };
        if !clashes(&m.heap, item, head) {
            if tail != Cell::NIL {
                m.retry_as(member, &[item, tail]);
            }
            return Ok(m.unify(item, head));
        }
        list = tail;
    }
    if list.is_var() || list.is(Tag::List) {
        let goal = m.heap.term("$member", &[item, list]);
        return m.jump(goal);
    }
    Ok(false)
}

fn memberchk(m: &mut Machine) -> Outcome {
    let [item, mut list] = m.args();

    // The bound ends the search of a cyclic list.
    for _ in 0..m.heap.top() {
        let Some((head, tail)) = m.heap.uncons(list) else {
            break;
        };
        if head == item {
            return Ok(true);
        }
        if !clashes(&m.heap, item, head) {
            match m.heap.supposing(item, head, |heap| heap.woken.is_empty()) {
                Some(true) => return Ok(m.unify(item, head)),
                Some(false) => break,
                None => {}
            }
        }
        list = tail;
    }
    if list == Cell::NIL {
        return Ok(false);
    }
    if !list.is_var() && !list.is(Tag::List) {
        return Err(Fault::wrong_type("list", list));
    }
    let with_hooks = m.heap.atoms.system_name("$member_once");
    m.jump_to(with_hooks, &[item, list])
}

fn sort(m: &mut Machine) -> Outcome {
    sort_by(m, m.args(), Ordering::Less, false, |_, item| Ok(item))
}

fn msort(m: &mut Machine) -> Outcome {
    sort_by(m, m.args(), Ordering::Less, true, |_, item| Ok(item))
}

fn keysort(m: &mut Machine) -> Outcome {
    sort_by(m, m.args(), Ordering::Less, true, |m, item| {
        let pair = m.heap.unpack(item, known::MINUS);
        pair.map(|[key, _]| key).ok_or_else(|| Fault::expected("pair", item))
    })
}

fn sort_on(m: &mut Machine) -> Outcome {
    let [key, order, list, sorted] = m.args();
    let (index, name) = (args::size(&m.heap, key)?, args::atom(order)?);
    let test = Comparison::of_terms(name).or(Comparison::of_numbers(name));
    let test = test.filter(|test| test.holds(Ordering::Less) != test.holds(Ordering::Greater));
    let test = test.ok_or_else(|| Fault::domain("order", order))?;
    let direction = if test.holds(Ordering::Less) { Ordering::Less } else { Ordering::Greater };
    sort_by(m, [list, sorted], direction, test.holds(Ordering::Equal), |m, item| match index {
        0 => Ok(item),
        _ if !item.is_compound() => Err(Fault::expected("compound", item)),
        _ if index > m.heap.args(item).len() => Err(Fault::existence("argument", item)),
        _ => Ok(m.heap.arg(item, index - 1)),
    })
}

/// A stable sort, in which each item stands in the order `direction` to the next.
fn sort_by(
    m: &mut Machine,
    [list, sorted]: [Cell; 2],
    direction: Ordering,
    keeps_duplicates: bool,
    key_of: impl Fn(&Machine, Cell) -> Outcome<Cell>,
) -> Outcome {
    let items = m.heap.list_items(list)?;
    args::list_or_partial_list(&m.heap, sorted)?;
    let keyed = items.into_iter().map(|item| Ok((key_of(m, item)?, item)));
    let mut keyed = keyed.collect::<Outcome<Vec<(Cell, Cell)>>>()?;
    if keyed.iter().all(|(key, _)| key.is(Tag::Int)) {
        let sign = -(direction as i64);
        keyed.sort_by_key(|(key, _)| key.as_int().map(|value| sign * value));
    } else {
        merge_sort(&mut keyed, |later, earlier| m.heap.compare(later.0, earlier.0) == direction);
    }
    if !keeps_duplicates {
        keyed.dedup_by(|later, earlier| m.heap.identical(later.0, earlier.0));
    }
    let items: Vec<Cell> = keyed.into_iter().map(|(_, item)| item).collect();
    let result = m.heap.list(&items);
    Ok(m.unify(sorted, result))
}

/// The standard library's sort may panic if the order is not total, and on cyclic terms it is not.
fn merge_sort<T: Copy>(items: &mut Vec<T>, mut overtakes: impl FnMut(&T, &T) -> bool) {
    let mut merged = Vec::with_capacity(items.len());
    let mut width = 1;
    while width < items.len() {
        for runs in items.chunks(2 * width) {
            let (earlier, later) = runs.split_at(width.min(runs.len()));
            merged.extend(
                itertools::merge_join_by(earlier, later, |a, b| !overtakes(b, a))
                    .map(|either| *either.into_inner()),
            );
        }
        std::mem::swap(items, &mut merged);
        merged.clear();
        width *= 2;
    }
}
