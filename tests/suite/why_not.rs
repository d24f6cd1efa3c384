//! `why_not/0,1`.

use crate::students::{assert_mentions, printed, student, timeless_engine};

const SLICE: &str = "Method: dropping goals";
const FURTHEST: &str = "Method: the furthest point";

#[track_caller]
fn diagnosis(program: &str, goal: &str) -> String {
    let text = printed(&mut student(program), &format!("why_not(({goal}))"));
    assert!(text.lines().count() <= 24, "too long:\n{text}");
    text
}

#[test]
fn a_box_that_lists_a_variable_twice_is_all_that_is_left() {
    let text = diagnosis("shidoku", "faulty(Rows)");
    let line = "shidoku.pl:8      all_distinct([_, _, G, G])";
    assert_mentions(&text, &[SLICE, line, "Suspect: shidoku.pl:8:"]);
    assert!(!text.contains("transpose"), "{text}");
}

#[test]
fn unification_in_place_of_is_gets_a_correction_that_has_been_tried() {
    let expected = "\
len([a, b], 2) fails.
Suspect: lists.pl:5: `N = M+1` should be `N is M+1`: matching terms does no arithmetic.
  With this correction, the goal succeeds:
    5 -     N = M+1.
    5 +     N is M+1.
Method: dropping goals and generalising arguments. This much still fails:
              ?- len(_, 2).
  lists.pl:2  len([], 0).
  lists.pl:3  len([_|Tail], N) :- ...,
  lists.pl:5      N = M+1.
The search got furthest here:
  the goal     N = M+1   at lists.pl:5
  failed as    2 = 0+1+1
  because      2 clashes with 0+1+1: an integer is not a compound term
";
    assert_eq!(diagnosis("lists", "len([a, b], 2)"), expected);
}

#[test]
fn a_missing_base_case_is_named() {
    let text = diagnosis("lists", "count([a, b], N)");
    let parts =
        ["count([], M)", "lists.pl:8", "a clause is missing from count/2", "7 + count([], 0)."];
    assert_mentions(&text, &parts);
}

#[test]
fn a_misspelling_is_found_in_a_fact_a_grammar_or_the_query() {
    let text = diagnosis("family", "grandparent(tom, ann)");
    let hint = "Suspect: family.pl:4: `parent(bbo, ann)` should be `parent(bob, ann)`";
    assert_mentions(&text, &[hint, "argument 1 has bbo where the goal has bob"]);
    let text = diagnosis("lists", "phrase(sentence, [the, dog, sleeps])");
    assert_mentions(&text, &["Suspect: lists.pl:47: `[dgo]` should be `[dog]`"]);
    let text = diagnosis("family", "parent(tomm, Child)");
    assert_mentions(&text, &["Is tomm in the query meant to be tom?"]);
}

#[test]
fn clashing_givens_are_cut_down_to_two_whatever_the_strategy() {
    for strategy in ["backtrack", "eliminate", "clp"] {
        let query = format!("s1(Givens), why_not(sudoku({strategy}, 9, [1/1/6|Givens], _))");
        let text = printed(&mut timeless_engine(), &query);
        assert_mentions(&text, &["only 2 of the 33 items", "\n  [1/1/6, 7/1/6]\n"]);
    }
}

#[test]
fn givens_are_cut_down_in_a_named_puzzle_and_in_a_table_of_rows() {
    let mut engine = timeless_engine();
    let fact = "monday([1/1/1, 3/2/2, 2/3/4, 4/4/3, 1/4/1]).";
    engine.load_text("monday.pl", fact).unwrap();
    let text = printed(&mut engine, "why_not(sudoku(4, monday, _))");
    assert_mentions(&text, &["list at monday.pl:1", "\n  [1/1/1, 1/4/1]\n"]);

    let text = diagnosis("shidoku", "problem(Rows), sound(Rows)");
    assert_mentions(&text, &["only 2 of the 6 values", "4 in row 4, column 4"]);
}

#[test]
fn an_impossible_value_is_traced_to_a_given() {
    for query in [
        "s1(Grid), why_not(possible(9, 1/1/3, Grid))",
        "why_not((s1(Grid), possible(9, 1/1/3, Grid)))",
    ] {
        let text = printed(&mut timeless_engine(), query);
        assert_mentions(&text, &[FURTHEST, "member(3/1/3, [3/1/3]) holds"]);
    }
}

#[test]
fn a_cut_or_a_negation_changes_the_method() {
    let text = diagnosis("lists", "big(Item)");
    let hint = "lists.pl:24: `!` should not be there";
    assert_mentions(&text, &[FURTHEST, "failed as    1 > 1", hint]);
    let text = diagnosis("family", "childless(tom)");
    let reason = "parent(tom, bob) holds, by family.pl:2";
    assert_mentions(&text, &[FURTHEST, "the negation at family.pl:17", reason]);
    assert!(!text.contains("With this correction"), "{text}");
}

#[test]
fn early_tests_and_unevaluated_arguments_get_corrections() {
    let text = diagnosis("family", "sibling(bob, Who)");
    assert_mentions(&text, &["Suspect: family.pl:12:", "dif(One, Other)"]);
    let text = diagnosis("lists", "factorial(3, F)");
    assert_mentions(&text, &["Suspect: lists.pl:19: `N-1` is passed on unevaluated"]);
}

#[test]
fn a_tabled_predicate_is_diagnosed_even_after_its_table_is_full() {
    let mut engine = student("family");
    let query = "\\+ descends(jim, tom), why_not(descends(jim, tom))";
    let text = printed(&mut engine, query);
    assert_mentions(&text, &[FURTHEST, "no clause of parent/2 matches"]);
}

#[test]
fn side_effects_leave_no_trace() {
    let mut engine = student("lists");
    let query = "assertz(seen(z)), why_not((retract(seen(z)), visit(a), visit(a)))";
    let text = printed(&mut engine, query);
    assert_mentions(&text, &[FURTHEST, "seen(a) holds"]);
    assert!(!text.contains("visiting"), "{text}");
    assert_eq!(printed(&mut engine, "forall(seen(X), write(X))"), "z");
}

#[test]
fn the_program_is_itself_again_afterwards() {
    let mut engine = student("lists");
    let query = "why_not(len([a], 1)), \\+ len([a], 1), len([a], N), N == 0+1";
    assert_mentions(&printed(&mut engine, query), &[SLICE]);
}

#[test]
fn a_goal_that_does_not_fail_is_told_apart() {
    let text = diagnosis("family", "parent(tom, Child)");
    assert_mentions(&text, &["succeeds", "parent(tom, bob)"]);
    let text = diagnosis("family", "nobody(tom)");
    assert_mentions(&text, &["throws", "unknown predicate nobody/1"]);
    assert_mentions(&diagnosis("family", "halt"), &["calls halt"]);
    let text = diagnosis("family", "catch(ancestor(tom, _), _, true)");
    assert_mentions(&text, &["does not finish", "variant", "family.pl:20"]);
    assert_mentions(&diagnosis("family", "repeat, fail"), &["does not finish"]);
}

#[test]
fn with_no_goal_it_diagnoses_the_latest_failure() {
    let mut engine = student("family");
    assert_mentions(&printed(&mut engine, "why_not"), &["No query has failed"]);
    assert!(!engine.query("parent(liz, Child).").succeeds().unwrap());
    let text = printed(&mut engine, "why_not");
    assert!(text.starts_with("parent(liz, Child) fails."), "{text}");
}

#[test]
fn a_fragment_has_the_clause_whose_head_never_matched() {
    let mut engine = timeless_engine();
    let program = "kind(N, small) :- N < 5.\nkind(N, large) :- N >= 5.
                   odd(N) :- kind(N, bag).";
    engine.load_text("p.pl", program).unwrap();
    let text = printed(&mut engine, "why_not(odd(7))");
    assert_mentions(&text, &[SLICE, "p.pl:1  kind(N, small)", "p.pl:2  kind(N, large)"]);
}
