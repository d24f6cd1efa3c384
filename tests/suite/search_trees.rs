//! Search trees against ones worked out from the programs, and the formats that they are drawn in.

use serde_json::Value;

use crate::binary::run;
use crate::students::assert_mentions;

fn draw(goal: &str, options: &str) -> String {
    let query = format!("search_tree(({goal}), [{options}]).");
    let (_, output, errors) = run(&["-q", "tests/students/choices.pl"], &query);
    assert_eq!(errors, "");
    output.strip_suffix("true.\n").expect(&output).to_owned()
}

/// A line a node: the clause or the branch, `{bindings}`, the goals, and how it ends.
fn outline(node: &Value, lead: &str, level: usize, lines: &mut String) {
    let list = |key: &str| node[key].as_array().cloned().unwrap_or_default();
    let joined = |key| Vec::from_iter(list(key).iter().map(|it| it.as_str().unwrap())).join(", ");
    let parts = [
        node["clause"]["number"].as_u64().map(|number| format!("({number})")).unwrap_or_default(),
        node["branch"].as_str().unwrap_or_default().to_owned(),
        format!("{{{}}}", joined("bindings")).replace("{}", ""),
        joined("goals"),
        node["status"].as_str().unwrap().replace("open", "").to_uppercase(),
        joined("answer"),
    ];
    let line = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ");
    *lines += &format!("\n{}{lead}{line}", "  ".repeat(level));
    list("subtrees").iter().for_each(|side| outline(side, "side: ", level + 1, lines));
    list("children").iter().for_each(|child| outline(child, "", level + 1, lines));
}

#[track_caller]
fn assert_tree(goal: &str, options: &str, expected: &str) {
    let json = draw(goal, format!("format(json), {options}").trim_end_matches(", "));
    let mut lines = String::new();
    outline(&serde_json::from_str(&json).unwrap(), "", 0, &mut lines);
    assert!(lines == expected, "the tree is{lines}");
}

#[test]
fn append_splits_a_list_in_three_ways() {
    let tree = "
app(X, Y, [a, b])
  (1) {X = [], Y = [a, b]} SUCCESS X = [], Y = [a, b]
  (2) {X = [a|T]} app(T, Y, [b])
    (1) {Y = [b], T = []} SUCCESS X = [a], Y = [b]
    (2) {T = [b|T_1]} app(T_1, Y, [])
      (1) {Y = [], T_1 = []} SUCCESS X = [a, b], Y = []";
    assert_tree("app(X, Y, [a, b])", "", tree);
}

#[test]
fn a_family_has_an_answer_and_a_dead_end() {
    let tree = "
grandparent(tom, Who)
  (1) parent(tom, Y), parent(Y, Who)
    (1) {Y = bob} parent(bob, Who)
      (3) {Who = ann} SUCCESS Who = ann
    (2) {Y = liz} parent(liz, Who) FAILURE";
    assert_tree("grandparent(tom, Who)", "", tree);
    let unmatched = "
parent(bob, Who)
  (1) FAILURE
  (2) FAILURE
  (3) {Who = ann} SUCCESS Who = ann";
    assert_tree("parent(bob, Who)", "unmatched(true)", unmatched);
}

#[test]
fn a_green_cut_prunes_only_when_it_is_reached() {
    let reached = "
max(3, 2, M)
  (1) {M = 3} 3 >= 2, !
    !
      SUCCESS M = 3
  (2) CUT";
    assert_tree("max(3, 2, M)", "", reached);
    let missed = "
max(1, 2, M)
  (1) {M = 1} 1 >= 2, ! FAILURE
  (2) {M = 2} 1 < 2
    SUCCESS M = 2";
    assert_tree("max(1, 2, M)", "", missed);
}

#[test]
fn a_red_cut_prunes_earlier_goals_and_later_clauses() {
    let tree = "
eldest(X)
  (1) parent(tom, X), !
    (1) {X = bob} !
      SUCCESS X = bob
    (2) CUT
  (2) CUT";
    assert_tree("eldest(X)", "", tree);
}

#[test]
fn a_negation_is_a_side_search() {
    let tree = r"
childless(X)
  (1) parent(tom, X), \+ parent(X, _)
    (1) {X = bob} \+ parent(bob, _) FAILURE
      side: parent(bob, _)
        (3) SUCCESS
    (2) {X = liz} \+ parent(liz, _)
      side: parent(liz, _) FAILURE
      SUCCESS X = liz";
    assert_tree("childless(X)", "", tree);
}

#[test]
fn a_condition_is_a_side_search_that_picks_a_branch() {
    let tree = "
sign(0, S)
  (1) (0 > 0 -> S = positive ; S = other)
    side: 0 > 0 FAILURE
    else S = other
      {S = other} SUCCESS S = other";
    assert_tree("sign(0, S)", "", tree);
}

#[test]
fn a_left_recursion_is_cut_off() {
    let tree = "
ancestor(bob, Who)
  (1) ancestor(bob, Z), parent(Z, Who)
    (1) ancestor(bob, Z_1), parent(Z_1, Z), parent(Z, Who) MORE
    (2) parent(bob, Z), parent(Z, Who)
      (3) {Z = ann} parent(ann, Who) FAILURE
  (2) parent(bob, Who)
    (3) {Who = ann} SUCCESS Who = ann";
    assert_tree("ancestor(bob, Who)", "", tree);
}

#[test]
fn a_decision_of_labelling_shows_what_it_forces() {
    let program = "use_module(library(clpfd)).\n";
    let query = "[X, Y] ins 1..2, X #\\= Y, search_tree(label([X, Y])).";
    let (_, output, _) = run(&["-q"], &format!("{program}{query}"));
    let first = "├─ try X = 1, Y = 2\n│  ● label([1, 2])\n│  ✓ X = 1, Y = 2\n";
    assert_mentions(&output, &[first, "└─ try X = 2, Y = 1\n"]);
}

#[test]
fn text_shows_side_searches_whole_or_folded() {
    let whole = "● findall(C, parent(bob, C), Cs)
│  ┌┄
│  ┆  ● parent(bob, C)
│  ┆  │  clause 3: C = ann
│  ┆  ✓ true
│  └┄
│  Cs = [ann]
✓ Cs = [ann]
";
    let goal = "findall(C, parent(bob, C), Cs)";
    assert_mentions(&draw(goal, ""), &[whole]);
    assert_mentions(&draw(goal, "fold(findall/3)"), &["(folded: 2 nodes, 1 answer)"]);
}

#[test]
fn deep_text_keeps_to_its_width() {
    let text = draw("ancestor(bob, Who)", "depth(30), nodes(150), width(50)");
    assert_mentions(&text, &["moved left", "moved right"]);
    assert_eq!(text.lines().find(|line| line.chars().count() > 50), None);
}

#[test]
fn the_text_of_a_program_stays_text() {
    let goal = r#"atom('<b>&"%_{λ')"#;
    assert_mentions(&draw(goal, "format(svg)"), &[r#">atom('&lt;b&gt;&amp;"%_{λ')<"#]);
    assert_mentions(&draw(goal, "format(dot)"), &[r#"<b>&amp;\"%_{λ"#]);
    assert_mentions(&draw(goal, "format(latex)"), &[r#"<b>\&"\%\_\{λ"#, "{03BB}{<U+03BB>}"]);
}

#[test]
fn no_two_boxes_of_a_picture_overlap() {
    let svg = draw("app(X, Y, [a, b, c]), (childless(C) ; eldest(C))", "format(svg)");
    // The values of a box's attributes start with x, y, width and height.
    let boxes = svg
        .lines()
        .filter(|line| line.contains(r#"rx="6""#))
        .map(|line| [1, 3, 5, 7].map(|index| line.split('"').nth(index).unwrap().parse().unwrap()));
    let boxes: Vec<[i64; 4]> = boxes.collect();
    assert!(boxes.len() > 40);
    for (index, [x, y, width, height]) in boxes.iter().enumerate() {
        let overlaps = |[left, top, wide, high]: &&[i64; 4]| {
            *left < x + width && *x < left + wide && *top < y + height && *y < top + high
        };
        assert_eq!(boxes[..index].iter().find(overlaps), None);
    }
}

#[test]
fn an_exception_is_named_at_each_goal_that_it_ends() {
    for (goal, goals_ended) in [
        ("\\+ throw(out)", 2),
        ("catch((throw(out) -> true ; true), _, fail)", 2),
        ("\\+ catch(throw(out), _, fail)", 1),
        ("findall(x, \\+ throw(out), _)", 3),
    ] {
        let query = format!("catch(search_tree(({goal})), out, true).");
        let (_, tree, _) = run(&["-q"], &query);
        assert_eq!(tree.matches("fail: throws out").count(), goals_ended, "{tree}");
    }
}

#[test]
fn a_commit_draws_what_it_prunes_after_what_it_keeps() {
    let tree = draw("member(a, [a, b]) -> true", "");
    assert!(tree.find("✓ true").unwrap() < tree.find("! cut").unwrap(), "{tree}");
}

#[test]
fn an_answer_keeps_its_constraints() {
    assert_mentions(&draw("dif(X, a)", ""), &["✓ X constrained by dif"]);
    let query = "use_module(library(clpfd)).\nsearch_tree((X in 1..5, Y in 1..5, X #\\= Y)).";
    let (_, tree, _) = run(&["-q"], query);
    assert_mentions(&tree, &["✓ X in 1..5, Y in 1..5, X #\\= Y"]);
}

#[test]
fn a_tree_follows_changes_to_the_database() {
    let program = "forall(between(1, 4, N), assertz(f(N))).
                   assertz((clear :- retract(f(_)), !, clear)), assertz(clear).";
    let (_, tree, _) = run(&["-q"], &format!("{program} search_tree(clear)."));
    assert_mentions(&tree, &["✓ true"]);
    let (_, tree, _) = run(&["-q"], &format!("{program} search_tree((f(X), retractall(f(_))))."));
    assert_mentions(&tree, &["clause 4: X = 4", "4  f(4)"]);
    assert!(!tree.contains("cut"), "{tree}");
}
