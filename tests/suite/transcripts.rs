//! Follows the README and the tutorial at a terminal, and checks that they show what happens.
//!
//! In a `console` block, `$ ` starts a shell command and `?- ` a query for the REPL that is open.
//! The other lines are what they print, where `...` stands for any text or any lines, and a line
//! that ends in ` ;` asks for another answer. A `prolog file=NAME` block is added to that file.
//! Of a line from `time/1`, only the count of inferences is checked, and that roughly.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::terminal::Terminal;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const PROMPT: &str = "?- ";

/// Tall enough that nothing scrolls away.
const WINDOW: (u16, u16) = (100, 600);

#[test]
fn the_readme_shows_what_happens() {
    follow("README.md");
}

#[test]
fn the_tutorial_shows_what_happens() {
    follow("docs/tutorial.md");
}

#[test]
fn the_page_on_debugging_shows_what_happens() {
    follow("docs/debugging.md");
}

#[test]
fn the_page_on_editors_shows_what_happens() {
    follow("docs/editors.md");
}

#[test]
fn the_page_on_grading_shows_what_happens() {
    follow("docs/grading.md");
}

#[test]
fn the_page_on_variants_shows_what_happens() {
    follow("docs/variants.md");
}

#[test]
fn the_page_on_diagnosis_shows_what_happens() {
    follow("docs/diagnosis.md");
}

#[test]
fn the_page_on_trees_shows_what_happens() {
    follow("docs/trees.md");
}

#[test]
fn the_page_on_the_architecture_shows_the_real_instructions() {
    follow("docs/architecture.md");
}

fn follow(document: &str) {
    let scratch = tempfile::tempdir().unwrap();
    for folder in ["examples", "puzzles"] {
        copy_files(&Path::new(PROJECT).join(folder), &scratch.path().join(folder));
    }
    let mut reader = Reader { folder: scratch.path().to_owned(), repl: None };
    let text = fs::read_to_string(Path::new(PROJECT).join(document)).unwrap();
    let (mut commands, mut differences) = (0, Vec::new());
    for block in text.split("\n```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some(name) = kind.strip_prefix("prolog file=") {
            reader.add_to_file(name, body);
        } else if kind == "console" {
            for exchange in exchanges(body) {
                let (typed, shown) = exchange.split_first().unwrap();
                let printed = reader.enter(typed, shown);
                commands += 1;
                if !lines_match(shown, &significant_lines(&printed)) {
                    differences.push(format!("{typed}\n{printed}"));
                }
            }
        }
    }
    assert!(commands > 0, "{document} has no transcript");
    assert!(
        differences.is_empty(),
        "{document} differs from these:\n\n{}",
        differences.join("\n\n")
    );
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        } else {
            copy_files(&entry.path(), &to.join(entry.file_name()));
        }
    }
}

/// Each command or query, followed by the lines of its output.
fn exchanges(block: &str) -> Vec<Vec<&str>> {
    let is_typed = |line: &str| line.starts_with("$ ") || line.starts_with(PROMPT);
    let lines = significant_lines(block);
    let exchanges = lines.chunk_by(|_, next| !is_typed(next));
    exchanges.map(<[&str]>::to_vec).collect()
}

fn significant_lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty()).collect()
}

fn lines_match(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([gap, shown @ ..], _) if gap.trim() == "..." => {
            (0..=printed.len()).any(|skipped| lines_match(shown, &printed[skipped..]))
        }
        ([pattern, shown @ ..], [line, printed @ ..]) => {
            line_matches(pattern, line) && lines_match(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// The count in a line that `time/1` prints.
fn inferences(line: &str) -> Option<f64> {
    let (count, _) = line.strip_prefix("% ")?.split_once(" inferences, ")?;
    count.replace(',', "").parse().ok()
}

fn line_matches(pattern: &str, line: &str) -> bool {
    if let Some((shown, printed)) = inferences(pattern).zip(inferences(line)) {
        return (0.67..1.5).contains(&(printed / shown));
    }
    let Some((start, pattern)) = pattern.split_once("...") else {
        return pattern == line;
    };
    line.strip_prefix(start).is_some_and(|rest| {
        (0..=rest.len()).any(|cut| rest.get(cut..).is_some_and(|it| line_matches(pattern, it)))
    })
}

/// Somebody who types in what a document says.
struct Reader {
    folder: PathBuf,
    repl: Option<Terminal>,
}

impl Reader {
    fn add_to_file(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        let file = File::options().create(true).append(true).open(path);
        writeln!(file.unwrap(), "{text}\n").unwrap();
    }

    /// Returns what is printed in reply.
    fn enter(&mut self, typed: &str, shown: &[&str]) -> String {
        if let Some(folder) = typed.strip_prefix("$ cd ") {
            self.folder.push(folder);
            return String::new();
        }
        if typed.starts_with(PROMPT) && self.repl.is_none() {
            self.enter("$ gridlog", &[]);
        }
        let (mut terminal, first_row) = match typed.strip_prefix(PROMPT) {
            Some(query) => {
                let mut terminal = self.repl.take().unwrap();
                let echo = typed.chars().count() as u16 / WINDOW.0 + 1;
                let first_row = cursor_row(&terminal) + echo;
                terminal.press(&format!("{query}\r"));
                (terminal, first_row)
            }
            None => {
                let command = typed.strip_prefix("$ ").expect("a command or a query");
                let terminal = Terminal::run_in(&self.folder, command, WINDOW.0, WINDOW.1);
                (terminal, 0)
            }
        };
        let more_answers = shown.iter().filter(|line| line.ends_with(" ;")).count();
        let is_open = reach_prompt(&mut terminal, first_row, more_answers);

        let last_row = cursor_row(&terminal);
        let end = if is_open { 0 } else { WINDOW.0 };
        let printed = (terminal.display()).contents_between(first_row, 0, last_row, end);
        self.repl = is_open.then_some(terminal);
        printed.lines().map(str::trim_end).join("\n")
    }
}

/// Asks for so many more answers, and then for none. False if the command ends with no prompt.
fn reach_prompt(terminal: &mut Terminal, mut row: u16, mut more_answers: usize) -> bool {
    loop {
        terminal.wait_until("a prompt", |terminal| {
            let is_waiting = terminal.is_raw() && before_cursor(terminal).ends_with(' ');
            terminal.has_ended() || is_waiting && cursor_row(terminal) >= row
        });
        if terminal.has_ended() || before_cursor(terminal) == PROMPT {
            return !terminal.has_ended();
        }
        row = cursor_row(terminal) + 1;
        terminal.press(if more_answers > 0 { ";" } else { "\r" });
        more_answers = more_answers.saturating_sub(1);
    }
}

fn cursor_row(terminal: &Terminal) -> u16 {
    terminal.display().cursor_position().0
}

fn before_cursor(terminal: &Terminal) -> String {
    let (row, column) = terminal.display().cursor_position();
    terminal.display().contents_between(row, 0, row, column)
}

#[test]
fn three_dots_stand_for_any_text_or_any_lines() {
    assert!(lines_match(&["a...d", "...", "z"], &["abcd", "x", "y", "z"]));
    assert!(!lines_match(&["a...d"], &["abcde"]));
    assert!(!lines_match(&["a", "..."], &["b", "a"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
}
