//! The tracer's commands and Ctrl-C, at a terminal.

use crate::students::assert_mentions;
use crate::terminal::Terminal;

struct Session(Terminal);

impl Session {
    fn on(program: &str) -> Session {
        let command = format!("exec gridlog -q tests/students/{program}.pl");
        let mut terminal = Terminal::run(&command, 100, 200);
        terminal.wait_for("?-");
        Session(terminal)
    }

    /// Types a line, and waits until the next question or prompt has `expected` in it.
    #[track_caller]
    fn enter(&mut self, line: &str, expected: &str) -> &mut Session {
        self.press(&format!("{line}\r"), expected)
    }

    #[track_caller]
    fn press(&mut self, keys: &str, expected: &str) -> &mut Session {
        let row = |terminal: &Terminal| terminal.display().cursor_position().0;
        let before = row(&self.0);
        self.0.press(keys);
        self.0.wait_until(expected, |terminal| {
            let now = row(terminal);
            let asked = terminal.display().contents_between(now, 0, now, 100);
            now > before && asked.contains('?') && asked.contains(expected)
        });
        self
    }
}

#[test]
fn creep_skip_retry_fail_and_ancestors_move_through_the_ports() {
    let mut session = Session::on("family");
    session
        .enter("trace.", "?-")
        .enter("grandparent(tom, Who).", "Call: (1) grandparent(tom, Who)")
        .enter("", "Call: (2) parent(tom, Middle)  [family.pl:8]")
        .press(" ", "Exit: (2) parent(tom, bob)")
        .press("r", "Call: (2) parent(tom, Middle)")
        .press("g", "Call: (2) parent(tom, Middle)")
        .press("f", "Fail: (2) parent(tom, Middle)")
        .enter("", "Fail: (1) grandparent(tom, Who)")
        .press("r", "Call: (1) grandparent(tom, Who)")
        .press("s", "Exit: (1) grandparent(tom, pat)")
        .press("\x1b[A", "Exit: (1) grandparent(tom, pat)")
        .press("a", "?-")
        .enter("notrace.", "?-")
        .enter("parent(bob, Child).", "?-");
    let screen = session.0.screen();
    let ancestor = "\n         (1) grandparent(tom, Who)";
    assert_mentions(&screen, &[ancestor, "s  skip", "Child = pat."]);
    assert!(!screen.contains("Who = pat"), "{screen}");
}

#[test]
fn leap_stops_at_spy_points_until_they_are_taken_away() {
    let mut session = Session::on("lists");
    session
        .enter("spy(first/2).", "?-")
        .enter("big(Item).", "* Call: (2) first(Item, [1, 2, 3])")
        .press("l", "* Exit: (2) first(1, [1, 2, 3])")
        .enter("", "Call: (2) 1 > 1")
        .press("l", "?-")
        .enter("nospy(first/2).", "?-")
        .enter("big(Other).", "?-");
    assert_eq!(session.0.screen().matches("false.").count(), 2);
}

#[test]
fn ctrl_c_shows_the_cycle_of_a_loop_that_uses_no_memory() {
    let mut session = Session::on("family");
    session.enter("assertz((spin(N) :- M is N + 1, spin(M))).", "?-");
    session.0.press("spin(0).\r");
    session.0.wait_for("Ctrl-C stops");
    session.0.press("\x03");
    let screen = session.0.wait_for("needs a base case");
    assert_mentions(&screen, &["spin/1 keeps calling itself", "calls spin("]);
}

#[test]
fn under_a_goal_option_with_no_input_the_trace_runs_to_the_end() {
    let command = "gridlog tests/students/family.pl -g 'trace, childless(ann)' </dev/null";
    let mut terminal = Terminal::run(command, 100, 50);
    assert_eq!(terminal.finish(), 0);
    let parts = ["Fail: (3) parent(ann, _)", "Exit: (1) childless(ann)"];
    assert_mentions(&terminal.screen(), &parts);
}
