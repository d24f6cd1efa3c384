//! A table with a line for each given: its row, its column and its value, or as a header says.

use itertools::Itertools;

use super::common::{Input, Line, Role, cells, cut, excerpt, keys};
use super::triples::{self, MOST_TRIPLES, Triple};
use crate::puzzle::entry::Entry;
use crate::puzzle::{ReadError, Size};

/// The entry that starts here, and the number of lines that it takes up.
pub fn detect(first: &Line, input: &mut Input) -> Option<(Entry, usize)> {
    let header = header(first);
    let (width, order) = header.unwrap_or((3, [0, 1, 2]));
    let given = |line: &Line| {
        let fields = fields(line).collect_vec();
        let number = |place: usize| cells::plain(fields[order[place]]).parse().ok();
        let small = |place| number(place).filter(|it| (0..100).contains(it));
        let fits = (3..=width).contains(&fields.len()) && order.iter().all(|&it| it < fields.len());
        fits.then(|| Some([small(0)?, small(1)?, small(2)?]))?
    };
    if header.is_none() && (fields(first).count() != 3 || !has_numbers(first)) {
        return None;
    }
    let opening = input.lines.from(0).take(Size::MIN * 3).filter(|line| !is_empty(line));
    if opening.take(Size::MIN + 2).filter_map(|line| given(&line)).count() < Size::MIN {
        return None;
    }
    let mut height = usize::from(header.is_some());
    let (mut givens, mut error, mut is_after_gap) = (Vec::<[i64; 3]>::new(), None, false);
    for line in input.lines.from(height) {
        match given(&line) {
            _ if givens.len() == MOST_TRIPLES || height == 2 * MOST_TRIPLES => break,
            // After a gap, the next table shows itself by starting over.
            Some(given) if is_after_gap && givens.last() > Some(&given) => break,
            Some(given) => givens.push(given),
            None if is_empty(&line) => {}
            None if !givens.is_empty() && (is_after_gap || !has_numbers(&line)) => break,
            None => {
                let cause = format!("{} is not a row, a column and a value", excerpt(&line.text));
                error.get_or_insert(ReadError::at(line.number, cause));
            }
        }
        is_after_gap = is_empty(&line);
        height += 1;
    }
    let givens = givens.into_iter().map(|[row, column, value]| Triple::placed(row, column, value));
    let givens = triples::counted_from_one(givens.collect());
    let mut entry =
        error.map_or_else(|| triples::puzzle(&givens, first.number, input.options), Err);
    match &mut entry {
        Ok(it) if header.is_none() => {
            it.add_note("the columns were taken as row, column and value")
        }
        Ok(it) if width > 3 => it.add_note("only the row, the column and the value were used"),
        _ => {}
    }
    Some((entry, height))
}

fn fields(line: &Line) -> impl Iterator<Item = &str> {
    cut::tokens(&line.parsed().text, &[])
}

fn has_numbers(line: &Line) -> bool {
    fields(line).filter(|field| cells::plain(field).parse::<u8>().is_ok()).nth(1).is_some()
}

/// A record that starts with `#N/A` is no comment.
fn is_empty(line: &Line) -> bool {
    fields(line).next().is_none()
        || line.text.starts_with("# ")
        || line.parsed().role == Role::Comment && !has_numbers(line)
}

/// The number of columns, and which of them hold the row, the column and the value.
fn header(line: &Line) -> Option<(usize, [usize; 3])> {
    let place = |names: &[&str]| {
        fields(line).position(|it| names.iter().any(|name| name.eq_ignore_ascii_case(it)))
    };
    let order = [place(&keys::ROWS)?, place(&keys::COLUMNS)?, place(&keys::VALUES)?];
    Some((fields(line).count(), order))
}
