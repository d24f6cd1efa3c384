//! Line editing: history, queries of several lines, and completion.

use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, PathBuf};

use gridlog::toplevel::Typed;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::{FileHistory, History};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Helper};

const HISTORY_LINES: usize = 2000;

/// After one of these comes the name of a file.
const FILE_OPENERS: [&str; 5] =
    ["consult(", "ensure_loaded(", "use_module(", "load_puzzles(", "reconsult("];

pub struct Editor {
    config: Config,
    history: FileHistory,
    history_file: Option<PathBuf>,
}

impl Editor {
    pub fn new() -> rustyline::Result<Editor> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(HISTORY_LINES)?
            .build();
        let (mut history, history_file) = (FileHistory::with_config(&config), history_file());
        if let Some(file) = &history_file {
            // There is none on the first run.
            _ = history.load(file);
        }
        Ok(Editor { config, history, history_file })
    }

    /// Reads up to a full stop, and offers `predicates` for completion.
    pub fn read(&mut self, prompt: &str, predicates: Vec<String>) -> rustyline::Result<String> {
        // A rustyline editor keeps Ctrl-C for itself for as long as it lives, so each reads once.
        let history = std::mem::take(&mut self.history);
        let mut editor = rustyline::Editor::with_history(self.config.clone(), history)?;
        editor.set_helper(Some(Completions { predicates, files: FilenameCompleter::new() }));
        let typed = editor.readline(prompt);
        self.history = std::mem::take(editor.history_mut());
        let typed = typed?;
        self.history.add(typed.trim())?;
        if let Some(file) = &self.history_file {
            // A home folder that cannot be written is no reason to refuse the query.
            _ = self.history.append(file);
        }
        Ok(typed)
    }
}

fn history_file() -> Option<PathBuf> {
    let named = std::env::var_os("GRIDLOG_HISTORY").map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(".gridlog_history")))
}

struct Completions {
    predicates: Vec<String>,
    files: FilenameCompleter,
}

impl Completions {
    /// Completes the path that starts at `start` and ends the line.
    fn complete_path(&self, line: &str, start: usize) -> rustyline::Result<(usize, Vec<Pair>)> {
        let is_quoted = line[..start].ends_with(['\'', '"']);
        // The completer leaves a path in double quotes as it is.
        let quoted = format!("\"{}", line[start..].replace('/', MAIN_SEPARATOR_STR));
        let (_, mut paths) = self.files.complete_path(&quoted, quoted.len())?;
        for path in &mut paths {
            // In an atom, a backslash would start an escape. Windows takes a slash just as well.
            path.replacement = path.replacement.replace(MAIN_SEPARATOR, "/");
        }
        if !is_quoted {
            // Without quotes, only a name with no dot in it can be read.
            paths.retain(|path| {
                path.replacement.ends_with(".pl") || Path::new(&path.replacement).is_dir()
            });
            for path in &mut paths {
                path.replacement = path.replacement.trim_end_matches(".pl").to_owned();
            }
        }
        Ok((start, paths))
    }
}

/// Where the file name that is being typed starts, if one is.
fn path_start(line: &str) -> Option<usize> {
    if let Some(quote) = ['\'', '"'].into_iter().find(|&quote| line.matches(quote).count() % 2 == 1)
    {
        return Some(line.rfind(quote)? + 1);
    }
    let before = line.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '/'));
    let is_file_list = line.trim_start().starts_with('[') && !line.contains([']', '|']);
    (is_file_list || FILE_OPENERS.iter().any(|opener| before.ends_with(opener)))
        .then_some(before.len())
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let line = &line[..cursor];
        if let Some(start) = path_start(line) {
            return self.complete_path(line, start);
        }
        let start = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        let names = self
            .predicates
            .iter()
            .filter(|name| start < cursor && name.starts_with(&line[start..]));
        Ok((
            start,
            names.map(|name| Pair { display: name.clone(), replacement: name.clone() }).collect(),
        ))
    }
}

impl Validator for Completions {
    /// An empty line hands over an unfinished query too, so that its mistake gets named.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let mut typed = Typed::default();
        typed.push(context.input());
        let is_complete = typed.is_complete() || context.input().ends_with("\n\n");
        Ok(if is_complete { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}

impl Helper for Completions {}
