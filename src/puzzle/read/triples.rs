//! Builds a grid from `X/Y/Value` triples, which do not say how large it is.

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, i64 as integer, multispace0, satisfy};
use nom::combinator::all_consuming;
use nom::multi::separated_list0;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::classify::{self, Kind};
use super::lines::Lines;
use super::{Entry, Puzzle, ReadError, ReadOptions, excerpt};
use crate::puzzle::{Candidates, Cell, Grid, Position, Size};

pub struct Triple {
    pub column: i64,
    pub row: i64,
    /// One value, pencil marks, or nothing known.
    pub values: Option<Vec<i64>>,
}

impl Triple {
    /// Parses `3/1/7`, `3/1/[2,7]` or `3/1/_`.
    pub fn parse(text: &str) -> Option<Triple> {
        let sign = |sign| (multispace0, char(sign), multispace0);
        let marks = delimited(sign('['), separated_list0(sign(','), integer), sign(']'));
        let variable = (
            satisfy(|c| c == '_' || c.is_uppercase()),
            take_while(|c: char| c == '_' || c.is_alphanumeric()),
        );
        let value = integer.map(|value| Some(vec![value]));
        let values = alt((value, marks.map(Some), variable.map(|_| None)));
        let parsed: IResult<_, _> =
            all_consuming((integer, sign('/'), integer, sign('/'), values)).parse(text);
        let (_, (column, _, row, _, values)) = parsed.ok()?;
        Some(Triple { column, row, values })
    }

    fn largest_value(&self) -> i64 {
        self.values.iter().flatten().copied().max().unwrap_or(1)
    }
}

fn loose_items(line: &str) -> impl Iterator<Item = &str> {
    let items = classify::without_remark(line).split([',', ';', ' ', '\t']);
    (items.map(|item| item.trim_end_matches('.'))).filter(|item| !item.is_empty())
}

/// Whether the line `index` places ahead starts a run of triples. One or two may be dates.
pub fn start_loose(line: &str, lines: &mut Lines, index: usize) -> bool {
    let count_in = |line: &str| {
        loose_items(line).try_fold(0, |count, item| Triple::parse(item).map(|_| count + 1))
    };
    let Some(first @ 1..) = count_in(line) else {
        return false;
    };
    let later = (1..Size::MIN).map_while(|ahead| count_in(&lines.peek(index + ahead)?.text));
    first + later.sum::<usize>() >= Size::MIN
}

/// Each paragraph of triples is a puzzle. Lines with no slash in them are titles.
pub fn read_loose(text: &str, options: ReadOptions) -> Vec<Entry> {
    let lines = (1..).zip(text.lines());
    let lines: Vec<_> = lines.filter(|it| classify::kind(it.1) != Kind::Comment).collect();
    let puzzle = |paragraph: &[(usize, &str)]| {
        let mut triples = Vec::new();
        for &(line, text) in paragraph {
            for item in loose_items(text) {
                let cause = || format!("{} is not of the form X/Y/Value", excerpt(item));
                triples.push(Triple::parse(item).ok_or_else(|| ReadError::at(line, cause()))?);
            }
        }
        let line = paragraph[0].0;
        let puzzle = read(&triples, options).map_err(|cause| ReadError::at(line, cause))?;
        Ok(Puzzle { line, ..puzzle })
    };
    let paragraphs = lines.split(|(_, text)| !text.contains('/'));
    paragraphs.filter(|it| !it.is_empty()).map(puzzle).collect()
}

pub fn read(triples: &[Triple], options: ReadOptions) -> Result<Puzzle, String> {
    let (size, note) = match options.size {
        Some(size) => (size, None),
        None => infer_size(triples)?,
    };
    let small = |number: i64| {
        let within = (1..=size.side() as i64).contains(&number);
        within.then_some(number as u8)
    };
    let mut grid = Grid::new(size);
    for triple in triples {
        let Triple { column, row, values } = triple;
        let outside = || {
            let value = values.iter().flatten().find(|&&value| small(value).is_none());
            let value = value.copied().unwrap_or(triple.largest_value());
            format!("{column}/{row}/{value} does not fit a {size} grid (--size sets another)")
        };
        let (column, row) = small(*column).zip(small(*row)).ok_or_else(outside)?;
        let Some(values) = values else { continue };
        let allowed: Option<Candidates> = values.iter().map(|&value| small(value)).collect();
        let allowed = allowed.ok_or_else(outside)?;
        // Two triples for one cell must both hold, as they would in Prolog.
        let cell = &mut grid[Position { column, row }];
        let both = cell.candidates(size).iter().filter(|&it| allowed.contains(it));
        *cell = Cell::allowing(both.collect(), size);
    }
    Ok(Puzzle { note, ..Puzzle::new(grid) })
}

/// A real puzzle reaches to its last columns, rows and values. Two of the three outvote a slip.
fn infer_size(triples: &[Triple]) -> Result<(Size, Option<String>), String> {
    let largest = |part: fn(&Triple) -> i64| {
        let largest = triples.iter().map(part).max().unwrap_or(1);
        usize::try_from(largest).unwrap_or(0)
    };
    let mut reaches = [
        largest(|triple| triple.column),
        largest(|triple| triple.row),
        largest(Triple::largest_value),
    ];
    reaches.sort_unstable();
    let [_, middle, most] = reaches;
    let reach = if most == middle + 1 && middle != 9 { most } else { middle };
    let size = (reach..=Size::MAX).find_map(|side| Size::new(side).ok());
    let size = size.ok_or_else(|| format!("the triples reach {reach}, past the largest size"))?;
    let is_convincing = triples.len() >= size.side() && most <= size.side();
    let (size, is_sure) = match size.side() {
        ..9 if !is_convincing => (Size::CLASSIC, most >= 9),
        9 => (size, true),
        side => (size, most >= side || side == Size::MIN),
    };
    let note = || format!("the triples do not show their size, so {size} was assumed (see --size)");
    Ok((size, (!is_sure).then(note)))
}
