//! Alphabets, blanks and pencil marks, which are the same in every format.

use gridlog::puzzle::{Cell, Position, Size};

use super::*;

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
fn any_symbols_may_spell_the_rows() {
    let spell =
        |digit: char| digit.to_digit(10).map_or('.', |it| b"WORDPLAYS"[it as usize - 1].into());
    let word: String = FIRST.chars().map(spell).collect();
    let options = ReadOptions { symbols: "WORDPLAYS".parse().ok(), size: None };
    for text in [plain(&word), word] {
        assert_eq!(read_with(text.as_bytes(), options)[0].as_ref().unwrap().grid.to_line(), FIRST);
    }
}
