//! Gathers for `help/1` the mode lines and sentences that stand beside the definitions.

use itertools::Itertools;

use crate::library::Bundled;
use crate::machine::{Builtin, Machine};
use crate::term::{Cell, Outcome};

pub const TABLE: &[Builtin] =
    &[Builtin::new("'$documentation'(-Entries)", "Lists doc/5 terms.", documentation)];

fn documentation(m: &mut Machine) -> Outcome {
    let builtins =
        m.builtins().iter().map(|builtin| ("", (builtin.modes, builtin.summary.to_owned())));
    let comments = Bundled::all()
        .filter(|file| !file.is_internal())
        .flat_map(|file| comments(file.text).into_iter().map(|comment| (file.path, comment)));
    let mut entries = Vec::new();
    for (path, (modes, text)) in builtins.chain(comments).collect_vec() {
        let (name, arity) = signature(modes);
        if !name.starts_with('$') {
            let entry = [
                m.heap.atom(name),
                Cell::size(arity),
                m.heap.string(modes),
                m.heap.string(&text),
                m.heap.atom(path),
            ];
            entries.push(m.heap.term("doc", &entry));
        }
    }
    let entries = m.heap.list(&entries);
    Ok(m.unify(m.arg(0), entries))
}

/// Each `%!` line of a file, with the comment that follows it and any `%!` lines next to it.
pub fn comments(source: &str) -> Vec<(&str, String)> {
    let lines = source.lines().collect_vec();
    let modes = lines
        .iter()
        .enumerate()
        .filter_map(|(number, line)| Some((number, line.strip_prefix("%!")?)));
    let with_text = modes.map(|(number, modes)| {
        let rest = lines[number..].iter().skip_while(|line| line.starts_with("%!"));
        let mut text = rest.map_while(|line| line.strip_prefix('%')).map(str::trim);
        (modes.trim(), text.join(" "))
    });
    with_text.collect()
}

/// The name and arity in `name(+A, -B) is det.`, `name(+A)// is det.` or `?A op ?B is det.`
pub fn signature(modes: &str) -> (&str, usize) {
    let head = modes.rsplit_once(" is ").map_or(modes, |(head, _)| head);
    let hidden = if head.ends_with("//") { 2 } else { 0 };
    let head = head.trim_end_matches("//");
    match (head.split_once('('), &head.split(' ').collect_vec()[..]) {
        (Some((name, arguments)), _) if !name.is_empty() => {
            (name.trim_matches('\''), 1 + arguments.matches(',').count() + hidden)
        }
        (_, [_, operator, _]) => (operator, 2),
        (_, [operator, _]) => (operator, 1),
        _ => (head.trim_matches('\''), hidden),
    }
}
