//! Givens as `X/Y/Value`, which do not say how large their grid is.

use std::sync::Arc;

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, i64 as integer, satisfy, space0};
use nom::combinator::all_consuming;
use nom::multi::{many0, separated_list0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::Reader;
use super::found::excerpt;
use super::text::{Line, Role, square};
use crate::puzzle::entry::Entry;
use crate::puzzle::{Candidates, Cell, Grid, Position, Puzzle, ReadError, ReadOptions, Size};

pub const MOST_TRIPLES: usize = 4 * Size::MAX * Size::MAX;

pub struct Triple {
    column: i64,
    row: i64,
    /// One value, pencil marks, or nothing known.
    values: Option<Vec<i64>>,
}

impl Triple {
    /// A triple in which the value 0 is a blank.
    pub fn placed(row: i64, column: i64, value: i64) -> Triple {
        Triple { column, row, values: (value != 0).then(|| vec![value]) }
    }

    /// Whether one stands at the start of `text`.
    pub fn starts(text: &str) -> bool {
        triple(text).is_ok()
    }

    pub fn parse(text: &str) -> Option<Triple> {
        Some(all_consuming(triple).parse(text).ok()?.1)
    }
}

/// `3/1/7`, `3/1/[2,7]` or `3/1/_`
fn triple(text: &str) -> IResult<&str, Triple> {
    let sign = |sign| (space0, char(sign), space0);
    let marks = delimited(sign('['), separated_list0(sign(','), integer), sign(']'));
    let initial = satisfy(|c| c == '_' || c.is_uppercase());
    let variable = (initial, take_while(|c: char| c == '_' || c.is_alphanumeric()));
    let value = integer.map(|value| Some(vec![value]));
    let values = alt((value, marks.map(Some), variable.map(|_| None)));
    (integer, sign('/'), integer, sign('/'), values)
        .map(|(column, _, row, _, values)| Triple { column, row, values })
        .parse(text)
}

pub fn is_not_one(text: &str, line: usize) -> ReadError {
    ReadError::at(line, format!("{} is not of the form X/Y/Value", excerpt(text)))
}

/// A paragraph of triples is a puzzle. Up to three may be dates.
pub fn read(first: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    let opening = lines.from(0).take(Size::MIN);
    let opening = opening.map_while(|line| triples_in(&line).ok().filter(|it| !it.is_empty()));
    if opening.flatten().count() < Size::MIN {
        return None;
    }
    let is_comment = |line: &Line| line.role() == Role::Comment;
    let belongs = |line: &Arc<Line>| line.plain().contains('/') || is_comment(line);
    let lines = lines.from(0).take_while(belongs).take(MOST_TRIPLES).collect_vec();
    let listed = lines.iter().filter(|line| !is_comment(line)).map(|line| triples_in(line));
    let triples: Result<Vec<_>, _> = listed.flatten_ok().collect();
    Some(
        found.push_titled(
            triples.and_then(|it| puzzle(&it, first.number, first.options)),
            lines.len(),
        ),
    )
}

fn triples_in(line: &Line) -> Result<Vec<Triple>, ReadError> {
    let (text, gap) = (line.plain(), || take_while(|c| ",;. \t".contains(c)));
    match preceded(gap(), many0(terminated(triple, gap()))).parse(text) {
        Ok(("", triples)) => Ok(triples),
        parsed => Err(is_not_one(parsed.map_or(text, |(rest, _)| rest), line.number)),
    }
}

/// The puzzle whose givens each have a row, a column and a value. Places may count from 0.
pub fn placed(givens: &[[i16; 3]], line: usize, options: ReadOptions) -> Entry {
    let shift = i64::from(givens.iter().any(|given| given[..2].contains(&0)));
    let givens = givens.iter().map(|given| given.map(i64::from));
    let triples =
        givens.map(|[row, column, value]| Triple::placed(row + shift, column + shift, value));
    puzzle(&triples.collect_vec(), line, options)
}

pub fn puzzle(triples: &[Triple], line: usize, options: ReadOptions) -> Entry {
    if triples.len() >= MOST_TRIPLES {
        return Err(ReadError::at(line, format!("the givens reach the limit of {MOST_TRIPLES}")));
    }
    let (size, is_sure) = match options.size {
        Some(size) => (size, true),
        None => infer_size(triples).map_err(|cause| ReadError::at(line, cause))?,
    };
    let fit = |number: i64| (1..=size.side() as i64).contains(&number).then_some(number as u8);
    let mut grid = Grid::new(size);
    for Triple { column, row, values } in triples {
        let outside = || {
            let value = values.iter().flatten().min_by_key(|&&it| fit(it)).unwrap_or(&1);
            let advice = format!("does not fit a {size} grid (--size sets another)");
            ReadError::at(line, format!("{column}/{row}/{value} {advice}"))
        };
        let (column, row) = fit(*column).zip(fit(*row)).ok_or_else(outside)?;
        let Some(values) = values else { continue };
        let allowed: Option<Candidates> = values.iter().map(|&value| fit(value)).collect();
        let allowed = allowed.ok_or_else(outside)?;
        // Two triples for one cell must both hold, as they would in Prolog.
        let cell = &mut grid[Position { column, row }];
        let both = cell.candidates(size).iter().filter(|&it| allowed.contains(it));
        *cell = Cell::allowing(both.collect(), size);
    }
    let note = || format!("the triples do not show their size, so {size} was assumed (see --size)");
    Ok(Puzzle { line, note: (!is_sure).then(note), ..Puzzle::new(grid) })
}

/// A real puzzle reaches to its last columns, rows and values. Two of the three outvote a typo.
pub fn infer_size(triples: &[Triple]) -> Result<(Size, bool), String> {
    let mut reaches = [
        triples.iter().map(|it| it.column).max(),
        triples.iter().map(|it| it.row).max(),
        triples.iter().flat_map(|it| it.values.iter().flatten().copied()).max(),
    ];
    reaches.sort_unstable();
    let [_, middle, most] = reaches.map(|it| usize::try_from(it.unwrap_or(1)).unwrap_or(0));
    let reach = if most == middle + 1 && middle != 9 { most } else { middle };
    let size = square::sizes().find(|size| size.side() >= reach);
    let size = size.ok_or_else(|| format!("the triples reach {reach}, past the largest size"))?;
    let is_convincing = triples.len() >= size.side() && most <= size.side();
    Ok(match size.side() {
        ..9 if !is_convincing => (Size::CLASSIC, most >= 9),
        side => (size, most >= side || side == 9 || side == Size::MIN),
    })
}
