//! The analysis that the playground and the language server share.

use gridlog::analysis::{
    Analysis, CompletionKind, Edit, Place, SectionKind, TokenClass, Workspace, bundled_text,
    highlight,
};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn analyse(text: &str) -> Analysis {
    Workspace::new().file("a.pl", text).analyse()
}

/// Analyses a text in which `§` marks the cursor.
fn at_cursor(marked: &str) -> (Analysis, usize) {
    (analyse(&marked.replace('§', "")), marked.find('§').unwrap())
}

fn messages(analysis: &Analysis) -> Vec<&str> {
    analysis.problems().iter().map(|problem| &*problem.message).collect()
}

/// The file of a place, and its text from there to the end of the line.
fn line_from<'a>(analysis: &'a Analysis, place: &'a Place) -> (&'a str, &'a str) {
    let text = analysis.text(&place.file).unwrap();
    (&place.file, text[place.range.start..].lines().next().unwrap())
}

pub fn edited(text: &str, edits: &[Edit]) -> String {
    let mut text = text.to_owned();
    for edit in edits.iter().sorted_by_key(|edit| edit.place.range.start).rev() {
        text.replace_range(edit.place.range.clone(), &edit.text);
    }
    text
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let (analysis, cursor) = at_cursor(marked);
    let edits = analysis.rename("a.pl", cursor, name).map_err(|refusal| refusal.to_string())?;
    Ok(edited(analysis.text("a.pl").unwrap(), &edits))
}

#[test]
fn problems_are_those_of_check_and_no_goal_runs() {
    let text = ":- repeat, fail.\n:- initialization(halt(3)).\np(X) :- lenght(_, 1).\nq( .\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pl");
    std::fs::write(&path, text).unwrap();
    let checked = gridlog::Engine::new().check_files(&[path]).unwrap();
    let analysis = analyse(text);
    assert_eq!(messages(&analysis), checked.iter().map(|it| it.message()).collect_vec());
    let marked = analysis.problems().iter().map(|it| &text[it.place.clone().unwrap().range]);
    assert_eq!(marked.collect_vec(), ["X", "(", "lenght(_, 1)"]);
}

#[test]
fn calls_are_found_in_grammars_lambdas_and_closures() {
    let text = "s --> a, {b}, \\+ c, call(d, 1), \"x\", [y].\n\
        t(L) :- maplist([X]>>e(X), L), foldl(f, L, 0, _), phrase((s, g), L).\n\
        u(X), h(X) => bagof(Y, Z^i(Y, Z), X).\n";
    let unknown = ["a/2", "b/0", "c/2", "d/3", "e/1", "f/3", "g/2", "h/1", "i/2"];
    assert_eq!(messages(&analyse(text)), unknown.map(|it| format!("unknown predicate {it}")));
}

#[test]
fn operators_and_imports_are_understood() {
    let analysis = Workspace::new()
        .file("main.pl", ":- use_module(lib/ops).\np(X) :- X likes tea, X in 1..2, hidden.\n")
        .importable(
            "lib/ops.pl",
            ":- module(ops, [op(700, xfx, likes), likes/2]).\n\
             :- use_module(library(clpfd)).\nann likes tea.\nhidden.\n",
        )
        .importable("unused.pl", "broken(")
        .analyse();
    assert_eq!(messages(&analysis), ["unknown predicate hidden/0"]);
    assert_eq!(analysis.files().collect_vec(), ["main.pl", "lib/ops.pl"]);
    let call = analysis.text("main.pl").unwrap().find("likes").unwrap();
    let definition = analysis.definition("main.pl", call).unwrap();
    assert_eq!(line_from(&analysis, &definition), ("lib/ops.pl", "likes tea."));
    assert_eq!(analysis.references("main.pl", call).len(), 3);
    assert_eq!(analysis.definition("main.pl", 19).unwrap().file, "lib/ops.pl");
}

#[test]
fn a_file_that_another_loads_is_reported_once_under_its_own_name() {
    let workspace =
        Workspace::new().file("x/a.pl", ":- consult('../b').").file("b.pl", "\u{feff}p(X).");
    let analysis = workspace.analyse();
    let places = analysis.problems().iter().map(|problem| problem.place.clone().unwrap());
    assert_eq!(places.collect_vec(), [Place { file: "b.pl".into(), range: 5..6 }]);
}

#[test]
fn bare_leaves_the_rules_out() {
    let workspace = || Workspace::new().file("a.pl", "p :- solve(9, _).");
    assert_eq!(messages(&workspace().analyse()), [""; 0]);
    assert_eq!(messages(&workspace().bare(true).analyse()), ["unknown predicate solve/2"]);
}

#[test]
fn a_module_stands_in_for_the_bundled_one() {
    let grid = bundled_text("gridlog:rules/grid.pl").unwrap();
    let grid = grid.replacen("empty_grid/2", "empty_grid/2, extra/0", 1) + "extra.\n";
    let backtrack = bundled_text("gridlog:rules/backtrack.pl").unwrap().to_owned() + "x :- extra.";
    let analysis = Workspace::new()
        .file("main.pl", "p :- sudoku(9, s1, _).")
        .file("backtrack.pl", &backtrack)
        .file("rules/grid.pl", &grid)
        .analyse();
    assert_eq!(messages(&analysis), [""; 0]);
    assert_eq!(analysis.definition("main.pl", 5).unwrap().file, "backtrack.pl");
    let call = backtrack.find("empty_grid(").unwrap();
    assert_eq!(analysis.definition("backtrack.pl", call).unwrap().file, "rules/grid.pl");
}

#[test]
fn definitions_lead_into_bundled_files_and_on_from_there() {
    let (analysis, cursor) = at_cursor("p :- su§doku(9, s1, _).");
    let place = analysis.definition("a.pl", cursor).unwrap();
    let found = ("gridlog:rules/backtrack.pl", "sudoku(Base, Puzzle, Solution) :-");
    assert_eq!(line_from(&analysis, &place), found);
    let call = analysis.text(&place.file).unwrap().find("empty_grid(").unwrap();
    assert_eq!(analysis.definition(&place.file, call).unwrap().file, "gridlog:rules/grid.pl");
}

#[test]
fn hover_gives_bundled_and_own_descriptions() {
    let hover = |marked| {
        let (analysis, cursor) = at_cursor(marked);
        analysis.hover("a.pl", cursor).map(|it| (it.title, it.modes.join("|"), it.text))
    };
    let own = hover("%! p(+X) is det.\n%  Says\n%  so.\np(_).\nq :- p§(1).").unwrap();
    assert_eq!(own, ("p/1".into(), "p(+X) is det.".into(), "Says so.".into()));
    let plain = hover("q --> §p(1).\n\n% A word.\np(N) --> [N].").unwrap();
    assert_eq!(plain, ("p/3".into(), "p(N)//".into(), "A word.".into()));
    assert!(hover("p :- atom_§length(a, _).").unwrap().1.starts_with("atom_length(+"));
    assert!(hover("p(L) :- foldl(§append, L, [], _).").unwrap().1.starts_with("append(?"));
    assert_eq!(hover("p :- nth1§(1, [a, b], (X, Y) ").unwrap().0, "nth1/3");
    assert_eq!(hover("p(X) :- X is §gcd(4, 6).").unwrap().0, "gcd/2");
    assert_eq!(hover("p(§member(_, _))."), None);
}

#[test]
fn completion_offers_what_is_in_scope() {
    let offered = |marked| {
        let (analysis, cursor) = at_cursor(marked);
        let items = analysis.completions("a.pl", cursor).items.into_iter();
        items.map(|item| (item.name, item.kind)).dedup().collect_vec()
    };
    let names = offered("lemon(_).\nfruit(lemur).\np :- le§");
    assert_eq!(names[0], ("lemon".into(), CompletionKind::Predicate));
    assert_eq!(names[1], ("lemur".into(), CompletionKind::Atom));
    assert!(names.contains(&("length".into(), CompletionKind::Builtin)));
    assert_eq!(offered("q(Rest).\np(Row) :- R§"), [("Row".into(), CompletionKind::Variable)]);
    assert_eq!(offered(":- use_module(library(yal§"), [("yall".into(), CompletionKind::Library)]);
    for silent in ["% le§", "% a §\n", "p('a le§').", "p(\"le§\").", "p('le§"] {
        assert_eq!(offered(silent), [], "{silent}");
    }
    let completions = analyse("lemon(_).").query_completions("X = 1, lemo", 11);
    assert_eq!((completions.range, &*completions.items[0].detail), (7..11, "lemon(_)"));
}

#[test]
fn tokens_tell_what_each_name_is() {
    let text = "p(X) :- /* c */ q(a, \"s\"), length(X, 0'a), X is 1, r. % d\nq(_, _).";
    let tokens = analyse(text).tokens("a.pl").into_iter();
    let shown = tokens.filter(|token| token.class != TokenClass::Punctuation);
    assert_eq!(
        shown.map(|token| token.class.name()).join(" "),
        "head variable control comment predicate atom string builtin variable number variable \
         operator number undefined comment head variable variable"
    );
    assert_eq!(highlight("X = 'a b'")[2].range, 4..9);
}

#[test]
fn an_open_quote_spoils_only_its_line() {
    let tokens = analyse("p('a).\nq(X, X).\nr('b').\n").tokens("a.pl");
    let classes = tokens.iter().map(|token| token.class).collect_vec();
    assert_eq!(classes[2..5], [TokenClass::Invalid, TokenClass::Head, TokenClass::Punctuation]);
}

#[test]
fn renaming_a_predicate_reaches_every_mention_and_no_data() {
    let before = ":- module(a, [old/1]).\n:- dynamic old/1.\n%! old(?X) is det.\nold(1).\n\
        each(G) :- call(G, 1).\n\
        p :- §old(X), maplist(old, [X]), each(old), assertz(old(2)), a:'old'(3), q(NAME(1)).\n\
        q(_).\n";
    let after = before.replace('§', "").replace("'old'", "old").replace("old", "new");
    let renamed = renamed(&before.replace("NAME", "old"), "new");
    assert_eq!(renamed.unwrap(), after.replace("NAME", "old"));
}

#[test]
fn renaming_keeps_to_a_clause_and_refuses_to_change_the_meaning() {
    assert_eq!(renamed("p(§X, X).\nq(X, X).", "Y").unwrap(), "p(Y, Y).\nq(X, X).");
    for (marked, name, reason) in [
        ("p(§X, X, Y, Y).", "Y", "already has Y"),
        ("p(§X, X).", "_", "different variable"),
        ("p(§X, X).", "x", "capital"),
        ("§p(1).\nq(2).", "q", "already a predicate q/1"),
        ("§p(1).", "write", "already a predicate write/1"),
        ("§p(1).", "P", "lower-case"),
        ("p :- §length(_, _).", "size", "not defined in the program's own files"),
        ("§p(1).\nq :- p(1) p(2).", "r", "does not load"),
    ] {
        assert!(renamed(marked, name).unwrap_err().contains(reason), "{marked} to {name}");
    }
}

#[test]
fn the_outline_groups_clauses() {
    let text = "p(1).\np(2) .\ns(_) --> [].\n\
        :- begin_tests(u).\ntest(one) :- p(1).\ntest(two) :- p(2).\n:- end_tests(u).\n";
    let outline = analyse(text).outline("a.pl");
    let titles = outline.iter().map(|section| (&*section.title, section.kind)).collect_vec();
    use SectionKind::{Grammar, Predicate, Test};
    assert_eq!(titles, [("p/1", Predicate), ("s//1", Grammar), ("one", Test), ("two", Test)]);
    assert_eq!((outline[0].range.clone(), outline[0].clauses), (0..12, 2));
}

#[test]
fn deep_terms_need_no_deep_stack() {
    let depth = 20_000;
    let text = format!(
        "p(X) :- {}X = [{}]{}.",
        "\\+ (".repeat(depth),
        "a,".repeat(depth) + "b",
        ")".repeat(depth)
    );
    assert_eq!(messages(&analyse(&text)), [""; 0]);
}

const PIECES: &[&str] = &[
    "p",
    "q(",
    "X",
    "_",
    ")",
    "(",
    "[",
    "]",
    "|",
    ",",
    ".",
    ".\n",
    " ",
    "\n",
    ":-",
    "-->",
    "=>",
    "'",
    "\"",
    "%!",
    "/*",
    "é",
    "😀",
    "0'",
    "1",
    " is ",
    "+",
    ":",
    "/",
    "\\+",
    "{",
    "}",
    ">>",
    "!",
    "format(",
    "\"~w\"",
    "call(",
    "assertz(",
    "dynamic ",
    "table ",
    "module(",
    "fail",
    "\r\n",
    "p(X) :- ",
    "q(X, Y)",
    "[H,T]",
    "use_module(",
    "a",
    "\u{feff}",
];

proptest! {
    #![proptest_config(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_survived_and_every_range_fits_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24),
    ) {
        let text = pieces.concat();
        let analysis = analyse(&text);
        let mut ranges = analysis.tokens("a.pl").into_iter().map(|it| it.range).collect_vec();
        ranges.extend(analysis.outline("a.pl").into_iter().map(|it| it.range));
        for problem in analysis.problems() {
            ranges.extend(problem.place.clone().map(|place| place.range));
            problem.fixes.iter().for_each(|fix| _ = edited(&text, &fix.edits));
        }
        for offset in 0..text.len() + 2 {
            ranges.extend(analysis.references("a.pl", offset).into_iter().map(|it| it.range));
            if offset % 7 == 0 {
                ranges.extend(analysis.hover("a.pl", offset).map(|it| it.range));
                ranges.push(analysis.completions("a.pl", offset).range);
                _ = (analysis.definition("a.pl", offset), analysis.rename("a.pl", offset, "z"));
            }
        }
        prop_assert!(ranges.into_iter().all(|range| text.get(range).is_some()));
    }
}
