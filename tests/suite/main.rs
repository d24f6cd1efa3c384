//! The integration tests, which are modules of one binary so that they link once.

mod collection;
mod language;
mod puzzle_formats;
mod puzzle_round_trips;
#[cfg(unix)]
mod terminal;
mod unit_tests;
