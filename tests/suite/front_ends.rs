//! The library as a front end in a browser uses it: on a host of its own, and in slices.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use gridlog::puzzle::{Position, Puzzle, ReadOptions, Reader};
use gridlog::toplevel::game::{Game, Guesses};
use gridlog::toplevel::{ExplainOptions, Explanation, Note, Reply, SolveOptions, Solver, Stop};
use gridlog::toplevel::{TestRun, TestStatus, Toplevel};
use gridlog::{Engine, ErrorKind, FileInfo, Host, Limits};

const SLICE: Option<Duration> = Some(Duration::from_millis(5));

/// It cannot wait for input, has one file, and its clock moves a millisecond at each look.
#[derive(Default)]
struct Page {
    output: Vec<u8>,
    milliseconds: AtomicU64,
}

impl Host for Page {
    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.extend(bytes);
        Ok(())
    }

    fn take_output(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.output)).unwrap()
    }

    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.milliseconds.fetch_add(1, Ordering::Relaxed))
    }

    fn wall_clock(&self) -> Duration {
        Duration::from_secs(1234)
    }

    fn read_line(&mut self) -> io::Result<String> {
        Err(io::ErrorKind::WouldBlock.into())
    }

    fn file_info(&mut self, path: &Path) -> Option<FileInfo> {
        let modified = SystemTime::UNIX_EPOCH;
        let info = FileInfo { is_directory: false, is_read_only: true, size: 12, modified };
        (path == Path::new("colours.pl")).then_some(info)
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.file_info(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(b"colour(red).".to_vec())
    }
}

fn engine() -> Engine {
    Engine::with_host(Page::default())
}

/// The next reply that is not `Working`, in a few words.
fn reply(toplevel: &mut Toplevel) -> String {
    loop {
        return match toplevel.next_reply(SLICE).unwrap() {
            Reply::Working => continue,
            Reply::Answer(solution) => solution.to_string(),
            other => format!("{other:?}"),
        };
    }
}

fn puzzle(text: &'static str) -> Puzzle {
    Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap()
}

#[test]
fn files_and_clocks_are_the_hosts() {
    let mut toplevel = Toplevel::new(engine());
    toplevel.load_file("colours").unwrap();
    assert_eq!(reply(&mut toplevel), "Loaded([])");
    toplevel.ask("consult(colours), colour(C), get_time(T), \\+ exists_file('Cargo.toml')");
    assert_eq!(reply(&mut toplevel), "C = red,\nT = 1234.0");
    let missing = toplevel.load_file("Cargo.toml").unwrap_err();
    assert_eq!(*missing.kind(), ErrorKind::File(io::ErrorKind::NotFound));
}

#[test]
fn a_query_waits_for_input_and_goes_on_when_it_is_given() {
    let mut toplevel = Toplevel::new(engine());
    toplevel
        .ask("write(name), read(X), read_string(user_input, 4, S), catch(get_char(C), _, fail)");
    for line in ["point(1,", "2).", "a", "b"] {
        assert_eq!([reply(&mut toplevel), reply(&mut toplevel)], ["NeedsInput"; 2], "{line}");
        toplevel.give_line(line);
    }
    assert_eq!(reply(&mut toplevel), "X = point(1, 2),\nS = \"\\na\\nb\",\nC = '\\n'");
    assert_eq!(toplevel.take_output(), "name");

    toplevel.ask("read(X)");
    assert_eq!(reply(&mut toplevel), "NeedsInput");
    toplevel.end_input();
    assert_eq!(reply(&mut toplevel), "X = end_of_file");

    let error = toplevel.engine().query("read(X)").succeeds().unwrap_err();
    assert_eq!(*error.kind(), ErrorKind::NoInput);
}

#[test]
fn a_directive_can_wait_for_input_too() {
    let mut toplevel = Toplevel::new(engine());
    toplevel.load_text("asking", ":- read(X), assertz(told(X)).\nlast.").unwrap();
    assert_eq!(reply(&mut toplevel), "NeedsInput");
    toplevel.give_line("yes.");
    assert_eq!(reply(&mut toplevel), "Loaded([])");
    toplevel.ask("last, told(X)");
    assert_eq!(reply(&mut toplevel), "X = yes");
}

#[test]
fn whatever_is_under_way_can_be_stopped_and_runs_its_cleanup() {
    let mut toplevel = Toplevel::new(engine());
    for goal in ["repeat, fail", "sleep(1000000)", "read(_)"] {
        toplevel.ask(&format!("call_cleanup(({goal}), write(done))"));
        for _ in 0..50 {
            let reply = toplevel.next_reply(SLICE).unwrap();
            assert!(matches!(reply, Reply::Working | Reply::NeedsInput), "{goal}");
        }
        toplevel.stop().unwrap();
        assert_eq!(toplevel.take_output(), "done", "{goal}");
    }
    toplevel.ask("sleep(0.1), X = awake");
    assert_eq!(reply(&mut toplevel), "X = awake");
}

#[test]
fn an_answer_comes_in_parts_with_its_notes() {
    let mut toplevel = Toplevel::new(engine());
    toplevel.ask("sudoku_model(4, G), G = [_/_/1|_], dif(Y, a)");
    let Reply::Answer(solution) = toplevel.next_reply(None).unwrap() else { panic!() };
    let parts = solution.parts();
    assert!(parts.bindings[0].grid.as_ref().unwrap().has_marks());
    assert_eq!(parts.constraints, ["dif(Y, a)"]);
    assert_eq!(solution.notes(), [Note::LabellingIsMissing]);

    toplevel.ask("member(a, [a, b])");
    assert_eq!([reply(&mut toplevel), reply(&mut toplevel)], ["true", "False([])"]);
    toplevel.ask("member(z, [a, b])");
    assert_eq!(reply(&mut toplevel), "False([TryWhyNot])");
}

#[test]
fn an_answer_whose_text_would_not_fit_in_memory_is_abbreviated() {
    let mut engine = engine();
    engine.set_limits(Limits { memory: 8 << 20, ..Limits::default() });
    engine.load_text("big", "big(0, a) :- !. big(N, f(T, T)) :- M is N - 1, big(M, T).").unwrap();
    let mut toplevel = Toplevel::new(engine);
    toplevel.ask("big(40, X), big(1, Y)");
    let text = reply(&mut toplevel);
    assert!(text.len() < 1000 && text.contains("...") && text.ends_with("Y = f(a, a)"), "{text}");
}

#[test]
fn unit_tests_give_their_results_as_data_whatever_they_do() {
    let mut engine = engine();
    let tests = ":- begin_tests(u).\ntest(good).\ntest(halts) :- halt.\n\
                 test(sum, X == 3) :- X is 1 + 1.\ntest(later, blocked(soon)).\n:- end_tests(u).";
    engine.load_text("u.pl", tests).unwrap();
    let results: Vec<_> =
        TestRun::new(engine, Duration::from_secs(1000)).map(Result::unwrap).collect();
    let summary: Vec<_> = results.iter().map(|it| (&*it.name, it.line, it.status)).collect();
    let [passed, failed, skipped] = [TestStatus::Passed, TestStatus::Failed, TestStatus::Skipped];
    assert_eq!(
        summary,
        [("good", 2, passed), ("halts", 3, failed), ("sum", 4, failed), ("later", 5, skipped)]
    );
    assert!(results[2].details.iter().any(|(label, text)| label == "got" && text.contains('2')));
}

#[test]
fn a_solver_works_in_slices_and_goes_on_after_a_timeout() {
    let mut engine = engine();
    let rules = "sudoku(4, [], _) :- !, repeat, fail. sudoku(B, G, S) :- clp:sudoku(B, G, S).";
    engine.load_text("mine", rules).unwrap();
    let options = SolveOptions { timeout: Some(Duration::from_secs(1)), verify: false };
    let mut solver = Solver::new(engine, "user", options);
    solver.begin(&puzzle("................"));
    assert!(matches!(solver.search(SLICE), Ok(None)));
    assert!(matches!(solver.next_solution(), Err(Stop::Timeout)));
    solver.begin(&puzzle("1..3..2..3..2..4"));
    assert_eq!(solver.next_solution().unwrap().to_line(), "1243342143122134");
    assert!(matches!(solver.next_solution(), Err(Stop::NoMore)));
}

#[test]
fn a_puzzle_is_explained_as_data() {
    let options = ExplainOptions { positions: true, ..ExplainOptions::default() };
    let explanation = Explanation::of(&puzzle("1..3..2..3..2..4"), options, &mut engine());
    let explanation = explanation.unwrap().unwrap();
    assert_eq!(explanation.outcome, "solved");
    assert_eq!((explanation.steps.len(), explanation.positions.len()), (10, 10));
    assert_eq!(explanation.end.to_line(), "1243342143122134");
}

#[test]
fn a_game_takes_entries_refuses_others_and_undoes() {
    let mut game = Game::new(engine(), puzzle("1...............")).unwrap();
    let (given, open) = (Position { column: 1, row: 1 }, Position { column: 2, row: 1 });
    assert_eq!(game.enter(open, 1).unwrap_err().culprit, Some(given));
    assert!(
        game.enter(Position { column: 5, row: 0 }, 1).is_err() && game.enter(open, 99).is_err()
    );
    game.enter(open, 2).unwrap();
    assert_eq!(game.state().grid[open].value(), Some(2));
    assert!(game.undo() && !game.undo());
    assert_eq!(game.state().grid[open].value(), None);
}

#[test]
fn a_game_hears_of_the_guesses_that_a_solver_counts_and_can_be_interrupted() {
    let hard =
        puzzle("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..");
    let mut solver = Solver::new(engine(), "eliminate", SolveOptions::default());
    solver.begin(&hard);
    let solution = solver.next_solution().unwrap();

    let mut game = Game::new(engine(), hard).unwrap();
    let (grid, mut guesses) = (game.state().grid.clone(), Guesses::default());
    game.rules.watch();
    let stop = game.rules.finish(&grid, &mut |_| ControlFlow::Break(())).unwrap_err();
    assert!(stop.is_interrupt());
    let finished = game.rules.finish(&grid, &mut |report| {
        report.inspect(|report| guesses.follow(report));
        ControlFlow::Continue(())
    });
    assert_eq!(finished.unwrap(), solution);
    assert!(guesses.count > 10);
    assert_eq!(guesses.count, solver.work().guesses);
}
