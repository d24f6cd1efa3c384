//! The integration tests, which are modules of one binary so that they link once.

mod analysis;
mod bare;
mod binary;
mod cheating;
mod check;
mod collection;
mod compiler;
mod constraint_models;
mod debugging;
mod diagnoses;
#[cfg(unix)]
mod edit;
mod embedding;
mod exercises;
mod explain_command;
mod front_ends;
mod grading;
mod inspection;
mod language;
mod layers;
#[cfg(target_os = "linux")]
mod lost_output;
#[cfg(all(unix, feature = "cli"))]
mod lsp;
mod messages;
#[cfg(unix)]
mod play;
mod puzzle_formats;
mod puzzle_round_trips;
mod released;
mod reloading;
#[cfg(unix)]
mod repl;
mod robustness;
mod rules;
mod safety;
mod scripts;
mod search_trees;
mod solve;
mod students;
mod suspects;
#[cfg(unix)]
mod terminal;
mod toplevel;
mod trace_ports;
#[cfg(unix)]
mod tracer;
#[cfg(unix)]
mod transcripts;
mod tree_corpus;
mod unification;
mod unit_tests;
mod variant_formats;
mod variants;
#[cfg(unix)]
mod watching;
mod why_not;
