//! Grids of a row to a line, in frames or bare.

use super::*;

#[test]
fn grids_are_read_with_any_frame_and_any_blank() {
    for blank in [".", "0", "_", "-", "*", "x", "X", "·"] {
        for (pattern, rule) in [
            ("%%%%%%%%%", ""),
            ("%%%%%%%%%", "# band"),
            ("%%%|%%%|%%%", "---|---|---"),
            ("%%%!%%%!%%%", "---!---!---"),
            ("%%% %%% %%%", ""),
            ("|%%%|%%%|%%%|", "|---+---+---|"),
            (" % % % | % % % | % % %", "-------|-------|-------"),
            ("% % % | % % % | % % %", "- - - + - - - + - - -"),
            ("% % % | % % % | % % %", "- - - - - - - - - - -"),
            ("| % % % | % % % | % % % |", ":-------+-------+-------:"),
            ("%  %  % || %  %  % || %  %  %", "=============================="),
            ("║ % │ % │ % ║ % │ % │ % ║ % │ % │ % ║", "╠═══╪═══╪═══╬═══╣"),
            ("@ | % % % | % % % | % % % |", "  +-------+-------+-------+"),
            ("[%, %, %, %, %, %, %, %, %]", ""),
            ("%%%%%%%%%  # row @", ""),
        ] {
            for puzzle in [FIRST, HOLLOW] {
                let grid = banded(&draw(puzzle, blank, pattern), rule);
                assert_reads(&format!("Week 3 exercise\n2026-01-31\n{grid}\n"), &[puzzle]);
            }
        }
    }
}

#[test]
fn spaces_are_blanks_between_walls() {
    let boxes = draw(HOLLOW, " ", "| % % % | % % % | % % % |");
    assert_reads(&banded(&boxes, "+-------+-------+-------+"), &[HOLLOW]);
    let cells = draw(HOLLOW, " ", "| % | % | % | % | % | % | % | % | % |");
    assert_reads(&cells.join("\n+---+---+---+\n"), &[HOLLOW]);
}

#[test]
fn a_markdown_table_may_have_any_header() {
    let rows = draw(FIRST, " ", "| % | % | % | % | % | % | % | % | % |");
    let rule = "|---|---|---|---|---|---|---|---|---|";
    let body = rows.join("\n");
    for header in ["|   |   |   |   |   |   |   |   |   |", "|A|B|C|D|E|F|G|H|I|"] {
        assert_reads(&format!("{header}\n{rule}\n{body}"), &[FIRST]);
    }
    let headless = format!("{}\n{rule}\n{}", rows[0], rows[1..].join("\n"));
    assert_reads(&headless, &[FIRST]);
}

#[test]
fn many_grids_may_share_a_file() {
    let (first, second) = (plain(FIRST), plain(SECOND));
    for between in ["\n", "\n\n", "\nGrid 02\n", "\n=========\n", "\n\n2\n"] {
        assert_reads(&format!("2\n{first}{between}{second}"), &[FIRST, SECOND]);
    }
    let thousand = read(format!("{first}\n{second}\n").repeat(500));
    assert_eq!(thousand, [FIRST, SECOND].repeat(500));
    assert_eq!(only(&format!("Grid 07\n{first}")).name.unwrap(), "Grid 07");
}

#[test]
fn a_solution_below_or_saved_state_is_not_another_puzzle() {
    let (puzzle, solved) = (plain(FIRST), plain(SOLVED));
    assert_reads(&format!("{puzzle}\n\n{solved}"), &[FIRST]);
    assert_reads(&format!("{puzzle}\nSolution:\n{solved}"), &[FIRST]);
    assert_reads(&format!("[Puzzle]\n{puzzle}\n[State]\n{solved}"), &[FIRST]);
    assert_reads(&format!("Puzzle: {FIRST}\nSolution: {SOLVED}"), &[FIRST]);
    assert_reads(&format!("{FIRST}\n{SOLVED}"), &[FIRST, SOLVED]);
}

#[test]
fn a_line_of_dashes_under_a_title_or_between_puzzles_is_no_puzzle() {
    let titled = format!("------\nMonday\n------\nEasy\n\n{}", plain(FIRST));
    assert_reads(&titled, &[FIRST]);
    assert_reads(&format!("{FIRST}\n----------\n{SECOND}\n"), &[FIRST, SECOND]);
}

#[test]
fn grids_are_read_as_numerical_programs_write_them() {
    let lines = |blank, cell: &str, gap| draw(FIRST, blank, &[cell; 9].join(gap));
    for rows in [
        lines("0", "%.0", " "),
        lines("0", "%.000000000000000000e+00", " "),
        lines("0", "%.000000000000000000e+00", ","),
        lines("NA", "%", ","),
        lines("None", "%", ","),
    ] {
        assert_reads(&rows.join("\n"), &[FIRST]);
    }
    assert_reads(&format!("[[{}]]", lines("0", "%.", " ").join("]\n [")), &[FIRST]);
}

#[test]
fn a_grid_may_be_quoted_in_a_mail_or_kept_in_yaml_or_latex() {
    let quoted = banded(&draw(FIRST, "?", "> % % % | % % % | % % %"), "> ------+------");
    assert_reads(&quoted, &[FIRST]);
    for (blank, pattern) in [
        ("0", "  - [%, %, %, %, %, %, %, %, %]"),
        (".", "  - '%%%%%%%%%'"),
        (" ", "|%|%|%|%|%|%|%|%|%|."),
    ] {
        assert_reads(&draw(FIRST, blank, pattern).join("\n"), &[FIRST]);
    }
}

#[test]
fn a_grid_with_a_missing_row_does_not_borrow_one_from_the_next() {
    let rows = draw(FIRST, ".", "%%% %%% %%%");
    let broken = banded(&rows, "").replace("39. .2. ...\n", "");
    let text = format!("{broken}\n\n{}", banded(&rows, ""));
    assert_reads(&text, &["line 1: the grid has 8 rows of 9 cells", FIRST]);
    let small = "1....21...3....4";
    assert_reads(
        &format!("{small}\n1....21...3...4\n{small}"),
        &[small, "line 2 has 15 cells, but a 4×4 puzzle has 16", small],
    );
}

#[test]
fn spaces_are_blanks_where_the_columns_can_be_counted() {
    for pattern in ["%%%%%%%%%", "   %%%%%%%%%", "% % % % % % % % %"] {
        let padded = draw(HOLLOW, " ", pattern).join("\n");
        let trimmed = draw(SECOND, " ", pattern).iter().map(|row| row.trim_end()).join("\n");
        assert_reads(&format!("{padded}\n\nTuesday\n{trimmed}\n"), &[HOLLOW, SECOND]);
    }
    assert_reads(&format!("{FIRST}\n{SECOND}").replace('.', " "), &[FIRST, SECOND]);
    let (line, rows) = (FIRST.replace('.', " "), draw(SECOND, " ", "%%%%%%%%%"));
    assert_reads(&format!(r#"[{{"puzzle": {line:?}}}, {{"rows": {rows:?}}}]"#), &[FIRST, SECOND]);
}

#[test]
fn spaces_that_leave_the_columns_in_doubt_are_refused_with_advice() {
    let rows = draw(FIRST, " ", "%%%%%%%%%");
    let without_first_column = rows.iter().map(|row| &row[1..]).join("\n");
    let walled = draw(FIRST, " ", "%%%|%%%|%%%").join("\n");
    for text in [without_first_column, rows[1..].join("\n"), walled] {
        let entries = read(&text);
        assert!(entries.len() == 1 && entries[0].contains(" dot"), "{entries:?} from\n{text}");
    }
}

#[test]
fn an_unknown_sign_for_a_blank_is_named() {
    let entries = read(draw(FIRST, "&", "%%%%%%%%%").join("\n"));
    let error = "line 1: r1c1 holds \"&\", but the values of this 9×9 grid run from 1 to 9";
    assert_eq!(entries, [error]);
}

#[test]
fn rows_may_be_the_items_of_a_list() {
    for pattern in ["  - %%%%%%%%%", "- % % % % % % % % %"] {
        assert_reads(&format!("puzzle:\n{}", draw(HOLLOW, "0", pattern).join("\n")), &[HOLLOW]);
    }
    assert_reads(&draw(HOLLOW, ".", "- %%%%%%%%%").join("\n"), &[HOLLOW]);
}

#[test]
fn a_board_with_regions_or_cages_drawn_in_is_one_error_with_advice() {
    let board = |wall: &str| {
        let (top, bottom) = ("┏━━━━━━━┳━━━━━━━┓", "┗━━━━━━━┻━━━━━━━┛");
        let upper = "┃ 2   1 ┃ 3   4 ┃\n┃ 4   3 ┃ 2   1 ┃";
        let lower = "┃ 3   4 ┃ 1   2 ┃\n┃ 1   2 ┃ 4   3 ┃";
        format!("{top}\n{upper}\n{wall}\n{lower}\n{bottom}\n{FIRST}")
    };
    assert_reads(&board("┣━━━━━━━╋━━━━━━━┫"), &["2134432134121243", FIRST]);
    let advice = "line 1: this board has regions or cages drawn in, and a picture is not read: \
                  write the puzzle with --format json";
    for wall in ["┣7━━━━━━╋━━━━━━━┫", "┠───╆━━━╋━━━╅───┨"]
    {
        assert_reads(&board(wall), &[advice, FIRST]);
    }
}

#[test]
fn the_blank_lines_of_a_quoted_mail_are_no_text() {
    assert_eq!(note(&banded(&draw(FIRST, ".", "> %%% %%% %%%"), ">")), "");
}

#[test]
fn tables_between_rules_are_not_the_keypads_of_one_board() {
    for pattern in
        ["|%|%|%|%|%|%|%|%|%|", "|  %  |  %  |  %  |  %  |  %  |  %  |  %  |  %  |  %  |"]
    {
        let table = draw(FIRST, " ", pattern).join("\n");
        assert_reads(&[&*table; 9].join("\n=====\n"), &[FIRST; 9]);
    }
    let small = "| 1 |   |   |   |\n|   |   | 2 |   |\n+---+\n|   | 3 |   |   |\n|   |   |   | 4 |";
    assert_reads(&format!("{small}\n+---+\n{small}"), &["1.....2..3.....4"; 2]);
}

#[test]
fn keypads_may_be_packed_with_dots_for_the_candidates_that_are_gone() {
    let keys = |cell: char, keys: &str| -> String {
        keys.chars().map(|key| if cell == '.' || key == cell { key } else { '.' }).collect()
    };
    let line = |row: &str, part| format!("|{}|", row.chars().map(|it| keys(it, part)).join("|"));
    let band = |row: &String| ["123", "456", "789"].map(|part| line(row, part)).join("\n");
    assert_reads(&draw(FIRST, ".", "%%%%%%%%%").iter().map(band).join("\n+---+\n"), &[FIRST]);
}

#[test]
fn a_first_row_of_letters_for_blanks_is_no_list_of_clues() {
    assert_reads("[x, x, x, x]\n[1, x, 2, x]\n[x, 3, x, x]\n[x, x, x, 4]", &["....1.2..3.....4"]);
}
