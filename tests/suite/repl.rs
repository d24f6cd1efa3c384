//! The REPL at a terminal.

use std::fs;

use gridlog::puzzle::{ReadOptions, Reader};

use crate::terminal::Terminal;

const UP: &str = "\x1b[A";
const CTRL_C: &str = "\x03";

fn open() -> Terminal {
    let mut terminal = Terminal::run("gridlog -q", 100, 60);
    terminal.wait_for_prompt();
    terminal
}

fn first_grid(screen: &str) -> gridlog::puzzle::Grid {
    let mut puzzles = Reader::new(screen.as_bytes(), ReadOptions::default());
    puzzles.find_map(Result::ok).unwrap().grid
}

#[test]
fn a_whole_grid_is_drawn_as_a_board_that_can_be_read_back() {
    let mut terminal = open();
    let screen = terminal.ask("once(sudoku(9, s1, S)).");
    assert!(screen.contains("S =\n┌─"), "{screen}");
    assert!(first_grid(&screen).to_line().starts_with("173485692"));

    let screen = terminal.ask("R = [[1,2,3,4], [3,4,1,2], [2,1,4,3], [4,3,2,_]], P = [1/1/2].");
    assert!(screen.contains("│  4  3  │  2  ·  │"), "{screen}");
    assert!(screen.contains("┘,\nP = [1/1/2]."), "{screen}");
}

#[test]
fn a_list_that_repeats_a_cell_is_no_grid() {
    let screen = open().ask("findall(1/1/2, between(1, 16, _), L).");
    assert!(screen.contains("L = [1/1/2, 1/1/2,"), "{screen}");
}

#[test]
fn a_partly_solved_grid_shows_its_candidates_and_that_labelling_is_missing() {
    let mut terminal = open();
    let screen = terminal.ask("sudoku_model(4, G), G = [_/_/1, _/_/B|_].");
    assert!(screen.contains("┃ (1) │   2 ┃"), "{screen}");
    assert!(screen.contains("B in 2..4"), "{screen}");
    assert!(screen.contains("labelling is missing"), "{screen}");
    assert!(!screen.contains("_A in"), "{screen}");
}

#[test]
fn a_board_of_candidates_can_be_read_back_whatever_the_window() {
    let query = "sudoku_model(9, G), fiendish(_P), place_givens(9, _P, G).";
    let [keypads, lists] = [60, 30].map(|lines| {
        let mut terminal = Terminal::run("gridlog -q", 100, lines);
        terminal.wait_for_prompt();
        terminal.ask(query)
    });
    assert!(keypads.contains('┏') && lists.contains('┌'), "{keypads}\n{lists}");
    assert!(first_grid(&keypads).has_marks());
    assert_eq!(first_grid(&keypads), first_grid(&lists));
}

#[test]
fn a_semicolon_asks_for_more_and_the_last_answer_needs_none() {
    let mut terminal = open();
    terminal.press("member(X,\r[a, b]).\r");
    terminal.wait_until("a choice", |it| it.is_raw() && it.screen().contains("X = a"));
    terminal.press(";");
    let screen = terminal.wait_for_prompt_after("X = b");
    assert!(screen.contains("X = a ;\nX = b.\n\n?-"), "{screen}");
}

#[test]
fn why_not_is_offered_only_after_a_query_with_no_answer_at_all() {
    let mut terminal = open();
    assert!(!terminal.ask("member(X, [a]), fail.").contains("why_not"));
    terminal.press("member(a, [a, b]).\r");
    terminal.wait_until("a choice", |it| it.is_raw() && it.screen().contains("true"));
    terminal.press(";");
    assert!(!terminal.wait_for_prompt_after(";\nfalse.").contains("why_not"));
    assert!(terminal.ask("member(z, [a]).").contains("false.\n% Type `why_not.`"));
}

#[test]
fn piped_answers_are_plain_terms_and_notes_stay_off_standard_output() {
    let queries = "printf 'a = b.\\nX #> 1.\\nonce(sudoku(4, [], S)).\\n'";
    let screen_for = |redirection| {
        let mut terminal = Terminal::run(&format!("{queries} | gridlog {redirection}"), 200, 20);
        assert_eq!(terminal.finish(), 0);
        terminal.screen()
    };
    let answers = screen_for("2>/dev/null");
    assert!(answers.starts_with("false.\nX in 2..sup.\nS = [1/1/1, "), "{answers}");
    assert!(screen_for(">/dev/null").contains("labelling is missing"));
}

#[test]
fn history_lasts_from_one_run_to_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let run = || Terminal::run_in(folder.path(), "GRIDLOG_HISTORY=past gridlog -q", 80, 24);
    let mut first = run();
    first.wait_for_prompt();
    first.ask("X is 6 * 7.");
    first.press("\x04");
    assert_eq!(first.finish(), 0);

    let mut second = run();
    second.wait_for_prompt();
    second.press(&format!("{UP}\r"));
    second.wait_for("X = 42.");
}

#[test]
fn names_are_completed_and_make_reloads_a_changed_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("colours.pl");
    fs::write(&path, "favourite_colour(red).\n").unwrap();
    let mut terminal = Terminal::run_in(folder.path(), "gridlog -q", 80, 40);
    terminal.wait_for_prompt();
    terminal.press("[col\t].\r");
    terminal.wait_for_prompt_after("?- [colours].\ntrue.");
    terminal.press("favou\t(X).\r");
    terminal.wait_for_prompt_after("X = red.");

    fs::write(&path, "favourite_colour(blue).\n").unwrap();
    let later = path.metadata().unwrap().modified().unwrap() + std::time::Duration::from_secs(5);
    let file = fs::File::options().append(true).open(&path).unwrap();
    file.set_modified(later).unwrap();
    terminal.ask("make.");
    assert!(terminal.ask("findall(X, favourite_colour(X), L).").contains("L = [blue]."));
}

#[test]
fn a_long_query_shows_a_status_line_that_goes_with_ctrl_c() {
    let mut terminal = open();
    terminal.press("repeat, fail.\r");
    terminal.wait_for("(Ctrl-C stops)");
    terminal.press(CTRL_C);
    let screen = terminal.wait_for_prompt_after("interrupted");
    assert!(!screen.contains("working"), "{screen}");
    assert!(terminal.ask("X = alive.").contains("X = alive.\n\n?-"));
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    for goal in ["read(X)", "get_char(X)", "catch(read(X), _, true), X = caught"] {
        let mut terminal = open();
        terminal.press(&format!("{goal}.\r"));
        terminal.wait_for("|:");
        terminal.press(CTRL_C);
        terminal.wait_for_prompt_after("interrupted");
    }
}

#[test]
fn an_answer_follows_the_users_enter_with_no_blank_line() {
    let mut terminal = open();
    terminal.press("upcase_atom('name? ', _P), write(_P), read(X).\r");
    terminal.wait_for("NAME?");
    terminal.press("ann. left_over.\r");
    let screen = terminal.wait_for_prompt_after("X = ann");
    assert!(screen.contains("NAME? ann. left_over.\nX = ann."), "{screen}");

    terminal.press("read(Y).\r");
    terminal.wait_for("|:");
    terminal.press("bob.\r");
    terminal.wait_for("Y = bob.");
}

#[test]
fn mistakes_leave_the_repl_alive() {
    let mut terminal = Terminal::run("gridlog -q --memory-limit 20M", 100, 80);
    terminal.wait_for_prompt();
    assert!(terminal.ask("foo(a b).").contains("error"));
    assert!(terminal.ask("apend([], [], L).").contains("append/3"));
    terminal.ask("assertz((deep(N) :- deep(s(N)), true, N = 0)).");
    assert!(terminal.ask("deep(0).").contains("deep/1"));
    terminal.press("halt(3).\r");
    assert_eq!(terminal.finish(), 3);
}

#[test]
fn listing_leaves_out_the_predicates_of_the_command() {
    let screen = open().ask("assertz(likes(ann, tea)), listing.");
    assert!(screen.contains("\nlikes(ann, tea).") && !screen.contains('$'), "{screen}");
}

#[test]
fn there_is_colour_unless_it_is_declined() {
    let has_colour = |command: &str| {
        let mut terminal = Terminal::run(command, 80, 40);
        terminal.wait_for_prompt();
        terminal.ask("unknown.");
        let mut cells = (0..40).filter_map(|row| terminal.display().cell(row, 0));
        cells.any(|cell| cell.fgcolor() != vt100::Color::Default)
    };
    assert!(has_colour("NO_COLOR= gridlog -q"));
    assert!(!has_colour("gridlog -q"));
}
