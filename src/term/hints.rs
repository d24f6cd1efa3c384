//! Advice to Rust's compiler on how to lay out the machine's hottest code.

/// Marks a path that is seldom taken, so that the usual one is laid out straight.
#[cold]
#[inline(always)]
pub fn seldom() {}

/// `Vec::push`, with the growing kept out of the caller's way.
#[inline(always)]
pub fn push_quickly<T>(items: &mut Vec<T>, item: T) {
    if items.len() < items.capacity() {
        return items.push(item);
    }
    seldom();
    items.push(item);
}

/// Keeps the branch that leads here from becoming a conditional move or a table of jumps, which
/// the computer could not run ahead of.
#[inline(always)]
pub fn keep_branch() {
    std::hint::black_box(());
}
