//! The integration tests, which are modules of one binary so that they link once.

<<<<<<< HEAD
mod collection;
mod explain_command;
mod language;
#[cfg(unix)]
mod play;
mod puzzle_formats;
mod puzzle_round_trips;
mod rules;
mod solve;
=======
mod messages;
mod puzzle_formats;
mod puzzle_round_trips;
mod robustness;
>>>>>>> 7d567a2 (Name the slips that still parse, and test messages and robustness)
#[cfg(unix)]
mod terminal;
mod unit_tests;
