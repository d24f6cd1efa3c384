//! `gridlog [FILE...]` with goals and with piped queries, and `gridlog init`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, SystemTime};

use tempfile::tempdir;

use crate::binary::{command, run_in, start};

fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    run_in(tempdir().unwrap().path(), arguments, input)
}

#[test]
fn a_goal_exits_with_0_1_or_2_and_prints_only_what_the_program_prints() {
    let cases = [
        ("write(hi)", 0),
        ("write(hi), fail", 1),
        ("write(hi), X is a", 2),
        ("write(hi), halt(7)", 7),
    ];
    for (goal, status) in cases {
        let (code, output, _) = run(&["-q", "-g", goal, "-t", "halt"], "");
        assert_eq!((code, &*output), (status, "hi"), "{goal}");
    }
    let (code, _, errors) = run(&["missing.pl", "-g", "true"], "");
    assert!(code == 2 && errors.contains("missing.pl"), "{errors}");
}

#[test]
fn piped_queries_get_all_their_answers_as_plain_terms() {
    let queries = "member(X, [a, 'B c']).\nappend(X,\n  [2], [1, 2]), !. fail.\n\
                   ?- X = Y, Z = f(Y, W, _, _V, _V).\n\
                   write(no_newline).\nX = f(X).\nX = - .\ndif(X, 1)";
    let answers = "X = a ;\nX = 'B c'.\nX = [1].\nfalse.\nX = Y,\nZ = f(Y, W, _, _V, _V).\n\
                   no_newline\ntrue.\nX = f(X).\nX = (-).\ndif(X, 1).\n";
    assert_eq!(run(&[], queries), (0, answers.to_owned(), String::new()));
}

#[test]
fn clauses_can_be_typed_in() {
    let typed = "[user].\nn(1).\nend_of_file.\n[user].\nm(X) :- n(X).\nend_of_file.\nm(X).\n";
    assert_eq!(run(&[], typed), (0, "true.\ntrue.\nX = 1.\n".to_owned(), String::new()));
}

#[test]
fn an_endless_stream_of_answers_stops_at_the_limit_and_says_so() {
    let (_, output, errors) = run(&["--max-answers", "2"], "between(1, inf, X).\ntrue.\n");
    assert_eq!(output, "X = 1 ;\nX = 2.\ntrue.\n");
    assert!(errors.contains("stopped after 2 answers"), "{errors}");
}

#[test]
fn mistakes_get_a_message_and_leave_the_repl_alive() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("lab.pl"), "size(N) :-\n    size(M),\n    N is M + 1.\n").unwrap();
    let queries = "[lab].\nfoo(.\nlenght([], N).\nsize(N).\nX = alive.\n";
    let (code, output, errors) = run_in(folder.path(), &["--memory-limit", "8M"], queries);
    assert_eq!((code, &*output), (0, "true.\nX = alive.\n"));
    for expected in ["syntax error", "unknown predicate lenght/2", "length/2", "size/1", "lab.pl:2"]
    {
        assert!(errors.contains(expected), "{expected} is not in {errors}");
    }
}

#[test]
fn the_bundled_rules_answer_in_an_empty_folder() {
    let count = "forall(member(B-P, [4-[], 9-s1, 9-s2]), \
                 (aggregate_all(count, sudoku(B, P, _), N), print(N), nl))";
    assert_eq!(run(&["-g", count], "").1, "288\n1\n1\n");
    let (_, output, _) = run(&["-g", "sudoku(9, s1, S), print_su(S)"], "");
    assert_eq!(output.lines().next(), Some("1  7  3 || 4  8  5 || 6  9  2"));
}

#[test]
fn a_students_own_definitions_win_and_break_nothing() {
    let folder = tempdir().unwrap();
    let program = "row(a, b, c).\nmember(_, _) :- fail.\nforall(_, _) :- write(mine).\n\
                   monday([1/1/2, 1/2/1]).\n";
    fs::write(folder.path().join("own.pl"), program).unwrap();
    let goal = "row(X, _, _), \\+ member(a, [a]), forall(a, b), sudoku(4, monday, [First|_]), print(X-First)";
    assert_eq!(
        run_in(folder.path(), &["own", "-g", goal], ""),
        (0, "minea-1/1/2".to_owned(), String::new())
    );
}

#[test]
fn init_overwrites_nothing() {
    let folder = tempdir().unwrap();
    let edited = folder.path().join("lab/rules/grid.pl");
    assert_eq!(run_in(folder.path(), &["init", "lab"], "").0, 0);
    assert_eq!(fs::read_to_string(&edited).unwrap(), include_str!("../../rules/grid.pl"));
    fs::write(&edited, "% mine").unwrap();
    assert_eq!(run_in(folder.path(), &["init", "lab"], "").0, 0);
    assert_eq!(fs::read_to_string(&edited).unwrap(), "% mine");
}

#[test]
fn taking_the_box_test_out_and_running_make_gives_576_grids() {
    let folder = tempdir().unwrap();
    run_in(folder.path(), &["init", "."], "");
    let mut repl = start(folder.path(), &[]);
    let (mut input, mut output) =
        (repl.stdin.take().unwrap(), BufReader::new(repl.stdout.take().unwrap()).lines());
    let mut ask = move |query: &str| {
        writeln!(input, "{query}").unwrap();
        output.next().unwrap().unwrap()
    };
    let count = "aggregate_all(count, sudoku(4, [], _), N).";
    assert_eq!(ask(count), "N = 288.");
    assert_eq!(ask("[rules/backtrack]."), "true.");

    let rules = folder.path().join("rules/backtrack.pl");
    let text = fs::read_to_string(&rules).unwrap();
    let without_boxes: String =
        text.split_inclusive('\n').filter(|line| !line.contains("Value, Box)")).collect();
    assert_eq!(text.lines().count(), without_boxes.lines().count() + 1);
    fs::write(&rules, without_boxes).unwrap();
    // Some file systems keep time in whole seconds.
    let later = SystemTime::now() + Duration::from_secs(5);
    fs::File::options().append(true).open(&rules).unwrap().set_modified(later).unwrap();
    assert_eq!(ask("make."), "true.");
    assert_eq!(ask(count), "N = 576.");
    drop(ask);
    assert!(repl.wait().unwrap().success());
}

#[test]
fn piped_text_is_decoded_as_a_file_is() {
    let text = "atom_codes('café', Codes).\nread(Name).\nniño.\n";
    let latin_1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into(), latin_1, utf_16] {
        let mut repl = command(&[]).spawn().unwrap();
        repl.stdin.take().unwrap().write_all(&bytes).unwrap();
        let output = String::from_utf8(repl.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(output, "Codes = [99, 97, 102, 233].\nName = niño.\n");
    }
}
