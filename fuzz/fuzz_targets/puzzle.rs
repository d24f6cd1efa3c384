//! Reads any bytes as a file of puzzles, and draws whatever comes of it.

#![no_main]

use std::hint::black_box;

use gridlog::puzzle::{Board, ReadOptions, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for entry in Reader::new(bytes, ReadOptions::default()) {
        black_box(match entry {
            Ok(puzzle) => {
                black_box(puzzle.grid.check().is_ok());
                Board::new(&puzzle.grid).to_string()
            }
            Err(error) => error.to_string(),
        });
    }
});
