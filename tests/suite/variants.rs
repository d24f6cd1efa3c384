//! Every command obeys the rules that it is given, be they clues or a `sudoku/3`.

use std::fs;

use gridlog::Engine;
use gridlog::puzzle::{Puzzle, ReadOptions, Reader};
use gridlog::toplevel::{ExplainOptions, Explanation, Reply, SolveOptions, Solver, Toplevel};
use serde_json::Value;

use crate::solve::{Folder, LATIN_SQUARE, run};

const EMPTY_4: &str = "................";

/// A variant that is stated once.
const ODD_CORNERS: &str = "
    clue_constraint(odd_corners, puzzle(Base, _), Corner mod 2 #= 1) :-
        member(Corner, [1/1, Base/Base]).
    clue_shape(odd_corners, Base, disc(Corner, red, 0.3)) :-
        member(Corner, [1/1, Base/Base]).
    default_clue(odd_corners).";

/// Rule files that only define `sudoku/3`.
const KNIGHTS: &str = "sudoku(B, G, S) :- clp:sudoku(B, [anti_knight|G], S).";
const JIGSAW: &str = "
    sudoku(4, G, S) :-
        sudoku(jigsaw, 4, [regions([[a,a,a,b], [a,b,b,b], [c,c,c,d], [c,d,d,d]])|G], S).";

/// It never looks at its givens, so a clash among them only shows after a long search.
const TRUSTING: &str = "
    sudoku(Base, Givens, Grid) :-
        empty_grid(Base, Grid), subset(Givens, Grid), End is Base * Base + 1,
        backtrack:solve(Base, 1, End, Grid).";

fn puzzle(text: &str) -> Puzzle {
    Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap()
}

/// The digits of the last board of a small puzzle.
fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

#[test]
fn a_new_variant_is_counted_generated_solved_explained_and_played() {
    for (rules, count) in [(ODD_CORNERS, "72\n"), (KNIGHTS, "24\n"), (JIGSAW, "144\n")] {
        let folder = Folder::with(&[("r.pl", rules)]);
        let run = |command: &str| {
            let outcome = folder.run(&format!("{command} --rules r.pl"));
            assert_eq!((outcome.status, &*outcome.errors), (0, ""), "{command} under {rules}");
            outcome.out
        };
        assert_eq!(run(&format!("solve {EMPTY_4} --count --format line")), count);
        let made = run("generate --size 4 --count 3 --seed 1 --format triples");
        fs::write(folder.0.path().join("made"), &made).unwrap();
        assert_eq!(run("solve made --count --format line"), "1\n1\n1\n");
        assert_ne!(folder.run("solve made --count --format line").out, "1\n1\n1\n");

        let solution = digits(run("solve made --format line").lines().next().unwrap());
        let explained = run("explain made --format json");
        let explained: Value = explained.lines().next().unwrap().parse().unwrap();
        assert_eq!(digits(&explained["grid"].to_string()), solution);
        assert_eq!(digits(&run("play made")), solution);
    }
}

#[test]
fn a_rule_that_is_loaded_but_not_asked_for_gets_a_note() {
    let folder = Folder::with(&[("r.pl", &ODD_CORNERS.replace("default_clue(odd_corners).", ""))]);
    for command in ["solve size4", "generate --size 4", "explain size4", "play size4"] {
        let errors = folder.run(&format!("{command} --rules r.pl")).errors;
        assert!(errors.contains("add --clue odd_corners"), "{command}: {errors}");
    }
    assert!(run("solve size4 --rules jigsaw").errors.contains("has no jigsaw clues"));
    let asked = folder.run(&format!("solve {EMPTY_4} --count --rules r.pl --clue odd_corners"));
    assert_eq!((&*asked.out, &*asked.errors), ("72 solutions\n", ""));
}

#[test]
fn a_clash_counts_only_if_the_rules_mind_it() {
    let (in_a_box, in_a_row) = ("1....1..........", "1..1............");
    let folder = Folder::with(&[("j.pl", JIGSAW), ("l.pl", LATIN_SQUARE), ("t.pl", TRUSTING)]);
    for rules in ["j.pl", "l.pl"] {
        assert_eq!(folder.run(&format!("solve {in_a_box} --rules {rules}")).status, 0);
        let errors = folder.run(&format!("solve {in_a_row} --rules {rules}")).errors;
        assert!(errors.contains("r1c1 and r1c4 both hold 1 in row 1"), "{errors}");
    }
    let late = format!("{:.>70}{:.>10}.", 1, 1);
    for rules in ["t.pl", "backtrack", "clp"] {
        let outcome = folder.run(&format!("solve {late} --rules {rules}"));
        assert!(
            outcome.errors.contains("r8c7 and r9c8 both hold 1 in box 9"),
            "{}",
            outcome.errors
        );
    }
}

#[test]
fn a_clue_that_cannot_hold_is_named() {
    for command in ["solve", "explain", "play"] {
        let outcome = run(&format!("{command} [size(4),cage(7,[1/1,2/1]),1/1/1]"));
        assert_eq!(outcome.status, 1);
        assert!(outcome.errors.contains("the cage of 7 at r1c1 cannot hold"), "{}", outcome.errors);
    }
}

#[test]
fn a_clue_is_never_dropped_in_silence() {
    let careless = "sudoku(B, P, S) :- findall(X/Y/V, member(X/Y/V, P), G), clp:sudoku(B, G, S).";
    let folder = Folder::with(&[("c.pl", careless), ("k", "[size(4), cage(7, [1/1, 2/1])]")]);
    assert!(folder.run("solve k --rules c.pl").errors.contains("may not obey"));
    let checked = folder.run("solve k --rules c.pl --verify");
    assert!(checked.errors.contains("wrong: the cage of 7 at r1c1"), "{}", checked.errors);
    assert_eq!(folder.run("solve k --verify").status, 0);
    assert_eq!(folder.run("solve k --rules backtrack").status, 2);
    for command in ["solve size4", "explain size4", "play size4", "generate"] {
        let outcome = run(&format!("{command} --clue anti_bishop"));
        assert!(outcome.status == 2 && outcome.errors.contains("anti_bishop"), "{command}");
    }
}

#[test]
fn a_second_solution_is_reported_if_that_is_asked_for() {
    let outcome = run(&format!("solve {EMPTY_4} killer1 --unique --format csv"));
    let statuses: Vec<_> = outcome.out.lines().filter_map(|it| it.rsplit(',').next()).collect();
    assert_eq!((outcome.status, &statuses[1..]), (1, &["several solutions", "solved"][..]));
    assert!(outcome.errors.contains("more than one solution: r"), "{}", outcome.errors);
}

#[test]
fn a_copy_of_the_model_is_reused_and_still_obeyed() {
    let original = include_str!("../../rules/clp.pl");
    let inferences = |text: Option<&str>| {
        let mut engine = Engine::new();
        text.inspect(|text| assert!(engine.load_text("clp.pl", text).unwrap().is_empty()));
        let mut solver = Solver::new(engine, "clp", SolveOptions::default());
        [(); 5].map(|()| {
            solver.begin(&puzzle("1..3..2..3..2..4"));
            solver.next_solution().map(|_| solver.work().inferences).ok()
        })
    };
    let bundled = inferences(None);
    assert_eq!(inferences(Some(original)), bundled);
    assert!(bundled[4].unwrap() * 2 < bundled[1].unwrap(), "{bundled:?}");
    let last_goal = "    complete_grid(Base, Givens, Solution).";
    let edited = original.replace(last_goal, &format!("memberchk(2/1/4, Solution),\n{last_goal}"));
    assert_eq!(inferences(Some(&edited)), [None; 5]);
}

#[test]
fn each_puzzle_of_a_batch_gets_the_model_of_its_own_clues() {
    let kinds = ["[size(4), diagonal]", "[size(4), anti_knight]", EMPTY_4];
    let batch: String = kinds.iter().map(|it| format!("{it}\n").repeat(4)).collect();
    let counts = Folder::with(&[("b", &batch)]).run("solve b --count --format line -j1").out;
    assert_eq!(counts, ["48\n", "24\n", "288\n"].map(|it| it.repeat(4)).concat());
}

#[test]
fn a_game_refuses_what_a_clue_forbids_and_is_saved_with_its_clues() {
    let folder = Folder::with(&[("k", "[size(4), thermo([1/1, 2/1]), cage(7, [3/3, 4/3])]")]);
    let outcome = folder.run_with("play k --save game", "4 1 1\n3 1 1\n");
    assert_eq!(outcome.errors, "line 1: r1c1 cannot be 4: the thermometer at r1c1 cannot hold\n");
    let saved = puzzle(&fs::read_to_string(folder.0.path().join("game")).unwrap());
    assert_eq!((saved.clues.len(), saved.note), (2, None));
    assert!(saved.grid.without_marks().to_line().starts_with("34"));
}

#[test]
fn a_terminal_shows_regions_and_cages() {
    let jigsaw = "regions([[a,a,a,b],[a,b,b,b],[c,c,c,d],[c,d,d,d]])";
    let board = run(&format!("solve [{jigsaw},cage(3,[1/1,2/1]),cage(7,[3/1,4/1]),1/1/1]")).out;
    let top: Vec<_> = board.lines().take(3).collect();
    assert_eq!(top[0], "┏3━━━━━━┯7━━┳━━━┓");
    assert!(top[1].starts_with("┃[1]  2 │") && top[1].contains('┇'), "{board}");
    assert_eq!(top[2], "┠───┲━━━┷━━━┹───┨");
}

#[test]
fn recordings_carry_the_drawing() {
    let text = "[size(4), cage(3, [1/1, 2/1]), anti_knight, sandwich(2, 0/1), 1/1/1]";
    let has_it = |json: &str| {
        let drawing = &json.parse::<Value>().unwrap()["drawing"];
        assert_eq!(drawing["captions"][0], "Cells a knight's move apart differ.");
        assert!(drawing["svg"].as_str().unwrap().contains(">3</text>"));
        assert!(drawing["hasCages"] == true && drawing["reachesOutside"] == true);
    };
    let explained = Explanation::of(&puzzle(text), ExplainOptions::default(), &mut Engine::new());
    has_it(explained.unwrap().unwrap().recording("", &puzzle(text)).to_json());

    let mut toplevel = Toplevel::new(Engine::new());
    toplevel.record(&format!("sudoku(clp, 4, {text}, _)"));
    assert!(matches!(toplevel.next_reply(None), Ok(Reply::Answer(_))));
    has_it(toplevel.take_recording().unwrap().to_json());
}

#[test]
fn a_sheet_has_each_puzzle_with_its_rating_and_its_answer() {
    let rules = format!("clue_shape(odd_corners, _, caption(\"a < b & c\")).{ODD_CORNERS}");
    let rules = format!(":- discontiguous clue_shape/3.\n{rules}");
    let folder = Folder::with(&[("r.pl", &rules)]);
    for file in ["s.html", "s.svg"] {
        let command = "generate --size 4 --count 2 --seed 1 --difficulty easy --rules r.pl";
        assert_eq!(folder.run(&format!("{command} --sheet {file}")).status, 0);
        let sheet = fs::read_to_string(folder.0.path().join(file)).unwrap();
        let (puzzles, answers) = sheet.split_once(">Answers<").unwrap();
        assert_eq!(puzzles.matches(">easy, 1.").count(), 2);
        assert_eq!(puzzles.matches("a &lt; b &amp; c").count(), 2);
        assert_eq!(answers.matches("font-size=\"58\"").count(), 2 * 16);
        assert_eq!(sheet.matches("<circle").count(), 4 * 2);
    }
    assert_eq!(folder.run("generate --sheet no/such/folder.html").status, 2);
}
