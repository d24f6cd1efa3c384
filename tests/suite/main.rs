//! The integration tests, which are modules of one binary so that they link once.

mod collection;
mod explain_command;
mod language;
#[cfg(unix)]
mod play;
mod puzzle_formats;
mod puzzle_round_trips;
mod rules;
mod solve;
#[cfg(unix)]
mod terminal;
mod unit_tests;
