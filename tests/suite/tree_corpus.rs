//! Over the language cases, the successes of a search tree are the plain answers, in order.

use serde_json::Value;

use crate::language::{case_files, engine_with_cases};
use crate::students::printed;

/// An answer is known by a hash, which the last goal of its branch shows. Handles, such as those
/// of clauses, differ from run to run, so a case that has any is known by a constant.
const DRIVER: &str = r#"
    print_answers(Way) :-
        set_random(seed(1)),
        forall(( case(Goal, _), Goal \= call_with_inference_limit(_, _, _) ),
               print_answers(Way, (Goal, hash(Goal, Hash)), Hash)).
    print_answers(plain, Goal, Hash) :-
        with_output_to(string(_), findall(Hash, catch(limit(3, Goal), _, fail), Hashes)),
        writeln(Hashes).
    print_answers(tree, Goal, Hash) :-
        catch(search_tree((Goal, integer(Hash)), [format(json), answers(3), nodes(200), fold(hash)]),
              _,
              writeln('{}')).
    hash(Goal, Hash) :-
        copy_term_nat(Goal, Copy),
        numbervars(Copy, 0, _),
        format(string(Text), "~W", [Copy, [max_depth(50)]]),
        (   member(Handle, ["$clause", "$stream", "gridlog_case_"]),
            sub_string(Text, _, _, _, Handle)
        ->  Hash = 0
        ;   term_hash(Text, Hash)
        ).
"#;

/// The hashes on the way to the successes, up to the first place where the tree is cut off.
/// Returns false if there is such a place.
fn successes(node: &Value, found: &mut Vec<u64>) -> bool {
    let children = node["children"].as_array().map_or(&[][..], |children| children);
    if children.iter().any(|child| child["status"] == "success") {
        let goal = node["goals"][0].as_str().unwrap();
        found.push(goal.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap());
    }
    node["status"] != "more" && children.iter().all(|child| successes(child, found))
}

#[test]
fn the_successes_of_a_tree_are_the_plain_answers() {
    let (mut whole, mut answers) = (0, 0);
    for file in case_files() {
        let [plain, trees] = ["plain", "tree"].map(|way| {
            let mut engine = engine_with_cases(&file);
            engine.load_text("driver", DRIVER).unwrap();
            printed(&mut engine, &format!("print_answers({way})"))
        });
        assert_eq!(plain.lines().count(), trees.lines().count(), "{}", file.display());
        for (plain, tree) in plain.lines().zip(trees.lines()) {
            let expected: Vec<u64> = serde_json::from_str(plain).unwrap();
            // This reader refuses the few trees that are more than 64 nodes deep.
            let Ok(root) = serde_json::from_str::<Value>(tree) else { continue };
            let mut found = Vec::new();
            let is_whole = successes(&root, &mut found);
            let compared = if is_whole { &expected[..] } else { &expected[..found.len()] };
            assert_eq!(found, compared, "{}: {}", file.display(), root["goals"]);
            (whole, answers) = (whole + usize::from(is_whole), answers + found.len());
        }
    }
    assert!(whole > 900 && answers > 700, "{whole} whole trees, {answers} answers");
}
