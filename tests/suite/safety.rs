//! A program cannot reach the engine's internals, change terms beneath it, or outlast its limits.

use std::time::Duration;

use gridlog::{Access, Engine, ErrorKind, Limits};

fn holds(program: &str, goal: &str) {
    let mut engine = Engine::new();
    let diagnostics = engine.load_text("program", program).unwrap();
    assert!(diagnostics.is_empty(), "{}", diagnostics[0]);
    let outcome = engine.query(goal).succeeds();
    assert!(matches!(outcome, Ok(true)), "{goal}: {outcome:?}\n{}", engine.take_output());
}

fn raises(goal: &str, formal: &str) {
    holds("p. q(_, _, _, _, _, _).", &format!("catch(({goal}, fail), error({formal}, _), true)"));
}

#[test]
fn a_guard_sees_the_argument_that_its_switch_saw() {
    let program = "
        pick(w(N), Box, _) :- N > 0, arg(2, Box, New), nb_setarg(1, Box, New), fail.
        pick(w(N), _, large) :- N > 9, !.
        pick(w(_), _, small).
        pick(other, _, other).
        picked(New, Size) :- Box = box(Held, New), Held = w(5), pick(Held, Box, Size).";
    holds(program, "forall(member(New, [99999999999, other, [], 1.5, _]), picked(New, small))");
}

#[test]
fn no_route_leads_to_an_internal_predicate() {
    for goal in [
        "'$stand_in'(p/0, q/6)",
        "system:'$stand_in'(p/0, q/6)",
        "lists:'$stand_in'(p/0, q/6)",
        "call('$stand_in', p/0, q/6)",
        "maplist(system:'$level', [_])",
        "atom_concat($, level, Name), call(Name, _)",
        "term_to_atom(Goal, '\\'$level\\'(_)'), Goal",
        "assertz(lists:(mine :- '$level'(_))), lists:mine",
        "freeze(X, '$bag_close'(_, _)), X = 1",
        "phrase('$skip_list'(_), [])",
    ] {
        raises(goal, "existence_error(procedure, _)");
    }
}

#[test]
fn no_internal_name_can_be_read_out_of_the_library() {
    raises("clause(member(_, _), _)", "permission_error(access, private_procedure, _)");
    holds(
        "leak(Name) :- current_predicate(system:Name/_).
         leak(Name) :- predicate_property(system:Head, defined), functor(Head, Name, _).
         leak(Name) :- nb_current(Name, _).
         leak(Name) :-
             between(0, 999, Id), between(Id, 1001, Born), Born - Id < 3,
             clause(_, Body, '$clause'(Id, Born)), sub_term(Goal, Body),
             callable(Goal), functor(Goal, Name, _), \\+ memberchk(Name, ['$VAR', '$clause']).",
        "with_output_to(string(_), why(member(a, [a]))), \\+ (leak(Name), sub_atom(Name, 0, 1, _, $))",
    );
}

#[test]
fn the_library_cannot_be_changed() {
    for goal in [
        "dynamic(system:catch/3)",
        "dynamic(lists:member/2)",
        "multifile(lists:append/3)",
        "assertz(ports:setup_call_cleanup(_, _, _))",
        "assertz(system:maplist(_, _))",
        "meta_predicate(lists:append(0, 0, 0))",
    ] {
        raises(goal, "permission_error(modify, static_procedure, _)");
    }
    holds(
        ":- multifile error:has_type/2. error:has_type(even, N) :- N mod 2 =:= 0.",
        "is_of_type(even, 4), assertz(clpfd:full_answer)",
    );
}

#[test]
fn a_program_may_use_the_internal_names_for_its_own_ends() {
    holds(
        "'$bag_open' :- fail. all(L) :- findall('$constrained'(X, [fail]), member(X, [1]), L).",
        "all(['$constrained'(1, [fail])]), nb_setval(k, '$unset'), nb_getval(k, '$unset')",
    );
}

#[test]
fn work_on_huge_integers_obeys_the_time_limit() {
    let mut engine = Engine::new();
    engine.set_limits(Limits { time: Some(Duration::from_millis(50)), ..Limits::default() });
    engine.load_text("sums", "sum(0, 1) :- !. sum(N, S+S) :- M is N-1, sum(M, S).").unwrap();
    for goal in [
        "_ is 7 ** (8 * 10**7)",
        "X is (1 << 99999999) - 1, _ is X * X",
        "_ is ((1 << 199999999) - 1) mod ((1 << 99999999) // 3)",
        "_ is gcd((1 << 99999999) // 7, 3**99999)",
        "X is 1 << 199999999, atom_length(X, _)",
        "X is 1 << 199999999, write(X)",
        "X is 1 << 199999999, format('~D', X)",
        "sum(60, Sum), _ is Sum",
    ] {
        let error = engine.query(goal).succeeds().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::TimeLimit, "{goal}");
    }
    holds(
        "",
        "catch(call_with_time_limit(0.05, _ is 7 ** (8 * 10**7)), time_limit_exceeded, true)",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_an_ordinary_error() {
    for hog in [
        "assertz((a :- a, a)), a",
        "assertz((a(X) :- a(f(X, X, X, X, X, X, X, X)), X)), a(_)",
        "length(_, 50000000)",
        "length(List, 9999), findall(List, repeat, _)",
    ] {
        let goal = format!("catch(({hog}), error(resource_error(memory), _), write(caught))");
        let script = "ulimit -v 250000; exec \"$0\" -g \"$1\"";
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_gridlog"), &goal];
        let ended = std::process::Command::new("sh").args(arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&ended.stdout).trim(), "caught", "{hog}: {ended:?}");
    }
}

#[test]
fn why_not_never_repeats_an_effect() {
    for write in [
        "append(File), write(x), told",
        "forall(true, append(File)), put(120), told",
        "apply(append, [File]), write(x), told",
        "open(File, append, Stream), print(Stream, x), close(Stream)",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("log");
        let mut engine = Engine::with_access(Access { files: true, ..Access::default() });
        engine.load_text("log.pl", &format!("log(File, N0) :- {write}, N0 = 1+1.")).unwrap();
        let query = engine.query("why_not(log(File, 2))");
        assert!(
            query.bind("File", gridlog::Term::atom(file.to_str().unwrap())).succeeds().unwrap()
        );
        assert_eq!(std::fs::read_to_string(file).unwrap(), "x", "{write}");
    }
}

#[test]
fn why_not_does_not_repeat_a_rust_predicate() {
    let (sender, calls) = std::sync::mpsc::channel();
    let mut engine = Engine::new();
    engine.define("launch", 0, move |_| Ok(sender.send(()).ok().map(|()| vec![]))).unwrap();
    engine.load_text("go.pl", "go(N) :- launch, N = 1+1.").unwrap();
    assert!(engine.query("why_not(go(2))").succeeds().unwrap());
    assert_eq!(calls.try_iter().count(), 1);
}
