//! Files carry clues: in Prolog, in JSON and in the forms of f-puzzles.

use gridlog::puzzle::{FPuzzles, Puzzle, ReadError, ReadOptions, Reader};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::solve::{Folder, run};

fn read(text: &str) -> Result<Puzzle, ReadError> {
    let mut entries = Reader::new(text.as_bytes(), ReadOptions::default()).collect_vec();
    assert_eq!(entries.len(), 1, "{text}");
    entries.remove(0)
}

fn listed(text: &str) -> String {
    read(text).unwrap().to_list()
}

/// An empty 4×4 with these further keys.
fn object(keys: Value) -> Value {
    let mut object = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

#[test]
fn a_program_has_clues_among_its_triples_or_beside_its_rows() {
    let rows = "[[0,0,0,0], [0,0,0,0], [0,0,0,0], [0,0,0,1]]";
    for text in [
        "k([cage(7, [1/1, 2/1]),\n   anti_king, % a comment\n   4/4/1, size(4)]).",
        "[size(4), cage(7, [1/1, 2/1]), anti_king, 4/4/1]",
        &format!("k({rows}, [cage(7, [1/1, 2/1]), anti_king])."),
        &format!(r#"{{"puzzle": {rows}, "clues": ["cage(7, [1/1, 2/1])", "anti_king"]}}"#),
    ] {
        assert_eq!(listed(text), "[size(4), cage(7,[1/1,2/1]), anti_king, 4/4/1]", "{text}");
        assert_eq!(read(text).unwrap().note, None);
    }
    let cages = "k([cage(3, [1/1, 2/1]), cage(7, [5/6, 6/6]), cage(5, [1/2, 1/3])]).";
    assert_eq!(read(cages).unwrap().grid.size().side(), 6);
    for no_puzzle in ["colours([red, green]).", "p :- given(s1, 1/1/4).", "k([cage(S, [1/1])])."] {
        assert!(read(no_puzzle).is_err(), "{no_puzzle}");
    }
}

#[test]
fn generated_variants_are_read_back_from_every_format() {
    let formats = ["grid", "line", "json", "csv", "fpuzzles", "fpuzzles-json", "sudokupad"];
    for kind in ["--size 4 --clue killer --clue disjoint_groups", "--size 5 --clue jigsaw"] {
        let make = |format| run(&format!("generate {kind} --seed 1 --format {format}")).out;
        let sorted = |text: &str| {
            let puzzle = read(text).unwrap();
            (
                puzzle.clues.iter().map(|it| it.to_string()).sorted().collect_vec(),
                puzzle.grid,
                puzzle.note,
            )
        };
        let expected = sorted(&make("triples"));
        assert!(!expected.0.is_empty());
        formats
            .into_iter()
            .for_each(|format| assert_eq!(sorted(&make(format)), expected, "{format}"));
    }
}

#[test]
fn each_key_of_f_puzzles_is_a_clue_and_is_written_back() {
    let (pair, line) = (json!(["R1C2", "R1C3"]), json!([["R1C2", "R1C3"]]));
    for (keys, clues) in [
        (json!({ "diagonal+": true, "antiking": false }), "diagonal(rising)"),
        (json!({ "negative": ["ratio", "xv"] }), "negative(ratio), negative(xv)"),
        (json!({ "killercage": [{ "cells": pair, "value": "7" }] }), "cage(7,[2/1,3/1])"),
        (json!({ "killercage": [{ "cells": pair, "value": "" }] }), "cage([2/1,3/1])"),
        (json!({ "sandwichsum": [{ "cell": "R0C2", "value": "0" }] }), "sandwich(0,2/0)"),
        (
            json!({ "littlekillersum": [{ "cell": "R0C3", "direction": "DL", "value": 3 }] }),
            "little_killer(3,3/0,[2/1,1/2])",
        ),
        (
            json!({ "arrow": [{ "cells": ["R1C2"], "lines": [pair, ["R1C2", "R2C2"]] }] }),
            "arrow([2/1],[2/1,3/1]), arrow([2/1],[2/1,2/2])",
        ),
        (
            json!({ "renban": [{ "lines": line }], "line": [{ "isNewConstraint": true }] }),
            "renban([2/1,3/1])",
        ),
        (
            json!({ "ratio": [{ "cells": pair }, { "cells": pair, "value": "3" }] }),
            "ratio([2/1,3/1]), ratio(3,[2/1,3/1])",
        ),
        (json!({ "xv": [{ "cells": pair, "value": "V" }] }), "xv(v,[2/1,3/1])"),
        (
            json!({ "quadruple": [{ "cells": pair, "values": [1, "2"] }] }),
            "quadruple([1,2],[2/1,3/1])",
        ),
        (json!({ "clone": [{ "cells": ["R1C1"], "cloneCells": ["r4c3"] }] }), "clone([1/1],[3/4])"),
        (json!({ "regionsumline": [{ "lines": line }] }), "regionsumline([2/1,3/1])"),
        (
            json!({ "xsum": [{ "cell": "R5C1", "value": "6" }], "antiqueen": true }),
            "xsum(6,1/5), antiqueen",
        ),
    ] {
        let puzzle = read(&object(keys).to_string()).unwrap();
        assert_eq!((puzzle.to_list(), &puzzle.note), (format!("[size(4), {clues}]"), &None));
        assert_eq!(read(&FPuzzles::of(&puzzle, None).unwrap().to_json()).unwrap(), puzzle);
    }
}

#[test]
fn only_what_the_setter_gave_is_a_given() {
    let mut object =
        object(json!({ "solution": vec![1; 16], "title": "Monday", "ruleset": "1 2 3" }));
    object["grid"][0] = json!([
        { "value": 2, "given": true }, { "value": 3 }, { "givenPencilMarks": [1, 3] },
        { "centerPencilMarks": [4], "region": 1 },
    ]);
    let puzzle = read(&format!("{object:#}")).unwrap();
    assert_eq!((&*puzzle.to_list(), puzzle.note), ("[size(4), 1/1/2, 3/1/[1,3]]", None));
    assert_eq!(puzzle.name.as_deref(), Some("Monday"));
    object["grid"][3][3] = json!({ "region": null });
    assert!(
        listed(&object.to_string())
            .contains("regions([[1,1,2,2],[1,1,2,2],[3,3,4,4],[3,3,4,none]])")
    );
}

#[test]
fn a_string_is_read_bare_or_in_a_link() {
    let puzzle = read("[size(9), thermo([1/1, 2/1, 3/2]), cage(17, [5/5, 6/5]), 4/4/1]").unwrap();
    let written = FPuzzles::of(&puzzle, None).unwrap();
    let (string, link) = (written.to_compressed(), written.to_link());
    assert!(string.contains('+'), "the case of a plus that has become a space needs one");
    for text in [
        &string,
        &link,
        &link.replace('+', " "),
        &format!("{}?setting-nogrid=1", written.to_sudokupad_link()),
        &format!("\u{feff}Try this: {link}\r\n"),
        &json!({ "url": link }).to_string(),
    ] {
        assert_eq!(listed(text), puzzle.to_list(), "{text}");
    }
    assert!(read(&string[..string.len() / 2]).unwrap_err().cause.contains("cut short"));
    assert!(read(&string.repeat(200)).unwrap_err().cause.contains("limit"));
    assert!(run("solve https://f-puzzles.com/?id=y4abcdef").errors.contains("short link"));
}

#[test]
fn what_cannot_be_used_is_named() {
    let decorated = object(json!({ "circle": [{ "cells": ["R1C1"] }] })).to_string();
    assert!(read(&decorated).unwrap().note.unwrap().contains("decoration (circle)"));
    for (keys, cause) in [
        (json!({ "size": 5 }), "5 rows of 5 cells"),
        (json!({ "odd": [{ "cell": "A1" }] }), "is not a cell"),
        (json!({ "thermometer": [{ "cells": ["R1C1"] }] }), "has no lines"),
    ] {
        let error = read(&object(keys).to_string()).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
    let unknown = object(json!({ "skyscraper": [{ "cell": "R1C0", "value": "4" }] })).to_string();
    let rules =
        "clue_constraint(skyscraper(4, At), _, chain(Line, #<)) :- line_facing(4, At, Line).";
    let folder = Folder::with(&[("p", &unknown), ("r.pl", rules)]);
    let refused = folder.run("solve p");
    assert!(refused.status == 2 && refused.errors.contains("skyscraper(4"), "{}", refused.errors);
    assert_eq!(folder.run("solve p --rules r.pl --count").out, "12 solutions\n");
    let unwritable = run("solve [size(4),foo(bar(1),1/1)] --format fpuzzles");
    assert!(unwritable.errors.contains("no form for foo(bar(1),1/1)"), "{}", unwritable.errors);
}
