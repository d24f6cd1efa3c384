//! Calls any predicate of the system or the library with awkward arguments, in the sandbox.
//!
//! With `SHOW_QUERY` set, it prints the query that an input stands for.

#![no_main]

mod reused;

use std::sync::LazyLock;

use gridlog::{Engine, Term};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const PROGRAM: &str = ":- use_module(library(clpfd)). :- dynamic d/1. d(1). d(X) :- s(X). s(a).";

/// The variables that these bind are among the leaves.
const PRELUDE: &str = "Cyclic = f(Cyclic), Ring = [a|Ring], Small in 1..5, Wide #> 0, \
                       dif(Kept, a), open_string(\"a. é(\", In)";

const LEAVES: &str = r#"A B C _ Cyclic Ring Small Wide Kept In 0 1 2 3 9 -1 255 55296 1000000
    4294967296 1152921504606846975 -1152921504606846976 9223372036854775807 -9223372036854775808
    123456789012345678901234567890 -123456789012345678901234567890 0.0 -1.5 1.0e308 1.0Inf 1.5NaN
    a é '' [] {} inf sup true fail ! user system lists xfx fy read end_of_file user_input
    user_output (+) (#=) (<) d s append "" "aé" "1" 'f(X' '~w~a' '~*c~t~*|' '~2f~e~g' '~D~8r~s'
    '~p~@' [1,2,3] [a,b] [A,B,C] [a-1,b-2] [[A,B],[B,C]] [a|_] `ab` d(_) s(_) d/1 s/1 1..3"#;

const UNARY: &str = r"- \ \+ abs atom codes string max_depth quoted alias variable_names seed digit
    upper min max size count '$VAR' '$stream' '{}' msb truncate random sqrt succ";

const BINARY: &str = r"',' ; -> :- --> : = - + * / // ^ ** mod rem div << >> .. \/ #= #< #\= #<==>
    min max gcd '[|]' f";

/// The name and arity of everything that a query can call.
static PREDICATES: LazyLock<Vec<(String, usize)>> = LazyLock::new(|| {
    let mut engine = Engine::new();
    let names = engine.predicate_names();
    let names: Term = names.iter().map(|name| Term::atom(name)).collect();
    let goal = "member(Name, Names), between(0, 8, Arity), functor(Head, Name, Arity), \
                once(predicate_property(Head, defined)) ; current_predicate(system:Name/Arity)";
    let answers = engine.query(goal).bind("Names", names).map(|answer| {
        let answer = answer.expect("the predicates can be listed");
        let arity = answer["Arity"].as_int().expect("an arity is an integer");
        (answer["Name"].to_string(), arity as usize)
    });
    let mut predicates: Vec<_> = answers.collect();
    predicates.sort();
    predicates.dedup();
    predicates
});

fn word(input: &mut Unstructured, words: &'static str) -> Result<&'static str> {
    input.choose_iter(words.split_whitespace().collect::<Vec<_>>())
}

fn terms(input: &mut Unstructured, count: usize, depth: usize) -> Result<String> {
    let terms: Result<Vec<_>> = (0..count).map(|_| term(input, depth)).collect();
    Ok(terms?.join(", "))
}

fn term(input: &mut Unstructured, depth: usize) -> Result<String> {
    Ok(match input.int_in_range(0..=11)? {
        7 if depth > 0 => format!("{}({})", word(input, UNARY)?, terms(input, 1, depth - 1)?),
        8 if depth > 0 => format!("{}({})", word(input, BINARY)?, terms(input, 2, depth - 1)?),
        9 if depth > 0 => format!("[{}]", terms(input, 1, depth - 1)?),
        10 if depth > 0 => format!("[{}]", terms(input, 2, depth - 1)?),
        11 if depth > 0 => goal(input, depth - 1)?,
        _ => word(input, LEAVES)?.to_owned(),
    })
}

fn goal(input: &mut Unstructured, depth: usize) -> Result<String> {
    Ok(match input.choose(&PREDICATES)? {
        (name, 0) => format!("({name})"),
        (name, arity) => format!("{name}({})", terms(input, *arity, depth)?),
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let mut query = PRELUDE.to_owned();
    while !input.is_empty()
        && let Ok(goal) = goal(&mut input, 3)
    {
        query += &format!(",\n(catch({goal}, _, true) ; true)");
    }
    if std::env::var_os("SHOW_QUERY").is_some() {
        eprintln!("{query}.");
    }
    reused::with_engine(PROGRAM, 100, |engine| engine.query(&query).take(3).for_each(drop));
});
