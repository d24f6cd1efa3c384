//! A puzzle on one line.

use super::*;

#[test]
fn a_puzzle_is_found_among_ids_ratings_comments_and_its_solution() {
    let zeros = FIRST.replace('.', "0");
    let digest = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    for line in [
        format!("{FIRST} # from class"),
        format!("{FIRST};hard;2008"),
        format!("00017a3b05c1 {zeros}  7.2"),
        format!("{digest},{zeros}"),
        format!("550e8400-e29b-41d4-a716-446655440000\t{zeros}"),
        format!("{SOLVED},{FIRST}"),
        format!("{zeros}:{SOLVED}"),
        format!("12. {FIRST} ED=1.2/1.2/1.2"),
        format!("\"{FIRST}\","),
        format!(":0000:x:{}:::", FIRST.replace('5', "+5")),
        format!("https://example.org/solver?bd={zeros}"),
        draw(FIRST, ".", "%%%%%%%%%").join(" "),
        draw(FIRST, "0", "%%%%%%%%%").join("/"),
        draw(FIRST, "0", "% % % % % % % % %").join(" "),
        draw(FIRST, "", "%,%,%,%,%,%,%,%,%").join(","),
        zeros.chars().chain(SOLVED.chars()).join(","),
        format!("monday,\"{}\",{SOLVED}", zeros.chars().join(",")),
        FIRST.replace("...", "…"),
        format!("7,\"{}\"", json_rows(FIRST, "0").replace('\n', " ")),
        format!("\"{SOLVED}\",\"{}\"", json_rows(FIRST, "0").replace('\n', " ")),
    ] {
        assert_reads(&line, &[FIRST]);
    }
}

#[test]
fn a_bad_puzzle_is_one_error_in_its_place() {
    let short = &SECOND[1..];
    for (bad, error) in [
        (short.to_owned(), "line 2 has 80 cells, but a 9×9 puzzle has 81"),
        (format!("{short},{SOLVED}"), "line 2 has 80 cells"),
        (format!("Z{short}"), "line 2: r1c1 holds \"Z\""),
        (format!("${short}"), "line 2: r1c1 holds \"$\""),
        ("12345".to_owned(), "line 2 has 5 cells"),
        ("this is no puzzle".to_owned(), "line 2 is not a puzzle"),
        (".".repeat(49 * 49), "line 2 has 2401 cells, and the largest grid is 36×36"),
        ("1".repeat(2 << 20), "line 2 is longer than the limit of 1 MiB"),
        (plain(FIRST).replace("39..2....", "39..2..."), "line 6 has 8 cells where the others"),
        (plain(FIRST).replace("39..2....\n", ""), "line 2: the grid has 8 rows of 9 cells"),
        (plain(FIRST).replace("39..2....", "39..Q...."), "line 6: r5c5 holds \"Q\""),
        (plain(FIRST).replace("39..2....", "oops"), "line 2: the grid has 8 rows"),
        (draw(FIRST, "0", "% % % % % % % % %").join("\n").replace("3 9", "3 12"), "line 6: r5c2"),
        ("1....\n.2...\n..3..\n...4.\n....5".to_owned(), "line 2: size 5 is prime"),
    ] {
        let entries = read(format!("{FIRST}\n{bad}\n{SECOND}\n"));
        assert_eq!(entries.len(), 3, "{entries:?}");
        assert_eq!([&entries[0], &entries[2]], [FIRST, SECOND]);
        assert!(entries[1].starts_with(error), "{entries:?}");
    }
}

#[test]
fn a_second_puzzle_of_spaced_cells_on_a_line_is_noted() {
    let line = [FIRST, SECOND].map(|puzzle| puzzle.chars().join(" ")).join(" and ");
    assert_eq!(note(&line), "the line holds several puzzles, and the first was read");
}

#[test]
fn an_empty_row_of_a_large_puzzle_is_no_small_puzzle() {
    let grid = sixteen("ABCDEFGHIJKLMNOP", '.');
    let grid = format!("{}{}", ".".repeat(16), &grid[16..]);
    assert_eq!(only(&grid.replace('\n', " ")).grid, only(&grid).grid);
}

#[test]
fn the_solution_of_a_small_broken_puzzle_does_not_stand_in_for_it() {
    let error = "line 1 has 15 cells, but a 4×4 puzzle has 16";
    assert_reads("1....21...3...4,1342421324313124", &[error]);
}

#[test]
fn what_is_left_of_a_puzzle_beside_its_solution_is_noted() {
    let note = only("1....21...3...\".4,1342421324313124").note.unwrap();
    assert_eq!(note, r#""1....21...3...\".4," on line 1 was not used"#);
}

#[test]
fn a_line_whose_groups_differ_in_length_is_an_error() {
    let broken = draw(SECOND, ".", "%%%%%%%%%").join(" ").replace(" 2.7", " 2.");
    let error = "line 1 has 80 cells, but a 9×9 puzzle has 81";
    assert_reads(&format!("{broken}\n{FIRST}"), &[error, FIRST]);
}

#[test]
fn the_start_of_a_puzzle_is_an_error_by_itself_or_among_titled_ones() {
    let error = |line| format!("line {line} has 12 cells, but a 9×9 puzzle has 81");
    assert_reads(&FIRST[..12], &[&error(1)]);
    let titled = format!("Easy ones\n{FIRST}\n{}\n{SECOND}", &FIRST[..12]);
    assert_reads(&titled, &[FIRST, &error(3), SECOND]);
}
