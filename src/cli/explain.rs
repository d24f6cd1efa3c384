//! `gridlog explain`: tells how a person would solve each puzzle, with `rules/human/`.

use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::Engine;
use gridlog::puzzle::Puzzle;
use gridlog::toplevel::{ExplainOptions, Explanation};
use serde_json::json;

use crate::input::{Entry, InputOptions, Inputs};
use crate::rules::RuleOptions;
use crate::setup::{self, EngineOptions};

const EXAMPLES: &str = "\
Examples:
  gridlog explain winged                    every step, with its reason
  gridlog explain monday.txt --hint         only the next one
  gridlog explain set.txt --summary         a rating for each puzzle
  gridlog explain s3 --rules finned.pl      with a technique of your own

Exits with 0 if all were explained, 1 if some were not, and 2 if some could not be read.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, a puzzle's name, or a puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<String>,

    /// Give only the next step
    #[arg(long)]
    hint: bool,

    /// Print one line for each puzzle, without the steps
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    rules: RuleOptions,

    /// How to print the explanations
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Also write a page that replays the first puzzle's steps
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sentences and boards
    Text,
    /// One object a line
    Json,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, ExitCode> {
    let mut engine = arguments.engine.engine(false);
    arguments.rules.load(&mut engine)?;
    let mut page = arguments.html.as_deref();
    let mut status = 0;
    let mut inputs = Inputs::new(&arguments.inputs, arguments.input, &mut engine);
    inputs.note_if_classic = arguments.rules.classic_note(&mut engine);
    for entry in inputs {
        let text = match &entry.puzzle {
            Ok(puzzle) => {
                let warn = |text: &String| setup::complain(&entry.message(text));
                puzzle.note.iter().for_each(warn);
                let explanation = explain(puzzle, arguments, page.is_some(), &mut engine)?;
                explanation.clash.iter().for_each(warn);
                if let Some(path) = page.take() {
                    let text = explanation.recording(&entry.heading(), puzzle).to_page();
                    setup::write_file(path, &text).map_err(|cause| setup::give_up(&cause))?;
                }
                if !matches!(&*explanation.outcome, "solved" | "hinted") {
                    status = status.max(setup::FAILURE);
                }
                render(&explanation, &entry, arguments)
            }
            Err(cause) => {
                setup::complain(&entry.message(cause));
                status = setup::ERROR;
                unreadable(&entry, cause, arguments)
            }
        };
        if !setup::print(&text) {
            break;
        }
    }
    if let Some(path) = page {
        let path = path.display();
        setup::complain(&format!("{path} was not written, as there was no puzzle to explain"));
    }
    Ok(status.into())
}

/// What stands in for an explanation, so that the lines of a batch stay in step with its input.
fn unreadable(entry: &Entry, cause: &str, arguments: &Arguments) -> String {
    match arguments.format {
        Format::Json => {
            let object = json!({
                "name": entry.title(),
                "solved": false,
                "outcome": "invalid",
                "error": cause,
                "rating": null,
                "steps": [],
            });
            format!("{object}\n")
        }
        Format::Text if arguments.summary => entry.message("invalid\n"),
        Format::Text => String::new(),
    }
}

fn explain(
    puzzle: &Puzzle,
    arguments: &Arguments,
    positions: bool,
    engine: &mut Engine,
) -> Result<Explanation, ExitCode> {
    let summary = arguments.summary || arguments.format == Format::Json;
    let options = ExplainOptions { hint: arguments.hint, summary, positions };
    let outcome = Explanation::of(puzzle, options, engine);
    setup::forward_output(&engine.take_all_output());
    let explanation = outcome.map_err(|error| setup::exit_for(&error))?;
    explanation.ok_or_else(|| setup::give_up("the rules gave no explanation"))
}

fn render(explanation: &Explanation, entry: &Entry, arguments: &Arguments) -> String {
    match arguments.format {
        Format::Json => {
            format!("{}\n", explanation.to_json(entry.title(), arguments.summary))
        }
        Format::Text if arguments.summary => entry.message(&explanation.text),
        Format::Text if arguments.hint => explanation.text.clone(),
        Format::Text => {
            let gap = if entry.number > 1 { "\n" } else { "" };
            let heading = entry.message(&format!("puzzle {}", entry.number));
            format!("{gap}{heading}\n\n{}", explanation.text.trim_start_matches('\n'))
        }
    }
}
