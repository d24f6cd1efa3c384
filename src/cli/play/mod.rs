//! `gridlog play`: a person enters values, and the rules of `eliminate.pl` follow them through.

mod animation;
mod piped;
mod terminal;
mod view;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridlog::Engine;
use gridlog::toplevel::game::{Game, GameError};

use crate::input::{InputOptions, Inputs};
use crate::rules::RuleOptions;
use crate::setup::{self, EngineOptions};

const EXAMPLES: &str = "\
Examples:
  gridlog play s3                      the arrow keys move, and the keys are listed on screen
  gridlog play --size 6                start from an empty grid
  echo 5 1 3 | gridlog play            put 5 in column 1 of row 3, solve the rest and print it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, a puzzle's name, or a puzzle itself [default: an empty grid]
    #[arg(value_name = "INPUT")]
    puzzle: Option<String>,

    /// Where the game is saved. With piped input, it is saved after the last entry
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    play(arguments).unwrap_or_else(|status| status)
}

fn play(arguments: &Arguments) -> Result<ExitCode, ExitCode> {
    let mut engine = arguments.engine.engine(false);
    arguments.rules.load(&mut engine)?;
    let mut game = start(arguments, engine)?;
    let save = arguments.save.as_deref();
    let status = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(&mut game, save).map_err(|error| setup::give_up(&error.to_string()))?;
        setup::print(&view::plain_board(&game, game.state()));
        Ok(ExitCode::SUCCESS)
    } else {
        piped::play(&mut game, save)
    };
    setup::forward_output(&game.rules.take_output());
    status.map_err(|cause| setup::give_up(&cause))
}

fn save(game: &Game, path: &Path) -> Result<(), String> {
    std::fs::write(path, game.to_text())
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// The game, with the puzzle that the arguments name or else an empty grid.
fn start(arguments: &Arguments, mut engine: Engine) -> Result<Game, ExitCode> {
    let note_if_classic = arguments.rules.classic_note(&mut engine);
    let Some(argument) = &arguments.puzzle else {
        note_if_classic.inspect(|note| setup::complain(&format!("note: {note}")));
        let game = Game::new(engine, arguments.input.empty_puzzle());
        return game.map_err(|error| setup::give_up(&error.to_string()));
    };
    let mut inputs = Inputs::new(std::slice::from_ref(argument), arguments.input, &mut engine);
    inputs.note_if_classic = note_if_classic;
    let entry = inputs.next().ok_or_else(|| setup::give_up("there is no puzzle"))?;
    let refuse = |cause: &str, status| {
        setup::complain(&entry.message(cause));
        ExitCode::from(status)
    };
    let puzzle = entry.puzzle.as_ref().map_err(|cause| refuse(cause, setup::ERROR))?;
    if let Some(note) = &puzzle.note {
        setup::complain(&entry.message(&format!("note: {note}")));
    }
    Game::new(engine, puzzle.clone()).map_err(|error| match error {
        GameError::Clash(cause) => refuse(&format!("no solution: {cause}"), setup::FAILURE),
        error => setup::give_up(&error.to_string()),
    })
}
