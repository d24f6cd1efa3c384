//! The teaching tools as values, which is how the playground gets them.

use gridlog::Engine;
use gridlog::toplevel::{Finding, ProofStep, Reply, Tool, Toplevel};

const PROGRAM: &str = "\
parent(a, b).
parent(b, c).
parent(b, d).
grandparent(X, Z) :- parent(X, Y), write(noise), parent(Y, Z).
down(0).
down(N) :- N > 0, M is N - 1, down(M).
";

fn toplevel() -> Toplevel {
    let mut engine = Engine::new();
    engine.load_text("family.pl", PROGRAM).unwrap();
    Toplevel::new(engine)
}

fn inspect(toplevel: &mut Toplevel, query: &str, tool: Tool) -> Option<Finding> {
    toplevel.inspect(query, tool);
    match toplevel.next_reply(None).unwrap() {
        Reply::Inspected(finding) => Some(finding),
        _ => None,
    }
}

fn proof(query: &str, answer: usize) -> Option<Vec<ProofStep>> {
    let mut toplevel = toplevel();
    let Finding::Proof(steps) = inspect(&mut toplevel, query, Tool::Proof(answer))? else {
        panic!("that is no proof");
    };
    assert_eq!(toplevel.take_output(), "");
    Some(steps)
}

#[test]
fn a_proof_is_that_of_the_answer_asked_for_and_keeps_the_names_of_variables() {
    let steps = proof("grandparent(a, Who), Open = f(Inner). % a comment", 2).unwrap();
    let line = |step: &ProofStep| step.place.as_ref().map(|place| place.1);
    let rows: Vec<_> = steps.iter().map(|it| (it.parent, &*it.goal, line(it))).collect();
    let expected = [
        (None, "grandparent(a, d)", Some(4)),
        (None, "f(Inner) = f(Inner)", None),
        (Some(0), "parent(a, b)", Some(1)),
        (Some(0), "write(noise)", None),
        (Some(0), "parent(b, d)", Some(3)),
    ];
    assert_eq!(rows, expected);
    assert!(proof("grandparent(a, Who)", 3).is_none());
}

#[test]
fn a_large_proof_is_cut_where_its_steps_say_so() {
    let steps = proof("down(3000)", 1).unwrap();
    let premises: usize = steps.iter().map(|step| step.premises).sum();
    assert_eq!(steps.len(), 5000);
    assert!(premises >= steps.len());
}

#[test]
fn a_profile_and_a_tree_come_as_values() {
    let mut toplevel = toplevel();
    let Some(Finding::Profile { rows, .. }) = inspect(&mut toplevel, "down(3)", Tool::Profile)
    else {
        panic!("that is no profile");
    };
    assert_eq!(rows[0], ("down/1".to_owned(), [4, 4, 0, 0]));

    let Some(Finding::Tree(svg)) = inspect(&mut toplevel, "parent(b, Child)", Tool::Tree) else {
        panic!("that is no tree");
    };
    assert!(svg.starts_with("<svg") && svg.contains("Child = d"), "{svg}");
}

#[test]
fn a_diagnosis_prints_and_leaves_its_suspects() {
    let mut toplevel = toplevel();
    toplevel.engine().load_text("sum.pl", "sum(A, B, C) :-\n    C = A + B.").unwrap();
    assert!(matches!(inspect(&mut toplevel, "sum(1, 2, 3)", Tool::WhyNot), Some(Finding::Printed)));
    assert!(toplevel.take_output().contains("sum.pl:2"));
    assert_eq!(toplevel.take_suspects()[0].line, 2);
}

#[test]
fn watch_can_leave_a_recording_in_place_of_a_live_view() {
    let mut toplevel = toplevel();
    toplevel.engine().record_watches();
    toplevel.ask("watch(parent(b, d))");
    assert!(toplevel.finish().unwrap());
    assert!(toplevel.take_recording().unwrap().to_json().contains("parent(b, d)"));
}
