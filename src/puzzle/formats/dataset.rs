//! CSV data sets: a header, and then records that are searched as those of JSON are.

use itertools::Itertools;

use super::Reader;
use super::grid::TALLEST_GRID;
use super::nested::{Node, Search, keys};
use super::text::row::DELIMITERS;
use super::text::{Line, Lines, Role};
use crate::puzzle::{Puzzle, Size};

pub struct Header {
    text: String,
    delimiter: char,
    keys: Vec<String>,
    /// The columns, with any that are named as in `r2c1` in reading order.
    order: Vec<usize>,
    search: Search,
}

/// The most broken records to look past, where their solutions could be taken for the puzzles.
const BROKEN_RECORDS: usize = 8;

/// A line of names is a header if the records below it hold puzzles.
pub fn read_header(line: &Line, reader: &mut Reader) -> Option<usize> {
    let delimiter = DELIMITERS.into_iter().find(|&it| line.text.contains(it))?;
    let are_names = line.text.split(delimiter).all(|name| name.len() <= 80);
    if !are_names || line.role() == Role::Comment || line.puzzle().is_some() {
        return None;
    }
    let names = fields(line.text.trim_start_matches('\u{FEFF}'), delimiter);
    let order = (0..names.len()).sorted_by_key(|&column| place(&names[column])).collect();
    let keys = keys(names);
    // A sheet's title is followed by empty fields.
    let has_names = keys.iter().filter(|key| key.is_empty()).count() < Size::MIN;
    let header = Header {
        text: line.text.clone(),
        delimiter,
        keys,
        order,
        search: Search::new(line.options),
    };
    let first = 1 + reader.lines.from(1).take(TALLEST_GRID).position(|it| it.has_data())?;
    let has_solutions = header.keys.iter().any(|key| keys::names_a_solution(key));
    let last = if has_solutions { first + BROKEN_RECORDS } else { first };
    let mut records = (first..=last).map_while(|ahead| {
        let (fields, _) = header.fields(&mut reader.lines, ahead)?;
        Some((fields.concat().len(), header.record(fields, line.number)?))
    });
    // A broken puzzle counts too, but a number of "clues" is too short to be one.
    let has_puzzles = records.any(|(length, record)| {
        length >= Size::MIN * Size::MIN && !Search::new(line.options).find(&record).is_empty()
    });
    (has_names && has_puzzles).then(|| reader.header = Some(header))?;
    Some(1)
}

fn place(name: &str) -> Option<(u8, u8)> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    row.parse().ok().zip(column.parse().ok())
}

/// With a column for each cell, as in `id,c1,…,c81,s1,…,s81`, the solution's come second.
fn keys(mut names: Vec<String>) -> Vec<String> {
    let is_cell = |name: &str| name.contains(char::is_numeric) && !keys::names_a_solution(name);
    let numbered = names.iter_mut().filter(|name| is_cell(name)).collect_vec();
    let size = Size::with_cells(numbered.len()).or(Size::with_cells(numbered.len() / 2));
    if let Some(size) = size.filter(|size| size.cells() > Size::MAX) {
        for (index, name) in numbered.into_iter().enumerate() {
            *name = if index < size.cells() { "puzzle" } else { "solution" }.to_owned();
        }
    }
    names
}

pub fn read_record(line: &Line, reader: &mut Reader) -> Option<usize> {
    let header = reader.header.as_mut().filter(|_| !reader.brackets.is_open())?;
    let (fields, height) = header.fields(&mut reader.lines, 0)?;
    let (count, expected, number) = (fields.len(), header.keys.len(), line.number);
    let is_comment = line.text.starts_with(['#', '%']) || line.text.starts_with("//");
    if is_comment || line.text == header.text || !line.has_data() {
        return Some(1);
    }
    let is_total = keys::is_among(fields.first()?, &["total", "totals", "total:"]);
    let Some(record) = header.record(fields, number) else {
        // Read as a line, an id could make up for a lost cell.
        let cause = format!("line {number} has {count} fields where the header has {expected}");
        let is_short_of_cells = expected > Size::MAX && count.abs_diff(expected) < Size::MIN;
        return is_short_of_cells.then(|| reader.found.push_titled(line.error(cause), height));
    };
    let mut entries = header.search.find(&record);
    if is_total && entries.iter().all(Result::is_err) {
        entries.clear();
    } else if entries.is_empty() {
        entries.push(line.error(format!("line {number} has no puzzle")));
    }
    let name = record.member(&keys::NAMES).filter(|it| !it.is_empty());
    for entry in entries {
        reader.found.push(entry.map(|it| Puzzle { name: name.map(str::to_owned), ..it }));
    }
    Some(height)
}

impl Header {
    /// The fields that start `ahead` lines on, and the number of lines that their quotes take in.
    fn fields(&self, lines: &mut Lines, ahead: usize) -> Option<(Vec<String>, usize)> {
        let is_open = |line: &Line| line.text.matches('"').count() % 2 == 1;
        let reach = if is_open(&*lines.peek(ahead)?) { TALLEST_GRID } else { 0 };
        let last = lines.from(ahead + 1).take(reach).position(|it| is_open(&it));
        let mut spanned = lines.from(ahead).take(last.map_or(1, |it| it + 2)).collect_vec();
        // A stray quote must not swallow the puzzles after it.
        if reach > 0 && spanned.iter().filter(|it| it.role() == Role::Puzzle).count() > 1 {
            spanned.truncate(1);
        }
        Some((fields(&spanned.iter().map(|it| &it.text).join("\n"), self.delimiter), spanned.len()))
    }

    /// Solutions are left out, so that none stands in for a missing puzzle. So is a nameless index.
    fn record(&self, mut fields: Vec<String>, line: usize) -> Option<Node> {
        let columns = (fields.len() == self.keys.len()).then_some(&self.order)?;
        let pairs = columns.iter().map(|&it| (&self.keys[it], std::mem::take(&mut fields[it])));
        let is_index = |key: &str, text: &str| key.is_empty() && text.len() < 16;
        let pairs =
            pairs.filter(|(key, text)| !keys::names_a_solution(key) && !is_index(key, text));
        let items = pairs.map(|(key, text)| Node::leaf(key.clone(), text, true, line)).collect();
        Some(Node { line, items, ..Node::default() })
    }
}

fn fields(text: &str, delimiter: char) -> Vec<String> {
    // Setting up the CSV reader takes far longer than reading a record without quotes.
    if !text.contains('"') {
        return text.split(delimiter).map(|it| it.trim().to_owned()).collect();
    }
    let mut csv = csv::ReaderBuilder::new();
    csv.has_headers(false).delimiter(delimiter as u8).buffer_capacity(text.len());
    let record = csv.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|it| it.trim().to_owned()).collect()
}
