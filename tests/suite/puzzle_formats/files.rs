//! What holds for a file of any format: encodings, limits, mixtures and notes.

use std::io;
use std::path::Path;
use std::time::Duration;

use gridlog::{Engine, Host};

use super::*;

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
fn data_beside_a_grid_is_noted() {
    let (rows, grid) = (json_rows(FIRST, "0").replace('\n', ""), plain(FIRST));
    for (text, unused) in [
        (format!(r#"{{"grid": {rows}, "cages": [{{"sum": 7}}]}}"#), "\"cages\" on line 1"),
        (format!(r#"{{"puzzle": {rows}, "diagonal": true}}"#), "\"diagonal\" on line 1"),
        (format!(r#"{{"board": "{SECOND}", "puzzle": {rows}}}"#), "\"board\" on line 1"),
        (format!("<a><grid>{FIRST}</grid>\n<cage sum='7'/></a>"), "\"cage\" on line 2"),
        (format!("k({rows}).\ncage(7, [1/1, 2/1])."), "\"cage\" on line 2"),
        (format!("grid: {rows}\ncage: 7 1 1 2 1"), "\"cage: 7 1 1 2 1\" on line 2"),
        (format!(r#"{{"grid": {rows}, "clues": "anti_knight"}}"#), "\"clues\" on line 1"),
        (format!("k({rows}, [anti_knight], hard)."), "a list on line 1"),
        (format!("k({rows}, 1/1/4)."), "\"1/1/4\" on line 1"),
        (format!("monday {FIRST} [[7, 1, 2]]"), "\"[[7, 1, 2]]\" on line 1"),
        (format!("puzzle,cages\n{FIRST},7"), "\"cages\" on line 2"),
        (format!("{grid}\n\nr1c1 + r1c2 = 7"), "\"r1c1 + r1c2 = 7\" on line 11"),
        (format!("{FIRST} r1c1+r1c2=7"), "\"r1c1+r1c2=7\" on line 1"),
        (grid.replacen('\n', "\nPage 2\n", 1), "\"Page 2\" on line 2"),
        (format!("{grid}\n[anti_knight]"), "\"[anti_knight]\" on line 10"),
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
fn input_past_a_limit_is_told_which() {
    let nested = "line 1: the data is nested deeper than the limit of 128 levels";
    for opening in ["[", "{\"a\":", "<a>", "f(["] {
        assert_reads(&opening.repeat(200), &[nested]);
    }
    let zeros = format!("[{}0]", "0,".repeat(200_000));
    assert!(read(zeros).iter().all(|it| it.ends_with("and the largest grid is 36×36")));
    let endless = Reader::new(std::io::repeat(b'['), ReadOptions::default());
    let causes = endless.map(|entry| entry.unwrap_err().cause).collect_vec();
    assert_eq!(causes, ["line 1 is longer than the limit of 64 MiB"]);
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
