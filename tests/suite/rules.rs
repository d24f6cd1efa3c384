//! Runs the unit tests in `tests/rules`, and checks that editing a rule file changes the game.

use gridlog::{Bundled, Engine};

use crate::binary;

fn run_unit_tests(name: &str) {
    let file = format!("tests/rules/{name}_tests.pl");
    // A busy machine must not make a test fail.
    let (status, report, warnings) = binary::run(&["test", "--timeout", "600", &file], "");
    assert_eq!(status, 0, "{report}{warnings}");
    assert_eq!(warnings, "");
}

#[test]
fn the_grid_tests_pass() {
    run_unit_tests("grid");
}

#[test]
fn the_strategy_tests_pass() {
    run_unit_tests("strategy");
}

#[test]
fn the_technique_tests_pass() {
    run_unit_tests("technique");
}

#[test]
fn the_explanation_tests_pass() {
    run_unit_tests("explanation");
}

#[test]
fn the_generator_tests_pass() {
    run_unit_tests("generate");
}

#[test]
fn the_variant_tests_pass() {
    run_unit_tests("variant");
}

#[test]
fn the_example_tests_pass() {
    run_unit_tests("example");
}

fn count_grids_of_size_four(engine: &mut Engine) -> usize {
    let answers = engine.query("sudoku(4, [], _)");
    answers.map(Result::unwrap).count()
}

#[test]
fn without_the_box_test_the_answers_are_the_latin_squares() {
    let mut engine = Engine::new();
    assert_eq!(count_grids_of_size_four(&mut engine), 288);
    let edited =
        include_str!("../../rules/backtrack.pl").replace(r"\+ member(_/_/Value, Box),", "");
    engine.load_text("backtrack.pl", &edited).unwrap();
    assert_eq!(count_grids_of_size_four(&mut engine), 576);
}

#[test]
fn every_query_that_a_rule_file_suggests_has_an_answer() {
    for file in Bundled::rules() {
        let lines = file.text.lines();
        let queries: Vec<_> = lines.filter_map(|it| it.strip_prefix("%     ?- ")).collect();
        assert!(!queries.is_empty(), "{} suggests no query", file.path);
        for query in queries {
            assert!(Engine::new().query(query).succeeds().unwrap(), "{query}");
        }
    }
}

#[test]
fn the_variant_in_the_manual_is_a_strategy() {
    let manual = include_str!("../../docs/rules.md");
    let (_, rest) = manual.rsplit_once("```prolog\n").unwrap();
    let (program, _) = rest.split_once("```").unwrap();
    let mut engine = Engine::new();
    assert!(engine.load_text("centres.pl", program).unwrap().is_empty());
    assert!(engine.query("sudoku(centres, 9, [], _)").succeeds().unwrap());
    let same_centres = engine.query("sudoku(centres, 9, [2/2/1, 5/5/1], _)");
    assert!(!same_centres.succeeds().unwrap());
}

#[test]
fn a_rule_may_pass_its_work_on_to_its_bundled_namesake() {
    let mut engine = gridlog::Engine::new();
    let program = "sudoku(Base, Puzzle, Solution) :- clp:sudoku(Base, Puzzle, Solution).";
    engine.load_text("mine.pl", program).unwrap();
    engine.set_limits(gridlog::Limits { inferences: Some(100_000), ..Default::default() });
    assert_eq!(engine.query("sudoku(9, s1, S)").flatten().count(), 1);
    assert!(engine.query("undeclared:sudoku(4, [], _)").succeeds().unwrap());
}
