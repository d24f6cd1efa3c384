//! The formats in which `solve` and `generate` print grids.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A board for people to read
    Grid,
    /// One line a puzzle
    Line,
    /// Prolog facts that list X/Y/Value
    Triples,
    /// One JSON object a line
    Json,
    /// A header, and then one record a puzzle
    Csv,
}

/// One CSV record, with its line ending.
pub fn csv_record(fields: &[String]) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(fields);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A name from a file, made safe for a spreadsheet, which would run `=…` as a formula.
pub fn csv_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}

/// A name from a file, made safe to print as a one-line comment.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}

/// A number with its noun, as in "1 guess" or "1,200 guesses".
pub fn counted(count: u64, singular: &str, plural: &str) -> String {
    let noun = if count == 1 { singular } else { plural };
    format!("{} {noun}", indicatif::HumanCount(count))
}
