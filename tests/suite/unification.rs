//! `unify_steps/2`, and the clash that `why_not/1` names.

use crate::binary::run;
use crate::students::assert_mentions;

fn ask(query: &str) -> String {
    let (_, output, errors) = run(&["-q"], query);
    assert_eq!(errors, "");
    output
}

#[test]
fn the_steps_end_with_the_unifier_and_bind_the_query() {
    let expected = " 1. f(X, g(Y)) = f(a, g(X))   both f/2: unify the arguments
 2.   X = a                   bind X
 3.   g(Y) = g(a)             both g/1: unify the arguments
 4.     Y = a                 bind Y
Unifier: {X = a, Y = a}
X = a,
Y = a.
";
    assert_eq!(ask("unify_steps(f(X, g(Y)), f(a, g(X)))."), expected);
}

#[test]
fn a_clash_is_named_and_the_goal_fails() {
    let clashes = [
        ("p(X, X), p(a, b)", "different atoms\nNo unifier: a clashes with b."),
        ("[a], [a, b]", "one list ends before the other\nNo unifier: [] clashes with [b]."),
        ("1, 1.0", "an integer is not a float\nNo unifier: 1 clashes with 1.0."),
        ("g(f(a)), g(f(a, b))", "f/1 and f/2\nNo unifier: f(a) clashes with f(a, b)."),
        ("1+X, 1-X", "different names, (+)/2 and (-)/2\nNo unifier: 1+X clashes with 1-X."),
    ];
    for (sides, ending) in clashes {
        assert_mentions(&ask(&format!("unify_steps({sides}).")), &[&format!("{ending}\nfalse.")]);
    }
}

#[test]
fn variables_keep_one_name_through_the_steps() {
    let output = ask("unify_steps(f(X, Y, _), f(Y, X, g(_, Y))).");
    assert_mentions(&output, &["bind Y to X", "X = X", "Unifier: {Y = X, _A = g(_B, X)}"]);
}

#[test]
fn a_missing_occurs_check_is_mentioned_only_where_it_matters() {
    let output = ask("unify_steps(f(X, Y, X), f(g(X), g(Y), Y)).");
    assert_mentions(&output, &["met before", "Unifier: {X = g(X), Y = g(Y)}", "no occurs check"]);
    assert!(!ask("unify_steps(f(X, Y), f(g(Y), a)).").contains("occurs"));
    let cyclic = ask("X = f(X, a), Y = f(Y, b), unify_steps(X, Y).");
    assert_mentions(&cyclic, &["No unifier: a clashes with b."]);
}

#[test]
fn constraints_wake_once_and_may_refuse_the_unifier() {
    assert_eq!(ask("freeze(X, write(woke)), unify_steps(X, 1).").matches("woke").count(), 1);
    let refused = ask("dif(X, a), unify_steps(f(X), f(a)).");
    assert_mentions(&refused, &["{X = a}\nBut the constraints on X rule that out.\nfalse."]);
}

#[test]
fn the_steps_for_huge_terms_are_bounded_and_still_reach_the_clash() {
    let lists = "numlist(1, 5000, _L), append(_L, [a], _A), append(_L, [End], _B)";
    let clash = ask(&format!("End = b, {lists}, unify_steps(_A, _B)."));
    assert_mentions(&clash, &["not shown\nNo unifier: a clashes with b."]);
    assert!(clash.lines().count() < 70);
    let unifier = ask(&format!("{lists}, unify_steps(_A, _B)."));
    assert_mentions(&unifier, &["not shown\nUnifier: {End = a}"]);
}

#[test]
fn why_not_names_the_clash_unless_constraints_are_to_blame() {
    let clash = ask("why_not(f(X, X) = f(a, b)).");
    assert_mentions(&clash, &["once X = a, a clashes with b: different atoms"]);
    assert!(!ask("why_not((dif(X, a), X = a)).").contains("clashes"));
}
