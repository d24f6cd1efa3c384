//! The engine as a Rust program uses it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gridlog::{Access, BigInt, Engine, ErrorKind, Limits, Severity, Term};

fn engine_with(program: &str) -> Engine {
    let mut engine = Engine::new();
    let diagnostics = engine.load_text("program", program).unwrap();
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    engine
}

/// The values of `X` in all the answers, as text.
fn all(engine: &mut Engine, query: &str) -> Vec<String> {
    engine.query(query).map(|answer| answer.unwrap()["X"].to_string()).collect()
}

fn error_of(engine: &mut Engine, query: &str) -> ErrorKind {
    let kind = engine.query(query).succeeds().unwrap_err().kind().clone();
    assert_eq!(all(engine, "X is 1 + 1"), ["2"], "the engine works on after {query}");
    kind
}

fn ball_of(engine: &mut Engine, query: &str) -> String {
    match error_of(engine, query) {
        ErrorKind::Exception(ball) => ball.to_string(),
        other => panic!("{query} ended with {other:?}"),
    }
}

#[test]
fn an_engine_moves_to_another_thread_and_shares_nothing() {
    let mut engine = engine_with(":- op(700, xfx, likes). ann likes bob.");
    let there = std::thread::spawn(move || all(&mut engine, "ann likes X"));
    assert_eq!(there.join().unwrap(), ["bob"]);
    assert_eq!(error_of(&mut Engine::new(), "ann likes X"), ErrorKind::BadQuery);
}

#[test]
fn loading_returns_diagnostics_and_keeps_the_good_clauses() {
    let mut engine = Engine::new();
    let found = engine.load_text("lab.pl", "a(1).\na(2 3).\nb(Lonely).\n").unwrap();
    let found: Vec<_> = found.iter().map(|each| (each.severity(), each.position())).collect();
    assert_eq!(
        found,
        [(Severity::Error, Some(("lab.pl", 2, 5))), (Severity::Warning, Some(("lab.pl", 3, 3)))]
    );
    assert_eq!(all(&mut engine, "a(X)"), ["1"]);
}

#[test]
fn loading_under_the_same_name_replaces_the_clauses() {
    let mut engine = engine_with("a(1). b(1).");
    engine.load_text("program", "a(2).").unwrap();
    assert_eq!(all(&mut engine, "a(X)"), ["2"]);
    assert!(ball_of(&mut engine, "b(X)").starts_with("error(existence_error(procedure,b/1)"));
}

#[test]
fn a_query_is_lazy_and_dropping_it_runs_its_cleanup() {
    let mut engine = Engine::new();
    let query = engine.query("call_cleanup((between(1, inf, X), write(X)), write(done))");
    assert_eq!(query.take(3).count(), 3);
    assert_eq!(engine.take_output(), "123done");
}

#[test]
fn a_parameter_is_a_term_and_never_text() {
    let mut engine = Engine::new();
    let hostile = "x), halt, atom(x";
    let mut query = engine.query("atom_length(Name, X)").bind("Name", Term::atom(hostile));
    assert_eq!(query.next().unwrap().unwrap()["X"], Term::from(hostile.len()));
    drop(query);
    let misspelt = engine.query("atom(Name)").bind("Nmae", 1).succeeds();
    assert_eq!(*misspelt.unwrap_err().kind(), ErrorKind::BadQuery);
}

#[test]
fn every_kind_of_term_comes_back_as_it_went_in() {
    let partial = Term::compound("[|]", [Term::from(1), Term::Var(0)]);
    let parts = [
        Term::Var(0),
        Term::atom("é b"),
        Term::from(i64::MIN),
        Term::from(BigInt::from(7).pow(80)),
        Term::from(-1.5),
        Term::from("text"),
        Term::from(vec![vec![1, 2], vec![]]),
        partial,
    ];
    let term = Term::compound("f", parts);
    let mut engine = Engine::new();
    let answer = engine.query("X = In").bind("In", term.clone()).next().unwrap().unwrap();
    assert_eq!(answer["X"], term);
    assert_eq!(u8::try_from(&Term::from(300)), Err(Term::from(300)));
}

#[test]
fn a_term_nested_200000_deep_is_passed_compared_printed_and_dropped() {
    let deep = (0..200_000).fold(Term::atom("z"), |inner, _| Term::compound("s", [inner]));
    let mut engine = Engine::new();
    let answer = engine.query("X = In").bind("In", deep.clone()).next().unwrap().unwrap();
    assert!(answer["X"] == deep);
    assert_eq!(format!("{deep:?}").len(), 600_001);
}

#[test]
fn cyclic_and_heavily_shared_answers_are_finite() {
    let mut engine = engine_with("big(0, a) :- !. big(N, f(T, T)) :- M is N - 1, big(M, T).");
    assert_eq!(all(&mut engine, "X = f(X)"), ["f(_G0)"]);
    assert_eq!(all(&mut engine, "X = [a|X]"), ["[a|_G0]"]);
    let answer = engine.query("big(200, X)").next().unwrap().unwrap();
    assert_eq!(answer["X"].as_compound().unwrap().0, "f");
}

const SHARING: &str = "
    big(0, a) :- !.
    big(N, f(T, T)) :- M is N - 1, big(M, T).
    tails([], []).
    tails([X|Xs], [[X|Xs]|Tails]) :- tails(Xs, Tails).
";

#[test]
fn shared_terms_stay_shared_on_their_way_through_rust() {
    let mut engine = engine_with(SHARING);
    engine.set_limits(Limits { memory: 8 << 20, ..Limits::default() });
    engine.define("same", 2, |args| Ok(Some(vec![args[0].clone(); 2]))).unwrap();
    let long_string = "format(string(_S), '~*c', [1000000, 0'a])";
    for query in [
        "big(40, T), same(T, U), U = f(f(_, _), _)".to_owned(),
        format!("{long_string}, length(L, 10000), maplist(=(_S), L), same(L, [_|_])"),
        "numlist(1, 50000, L), append(L, C, C), same(C, _)".to_owned(),
    ] {
        assert!(engine.query(&query).next().unwrap().is_ok(), "{query}");
    }
    let [first, second] = [(); 2].map(|()| engine.query("big(40, X)").next().unwrap().unwrap());
    assert!(first["X"] == second["X"]);
    assert!(engine.query("T = f(_, _)").bind("T", first["X"].clone()).succeeds().unwrap());
}

#[test]
fn a_term_whose_copy_would_not_fit_in_memory_is_refused() {
    let mut engine = engine_with(SHARING);
    engine.set_limits(Limits { memory: 8 << 20, ..Limits::default() });
    engine.define("take", 1, |_| Ok(None)).unwrap();
    for ending in ["true", "take(Tails)", "throw(Tails)"] {
        let query = format!("numlist(1, 30000, L), tails(L, Tails), {ending}");
        let error = engine.query(&query).next().unwrap().unwrap_err();
        assert!(error.to_string().contains("out of memory"), "{ending}: {error}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_by_the_limits_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.pl");
    std::fs::File::create(&path).unwrap().set_len(300 << 20).unwrap();
    let mut engine = Engine::with_access(Access { files: true, ..Access::default() });
    let mut errors = vec![engine.load_file(&path).unwrap_err()];
    for goal in ["consult(File)", "open(File, read, _)"] {
        let query = engine.query(goal).bind("File", Term::atom(path.to_str().unwrap()));
        errors.push(query.succeeds().unwrap_err());
    }
    for message in errors.iter().map(ToString::to_string) {
        assert!(message.contains("file size limit of 256 MiB"), "{message}");
        assert!(message.contains("huge.pl") && !message.contains("permission"), "{message}");
    }
}

#[test]
fn residual_constraints_and_candidates_can_be_read() {
    let mut engine = engine_with(":- use_module(library(clpfd)).");
    let answer = engine.query("X in 1..4, X #\\= 2, dif(Y, a)").next().unwrap().unwrap();
    assert_eq!(answer.candidates(&answer["X"]), Some(&[1, 3, 4][..]));
    assert_eq!(answer.constraints().len(), 2);
    let dif = Term::compound("dif", [answer["Y"].clone(), Term::atom("a")]);
    assert!(answer.constraints().contains(&dif), "{answer:?}");
}

#[test]
fn closures_answer_fail_throw_and_backtrack() {
    let mut engine = Engine::new();
    let divisors = |args: &[Term]| {
        let number = args[0].as_int().ok_or(Term::atom("not_a_number"))?;
        let found = (1..=number).filter(move |divisor| number % divisor == 0);
        Ok(found.map(move |divisor| vec![number.into(), divisor.into()]))
    };
    engine.define_many("divisor", 2, divisors).unwrap();
    engine
        .define("wrapped", 2, |args| {
            Ok(Some(vec![args[0].clone(), Term::compound("box", [args[0].clone()])]))
        })
        .unwrap();
    assert_eq!(
        all(&mut engine, "divisor(6, D), once(divisor(8, _)), divisor(D, X)").concat(),
        "112131236"
    );
    assert_eq!(all(&mut engine, "divisor(0, X)"), [""; 0]);
    assert_eq!(all(&mut engine, "catch(divisor(a, _), X, true)"), ["not_a_number"]);
    assert_eq!(all(&mut engine, "wrapped(Y, X), Y = 1"), ["box(1)"]);
    assert!(engine.define("atom_length", 2, |_| Ok(None)).is_err());
}

const STUBBORN: &str = "
    loop :- loop.
    stubborn :- catch(call_cleanup(loop, loop), _, true), stubborn.
    grow(List) :- grow([x|List]), true.
    hoard :- between(1, inf, N), catch((atom_concat(n, N, A), assertz(kept(A))), _, true), fail.
";

#[test]
fn a_program_cannot_catch_the_limits_on_time_and_inferences() {
    let mut engine = engine_with(STUBBORN);
    engine.set_limits(Limits { inferences: Some(10_000), ..Limits::default() });
    assert_eq!(error_of(&mut engine, "stubborn"), ErrorKind::InferenceLimit);
    engine.set_limits(Limits { time: Some(Duration::from_millis(200)), ..Limits::default() });
    for endless in ["stubborn", "between(1, inf, _), fail", "sleep(1000)"] {
        let ended = engine.query(endless).succeeds().unwrap_err();
        assert_eq!(*ended.kind(), ErrorKind::TimeLimit);
    }
}

#[test]
fn memory_stays_within_its_limit_whatever_the_program_catches() {
    let mut engine = engine_with(STUBBORN);
    let memory = 8 << 20;
    engine.set_limits(Limits { memory, inferences: Some(2_000_000), time: None });
    assert!(
        ball_of(&mut engine, "grow([])")
            .starts_with("error(resource_error(memory),context(grow/1,")
    );
    assert!(
        ball_of(&mut engine, "findall(X, repeat, _)").starts_with("error(resource_error(memory)")
    );
    assert_eq!(error_of(&mut engine, "hoard"), ErrorKind::InferenceLimit);
    assert!(engine.statistics().memory <= memory);
}

#[test]
fn another_thread_can_interrupt_a_query() {
    let mut engine = engine_with(STUBBORN);
    let interrupter = engine.interrupter();
    let mut query = engine.query("stubborn");
    assert!(!query.advance(Duration::ZERO));
    std::thread::spawn(move || interrupter.interrupt());
    assert_eq!(*query.succeeds().unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(all(&mut engine, "X = on"), ["on"]);
}

#[test]
fn a_check_can_be_interrupted_and_keeps_to_the_time_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "p :- missing.\n".repeat(5000)).unwrap();
    let mut engine = Engine::new();
    let (interrupter, is_over) = (engine.interrupter(), AtomicBool::new(false));
    let error = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                interrupter.interrupt();
                std::thread::yield_now();
            }
        });
        let error = (0..50).find_map(|_| engine.check_files(&[&file]).err());
        is_over.store(true, Ordering::Relaxed);
        error
    });
    assert_eq!(*error.unwrap().kind(), ErrorKind::Interrupted);
    engine.set_limits(Limits { time: Some(Duration::ZERO), ..Limits::default() });
    assert_eq!(*engine.check_files(&[&file]).unwrap_err().kind(), ErrorKind::TimeLimit);
    engine.set_limits(Limits::default());
    let found = engine.check_files(&[&file]).unwrap();
    assert_eq!(found.last().unwrap().message(), "unknown predicate missing/0");
}

#[test]
fn files_and_the_environment_need_a_grant_and_halt_ends_only_the_query() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("secret.pl");
    std::fs::write(&file, "secret(1).").unwrap();
    let name = Term::atom(file.to_str().unwrap());
    let mut granted =
        Engine::with_access(Access { files: true, environment: true, console: false });
    let mut closed = Engine::new();
    for query in [
        "open(File, read, _)",
        "consult(File)",
        "exists_file(File)",
        "atom(File), getenv('PATH', _)",
    ] {
        let run = |engine: &mut Engine| engine.query(query).bind("File", name.clone()).succeeds();
        assert!(run(&mut granted).unwrap(), "{query}");
        assert!(!run(&mut closed).unwrap_or(false), "{query}");
    }
    assert_eq!(error_of(&mut closed, "catch(halt(3), _, true)"), ErrorKind::Halted(3));
    closed.load_file(&file).unwrap();
    assert_eq!(all(&mut closed, "secret(X)"), ["1"]);
}

#[test]
fn memory_levels_off_over_100000_queries() {
    let mut engine = engine_with(":- dynamic seen/1.");
    let mut peaks = [0; 2];
    for round in 0..100_000 {
        let query = match round % 5 {
            0 => "between(1, inf, X), X > N mod 3".to_owned(),
            1 => format!("throw(ball{round}(N))"),
            2 => "atom_concat(a_name_long_enough_to_matter_, N, X)".to_owned(),
            3 => "assertz((seen(N) :- N > 1)), seen(_), retract((seen(_) :- _))".to_owned(),
            _ => "numlist(1, 20, List), nb_setval(latest, [N|List])".to_owned(),
        };
        let first = engine.query(&query).bind("N", round).next().unwrap();
        assert_eq!(first.is_err(), round % 5 == 1);
        let peak = &mut peaks[round / 50_000];
        *peak = engine.statistics().memory.max(*peak);
    }
    assert!(peaks[1] <= peaks[0] + peaks[0] / 4, "{peaks:?}");
}

#[test]
fn puzzle_files_come_with_the_grant_of_files_and_not_without() {
    let query = "load_puzzles('puzzles/size6.txt', Names), length(Names, 50)";
    let mut granted = Engine::with_access(Access { files: true, ..Access::default() });
    assert!(granted.query(query).succeeds().unwrap());
    assert!(ball_of(&mut Engine::new(), query).contains("permission_error"));
}

#[test]
fn odd_terms_from_the_host_come_back_as_they_went_in() {
    let mut engine = Engine::new();
    let pair = Term::compound("[|]", [Term::from(1), Term::from(2)]);
    for term in [Term::compound("f", []), Term::atom(""), Term::from(u64::MAX), pair] {
        let answer = engine.query("copy_term(In, Out)").bind("In", term.clone()).next();
        assert_eq!(answer.unwrap().unwrap()["Out"].to_string(), term.to_string());
    }
}
