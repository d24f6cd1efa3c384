//! `gridlog play`, at a terminal and with its input piped in.

use gridlog::puzzle::{ReadOptions, Reader};

use crate::binary::run;
use crate::terminal::Terminal;

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";

fn board_line(text: &str) -> String {
    let first = Reader::new(text.as_bytes(), ReadOptions::default()).next();
    first.unwrap().unwrap().grid.to_line()
}

#[test]
fn piped_entries_are_number_column_and_row_and_the_rest_is_solved() {
    let (status, printed, errors) = run(&["play", "--size", "4"], "4 1 1\n3\n2\n1\n2, 1, 2");
    let line = board_line(&printed);
    assert!(line.starts_with("43") && &line[4..5] == "2" && !line.contains('.'));
    assert!(status == 0 && errors.is_empty());
}

#[test]
fn piped_play_finishes_a_large_grid() {
    let sparse = include_str!("../../puzzles/size16.txt").lines().last().unwrap();
    let (_, printed, _) = run(&["play", sparse], "");
    let mut boards = Reader::new(printed.as_bytes(), ReadOptions::default());
    let solved = boards.next().unwrap().unwrap().grid;
    assert!(solved.is_full() && solved.size().side() == 16 && solved.check().is_ok());
}

#[test]
fn a_bad_piped_entry_gets_a_message_and_loses_nothing() {
    let entries = "4 1 1\noops\n5 1 2\n1 0 2\n4 4 1\n3 1 1\n1 2\n2 4 4\n1\n";
    let (_, printed, errors) = run(&["play", "--size", "4"], entries);
    let line = board_line(&printed);
    assert!(line.starts_with('4') && line.ends_with('2'), "{line}");
    let expected = [
        "line 2: \"oops\" is not a number",
        "line 3: \"5\" is no value: they run from 1 to 4",
        "line 4: \"0\" is no column: they run from 1 to 4",
        "line 5: r1c4 cannot be 4: row 1 has one at r1c1",
        "line 6: r1c1 is already 4",
        "line 7: an entry is three numbers: the value, the column and the row",
        "the last entry is incomplete: it needs a value, a column and a row\n",
    ];
    assert_eq!(errors, expected.join("\n"));
}

#[test]
fn a_piped_entry_that_leads_to_a_contradiction_is_taken_back() {
    let (_, printed, errors) = run(&["play", "s1"], "7 1 1\n");
    assert!(errors.contains("leads to a contradiction"));
    assert!(board_line(&printed).starts_with("173485692"));
}

#[test]
fn values_cascade_and_can_be_undone_and_redone() {
    let mut terminal = Terminal::run("gridlog play --size 4", 80, 40);
    terminal.wait_for("Type a value from 1 to 4");
    terminal.press(&format!("1{RIGHT}2{RIGHT}3"));
    terminal.wait_for("(4)");
    terminal.press(&format!("{DOWN}3"));
    terminal.wait_for("r2c3 cannot be 3: column 3 has one at r1c3");
    terminal.press("u");
    terminal.wait_until("an undo", |it| !it.screen().contains("(4)"));
    terminal.press("rr");
    assert!(terminal.wait_for("nothing to redo").contains("{3}"));
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_contradiction_is_shown_where_it_arises() {
    let mut terminal = Terminal::run("gridlog play s1", 80, 40);
    let screen = terminal.wait_for("q quit");
    assert!(screen.contains('┛'), "the candidates must fit:\n{screen}");
    terminal.press("7");
    assert!(terminal.wait_for("Contradiction: no value is left for").contains("!∅!"));
    terminal.press("\x03");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_hint_gives_its_reason_and_guessing_finishes_in_a_small_window() {
    let mut terminal = Terminal::run("gridlog play winged", 50, 20);
    terminal.wait_for("q quit");
    terminal.press("h");
    terminal.wait_for("Hint (");
    terminal.press("\rf");
    terminal.wait_for("Searching");
    terminal.press("\r");
    terminal.wait_for("Solved, with");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
    let (_, solution, _) = run(&["solve", "winged"], "");
    assert_eq!(board_line(&terminal.screen()), board_line(&solution));
}

#[test]
fn a_saved_game_is_read_back_and_no_file_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sudoku.txt");
    std::fs::write(&file, "precious").unwrap();
    let mut terminal = Terminal::run_in(folder.path(), "gridlog play --size 12", 80, 24);
    terminal.wait_for("q quit");
    terminal.press("12s\r");
    terminal.wait_for("sudoku.txt exists");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "precious");
    terminal.press("y");
    terminal.wait_for("Saved to sudoku.txt");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
    for command in ["solve", "play"] {
        let (_, printed, _) = run(&[command, file.to_str().unwrap()], "");
        assert!(board_line(&printed).starts_with("12 "), "{command}");
    }
}
