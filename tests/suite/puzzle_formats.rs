//! The puzzle reader, on each kind of file that people keep.

use std::io;
use std::path::Path;
use std::time::Duration;

use gridlog::puzzle::{Cell, Position, Puzzle, ReadError, ReadOptions, Reader, Size};
use gridlog::{Engine, Host};
use itertools::Itertools;

const FIRST: &str =
    "..3..56.2.4..9...5.2.7...8.2...79...39..2......8...219..7...8.6...51.4..53.64.97.";
const SOLVED: &str =
    "173485692846291735925763184254179368391826547768354219417932856689517423532648971";
const SECOND: &str =
    "..3.4..9..8.6.3......5...4.5..91.3.7...2.7...2.7.86..5.3...5......7.1.5..5..6.4..";
/// A puzzle whose middle row is empty.
const HOLLOW: &str =
    "..3..56.2.4..9...5.2.7...8.2...79..............8...219..7...8.6...51.4..53.64.97.";

fn read_with(bytes: &[u8], options: ReadOptions) -> Vec<Result<Puzzle, ReadError>> {
    Reader::new(bytes, options).collect()
}

/// Each puzzle on one line, or its error.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let show = |entry: Result<Puzzle, ReadError>| match entry {
        Ok(puzzle) => puzzle.grid.to_line(),
        Err(error) => error.to_string(),
    };
    let entries = read_with(text.as_ref(), ReadOptions::default());
    entries.into_iter().map(show).collect()
}

fn only(text: &str) -> Puzzle {
    let entries = read_with(text.as_bytes(), ReadOptions::default());
    entries.into_iter().exactly_one().unwrap().unwrap()
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read(text), expected, "in\n{text}");
}

/// A 9×9 drawn by a pattern in which `%` is the next cell and `@` the row's number.
fn draw(puzzle: &str, blank: &str, pattern: &str) -> Vec<String> {
    let mut cells = puzzle.chars();
    let mut fill = |number: usize, sign: char| match sign {
        '%' => cells.next().unwrap().to_string().replace('.', blank),
        '@' => number.to_string(),
        _ => sign.to_string(),
    };
    (1..=9).map(|number| pattern.chars().map(|sign| fill(number, sign)).collect()).collect()
}

fn plain(puzzle: &str) -> String {
    draw(puzzle, ".", "%%%%%%%%%").join("\n")
}

fn banded(rows: &[String], rule: &str) -> String {
    let mut bands = rows.chunks(3).map(|band| band.join("\n"));
    bands.join(&format!("\n{rule}\n"))
}

fn json_rows(puzzle: &str, blank: &str) -> String {
    format!("[{}]", draw(puzzle, blank, "[%,%,%,%,%,%,%,%,%]").join(",\n"))
}

/// A 16×16 with every third cell given, in `symbols`.
fn sixteen(symbols: &str, blank: char) -> String {
    let cell = |row: usize, column: usize| match (row + column) % 3 {
        0 => symbols.as_bytes()[(row * 4 + row / 4 + column) % 16].into(),
        _ => blank,
    };
    let row = |row| (0..16).map(|column| cell(row, column)).collect::<String>();
    (0..16).map(row).join("\n")
}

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
        FIRST.replace("...", "…"),
    ] {
        assert_reads(&line, &[FIRST]);
    }
}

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
        &["line 2 has no puzzle in the column \"puzzle\"", SECOND],
    );
}

#[test]
fn json_is_searched_for_its_puzzles() {
    let (rows, solved) = (json_rows(FIRST, "0"), json_rows(SOLVED, "0"));
    let strings = serde_json::to_string(&draw(FIRST, ".", "%%%%%%%%%")).unwrap();
    for text in [
        json_rows(FIRST, "null"),
        format!("[{}]", draw(FIRST, "", r#"["%","%","%","%","%","%","%","%","%"]"#).join(",")),
        format!("[{}]", FIRST.replace('.', "0").chars().join(", ")),
        strings,
        format!(r#"{{"solution": {solved}, "board": {rows}, "date": "2026-01-31T10:00:00"}}"#),
        format!(r#"{{"newboard": {{"grids": [{{"value": {rows}, "solution": {solved}}}]}}}}"#),
        format!(r#"{{"a": "{SOLVED}", "b": "{FIRST}", "tags": ["easy", "2026"]}}"#),
    ] {
        assert_reads(&text, &[FIRST]);
    }
    assert_reads(&format!("[{rows}, {}]", json_rows(SECOND, "0")), &[FIRST, SECOND]);
    assert_reads(&format!(r#"{{"z": "{FIRST}", "a": "{SECOND}"}}"#), &[FIRST, SECOND]);
}

#[test]
fn a_broken_json_line_spoils_only_itself() {
    let line = |puzzle| format!("{{\"puzzle\": \"{puzzle}\"}}\n");
    let text = [line(FIRST), "{\"puzzle\": \"..3\n".into(), line("none"), line(SECOND)];
    let entries = read(text.concat());
    assert_eq!([&entries[0], &entries[3]], [FIRST, SECOND]);
    assert!(entries[1].starts_with("line 2: bad JSON"), "{entries:?}");
    assert_eq!(entries[2], "line 3: puzzle is not a puzzle: \"none\"");
}

#[test]
fn opensudoku_gives_its_games_and_only_the_givens_of_a_saved_one() {
    let cell = |(given, value): (char, char)| format!("{value}|-|{}|", u8::from(given == '.'));
    let saved: String = FIRST.chars().zip(SOLVED.chars()).map(cell).collect();
    let text = format!(
        "<?xml version='1.0'?>\n<opensudoku><name>A &amp; B</name>\n<!-- <game data='{FIRST}'/> -->
         <game data='{SECOND}'/>\n<game data='123'/>\n<game data='version: 1&#10;{saved}'/>
         </opensudoku>"
    );
    assert_reads(&text, &[SECOND, "line 5: data is not a puzzle: \"123\"", FIRST]);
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
fn pencil_marks_are_kept_as_restrictions() {
    let forum = banded(&draw(FIRST, "*1279", "| %  %  % | %  %  % | %  %  % |"), "+---+---+");
    let places = |cell: char| {
        let shown = move |value| cell == value || cell == '.' && "1279".contains(value);
        ('1'..='9').map(move |value| if shown(value) { value } else { '.' })
    };
    for text in [forum, FIRST.chars().flat_map(places).collect()] {
        let grid = only(&text).grid;
        let marks = Cell::Marks([1, 2, 7, 9].into_iter().collect());
        assert_eq!(grid[Position { column: 1, row: 1 }], marks);
        assert_eq!(grid[Position { column: 3, row: 1 }], Cell::Value(3));
    }
}

#[test]
fn every_alphabet_of_sixteen_gives_the_same_values() {
    let expected = only(&sixteen("ABCDEFGHIJKLMNOP", '-')).grid.to_line();
    assert!(expected.starts_with("1 0 0 4 0 0 7 0 0 10 0 0 13 0 0 16"));
    for (symbols, blank) in [
        ("0123456789ABCDEF", '.'),
        ("0123456789abcdef", 'x'),
        ("123456789ABCDEFG", '.'),
        ("123456789abcdefg", '0'),
        ("abcdefghijklmnop", '0'),
    ] {
        let grid = sixteen(symbols, blank);
        assert_reads(&grid, &[&expected]);
        assert_reads(&grid.replace('\n', ""), &[&expected]);
        assert_reads(&grid.lines().map(|row| row.chars().join(" ")).join("\n"), &[&expected]);
    }
}

#[test]
fn input_that_can_be_read_in_two_ways_names_the_option_that_settles_it() {
    let hex = sixteen("0123456789ABCDEF", '.').replace('0', ".");
    assert!(read(&hex)[0].ends_with("give --symbols 0-F or --symbols 1-G"));
    let symbols = "0-F".parse().ok();
    let settled = read_with(hex.as_bytes(), ReadOptions { symbols, size: None });
    assert!(settled[0].as_ref().unwrap().grid.to_line().starts_with("0 0 0 4 "));

    let lines = "1....2....3....4\n".repeat(16);
    assert!(read(&lines)[0].ends_with("give --size 4 or --size 16"));
    for (side, count) in [(4, 16), (16, 1)] {
        let size = Size::new(side).ok();
        let symbols = "1-G".parse().ok().filter(|_| side == 16);
        let entries = read_with(lines.as_bytes(), ReadOptions { size, symbols });
        assert_eq!(entries.into_iter().flatten().count(), count);
    }
    assert_eq!(read("1....21...3....4\n".repeat(16)).len(), 16);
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
fn encodings_and_line_endings_make_no_difference() {
    let text = format!("Rätsel\n{}", plain(FIRST).replace('.', "·"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [
        format!("\u{FEFF}{text}").into_bytes(),
        text.replace('\n', " \r\n\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|character| character as u8).collect(),
        utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
    ] {
        assert_eq!(read(bytes), [FIRST]);
    }
}

#[test]
fn input_without_puzzles_is_refused() {
    assert_reads("\n# nothing\n", &["the file holds no puzzle"]);
    assert_eq!(read(b"\x7FELF\x02\x01\0\0\0\0\0\0"), ["the file is binary, not text"]);
    let endless = Reader::new(std::io::repeat(0), ReadOptions::default());
    assert_eq!(endless.count(), 1);
    for opening in ["[", "{\"a\":", "<a>", "f(["] {
        let entries = read_with(opening.repeat(100_000).as_bytes(), ReadOptions::default());
        assert!(entries.iter().all(Result::is_err), "{opening}");
    }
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
fn a_ring_is_a_blank_among_digits_and_a_value_among_letters() {
    for ring in ["o", "O", "○"] {
        for pattern in ["%%%%%%%%%", "%%%|%%%|%%%", "% % % % % % % % %"] {
            assert_reads(&draw(FIRST, ring, pattern).join("\n"), &[FIRST]);
        }
        assert_reads(&format!("monday {}", FIRST.replace('.', ring)), &[FIRST]);
    }
    let lettered = only(&sixteen("ABCDEFGHIJKLMNOP", '.'));
    assert!(lettered.grid.values().any(|(_, value)| value == 15));
    let mistake = sixteen("123456789ABCDEFG", '.').replacen('1', "O", 1);
    assert!(read(mistake)[0].contains("holds \"O\""));
}

#[test]
fn an_unknown_sign_for_a_blank_is_named() {
    let entries = read(draw(FIRST, "&", "%%%%%%%%%").join("\n"));
    assert_eq!(entries, ["line 9 holds '&', which is neither a value nor a blank"]);
}

/// The note of the one puzzle in `text`, which must be `FIRST`.
#[track_caller]
fn note(text: &str) -> String {
    let puzzle = only(text);
    assert_eq!(puzzle.grid.to_line(), FIRST);
    puzzle.note.unwrap_or_default()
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
fn formats_may_share_a_file() {
    let (grid, list) = (plain(FIRST), json_rows(SECOND, "0"));
    assert_reads(&format!("{grid}\nb = {list}\n\n{grid}\n{SECOND}"), &[FIRST, SECOND].repeat(2));
    let object: serde_json::Value =
        format!(r#"[{{"grid": {list}}}, {{"a": "{FIRST}"}}]"#).parse().unwrap();
    assert_reads(&format!("Here:\n```json\n{object:#}\n```\n{SECOND}"), &[SECOND, FIRST, SECOND]);
    assert_reads(&format!("<set>{FIRST}\n{SECOND}</set>"), &[FIRST, SECOND]);
    let entries = read(format!(r#"["{FIRST}", "oops", "{SECOND}"]"#));
    assert_eq!(entries, [FIRST, "line 1: puzzle 2: \"oops\" is not a puzzle", SECOND]);
}

#[test]
fn rows_may_be_the_items_of_a_list() {
    for pattern in ["  - %%%%%%%%%", "- % % % % % % % % %"] {
        assert_reads(&format!("puzzle:\n{}", draw(HOLLOW, "0", pattern).join("\n")), &[HOLLOW]);
    }
    assert_reads(&draw(HOLLOW, ".", "- %%%%%%%%%").join("\n"), &[HOLLOW]);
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
fn data_beside_a_grid_is_noted() {
    let (rows, grid) = (json_rows(FIRST, "0").replace('\n', ""), plain(FIRST));
    for (text, unused) in [
        (format!(r#"{{"grid": {rows}, "cages": [{{"sum": 7}}]}}"#), "\"cages\" on line 1"),
        (format!(r#"{{"puzzle": {rows}, "diagonal": true}}"#), "\"diagonal\" on line 1"),
        (format!(r#"{{"board": "{SECOND}", "puzzle": {rows}}}"#), "\"board\" on line 1"),
        (format!("<a><grid>{FIRST}</grid>\n<cage sum='7'/></a>"), "\"cage\" on line 2"),
        (format!("k({rows}).\ncage(7, [1/1, 2/1])."), "\"cage\" on line 2"),
        (format!("grid: {rows}\ncage: 7 1 1 2 1"), "\"cage: 7 1 1 2 1\" on line 2"),
        (format!("k({rows}, 1/1/4)."), "\"1/1/4\" on line 1"),
        (format!("monday {FIRST} [[7, 1, 2]]"), "\"[[7, 1, 2]]\" on line 1"),
        (format!("puzzle,cages\n{FIRST},7"), "the column \"cages\" on line 1"),
        (format!("{grid}\n\nr1c1 + r1c2 = 7"), "\"r1c1 + r1c2 = 7\" on line 11"),
        (format!("{FIRST} r1c1+r1c2=7"), "\"r1c1+r1c2=7\" on line 1"),
        (grid.replacen('\n', "\nPage 2\n", 1), "\"Page 2\" on line 2"),
        (format!("{grid}\n3..5."), "\"3..5.\" on line 10"),
        (format!("{grid}\n[State]\n{grid}"), "the section [State] on line 11"),
    ] {
        assert_eq!(note(&text), format!("{unused} was not used"));
    }
    let described = format!(r#"{{"id": 7, "puzzle": {rows}, "solution": "{SOLVED}", "level": 2}}"#);
    assert_eq!(note(&described), "");
    assert_eq!(note(&format!("Week 3, 2026-01-31\n{grid}\nGivens: 32")), "");
}

#[test]
fn a_collection_of_any_length_gives_its_puzzles_in_order() {
    let pair = [FIRST, SECOND];
    let many = |item: &dyn Fn(&str) -> String, gap| pair.map(item).join(gap) + gap;
    let strings = many(&|it| format!("\"{it}\""), ",").repeat(2000);
    let games = many(&|it| format!("<game data='{it}'/>"), "\n").repeat(2000);
    for text in [
        format!(r#"{{"puzzles": [{strings}], "solutions": ["{SOLVED}"]}}"#),
        format!("all([{strings}])."),
        format!("<opensudoku>{games}</opensudoku>"),
    ] {
        assert_eq!(read(text), pair.repeat(2000));
    }
}

#[test]
fn json_without_end_is_streamed() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::thread::spawn(move || {
        use std::io::Write;
        writeln!(writer, "[").unwrap();
        while writeln!(writer, "\"{FIRST}\",").is_ok() {}
    });
    let puzzles = Reader::new(reader, ReadOptions::default()).take(5000);
    assert_eq!(puzzles.filter(|it| it.as_ref().unwrap().grid.to_line() == FIRST).count(), 5000);
}

#[test]
fn input_past_a_limit_is_told_which() {
    let nested = "line 1: the data is nested deeper than the limit of 128 levels";
    for opening in ["[", "{\"a\":", "<a>", "f(["] {
        assert_reads(&opening.repeat(200), &[nested]);
    }
    let zeros = format!("[{}0]", "0,".repeat(200_000));
    assert_reads(&zeros, &["line 1: this list is longer than the largest grid, 36×36"]);
    let endless = Reader::new(std::io::repeat(b'['), ReadOptions::default());
    let causes = endless.map(|entry| entry.unwrap_err().cause).collect_vec();
    assert_eq!(causes, ["line 1 is longer than the limit of 64 MiB"]);
}

#[test]
fn any_symbols_may_spell_the_rows() {
    let spell =
        |digit: char| digit.to_digit(10).map_or('.', |it| b"WORDPLAYS"[it as usize - 1].into());
    let word: String = FIRST.chars().map(spell).collect();
    let options = ReadOptions { symbols: "WORDPLAYS".parse().ok(), size: None };
    for text in [plain(&word), word] {
        assert_eq!(read_with(text.as_bytes(), options)[0].as_ref().unwrap().grid.to_line(), FIRST);
    }
}

#[test]
fn a_sheet_may_have_both_margins_and_gutters() {
    let rows = draw(FIRST, "", ",%,%,%,,%,%,%,,%,%,%,");
    assert_reads(&banded(&rows, ",,,,,,,,,,,,"), &[FIRST]);
}

#[test]
fn a_second_puzzle_of_spaced_cells_on_a_line_is_noted() {
    let line = [FIRST, SECOND].map(|puzzle| puzzle.chars().join(" ")).join(" and ");
    assert_eq!(note(&line), "the line holds several puzzles, and the first was read");
}

/// A host whose only file is `monday.txt`.
struct OneFile;

impl Host for OneFile {
    fn write_output(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn wall_clock(&self) -> Duration {
        Duration::ZERO
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        (path == Path::new("monday.txt"))
            .then(|| FIRST.into())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

#[test]
fn a_program_loads_puzzles_through_its_host() {
    let mut engine = Engine::with_host(OneFile);
    for goal in [
        "load_puzzles('monday.txt', [monday]), given(monday, 3/1/3)",
        "catch((load_puzzles('Cargo.toml', _), fail), error(existence_error(_, _), _), true)",
        "catch(('$read_puzzles'('monday.txt', _), fail), error(existence_error(_, _), _), true)",
    ] {
        assert!(engine.query(goal).succeeds().unwrap(), "{goal}");
    }
}

#[test]
fn an_empty_column_that_may_be_a_margin_or_a_gutter_is_refused_with_advice() {
    let advice = "line 1: the grid has 4 rows of 5 cells \
                  (to tell blanks from margins, write them as dots)";
    assert_reads(",,,,4\n,4,,3,1\n,,,4,3\n,3,,,2", &[advice]);
    assert_reads(".,.,,.,4\n.,4,,3,1\n.,.,,4,3\n.,3,,.,2", &["...4.431..43.3.2"]);
}
