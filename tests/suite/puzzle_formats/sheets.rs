//! Spreadsheets, data sets and tables of givens.

use super::*;

#[test]
fn a_spreadsheet_may_have_titles_labels_and_margins() {
    let sheet = |pattern: &str| draw(HOLLOW, "", pattern).join("\r\n");
    let bare = sheet("%;%;%;%;%;%;%;%;%");
    for text in [
        sheet("%\t%\t%\t%\t%\t%\t%\t%\t%"),
        sheet("%,%,%,%,%,%,%,%,%,"),
        sheet(r#""%","%","%","%","%","%","%","%","%""#),
        format!("My puzzle;;;;;;;;\n;;;;;;;;\n{bare}\n;;;;;;;;\n"),
        format!("sep=;\nA;B;C;D;E;F;G;H;I\n{bare}"),
        format!(",,,,,,,,,\n{}", sheet(",%,%,%,%,%,%,%,%,%")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", sheet("@,%,%,%,%,%,%,%,%,%")),
        draw(HOLLOW, "0", "%.0,%.0,%.0,%.0,%.0,%.0,%.0,%.0,%.0").join("\n"),
    ] {
        assert_reads(&text, &[HOLLOW]);
    }
}

#[test]
fn a_sheet_whose_edges_are_empty_keeps_its_size() {
    let inner = |(index, cell)| {
        if index < 9 || index % 9 == 0 || cell == '9' { '.' } else { cell }
    };
    let puzzle: String = SOLVED.chars().enumerate().map(inner).collect();
    assert_reads(&draw(&puzzle, "", "%,%,%,%,%,%,%,%,%").join("\n"), &[&puzzle]);
}

#[test]
fn a_sheet_may_have_lost_its_trailing_blanks_but_not_a_cell() {
    let mut rows = draw(FIRST, "", "%,%,%,%,%,%,%,%,%");
    let trimmed = rows.iter().map(|row| row.trim_end_matches(',')).join("\n");
    assert_reads(&trimmed, &[FIRST]);
    assert_reads(&trimmed.replace(',', "\t"), &[FIRST]);
    rows[0].remove(0);
    assert_reads(&rows.join("\n"), &["line 1 has 8 cells where the others have 9"]);
}

#[test]
fn a_sheet_may_have_empty_columns_between_its_boxes() {
    let rows = draw(FIRST, "", "%,%,%,,%,%,%,,%,%,%");
    assert_reads(&rows.join("\n"), &[FIRST]);
    assert_reads(&banded(&rows, ",,,,,,,,,,"), &[FIRST]);
}

#[test]
fn a_data_set_is_read_by_its_header() {
    let zeros = FIRST.replace('.', "0");
    assert_reads(&format!("quizzes,solutions\n{zeros},{SOLVED}"), &[FIRST]);
    assert_reads(&format!("Lösung;Rätsel\n{SOLVED};{FIRST}"), &[FIRST]);
    assert_reads(&format!("Puzzle,Solution,\n{FIRST},{SOLVED},\n"), &[FIRST]);
    let noted = format!("note,grid\n\"one,\n1234 two\",{FIRST}\nx,\"{}\"", plain(SECOND));
    assert_reads(&noted, &[FIRST, SECOND]);
    let names = (1..=81).map(|cell| format!("c{cell}")).join(",");
    assert_reads(&format!("id,{names}\n7,{}", zeros.chars().join(",")), &[FIRST]);
    assert_reads(
        &format!("id,puzzle,solution\n1,,{SOLVED}\n2,{SECOND},\n"),
        &["line 2: \"puzzle\" is empty", SECOND],
    );
}

#[test]
fn a_table_of_givens_says_how_its_columns_were_taken() {
    let grid = only(FIRST).grid;
    let table = |record: fn(u8, u8, u8) -> String| {
        grid.values().map(|(at, value)| record(at.row, at.column, value)).join("\n")
    };
    let by_rows = "the columns were taken as row, column and value";
    assert_eq!(note(&table(|row, column, value| format!("{row} {column} {value}"))), by_rows);
    assert_eq!(note(&table(|y, x, value| format!("{};{};{value}", y - 1, x - 1))), by_rows);
    let by_columns = table(|y, x, value| format!("{x},{y},{value}"));
    assert_eq!(note(&format!("x,y,value\n{}", by_columns.replacen('\n', "\n,,\n", 1))), "");
    let quoted = table(|row, column, value| format!(r#""{value}.0";"{row}";"{column}""#));
    assert_reads(
        &format!("Value;Row;Column\n{quoted}\n\n{}", table(|y, x, v| format!("{y} {x} {v}"))),
        &[FIRST, FIRST],
    );
    let error = "line 33: \"9,9\" is not a row, a column and a value";
    assert_reads(&format!("{by_columns}\n9,9"), &[error]);
    for broken in ["#N/A,2,7", "NaN,2,7", "x,y,value\nm,m,kg"] {
        let entries = read(format!("{broken}\n{by_columns}"));
        assert!(entries.len() == 1 && entries[0].ends_with("a column and a value"), "{entries:?}");
    }
}

#[test]
fn a_sheet_may_have_both_margins_and_gutters() {
    let rows = draw(FIRST, "", ",%,%,%,,%,%,%,,%,%,%,");
    assert_reads(&banded(&rows, ",,,,,,,,,,,,"), &[FIRST]);
}

#[test]
fn an_empty_column_that_may_be_a_margin_or_a_gutter_is_refused_with_advice() {
    let advice = "line 1: the grid has 4 rows of 5 cells \
                  (to tell blanks from margins, write them as dots)";
    assert_reads(",,,,4\n,4,,3,1\n,,,4,3\n,3,,,2", &[advice]);
    assert_reads(".,.,,.,4\n.,4,,3,1\n.,.,,4,3\n.,3,,.,2", &["...4.431..43.3.2"]);
}

#[test]
fn a_square_sheet_that_writes_its_blanks_may_have_margins() {
    let rows = draw(&FIRST.replace(['1', '4', '8'], "."), "0", ";%;%;%;%;%;%;%;%;%").join("\n");
    assert_reads(&format!("{rows}\n;;;;;;;;;"), &[&FIRST.replace(['1', '4', '8'], ".")]);
}

#[test]
fn a_sparse_sheet_is_no_table_of_givens() {
    let row = |cells: &str| cells.chars().join(",").replace('.', "");
    let rows = ["1..2.3", ".2.3.4", "3.4..5", ".45.6.", "5.6.1.", "6..1.2"];
    assert_reads(&rows.map(row).join("\n"), &[&rows.concat()]);
}

#[test]
fn the_id_of_a_record_does_not_make_up_for_a_lost_cell() {
    let names = (1..=81).map(|cell| format!("c{cell}")).join(",");
    let cells = FIRST.replace('.', "0").chars().join(",");
    let text = format!("id,{names}\n1,{cells}\n2,{}", &cells[2..]);
    assert_reads(&text, &[FIRST, "line 3 has 81 fields where the header has 82"]);
}

#[test]
fn a_sheet_that_may_be_an_eight_with_margins_or_a_nine_says_which_was_taken() {
    let row = |shift: usize| (0..8).map(|at| format!(",{}", (at + shift) % 8 + 1)).join("");
    let sheet = format!(",,,,,,,,\n{}", [0, 4, 1, 5, 2, 6, 3, 7].map(row).join("\n"));
    let puzzle = only(&sheet);
    assert_eq!(puzzle.grid.size().side(), 9);
    assert_eq!(puzzle.note.unwrap(), "the empty edges were taken as part of a 9×9 grid");
}

#[test]
fn sheets_with_margins_may_follow_each_other() {
    let sheet = |puzzle| draw(puzzle, "", ",%,%,%,%,%,%,%,%,%").join("\n") + "\n,,,,,,,,,\n";
    assert_reads(&[FIRST, SECOND, FIRST].map(sheet).concat(), &[FIRST, SECOND, FIRST]);
}

#[test]
fn one_empty_record_between_sheets_is_no_row_of_either() {
    let topless = format!("{}{}", ".".repeat(9), &FIRST[9..]);
    let sheet = |puzzle: &str| draw(puzzle, "", "%,%,%,%,%,%,%,%,%").join("\n");
    let puzzles = [&topless, SECOND, &topless];
    assert_reads(&puzzles.map(sheet).join("\n,,,,,,,,\n"), &puzzles);
}

#[test]
fn the_nameless_index_of_a_data_set_is_no_data() {
    assert_eq!(note(&format!(",quizzes,solutions\n0,{FIRST},{SOLVED}")), "");
}

#[test]
fn only_a_comment_or_a_sum_is_skipped_among_records() {
    let records = format!("Totally evil,{FIRST},\n/data/b.png,{SECOND},\n# old,{FIRST},\nTotal,,2");
    assert_reads(&format!("name,puzzle,count\n{records}"), &[FIRST, SECOND]);
}

#[test]
fn no_solution_stands_in_for_a_broken_first_record() {
    for header in ["puzzle,solution", "Rätsel,Lösung"] {
        let entries = read(format!("{header}\n5.3007E+80,5.34679E+80\n{FIRST},{SOLVED}"));
        assert!(entries[0].starts_with("line 2"), "{entries:?}");
        assert_eq!(entries[1..], [FIRST]);
    }
    assert_reads("id,puzzle,solution\n1,,2341142332144132", &["line 2: \"puzzle\" is empty"]);
}

#[test]
fn the_columns_of_a_solution_may_come_first() {
    let names = ["solution", "cell"].map(|name| (0..81).map(|it| format!("{name}{it}")).join(","));
    let cells = SOLVED.chars().chain(FIRST.chars()).join(",");
    assert_reads(&format!("{}\n{cells}", names.join(",")), &[FIRST]);
}

#[test]
fn a_typo_does_not_split_a_table_of_givens() {
    let table = "1,1,1\n1,2,2\n2,3,1\n2,4,2\n3,1.2\n3,2,1\n4,1,4\n4,3,2\n4,4,1";
    assert_reads(table, &["line 5: \"3,1.2\" is not a row, a column and a value"]);
}

#[test]
fn a_large_sheet_may_have_decimal_commas() {
    let cell = |row: usize, column: usize| format!("{},0", (row * 5 + row / 5 + column) % 25 + 1);
    let sheet = (0..25).map(|row| (0..25).map(|column| cell(row, column)).join(";")).join("\n");
    assert_eq!(only(&sheet).grid, only(&sheet.replace(",0", "")).grid);
}

#[test]
fn columns_that_name_their_cells_may_come_in_any_order() {
    let places = || (0..81).map(|index| (index % 9, index / 9));
    let names = places().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)).join(",");
    let cells = places().map(|(row, column)| &FIRST[row * 9 + column..][..1]).join(",");
    assert_reads(&format!("id,{names}\n7,{cells}"), &[FIRST]);
}
