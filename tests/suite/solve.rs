//! `gridlog solve`, `gridlog generate` and `load_puzzles/1`, from the outside.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use gridlog::puzzle::{Grid, Position, ReadOptions, Reader};
use itertools::Itertools;
use tempfile::TempDir;

use crate::binary;

const S1: &str =
    "..3..56.2.4..9...5.2.7...8.2...79...39..2......8...219..7...8.6...51.4..53.64.97.";
const S1_SOLVED: &str =
    "173485692846291735925763184254179368391826547768354219417932856689517423532648971";
const EMPTY_4: &str = "................";

/// Rules of the plainest kind, which know only values and forget the boxes.
pub const LATIN_SQUARE: &str = "
    sudoku(Base, Givens, Grid) :-
        findall(X/Y/_, (between(1, Base, X), between(1, Base, Y)), Grid),
        subset(Givens, Grid),
        write(searching),
        fill(Grid, Base, Grid).
    fill([], _, _).
    fill([X/Y/V|Cells], Base, Grid) :-
        between(1, Base, V),
        \\+ (member(A/B/W, Grid), W == V, A/B \\== X/Y, (A == X ; B == Y)),
        fill(Cells, Base, Grid).";

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

/// A scratch folder to run commands in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Folder(folder)
    }

    /// The arguments are split at spaces.
    fn start(&self, arguments: &str) -> Child {
        binary::start(self.0.path(), &arguments.split(' ').collect_vec())
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.run_with(arguments, "")
    }

    pub fn run_with(&self, arguments: &str, input: &str) -> Outcome {
        let arguments = arguments.split(' ').collect_vec();
        let (status, out, errors) = binary::run_in(self.0.path(), &arguments, input);
        Outcome { status, out, errors }
    }
}

pub fn run(arguments: &str) -> Outcome {
    Folder::with(&[]).run(arguments)
}

fn grids(text: &str) -> Vec<Grid> {
    let puzzles = Reader::new(text.as_bytes(), ReadOptions::default());
    puzzles.map(|puzzle| puzzle.unwrap().grid).collect()
}

#[test]
fn an_input_is_a_file_a_name_or_a_puzzle_under_any_rules() {
    let folder = Folder::with(&[("week.txt", S1)]);
    for rules in ["clp", "backtrack", "eliminate", "human"] {
        let outcome = folder.run(&format!("solve week.txt s1 {S1} --format line --rules {rules}"));
        assert_eq!(outcome.out, format!("{S1_SOLVED}\n").repeat(3), "{rules}");
        assert_eq!((outcome.status, &*outcome.errors), (0, ""));
    }
}

#[test]
fn every_format_is_read_back_to_the_same_solutions() {
    let expected = run("solve s1 size6 size16 --format line").out;
    for format in ["grid", "line", "triples", "json", "csv"] {
        let printed = run(&format!("solve s1 size6 size16 --format {format}")).out;
        let again = Folder::with(&[("out", &printed)]).run("solve out --format line");
        assert_eq!(again.out, expected, "{printed}");
    }
}

#[test]
fn a_board_tells_givens_from_found_values_in_the_alphabet_of_the_input() {
    let board = run("solve AB.DC.ABB.D..CB.").out;
    assert_eq!(board.lines().nth(1), Some("│ [A][B] │  C [D] │"));
}

#[test]
fn bad_puzzles_keep_their_lines_and_set_the_status() {
    let (clash, stuck) = (S1.replacen('.', "3", 1), S1.replacen('.', "7", 1));
    let unsolved = format!("{clash}\n{stuck}\n{S1}\n");
    let folder = Folder::with(&[("a", &unsolved), ("b", &format!("{}\n{S1}", &S1[1..]))]);

    let outcome = folder.run("solve a --format line");
    assert_eq!(outcome.out, format!("no solution\nno solution\n{S1_SOLVED}\n"));
    let expected = "a:1: no solution: r1c1 and r1c3 both hold 3 in row 1\na:2: no solution\n";
    assert_eq!((outcome.status, &*outcome.errors), (1, expected));

    let outcome = folder.run("solve missing.txt b --format line");
    assert_eq!(outcome.out, format!("invalid\ninvalid\n{S1_SOLVED}\n"));
    assert!(outcome.errors.contains("b:1: line 1 has 80 cells"));
    assert_eq!(outcome.status, 2);
}

#[test]
fn solutions_are_counted_and_listed() {
    for rules in ["clp", "eliminate"] {
        let counts = run(&format!("solve --count {EMPTY_4} s1 --format line --rules {rules}"));
        assert_eq!(counts.out, "288\n1\n");
    }
    let limited = run(&format!("solve {EMPTY_4} s1 --count 5"));
    assert_eq!(limited.out, "at least 5 solutions\ns1: 1 solution\n");
    let all = grids(&run(&format!("solve {EMPTY_4} --all --format line")).out);
    assert_eq!(all.iter().unique().filter(|it| it.check().is_ok()).count(), 288);
}

#[test]
fn a_timeout_ends_only_its_own_puzzle() {
    let rules = "sudoku(9, _, _) :- repeat, catch(sleep(0.01), _, true), fail.
                 sudoku(4, _, [[1,2,3,4], [3,4,1,2], [2,1,4,3], [4,3,2,1]]).";
    let folder = Folder::with(&[("r.pl", rules)]);
    let outcome =
        folder.run(&format!("solve s1 {EMPTY_4} --rules r.pl --timeout 0.5 --format line -j1"));
    assert_eq!((outcome.status, &*outcome.out), (1, "timeout\n1234341221434321\n"));
}

#[test]
fn verify_names_the_unit_that_faulty_rules_break() {
    let folder = Folder::with(&[("latin.pl", LATIN_SQUARE)]);
    let command = format!("solve {EMPTY_4} --rules latin.pl --format line");
    let trusting = folder.run(&command);
    assert_eq!((trusting.status, &*trusting.out), (0, "1234214334124321\n"));
    assert_eq!(trusting.errors, "searching");
    let checked = folder.run(&format!("{command} --verify"));
    assert_eq!((checked.status, &*checked.out), (1, "invalid\n"));
    assert!(checked.errors.contains("r1c2 and r2c1 both hold 2 in box 1"));
}

#[test]
fn rules_that_cannot_run_are_an_error() {
    let files = [("none.pl", "fact."), ("typo.pl", "sudoku(_, _, _) :- solv(1).")];
    let folder = Folder::with(&files);
    for (rules, cause) in [("none.pl", "does not define sudoku"), ("typo.pl", "solv/1")] {
        let outcome = folder.run(&format!("solve s1 --rules {rules}"));
        assert!(outcome.errors.contains(cause), "{}", outcome.errors);
        assert_eq!(outcome.status, 2);
    }
}

#[test]
fn pencil_marks_restrict_the_answers_of_any_rules() {
    let marks = format!("12 1234 1234 1234\n{}", "1234 1234 1234 1234\n".repeat(3));
    let folder = Folder::with(&[("marks", &marks), ("latin.pl", LATIN_SQUARE)]);
    for (rules, count) in [("clp", 144), ("eliminate", 144), ("backtrack", 144), ("latin.pl", 288)]
    {
        let outcome = folder.run(&format!("solve marks --count --format line --rules {rules}"));
        assert_eq!(outcome.out, format!("{count}\n"), "{rules}");
    }
}

#[test]
fn statistics_count_the_guesses_and_stay_out_of_the_answers() {
    for rules in ["clp", "eliminate"] {
        let outcome = run(&format!("solve {EMPTY_4} --stats --format json --rules {rules}"));
        let object: serde_json::Value = outcome.out.parse().unwrap();
        assert!(object["guesses"].as_u64() > Some(0) && object["inferences"].as_u64() > Some(0));
        assert!(outcome.errors.contains(&format!("guesses:    {}", object["guesses"])));
    }
}

#[test]
fn threads_keep_the_order_of_the_input() {
    let relabelled = |text: &str, shift: usize| -> String {
        let digit = |c: char| c.to_digit(10).map(|it| (it as usize + shift) % 9 + 1);
        text.chars().map(|c| digit(c).map_or(".".into(), |it| it.to_string())).collect()
    };
    let lines = |text| (0..600).map(|shift| relabelled(text, shift) + "\n").join("");
    let outcome = Folder::with(&[("set", &lines(S1))]).run("solve set --format line --jobs 4");
    assert_eq!(outcome.out, lines(S1_SOLVED));
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_arrives() {
    let folder = Folder::with(&[]);
    let mut child = folder.start("solve - --format line");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..20 {
        writeln!(child.stdin.as_ref().unwrap(), "{S1}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), S1_SOLVED);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let folder = Folder::with(&[("empty", &".".repeat(81))]);
    let mut child = folder.start("solve empty --all --format line");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap().len(), 81);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn generated_puzzles_are_unique_symmetric_and_set_by_the_seed() {
    let command = "generate --size 6 --count 4 --symmetry rotational --seed";
    let first = run(&format!("{command} 1")).out;
    assert_ne!(grids(&first), grids(&run(&format!("{command} 2")).out));
    for format in ["grid", "line", "triples", "json", "csv"] {
        let again = run(&format!("{command} 1 --format {format}")).out;
        assert_eq!(grids(&again), grids(&first), "{again}");
    }
    for grid in grids(&first) {
        for (Position { column, row }, _) in grid.values() {
            let (column, row) = (7 - column, 7 - row);
            assert!(grid[Position { column, row }].value().is_some());
        }
    }
    let counts = Folder::with(&[("set", &first)]).run("solve set --count --format line");
    assert_eq!(counts.out, "1\n".repeat(4));
}

#[test]
fn loaded_puzzles_are_known_by_name() {
    let week = format!("{S1}\n12345\n1..4.3....2.....\n");
    let folder = Folder::with(&[("Week 3.txt", &week), ("w", &week)]);
    let goal = "load_puzzles('Week\\x20\\3.txt'),sudoku(9,week_3_1,S),member(2/1/7,S),\
                given(week_3_3,2/2/V),print(V)";
    let outcome = folder.run(&format!("-g {goal}"));
    assert_eq!((outcome.status, &*outcome.out), (0, "3"), "{}", outcome.errors);
    assert!(outcome.errors.contains("line 2 has 5 cells"));
    assert_eq!(folder.run("--sandbox -g load_puzzles(w)").status, 2);
}

#[test]
fn each_of_the_projects_sets_says_how_it_was_made_and_has_only_proper_puzzles() {
    let sets = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles")).unwrap();
    let paths = sets.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "txt"));
    let texts = paths.map(|path| std::fs::read_to_string(path).unwrap()).collect_vec();
    assert!(!texts.is_empty());
    for text in texts {
        let command = text.strip_prefix("# gridlog generate ").expect("a command");
        let mut words = command.split(' ').skip_while(|&word| word != "--count");
        let count = words.nth(1).unwrap().parse().unwrap();
        let counts = Folder::with(&[("set", &text)]).run("solve set --count --format line");
        assert_eq!(counts.out, "1\n".repeat(count));
    }
}

#[test]
fn what_the_rules_print_to_user_error_is_shown() {
    let rules = "sudoku(B, G, S) :- write(user_error, thinking), sudoku(clp, B, G, S).";
    let outcome = Folder::with(&[("loud.pl", rules)]).run("solve s1 --rules loud.pl --format line");
    assert_eq!((outcome.out.trim(), outcome.errors.trim()), (S1_SOLVED, "thinking"));
}

#[test]
fn a_name_does_not_become_a_formula_in_csv() {
    let named = format!(r#"{{"name": "=1+1", "puzzle": "{S1}"}}"#);
    let outcome = Folder::with(&[("named.json", &named)]).run("solve named.json --format csv");
    assert!(outcome.out.contains(&format!("\n'=1+1,{S1},")), "{}", outcome.out);
}

#[test]
fn rules_that_halt_as_they_load_do_not_pass_for_success() {
    let folder = Folder::with(&[("script.pl", "sudoku(_, _, _).\n:- halt.")]);
    for command in ["solve s1", "explain s1", "generate"] {
        let outcome = folder.run(&format!("{command} --rules script.pl"));
        assert_eq!(outcome.status, 2, "{command}");
        assert!(outcome.errors.contains("script.pl calls halt"), "{}", outcome.errors);
    }
}
