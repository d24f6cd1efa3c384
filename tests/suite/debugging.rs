//! Proofs, traces, profiles and the report of an endless recursion.

use gridlog::{Engine, Limits};

use crate::binary;
use crate::language::{case_files, engine_with_cases};
use crate::students::{assert_mentions, printed, student};

#[test]
fn why_prints_the_proof_of_each_answer() {
    let mut engine = student("family");
    let expected = "\
grandparent(tom, pat)  family.pl:7
├─ parent(tom, bob)    family.pl:2
└─ parent(bob, pat)    family.pl:5
";
    assert_eq!(printed(&mut engine, "why(grandparent(tom, _))"), expected);
    let text = printed(&mut engine, "forall(why(parent(tom, _)), true)");
    assert_eq!(text.lines().count(), 2);
    assert!(!engine.query("why(parent(liz, _))").succeeds().unwrap());
}

#[test]
fn a_proof_is_a_term() {
    let query = "proof(childless(ann), Tree), Tree =@= proof(childless(ann), \
                 clause('family.pl', 16), [proof(\\+ parent(ann, _), built_in, [])])";
    assert!(student("family").query(query).succeeds().unwrap());
}

#[test]
fn a_tabled_answer_is_proved_from_its_clauses() {
    let text = printed(&mut student("family"), "why(descends(pat, tom))");
    assert_mentions(&text, &["├─ descends(bob, tom)", "└─ parent(bob, pat)"]);
}

#[test]
fn long_proofs_are_folded_until_they_are_opened() {
    let mut engine = student("lists");
    let mut lines = |options: &str| {
        let query = format!("numlist(1, 100, List), why(total(List, _), {options})");
        printed(&mut engine, &query)
    };
    let folded = lines("[]");
    assert_mentions(&folded, &["99 more calls of total/2", "total([], 0)"]);
    assert!(folded.lines().count() < 10, "{folded}");
    assert_eq!(lines("[full]").lines().count(), 201);
    assert_eq!(lines("[lines(300)]").lines().count(), 201);

    let sudoku = printed(&mut engine, "why(sudoku(9, s1, _))");
    assert!((10..=41).contains(&sudoku.lines().count()), "{sudoku}");
    assert!(sudoku.lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn a_trace_shows_the_four_ports_with_names_and_lines() {
    let expected = "   Call: (1) grandparent(tom, Who)
   Call: (2)  parent(tom, Middle)  [family.pl:8]
   Exit: (2)  parent(tom, bob)  [by family.pl:2]
   Call: (2)  parent(bob, Who)  [family.pl:9]
   Exit: (2)  parent(bob, pat)  [by family.pl:5]
   Exit: (1) grandparent(tom, pat)  [by family.pl:7]
   Redo: (1) grandparent(tom, pat)
   Redo: (2)  parent(tom, bob)  [family.pl:8]
   Exit: (2)  parent(tom, liz)  [by family.pl:3]
   Call: (2)  parent(liz, Who)  [family.pl:9]
   Fail: (2)  parent(liz, Who)  [family.pl:9]
   Fail: (1) grandparent(tom, Who)
";
    let query = "forall(trace(grandparent(tom, Who), []), true)";
    assert_eq!(printed(&mut student("family"), query), expected);
}

#[test]
fn a_trace_is_filtered_by_predicate_port_depth_and_count() {
    let mut engine = student("lists");
    let mut lines = |options: &str| {
        let query = format!("trace(total([1, 2, 3], Sum), {options}), Sum == 6");
        printed(&mut engine, &query).lines().count()
    };
    assert_eq!(lines("[]"), 14);
    assert_eq!(lines("[only(total/2)]"), 8);
    assert_eq!(lines("[only(total), ports([call])]"), 4);
    assert_eq!(lines("[depth(2)]"), 6);
    assert_eq!(lines("[count(3)]"), 4);
}

#[test]
fn bad_options_are_refused_with_the_good_ones() {
    for (query, help) in [
        ("trace(true, [deep(1)])", "depth(N)"),
        ("why(true, [all])", "lines(N)"),
        ("spy(parnet/2)", "parent/2"),
    ] {
        let error = student("family").query(query).succeeds().unwrap_err();
        assert_mentions(&error.to_string(), &[help]);
    }
}

#[test]
fn a_profile_counts_each_port_even_if_the_goal_fails() {
    let mut engine = student("family");
    let text = printed(&mut engine, "\\+ profile(grandparent(tom, tom))");
    let rows: Vec<Vec<_>> =
        (text.lines().map(str::split_whitespace)).map(Iterator::collect).collect();
    let expected = [
        ["predicate", "calls", "exits", "redos", "failures"],
        ["parent/2", "3", "2", "1", "2"],
        ["grandparent/2", "1", "0", "0", "1"],
        ["total", "4", "2", "1", "3"],
    ];
    assert_eq!(rows, expected);
}

fn out_of_memory(program: &str, query: &str) -> String {
    let mut engine = student(program);
    engine.set_limits(Limits { memory: 16 << 20, ..Limits::default() });
    let error = engine.query(query).succeeds().unwrap_err().to_string();
    assert_mentions(&error, &["the limit is 16 MiB"]);
    error
}

#[test]
fn a_left_recursion_is_shown_to_call_a_variant_of_itself() {
    for query in ["ancestor(tom, _)", "why(ancestor(tom, _))"] {
        let error = out_of_memory("family", query);
        let parts = ["variant", "family.pl:20", "reorder", ":- table ancestor/2"];
        assert_mentions(&error, &parts);
    }
}

#[test]
fn a_cycle_through_two_predicates_is_shown_with_its_lines() {
    let error = out_of_memory("lists", "even(0)");
    let parts = ["calls odd(", "lists.pl:32", "calls even(", "lists.pl:36"];
    assert_mentions(&error, &parts);
    assert!(!error.contains("variant"), "{error}");
}

/// Prints the first answers of each case, with their constraints, or else its exception.
/// Tracing makes calls of its own, so a case that counts them is left out.
const ANSWERS: &str = "
    print_answers(Way) :-
        set_random(seed(1)),
        forall(( case(Goal, _), \\+ counts_inferences(Goal) ),
               ( print_term_line(Goal), print_answers(Way, Goal) )).
    counts_inferences(call_with_inference_limit(_, _, _)).
    print_answers(Way, Goal) :-
        catch(forall(limit(3, silently(Way, Goal)), print_term_line(Goal)),
              Ball,
              ( Ball = error(Formal, _) -> print_term_line(Formal) ; print_term_line(Ball) )).
    silently(Way, Goal) :-
        current_output(Stream),
        open_null_stream(Null),
        ( set_output(Null) ; set_output(Stream), fail ),
        catch(call(Way, Goal), Ball, ( set_output(Stream), throw(Ball) )),
        ( set_output(Stream) ; set_output(Null), fail ).
    plainly(Goal) :- call(Goal).
    traced(Goal) :- trace(Goal, [count(50)]).
    print_term_line(Term) :-
        copy_term(Term, Copy, Constraints),
        numbervars(Copy-Constraints, 0, _),
        write_term(Copy-Constraints, [quoted(true), numbervars(true), max_depth(200)]),
        nl.
";

/// Clause references and the names of temporary files differ from one run to the next.
fn without_handles(text: &str) -> String {
    let mut text = text.to_owned();
    for (start, end) in [("'$clause'(", ')'), ("gridlog_case_", '\'')] {
        let mut pieces = text.split(start);
        let first = pieces.next().unwrap_or_default();
        let others = pieces.map(|piece| piece.split_once(end).map_or(piece, |(_, rest)| rest));
        text = std::iter::once(first).chain(others).collect();
    }
    text
}

#[test]
fn traced_and_plain_execution_give_the_same_answers_in_the_same_order() {
    for file in case_files() {
        let [plain, traced] = ["plainly", "traced"].map(|way| {
            let mut engine = engine_with_cases(&file);
            engine.load_text("answers", ANSWERS).unwrap();
            without_handles(&printed(&mut engine, &format!("print_answers({way})")))
        });
        assert!(plain.lines().count() > 10, "{}", file.display());
        let mut pairs = plain.lines().zip(traced.lines());
        let difference = pairs.find(|(plain, traced)| plain != traced);
        assert_eq!(difference, None, "{}", file.display());
        assert_eq!(plain.lines().count(), traced.lines().count());
    }
}

#[test]
fn every_language_case_holds_under_observation() {
    let query = "forall(( case(Goal, Expected), Goal \\= call_with_inference_limit(_, _, _) ),
                        (   case_holds(observe(Goal, [_, _]>>flag(ports, N, N + 1)), Expected)
                        ->  true
                        ;   print(Goal), nl
                        )),
                 flag(ports, Seen, Seen), Seen > 0";
    for file in case_files() {
        let wrong = printed(&mut engine_with_cases(&file), query);
        assert_eq!(wrong, "", "{}", file.display());
    }
}

#[test]
fn nothing_is_observed_once_a_tool_has_finished() {
    let mut engine = Engine::new();
    let query = "sudoku(4, [], _), Cost = [Calls]>>( statistics(inferences, Start),
                     once(sudoku(4, [], _)), statistics(inferences, End), Calls is End - Start ),
                 call(Cost, Before), profile(true), call(Cost, After), After < Before * 1.1";
    assert!(engine.query(query).succeeds().unwrap());
}

#[test]
fn a_trace_of_an_unknown_predicate_suggests_a_known_one() {
    let goal = "assertz(mother(a, b)), trace(mother(_, _), [only(mothr)])";
    let (_, _, warning) = binary::run(&["-g", goal], "");
    assert_mentions(&warning, &["did you mean mother/2"]);
}
