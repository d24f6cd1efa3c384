//! JSON and XML.

use super::*;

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
fn json_may_have_any_comment_and_either_quote() {
    let rows = json_rows(FIRST, "-1");
    for text in [
        format!("{{ /* today */\n\"name\": \"monday\", // easy\n\"grid\": {rows},\n}}"),
        format!("{{'puzzles': [{{'name': 'monday', 'grid': {rows}}}]}}"),
    ] {
        assert_eq!(note(&text), "");
        assert_eq!(only(&text).name.unwrap(), "monday");
    }
}

#[test]
fn a_list_may_hold_several_lists_of_placed_cells() {
    let placed = |puzzle: &&str| {
        let cell = |(at, value): (gridlog::puzzle::Position, u8)| {
            format!(r#"{{"x": {}, "y": {}, "value": {value}}}"#, at.column, at.row)
        };
        format!("[{}]", only(puzzle).grid.values().map(cell).join(", "))
    };
    let puzzles = [FIRST, SECOND, HOLLOW];
    assert_reads(&format!("[{}]", puzzles.iter().map(placed).join(",\n")), &puzzles);
}

#[test]
fn solutions_are_told_by_their_key_and_by_being_full() {
    assert_reads(
        &format!(r#"{{"valid": "{FIRST}", "no_solution": "{SECOND}"}}"#),
        &[FIRST, SECOND],
    );
    let many = |grid| format!("\"{grid}\",").repeat(4000);
    let text = format!(r#"{{"solutions": [{}], "puzzles": [{}]}}"#, many(SOLVED), many(FIRST));
    assert_eq!(read(text), [FIRST].repeat(4000));
}

#[test]
fn a_value_that_is_not_given_is_a_blank() {
    let cell = |(given, value)| format!(r#"{{"value": {value}, "given": {}}}"#, given != '.');
    assert_reads(&format!("[{}]", FIRST.chars().zip(SOLVED.chars()).map(cell).join(",")), &[FIRST]);
}
