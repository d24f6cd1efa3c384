//! The ports that show a choice of clause, and `leash/1` and `visible/1`.

use crate::binary::run;
use crate::students::assert_mentions;

fn session(input: &str) -> String {
    let (_, output, errors) = run(&["-q", "tests/students/choices.pl"], input);
    output + &errors
}

#[test]
fn moving_to_the_next_clause_is_a_redo_and_unify_shows_each_head() {
    let expected = "   Call: (1) max(1, 2, M)
   Unify: (1) max(1, 2, 1)  [by choices.pl:12]
   Call: (2)  1 >= 2  [choices.pl:12]
   Fail: (2)  1 >= 2  [choices.pl:12]
   Redo: (1) max(1, 2, M)
   Unify: (1) max(1, 2, 2)  [by choices.pl:13]
   Call: (2)  1 < 2  [choices.pl:13]
   Exit: (2)  1 < 2
   Exit: (1) max(1, 2, 2)  [by choices.pl:13]
M = 2.
";
    assert_eq!(session("visible(+unify), trace(max(1, 2, M))."), expected);
    assert!(!session("trace(max(1, 2, M)).").contains("Unify"));
}

#[test]
fn one_return_to_a_goal_is_one_redo() {
    assert_eq!(session("trace((parent(tom, X), X == liz)).").matches("Redo").count(), 1);
}

#[test]
fn a_cut_says_what_it_removes() {
    let cuts = [
        ("max(3, 2, M)", "max(3, 2, 3)  [choices.pl:12]  removes the clause at choices.pl:13\n"),
        ("eldest(X)", "alternatives to parent(tom, bob) and the clause at choices.pl:16\n"),
        ("size(L, 0)", "removes the clause at choices.pl:30\n"),
        ("size([], N)", "size([], 0)  [choices.pl:29]  removes nothing\n"),
        ("(X = 1 ; X = 2), !", "(0) the query  removes the other branch of a disjunction\n"),
        ("(fail ; X = 2), !", "removes nothing\n"),
        ("(parent(tom, X) -> true), !", "removes nothing\n"),
    ];
    for (goal, line) in cuts {
        assert_mentions(&session(&format!("trace(({goal}), [ports([cut])]).")), &[line]);
    }
}

#[test]
fn the_tracer_stops_only_at_leashed_ports_and_shows_only_visible_ones() {
    let output = session("leash([-all, +fail]), visible(-exit).\ntrace.\nmax(1, 2, M).\nc\n");
    let expected = "   Call: (1) max(1, 2, M)
   Call: (2) 1 >= 2  [choices.pl:12]
   Fail: (2) 1 >= 2  [choices.pl:12] ? c
   Redo: (1) max(1, 2, M)
   Call: (2) 1 < 2  [choices.pl:13]
M = 2.
";
    assert_mentions(&output, &[expected]);
    assert_mentions(&session("leash(-all), leash(?(Port))."), &["Port = exception"]);
    assert_mentions(&session("leash(exit)."), &["+Port"]);
}

#[test]
fn a_skip_passes_over_the_choice_of_clause() {
    let output = session("trace.\nmax(1, 2, M).\nskip\nc\n");
    assert_mentions(&output, &["? skip\n   Exit: (1) max(1, 2, 2)"]);
}
