//! What released versions wrote still opens whole. `tests/released/README.md` says how it was made.

use std::fs;

use gridlog::puzzle::{Cell, Position, Puzzle, ReadOptions, Reader};
use itertools::Itertools;

use crate::binary;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1");
const FORMATS: [&str; 5] = ["grid", "line", "triples", "json", "csv"];

fn text(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

/// The puzzles of a file, which must give no error and leave nothing unused.
fn puzzles(name: &str) -> Vec<Puzzle> {
    let puzzles: Vec<_> =
        Reader::new(text(name).as_bytes(), ReadOptions::default()).try_collect().unwrap();
    assert_eq!(puzzles.iter().find_map(|puzzle| puzzle.note.as_ref()), None, "{name}");
    puzzles
}

/// What a command prints in that folder, where it must succeed without a warning.
fn printed(arguments: &[&str], input: &str) -> String {
    let (status, out, errors) = binary::run_in(FOLDER.as_ref(), arguments, input);
    assert_eq!((status, &*errors), (0, ""), "{arguments:?}");
    out
}

#[test]
fn generated_puzzles_open_in_every_format() {
    let expected = [".....2.45..1.1...46..1.....3....2..6", ".6..52...1....1...2.5..3......3....6"];
    for format in FORMATS {
        let puzzles = puzzles(&format!("generate/{format}.txt"));
        assert_eq!(puzzles.iter().map(|it| it.grid.to_line()).collect_vec(), expected, "{format}");
        let is_named = !["grid", "line"].contains(&format);
        assert_eq!(puzzles[1].name.as_deref(), is_named.then_some("puzzle_2"));
    }
}

#[test]
fn answers_open_in_every_format() {
    for format in FORMATS {
        let file = format!("solve/{format}.txt");
        assert_eq!(printed(&["solve", &file, "--format", "line"], ""), text("solve/line.txt"));
    }
}

#[test]
fn a_saved_game_keeps_its_entry_and_its_pencil_marks() {
    let grid = puzzles("game.txt").into_iter().exactly_one().unwrap().grid;
    assert_eq!(grid[Position { column: 1, row: 1 }], Cell::Value(6));
    assert_eq!(grid[Position { column: 2, row: 1 }], Cell::Marks([2, 7].into_iter().collect()));
    let finished = printed(&["play", "game.txt"], "");
    let last = Reader::new(finished.as_bytes(), ReadOptions::default()).flatten().last().unwrap();
    assert!(last.grid.verify(&grid).is_ok(), "{finished}");
}

#[test]
fn edited_rules_still_take_the_place_of_the_bundled_ones() {
    let run = |goal| printed(&["init/rules/backtrack.pl", "-g", goal], "");
    assert_eq!(run("aggregate_all(count, sudoku(4, [], _), N), print(N)"), "576");
    assert!(run("print_su(size4)").starts_with("4  _ ## _  _\n"));
    // These are bundled files, at work on the old grid.pl.
    assert_eq!(run("aggregate_all(count, sudoku(clp, 4, [], _), N), print(N)"), "288");
    assert!(run("explain(size4)").contains("single"));
    let loaded = "load_puzzles('generate/csv.txt', _), given(puzzle_2, 2/1/V), print(V)";
    assert_eq!(run(loaded), "6");
}

#[test]
fn the_grid_module_exports_all_that_it_did() {
    let old = text("init/rules/grid.pl");
    let (_, rest) = old.split_once(":- module(grid,").unwrap();
    let (exports, _) = rest.split_once(").").unwrap();
    let mut engine = gridlog::Engine::new();
    let program = ":- module(mine, []).\n:- use_module(grid).";
    assert!(engine.load_text("mine.pl", program).unwrap().is_empty());
    let each = format!(
        "member(Name/Arity, {exports}), functor(Head, Name, Arity),
         once(predicate_property(mine:Head, imported_from(_)))"
    );
    assert_eq!(engine.query(&each).map(Result::unwrap).count(), 17);
}

#[test]
fn the_board_finder_and_its_tracker_answer_as_they_did() {
    let mut engine = gridlog::Engine::new();
    let program = "
        :- use_module(library(clpfd)).
        rows([[1,2,3,4], [3,4,1,2], [2,1,4,3], [4,3,2,1]]).
        outer(A) :- B = 2, inner(A, B).
        inner(_A, _B) :- leaf.
        leaf.
        scope(call, Frame) :-
            frame_goal(Frame, leaf), board_finder:terms_in_scope(Frame, 3, X), nb_setval(x, X).";
    engine.load_text("mine.pl", program).unwrap();
    let triples = "findall(C/R/V, (between(1, 4, C), between(1, 4, R), V is 4*R + C - 4), G)";
    for (goal, expected) in [
        ("board_finder:goal_arguments((a(1, 2), m:b(3)), X)", "[3,2,1]"),
        ("rows(G), board_finder:grid_cells(G, [_, _, _, _, X|_])", "3"),
        (&format!("{triples}, board_finder:grid_cells(G, [_, X|_])"), "2"),
        (&format!("{triples}, G = [_, T|Ts], \\+ board_finder:is_grid([T, T|Ts]), X = no"), "no"),
        ("rows(G), board_finder:full_grid([a, G], Cells), length(Cells, X)", "16"),
        ("board_finder:cell_position([1, 2, V, 4], V, X)", "1/2"),
        ("V in 1..3, board_finder:snapshot([1, V, _], X)", "cells([1,1..3,0])"),
        ("board_finder:possible_givens([a, [1/1/2]], X)", "[[1/1/2]]"),
        ("observe(outer(1), scope), nb_getval(x, X)", "[1,2,1,2]"),
        ("findall(N, board_tracker:follow(0, between(1, 2, N)), X)", "[1,2]"),
    ] {
        let query = format!("{goal}, X == {expected}");
        assert!(engine.query(&query).succeeds().unwrap(), "{query}");
    }
}

#[test]
fn the_engine_counts_only_the_guesses_of_labelling() {
    let mut engine = gridlog::Engine::new();
    assert!(engine.query("use_module(library(clpfd))").succeeds().unwrap());
    let goal = "show_grid(guess(1/1/1), []), X in 1..2, label([X])";
    assert!(engine.query(goal).succeeds().unwrap());
    assert_eq!(engine.statistics().guesses, 1);
}
