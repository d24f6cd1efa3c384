//! A table with a line for each given: its row, its column and its value, or as a header says.

use super::Reader;
use super::found::excerpt;
use super::nested::keys;
use super::text::row::{DELIMITERS, divides};
use super::text::{Cells, Line, Notation, Role, counts_up};
use super::triples::{self, MOST_TRIPLES};
use crate::puzzle::Size;

pub fn read(first: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    let names = fields(first);
    let place = |known: &[&str]| names.iter().position(|it| keys::is_among(it, known));
    let header = || Some([place(&keys::ROWS)?, place(&keys::COLUMNS)?, place(&keys::VALUES)?]);
    let header = header().filter(|_| !counts_up(names.iter().copied()));
    let has_three = names.len() == 3 && !names.iter().any(|it| it.contains(' '));
    let order = header.or((has_three && has_numbers(first)).then_some([0, 1, 2]))?;
    let given = |line: &Line| {
        let fields = Some(fields(line)).filter(|it| it.len() <= names.len())?;
        let number = |place: usize| fields.get(place).filter(|it| it.len() <= 2)?.parse().ok();
        Some([number(order[0])?, number(order[1])?, number(order[2])?])
    };
    let opening = lines.from(0).take(Size::MIN * 3).filter(|line| !is_empty(line));
    opening.take(Size::MIN + 2).filter_map(|line| given(&line)).nth(Size::MIN - 1)?;

    let mut height = usize::from(header.is_some());
    let (mut givens, mut fault, mut is_after_gap) = (Vec::new(), None, false);
    for line in lines.from(height).take(2 * MOST_TRIPLES) {
        match given(&line) {
            // After a gap, the next table shows itself by starting over.
            Some(given) if is_after_gap && givens.last() > Some(&given) => break,
            Some(given) => givens.push(given),
            None if is_empty(&line) => {}
            None if !givens.is_empty() && (is_after_gap || !has_numbers(&line)) => break,
            None => {
                let cause = format!("{} is not a row, a column and a value", excerpt(&line.text));
                fault.get_or_insert(line.error(cause));
            }
        }
        is_after_gap = is_empty(&line);
        height += 1;
    }
    let mut entry = fault.unwrap_or_else(|| triples::placed(&givens, first.number, first.options));
    match (&mut entry, header) {
        (Ok(it), None) => it.add_note("the columns were taken as row, column and value"),
        (Ok(it), _) if names.len() > 3 => it.add_note("only row, column and value were used"),
        _ => {}
    }
    Some(found.push_titled(entry, height))
}

/// Empty fields count, or else a sparse row of a spreadsheet would pass for a given.
fn fields(line: &Line) -> Cells<'_> {
    let text = line.plain().trim_matches([' ', '|']);
    let text = text.strip_suffix([',', ';']).unwrap_or(text);
    let delimiter = DELIMITERS.into_iter().find(|&it| text.contains(it));
    delimiter.map_or(Notation::Words, Notation::Fields).cells(text)
}

fn has_numbers(line: &Line) -> bool {
    line.plain().split(|c| divides(c) || c == '.').filter(|it| it.parse::<u8>().is_ok()).count() > 1
}

/// A record that starts with `#N/A` is no comment.
fn is_empty(line: &Line) -> bool {
    !line.has_data()
        || line.role() == Role::Comment && (line.text.starts_with("# ") || !has_numbers(line))
}
