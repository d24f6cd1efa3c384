//! The live board, and the recordings behind the replay page.

use std::fs;
use std::process::Output;
use std::time::Duration;

use gridlog::toplevel::Toplevel;
use gridlog::{Engine, ErrorKind, Limits};
use serde_json::{Value, json};

use crate::binary;
use crate::terminal::Terminal;

const STEP: &str = "\x1b[C";
const ROWS: &str = "tests/watched/rows.pl";
const SHAPES: &str = "tests/watched/shapes.pl";
const FAMILY: &str = "tests/watched/family.pl";

fn watch(arguments: &str, query: &str, columns: u16, lines: u16) -> Terminal {
    let mut terminal = Terminal::run(&format!("gridlog -q {arguments}"), columns, lines);
    terminal.wait_for_prompt();
    terminal.press(&format!("{query}\r"));
    terminal.wait_for("q quit");
    terminal
}

/// Steps until `text` shows, and returns the screen.
fn step_to(terminal: &mut Terminal, text: &str) -> String {
    terminal.press(" ");
    let mut screen = terminal.wait_for("(paused)");
    while !screen.contains(text) {
        terminal.press(STEP);
        terminal.wait_until("a step", |it| it.screen() != screen);
        screen = terminal.screen();
    }
    screen
}

fn run_to_the_end(terminal: &mut Terminal) -> String {
    terminal.press("\r");
    let screen = terminal.wait_for("Enter go on");
    terminal.press("\r");
    screen
}

#[test]
fn a_plain_search_shows_givens_guesses_and_what_is_undone() {
    let mut terminal = watch("", "watch(sudoku(9, s1, S)).", 80, 24);
    let screen = step_to(&mut terminal, "Take back");
    assert!(screen.contains("│ !1!") && screen.contains("[3]"), "{screen}");
    assert!(screen.contains("column 1 has 1 twice, in r2c1 and r1c1"), "{screen}");
    assert!(screen.matches('~').count() >= 2, "{screen}");
    assert!(screen.contains("\\+ member(_/_/Value, Box) fails"), "{screen}");
    assert!(screen.contains("depth 1") && screen.contains("backtrack.pl:"), "{screen}");

    let screen = run_to_the_end(&mut terminal);
    assert!(screen.contains("Solved.") && screen.contains("depth 49"), "{screen}");
    terminal.wait_for("│  1  7  3  │  4  8  5  │  6  9  2  │");
}

#[test]
fn a_constraint_program_shows_its_candidates_and_what_it_prints_comes_after() {
    let mut terminal = watch(ROWS, "watch(once(main)).", 80, 40);
    let screen = step_to(&mut terminal, "Try 1 in r1c1.");
    assert!(screen.contains("┃ <1> │ 1 2 ┃ 1 2 │ [4] ┃"), "{screen}");
    assert!(screen.contains("label(Cells)"), "{screen}");
    assert!(!run_to_the_end(&mut terminal).contains("first row"));
    terminal.wait_for_prompt_after("first row: [1,2,3,4]\ntrue.");
}

#[test]
fn candidates_fit_80_by_40_and_a_smaller_window_gets_a_compact_board() {
    for (columns, lines, top_left) in [(80, 40, '┏'), (30, 18, '┌')] {
        let command = "gridlog solve s3 --rules eliminate --watch --format line";
        let mut terminal = Terminal::run(command, columns, lines);
        let screen = terminal.wait_for("Try ");
        assert!(screen.contains(top_left), "{screen}");
        assert!(screen.contains(['┛', '┘']) && screen.contains("q quit"), "{screen}");
        run_to_the_end(&mut terminal);
        assert_eq!(terminal.finish(), 0);
        assert!(terminal.screen().starts_with("673142598"));
    }
}

#[test]
fn the_speed_can_be_changed() {
    let mut terminal = watch("", "watch(sudoku(9, s1, S)).", 80, 24);
    terminal.press("+");
    terminal.wait_for("(10/s)");
    terminal.press("--");
    terminal.wait_for("(2/s)");
}

#[test]
fn the_next_answer_is_watched_too() {
    let mut terminal = watch("", "watch(sudoku(clp, 4, [], _)).", 80, 24);
    run_to_the_end(&mut terminal);
    terminal.wait_until("a choice", |it| it.is_raw() && it.screen().contains("true"));
    terminal.press(";");
    terminal.wait_for("to the end");
    assert!(run_to_the_end(&mut terminal).contains("Solved."));
}

#[test]
fn quitting_stops_a_program_that_no_longer_changes_its_grid() {
    let query = "watch((sudoku(4, size4, _), write(ab), write(cd), nl, repeat, fail)).";
    let mut terminal = watch("", query, 80, 24);
    terminal.press("\r");
    terminal.wait_for("depth 12");
    terminal.press("q");
    let screen = terminal.wait_for_prompt_after("% Stopped.");
    assert!(!screen.contains("error"), "{screen}");
    assert!(terminal.ask("write(vis), write(ible).").contains("visible"));
    terminal.press("halt.\r");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn the_terminal_is_restored_however_the_goal_ends() {
    for (ending, key, status) in [("halt(5)", "\r", 5), ("true", "\x03", 130)] {
        let command = format!("gridlog -g 'watch((sudoku(4, size4, _), {ending}))'");
        let mut terminal = Terminal::run(&command, 80, 24);
        terminal.wait_for("q quit");
        terminal.press(key);
        assert_eq!(terminal.finish(), status);
    }
    let mut terminal = Terminal::run("gridlog -g 'watch((sudoku(4, size4, _), oops))'", 80, 24);
    terminal.wait_for("q quit");
    assert!(run_to_the_end(&mut terminal).contains("raised an exception"));
    assert_eq!(terminal.finish(), 2);
    assert!(terminal.screen().contains("unknown predicate oops/0"));
}

#[test]
fn a_program_that_reads_gets_the_keyboard_back() {
    let query = "watch(once((sudoku(4, size4, _), write(wh), write(o), read(X)))).";
    let mut terminal = watch("", query, 80, 24);
    terminal.press("\r");
    terminal.wait_until("the question", |it| !it.is_raw() && it.screen().contains("who"));
    terminal.press("ann.\r");
    terminal.wait_for("Enter go on");
    terminal.press("\r");
    terminal.wait_for("X = ann.");
}

#[test]
fn quitting_ends_a_batch() {
    let mut terminal = Terminal::run("gridlog solve size4 s1 s2 --watch --format line", 80, 24);
    terminal.wait_for("q quit");
    terminal.press("\r");
    terminal.wait_for("Enter go on");
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
    assert_eq!(terminal.screen().trim().len(), 16);
}

#[test]
fn a_goal_without_a_grid_shows_its_tree_growing() {
    let mut terminal = watch(FAMILY, "watch(grandparent(ann, Who)).", 80, 24);
    let screen = step_to(&mut terminal, "Who = dee");
    assert!(screen.contains("parent(cy, Who)") && !screen.contains("Who = eve"), "{screen}");
    run_to_the_end(&mut terminal);
    terminal.wait_until("a choice", |it| it.is_raw() && !it.screen().contains("q quit"));
    terminal.press(";");
    let screen = terminal.wait_for("Enter go on");
    assert!(screen.contains("Who = dee") && screen.contains("Who = eve"), "{screen}");
}

fn gridlog(arguments: &[&str]) -> Output {
    binary::command(arguments).output().unwrap()
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn without_a_terminal_watch_just_runs_and_the_option_is_refused() {
    let output = gridlog(&["-g", "watch(sudoku(4, size4, _)), write(done)"]);
    assert_eq!(output.stdout, b"done");
    assert!(errors(&output).contains("needs a terminal"));
    assert_eq!(gridlog(&["solve", "s1", "--watch"]).status.code(), Some(2));
}

/// The recording in the page that a command writes to `PAGE`.
fn recording(arguments: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let named = |argument: &&str| argument.replace("PAGE", path.to_str().unwrap());
    let arguments: Vec<String> = arguments.iter().map(named).collect();
    let output = gridlog(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    let page = fs::read_to_string(path).unwrap_or_else(|_| panic!("{}", errors(&output)));
    let (_, after) = page.split_once(r#"id="recording">"#).unwrap();
    serde_json::from_str(after.split_once("</script>").unwrap().0).unwrap()
}

fn frames(recording: &Value) -> &[Value] {
    recording["frames"].as_array().unwrap()
}

fn givens(recording: &Value) -> usize {
    let cells = recording["puzzle"].as_array().unwrap();
    cells.iter().filter(|&cell| cell != 0).count()
}

fn last_board(recording: &Value) -> String {
    let mut cells = recording["puzzle"].as_array().unwrap().clone();
    for frame in frames(recording) {
        for change in frame["changes"].as_array().unwrap() {
            cells[change[0].as_u64().unwrap() as usize] = change[1].clone();
        }
    }
    cells.iter().map(Value::to_string).collect()
}

#[test]
fn every_strategy_is_recorded_from_its_givens_to_its_solution() {
    let line = gridlog(&["solve", "size6", "--format", "line"]).stdout;
    let known = recording(&["solve", "size6", "--html", "PAGE"]);
    for strategy in ["backtrack", "eliminate", "clp", "human"] {
        let goal = format!("record(sudoku({strategy}, 6, size6, _), 'PAGE')");
        let recording = recording(&["-g", &goal]);
        assert_eq!(recording["puzzle"], known["puzzle"], "{strategy}");
        assert_eq!(last_board(&recording).as_bytes(), line.trim_ascii(), "{strategy}");
        let [source, _] = &frames(&recording)[0]["place"].as_array().unwrap()[..] else {
            panic!("no place for {strategy}");
        };
        let name = &recording["sources"][source.as_u64().unwrap() as usize]["name"];
        assert!(name.as_str().unwrap().ends_with(&format!("{strategy}.pl")));
    }
}

#[test]
fn the_guesses_are_those_that_the_rules_report() {
    let solve = ["solve", "s3", "--rules", "eliminate", "--format", "json"];
    let counted = gridlog(&[&solve[..], &["--stats"]].concat()).stdout;
    let counted: Value = serde_json::from_slice(&counted).unwrap();
    let recording = recording(&[&solve[..], &["--html", "PAGE"]].concat());
    assert_eq!(frames(&recording).last().unwrap()["counts"][1], counted["guesses"]);
}

#[test]
fn a_grid_of_its_own_displaces_the_puzzle_and_a_choice_of_many_cells_is_one_guess() {
    for blank in ["0", "_"] {
        let puzzle = "[[1,2,3,4], [2,1,4,3], [3,4,1,2], [4,3,X,X]]".replace('X', blank);
        let goal = format!("record(shuffled({puzzle}, _), 'PAGE')");
        let recording = recording(&[ROWS, "-g", &goal]);
        assert_eq!(givens(&recording), 14);
        assert_eq!(last_board(&recording), "1234214334124321");
        let kinds: Vec<&Value> = frames(&recording).iter().map(|it| &it["kind"]).collect();
        assert_eq!(json!(kinds), json!(["guess", "backtrack", "guess", "solved"]));
    }
}

#[test]
fn a_search_that_fails_or_times_out_still_gets_a_page_that_says_so() {
    let failed = recording(&["-g", "record((sudoku(4, size4, _), fail), 'PAGE')"]);
    let last = frames(&failed).last().unwrap();
    assert_eq!(last["text"], "There is no solution.");
    assert_eq!(last["counts"][0], 0);

    let slow = ["solve", "size16", "--rules", "backtrack", "--timeout", "200ms"];
    let stopped = recording(&[&slow[..], &["--html", "PAGE"]].concat());
    assert_eq!(frames(&stopped).last().unwrap()["text"], "The time ran out here.");
}

#[test]
fn a_board_is_drawn_by_its_rows_however_it_is_kept() {
    for goal in ["flat", "spread"] {
        let recording = recording(&[SHAPES, "-g", &format!("record({goal}, 'PAGE')")]);
        assert_eq!(recording["puzzle"], json!([0, 2, 0, 0, 0, 0, 0, 1, 3, 0, 0, 0, 0, 0, 4, 0]));
        assert_eq!(last_board(&recording), "1234432134122143", "{goal}");
    }
    assert!(last_board(&recording(&[SHAPES, "-g", "record(blank, 'PAGE')"])).starts_with("1243"));
    let other = recording(&[SHAPES, "-g", "record(shuffle(_), 'PAGE')"]);
    assert_eq!(other["puzzle"], Value::Null);
}

/// The goals or the bindings of a frame.
fn texts(recording: &Value, frame: &Value, key: &str) -> Vec<String> {
    let text = |index: &Value| recording["texts"][index.as_u64().unwrap() as usize].as_str();
    frame[key].as_array().unwrap().iter().map(|it| text(it).unwrap().to_owned()).collect()
}

fn roles(frame: &Value) -> Vec<&str> {
    let marks = frame["marks"].as_array().into_iter().flatten();
    marks.map(|mark| mark["role"].as_str().unwrap()).collect()
}

#[test]
fn a_goal_without_a_grid_is_recorded_as_its_tree() {
    let recording = recording(&[FAMILY, "-g", "record(grandparent(ann, Who), 'PAGE')"]);
    let kinds: Vec<&Value> = frames(&recording).iter().map(|it| &it["kind"]).collect();
    let expected = json!(["open", "open", "failure", "open", "success", "more", "stopped"]);
    assert_eq!(json!(kinds), expected);
    let second = &frames(&recording)[3];
    assert_eq!(texts(&recording, second, "goals"), ["parent(cy, Who)"]);
    assert_eq!(texts(&recording, second, "bindings"), ["Middle = cy"]);
    assert_eq!((&second["parent"], &second["place"]), (&json!(1), &json!([0, 4])));
    assert_eq!(recording["sources"][0]["name"], "family.pl");
}

#[test]
fn a_recording_inside_another_is_one_step_of_it() {
    let goal = "record((record(leaf(_), 'PAGE'), parent(cy, _)), 'PAGE')";
    let recording = recording(&[FAMILY, "-g", goal]);
    let kinds: Vec<&Value> = frames(&recording).iter().map(|it| &it["kind"]).collect();
    assert_eq!(json!(kinds), json!(["open", "open", "success", "more", "stopped"]));
}

#[test]
fn a_cut_comes_before_what_it_prunes() {
    let recording = recording(&[FAMILY, "-g", "record(leaf(_), 'PAGE')"]);
    let pruned = frames(&recording).iter().position(|it| it["kind"] == "cut").unwrap();
    assert_eq!(texts(&recording, &frames(&recording)[pruned - 1], "goals"), ["!"]);
}

#[test]
fn an_endless_goal_gets_a_bounded_tree_when_a_limit_stops_it() {
    let mut engine = Engine::new();
    engine.load_text("family", include_str!("../watched/family.pl")).unwrap();
    engine.set_limits(Limits { inferences: Some(100_000), ..Limits::default() });
    let mut toplevel = Toplevel::new(engine);
    toplevel.record("count(0)");
    assert_eq!(*toplevel.finish().unwrap_err().kind(), ErrorKind::InferenceLimit);
    let recording = serde_json::from_str(toplevel.take_recording().unwrap().to_json()).unwrap();
    let [.., cut_short, last] = frames(&recording) else { panic!("too few frames") };
    assert!(frames(&recording).len() < 2100);
    assert_eq!(cut_short["kind"], "more");
    assert_eq!(last["text"], "The search was stopped here.");
}

#[test]
fn a_step_of_a_board_has_its_goals_and_bindings() {
    let recording = recording(&["solve", "size4", "--rules", "backtrack", "--html", "PAGE"]);
    let guess = frames(&recording).iter().find(|it| it["kind"] == "guess").unwrap();
    let goals = texts(&recording, guess, "goals");
    assert_eq!(goals[..2], ["between(1, 4, 1)", "\\+ member(_/_/1, [])"]);
    assert!(texts(&recording, guess, "bindings").contains(&"Value = 1".to_owned()));
}

#[test]
fn every_dead_end_says_where_it_broke() {
    for (puzzle, rules) in [("fiendish", "clp"), ("s3", "eliminate"), ("size6", "backtrack")] {
        let recording = recording(&["solve", puzzle, "--rules", rules, "--html", "PAGE"]);
        let dead_ends: Vec<&Value> =
            frames(&recording).iter().filter(|it| it["kind"] == "backtrack").collect();
        for frame in &dead_ends {
            let is_marked = roles(frame).iter().any(|it| ["clash", "emptied"].contains(it));
            assert!(is_marked || frame["regions"][0]["role"] == "broken", "{rules}: {frame}");
        }
        let wanted = if rules == "backtrack" { "runs out of values" } else { "It forces" };
        assert!(
            dead_ends.iter().any(|it| it["text"].as_str().unwrap().contains(wanted)),
            "{rules}"
        );
    }
}

#[test]
fn a_long_search_keeps_its_start_and_then_only_the_path_to_its_end() {
    let recording = recording(&["solve", "chained", "--rules", "backtrack", "--html", "PAGE"]);
    let gap = frames(&recording).iter().position(|it| it["skipped"].is_u64()).unwrap();
    let [path @ .., last] = &frames(&recording)[gap..] else { panic!("too few frames") };
    assert!(path.iter().all(|it| it["kind"] == "guess" && it["goal"] == "between(1, Base, Value)"));
    let skipped: u64 = frames(&recording).iter().filter_map(|it| it["skipped"].as_u64()).sum();
    let [guesses, backtracks] = [1, 2].map(|index| last["counts"][index].as_u64().unwrap());
    assert_eq!(frames(&recording).len() as u64 + skipped, guesses + backtracks + 1);
}

#[test]
fn a_recording_that_has_stopped_hearing_most_events_still_sees_a_grid_and_an_error() {
    let prelude = "forall(between(1, 30000, N), N > 0)";
    let after = |goal| recording(&["-g", &format!("record(({prelude}, {goal}), 'PAGE')")]);
    for solver in ["backtrack", "eliminate", "clp"] {
        let recording = after(format!("{solver}:sudoku(9, s1, _)"));
        assert_eq!(frames(&recording).last().unwrap()["text"], "Solved.", "{solver}");
    }
    for error in ["atom_length(_, _)", "once(atom_length(_, _))"] {
        let recording = after(error.to_owned());
        let last = frames(&recording).last().unwrap();
        assert_eq!(last["text"], "The goal has raised an exception.", "{error}");
    }
}

#[test]
fn a_title_shows_no_folders_and_no_placeholder() {
    let pasted = recording(&["solve", "1..3..2..3..2..4", "--html", "PAGE"]);
    assert_eq!(pasted["title"], "A 4×4 puzzle");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("monday.txt");
    fs::write(&file, "1..3..2..3..2..4").unwrap();
    let explained = recording(&["explain", file.to_str().unwrap(), "--html", "PAGE"]);
    assert_eq!(explained["title"], "monday.txt");
}

#[test]
fn a_front_end_gets_a_recording_without_any_file() {
    let mut toplevel = Toplevel::new(Engine::new());
    toplevel.record("sudoku(4, size4, S)");
    assert!(toplevel.finish().unwrap());
    let solved: Value = serde_json::from_str(toplevel.take_recording().unwrap().to_json()).unwrap();
    assert_eq!(frames(&solved).last().unwrap()["kind"], "solved");

    toplevel.record("write(begun), repeat, X = '</script>', fail");
    while toplevel.take_output().is_empty() {
        toplevel.next_reply(Some(Duration::from_millis(1))).unwrap();
    }
    toplevel.stop().unwrap();
    let page = toplevel.take_recording().unwrap().to_page();
    assert!(page.contains("The search was stopped here.") && !page.contains("'</script>'"));
}

#[test]
fn a_page_that_cannot_be_made_gets_a_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let record = |goal: &str| format!("record({goal}, '{}')", path.display());
    let sandboxed = gridlog(&["--sandbox", "-g", &record("sudoku(4, [], _)")]);
    assert!(errors(&sandboxed).contains("no permission"));
    assert!(!path.exists());

    let astray = path.join("page.html");
    let output = gridlog(&["solve", "s1", "--html", astray.to_str().unwrap()]);
    assert!(errors(&output).contains("cannot write") && output.stdout.is_empty());
}
