//! `gridlog explain`, as a user runs it. The techniques themselves are tested in `tests/rules`.

use std::fs;

use serde_json::{Value, json};

use crate::binary::{self, Ending};

/// The Easter Monster, a well-known puzzle that needs suppositions within suppositions.
const BEYOND: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
const SEVERAL: &str = "1...............";
const CLASHING: &str = "11..............";

fn explain(arguments: &[&str]) -> Ending {
    binary::run(&[&["explain"], arguments].concat(), "")
}

fn objects(arguments: &[&str]) -> Vec<Value> {
    let (_, output, _) = explain(&[arguments, &["--format", "json"]].concat());
    output.lines().map(|line| line.parse().unwrap()).collect()
}

fn with_rules(rules: &str, arguments: &[&str]) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.pl");
    fs::write(&path, rules).unwrap();
    explain(&[arguments, &["--rules", path.to_str().unwrap()]].concat())
}

#[test]
fn an_explanation_has_sentences_boards_and_a_rating() {
    let (status, output, _) = explain(&["winged"]);
    assert_eq!(status, 0);
    assert!(output.contains(": the only place for "));
    assert!(output.contains("[ ] the pattern   ( ) ruled out"));
    assert!(output.ends_with("Solved. Rating 4.2 (XY-wing).\n"));
}

#[test]
fn a_hint_is_one_sentence() {
    let sentence = "r3c4 is 1: the only place for 1 in box 2 (hidden single in box, 1.2)\n";
    assert_eq!(explain(&["chained", "--hint"]).1, sentence);
}

#[test]
fn a_summary_has_a_line_for_each_puzzle_whatever_becomes_of_it() {
    let (status, output, errors) =
        explain(&["--summary", "s1", BEYOND, "nonesuch", SEVERAL, CLASHING]);
    let beginnings = [
        "s1: solved, rating 1.2",
        "<argument>:1: stuck",
        "nonesuch: invalid",
        "<argument>:1: several solutions",
        "<argument>:1: no solution",
    ];
    assert_eq!(output.lines().count(), beginnings.len());
    for (line, beginning) in output.lines().zip(beginnings) {
        assert!(line.starts_with(beginning), "{line}");
    }
    assert!(errors.contains("r1c1") && errors.contains("r1c2"));
    assert_eq!(status, 2);
}

#[test]
fn being_stuck_is_a_failure() {
    let (status, output, _) = explain(&[BEYOND]);
    assert!(output.contains("No technique applies here"));
    assert_eq!(status, 1);
}

#[test]
fn json_steps_give_columns_then_rows_and_agree_with_the_solution() {
    let [object] = &objects(&["winged"])[..] else {
        panic!("expected one line");
    };
    assert_eq!(object["solved"], true);
    assert_eq!(object["rating"], 4.2);
    let steps = object["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| step["technique"] == "x_wing"));
    for (key, is_true) in [("place", true), ("eliminate", false)] {
        for triple in steps.iter().flat_map(|step| step[key].as_array().unwrap()) {
            let index = |at: usize| triple[at].as_u64().unwrap() as usize - 1;
            assert_eq!(object["grid"][index(1)][index(0)] == triple[2], is_true);
        }
    }
}

#[test]
fn json_says_why_a_puzzle_has_no_steps() {
    let objects = objects(&[SEVERAL, CLASHING, "nonesuch"]);
    let outcomes: Value = objects.iter().map(|it| it["outcome"].clone()).collect();
    assert_eq!(outcomes, json!(["several_solutions", "no_solution", "invalid"]));
    for object in objects {
        assert_eq!(object["solved"], false);
        assert_eq!(object["steps"], json!([]));
    }
}

#[test]
fn values_keep_the_symbols_of_the_input() {
    let (_, output, _) = explain(&["ABC.\nCDAB\nBADC\nDCBA", "--symbols", "ABCD"]);
    assert!(output.contains("r1c4 is D: the last empty cell in box 2"));
    assert!(output.contains("| A  B | C  D |"));
}

#[test]
fn the_technique_in_the_manual_joins_in() {
    let manual = include_str!("../../docs/techniques.md");
    let (_, rest) = manual.split_once("```prolog\n").unwrap();
    let (rules, _) = rest.split_once("```").unwrap();
    let experts = include_str!("../../puzzles/expert.txt");
    let expert = experts.lines().filter(|line| !line.starts_with('#')).nth(3).unwrap();
    let (status, output, _) = with_rules(rules, &[expert]);
    assert!(output.contains("(finned X-wing, 3.4)"), "{output}");
    assert_eq!(status, 0);
}

#[test]
fn an_edited_family_replaces_the_bundled_one() {
    let rules = include_str!("../../rules/human/wings.pl").replace("4.2", "4.1");
    let (_, output, _) = with_rules(&rules, &["winged", "--summary"]);
    assert!(output.contains("rating 4.1 (XY-wing)"), "{output}");
}

#[test]
fn an_error_in_a_technique_is_shown() {
    let rules = "technique(slip, 0.1).\ndeduction(slip, _, _, _, _) :- misspelt.\n";
    let (status, _, errors) = with_rules(rules, &["s1"]);
    assert!(errors.contains("misspelt/0"));
    assert_eq!(status, 2);
}

#[test]
fn the_page_holds_the_sentences() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    assert_eq!(explain(&["chained", "--html", path.to_str().unwrap()]).0, 0);
    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains("r3c4 is 1: the only place for 1 in box 2"));
}
