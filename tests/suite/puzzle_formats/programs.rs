//! Triples, and the lists in a program.

use gridlog::puzzle::Size;

use super::*;

#[test]
fn triples_need_no_list_around_them() {
    let triples = only(FIRST).grid.to_triples();
    let loose = triples.trim_matches(['[', ']']);
    assert_reads(loose, &[FIRST]);
    assert_reads(&loose.replace('/', "／"), &[FIRST]);
    let column = loose.split(',').map(str::trim).join("\n");
    assert_reads(&format!("Monday\n{column}\n\n{loose}.\n"), &[FIRST, FIRST]);
    assert_reads(&format!("1/2/25\n{}", plain(FIRST)), &[FIRST]);
    assert_reads(&format!("{loose}\n9/9"), &["line 2: \"9/9\" is not of the form X/Y/Value"]);
}

#[test]
fn rows_or_cells_may_be_the_arguments_of_a_goal() {
    for pattern in ["[%,%,%,%,%,%,%,%,%]", "%,%,%,%,%,%,%,%,%"] {
        let arguments = draw(FIRST, "_", pattern).join(",\n");
        assert_reads(&format!("go :- sudoku(\n{arguments}).\n"), &[FIRST]);
    }
}

#[test]
fn a_program_gives_its_puzzles_and_not_its_other_lists() {
    let triples = only(FIRST).grid.to_triples();
    let rows = json_rows(SECOND, "_");
    let program = format!(
        "% old([1/1/1, 2/2/2]).\n:- use_module(library(clpfd)).\n/* {FIRST} */
         digits([1,2,3,4,5,6,7,8,9]).\nblocks([[1,2,3],[4,5,6],[7,8,9]]).
         square([[A,B,C,D],[E,F,G,H],[I,J,K,L],[M,N,O,P]]) :- write('don''t ['), X = 0'[.
         row(_/Y, Grid, [X/Y/V|T]) :- oops oops.
         monday({triples}).\nproblem(1, {rows}).\npuzzle(hard, P) :- P = {rows}."
    );
    assert_reads(&program, &[FIRST, SECOND, SECOND]);
    let entries = read_with(program.as_bytes(), ReadOptions::default());
    let names = entries.into_iter().map(|it| it.unwrap().name.unwrap());
    assert_eq!(names.collect_vec(), ["monday", "problem_1", "hard"]);

    assert_reads(&format!("board = {}", json_rows(FIRST, "None")), &[FIRST]);
    let braces = json_rows(FIRST, "0").replace('[', "{").replace(']', "}");
    assert_reads(&format!("int grid[9][9] = {braces};"), &[FIRST]);
    assert_reads(&json_rows(FIRST, "0").replace(',', " "), &[FIRST]);
}

#[test]
fn triples_show_their_size_or_say_what_was_assumed() {
    assert_eq!(only("[1/1/1, 2/2/2, 3/3/4, 4/4/3]").grid.size().side(), 4);
    let few = only("[1/1/5, 2/1/5]");
    assert_eq!(few.grid.size(), Size::CLASSIC);
    assert!(few.note.unwrap().contains("--size"));
    let mistake = only(FIRST).grid.to_triples().replace("3/1/3", "3/1/10");
    assert_reads(&mistake, &["line 1: 3/1/10 does not fit a 9×9 grid (--size sets another)"]);
}

#[test]
fn a_grid_that_has_lost_a_bracket_does_not_vanish() {
    let braces = |puzzle| json_rows(puzzle, "0").replace('[', "{").replace(']', "}");
    let (first, second) = (braces(FIRST), braces(SECOND));
    let unopened = format!("one\n{first};\n\ntwo\n{};\n\nthree\n{first};", &second[1..]);
    assert_reads(&unopened, &[FIRST, SECOND, FIRST]);
    let unclosed = format!("a = {};\nb = {second};", &first[..first.len() - 1]);
    assert_reads(&unclosed, &["line 1: this list is never closed", SECOND]);
}

#[test]
fn a_list_may_start_on_any_line_that_leaves_a_bracket_open() {
    let cells = draw(FIRST, "_", "%,%,%,%,%,%,%,%,%").join(",\n");
    assert_reads(&format!("?- sudoku(9, [{cells}], S)."), &[FIRST]);
    let rows = draw(FIRST, "0", "vec![%, %, %, %, %, %, %, %, %],").join("\n");
    assert_reads(&format!("let grid = vec![\n{rows}\n];"), &[FIRST]);
}

#[test]
fn what_follows_a_program_is_not_lost_in_it() {
    let first = format!("first({}).", json_rows(FIRST, "_"));
    let triples = only(SECOND).grid.to_triples();
    let triples = triples.trim_matches(['[', ']']).replace(',', "\n");
    for second in [triples, draw(SECOND, "-", "> %%%|%%%|%%%").join("\n")] {
        assert_reads(&format!("{first}\n\n{second}"), &[FIRST, SECOND]);
    }
}

#[test]
fn a_block_of_code_or_a_tag_of_a_forum_is_no_list() {
    for opening in ["int main()\n{", "void go(int a,\n int b) {", "[quote=\"bob\"]", "Stuck :("] {
        assert_reads(&format!("{opening}\n{}\n}}", plain(FIRST)), &[FIRST]);
    }
}

#[test]
fn a_long_line_of_a_program_is_read() {
    let strings = format!("\"{FIRST}\", ").repeat(13_000);
    assert_eq!(read(format!("puzzles = [{strings}]")), [FIRST].repeat(13_000));
}

#[test]
fn goals_that_each_end_in_a_list_of_atoms_are_searched_once() {
    let nested = format!("k({}[[1]]{}).", "f(".repeat(100), ", [a])".repeat(100));
    assert_reads(&nested, &["the file holds no puzzle"]);
}

#[test]
fn clues_that_give_a_size_may_stand_before_the_rows() {
    let puzzle = only(&format!("k([size(9), anti_knight], {}).", json_rows(FIRST, "0")));
    assert_eq!(puzzle.grid.to_line(), FIRST);
    assert_eq!(puzzle.clues, ["anti_knight".parse().unwrap()]);
}

#[test]
fn a_comment_that_is_never_closed_is_an_error_and_a_remainder_is_no_comment() {
    let (first, second) = (json_rows(FIRST, "0"), json_rows(SECOND, "0"));
    let error = "line 10: this comment is never closed";
    assert_reads(&format!("a({first}).\n/* old\nb({second})."), &[FIRST, error]);
    assert_reads(&format!("a = {first}\nx = [i % 3 for i in a]\nb = {second}"), &[FIRST, SECOND]);
}

#[test]
fn a_list_with_clues_may_be_given_to_a_variable() {
    let list = "[size(4), cage(3, [1/1, 2/1]), 4/4/1]";
    for text in [format!("Puzzle = {list}"), format!("puzzle(P) :- P = {list}.")] {
        assert_eq!(only(&text).clues, only(list).clues);
        assert_eq!(only(&text).grid, only(list).grid);
    }
}
