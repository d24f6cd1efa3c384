//! Line editing: history, queries of several lines, and completion.

use std::path::{Path, PathBuf};

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Helper};

const HISTORY_LINES: usize = 2000;

/// After one of these comes the name of a file.
const FILE_OPENERS: [&str; 5] =
    ["consult(", "ensure_loaded(", "use_module(", "load_puzzles(", "reconsult("];

pub struct Editor {
    editor: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new() -> rustyline::Result<Editor> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(HISTORY_LINES)?;
        let mut editor = rustyline::Editor::with_config(config.build())?;
        editor.set_helper(Some(Assistant::default()));
        let history = history_file();
        if let Some(file) = &history {
            // There is none on the first run.
            _ = editor.load_history(file);
        }
        Ok(Editor { editor, history })
    }

    /// Reads up to a full stop, and offers `predicates` for completion.
    pub fn read(&mut self, prompt: &str, predicates: Vec<String>) -> rustyline::Result<String> {
        if let Some(assistant) = self.editor.helper_mut() {
            assistant.predicates = predicates;
        }
        let typed = self.editor.readline(prompt)?;
        self.editor.add_history_entry(typed.trim())?;
        if let Some(file) = &self.history {
            // A home folder that cannot be written is no reason to refuse the query.
            _ = self.editor.append_history(file);
        }
        Ok(typed)
    }
}

fn history_file() -> Option<PathBuf> {
    let named = std::env::var_os("GRIDLOG_HISTORY").map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(".gridlog_history")))
}

#[derive(Default)]
struct Assistant {
    predicates: Vec<String>,
    files: FilenameCompleter,
}

impl Assistant {
    /// Completes the path that starts at `start` and ends the line.
    fn complete_path(&self, line: &str, start: usize) -> rustyline::Result<(usize, Vec<Pair>)> {
        let is_quoted = line[..start].ends_with(['\'', '"']);
        // The completer leaves a path in double quotes as it is.
        let (_, mut paths) =
            self.files.complete_path(&format!("\"{}", &line[start..]), 1 + line.len() - start)?;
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

impl Completer for Assistant {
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

impl Validator for Assistant {
    /// An empty line hands over an unfinished query too, so that its mistake gets named.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let mut rest = context.input().to_owned();
        while super::take_query(&mut rest).is_some() {}
        let is_complete = super::is_blank(&rest) || rest.ends_with("\n\n");
        Ok(if is_complete { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl Highlighter for Assistant {}

impl Helper for Assistant {}
