//! `gridlog play`: a person enters values, and the rules of `eliminate.pl` follow them through.

mod animation;
mod terminal;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridlog::toplevel::Stop;
use gridlog::toplevel::game::{Entries, Game, Scene, State};
use gridlog::{Engine, TextReader};

use crate::input::{InputOptions, Inputs};
use crate::rules::RuleOptions;
use crate::screen::{self, Screen};
use crate::setup::{self, EngineOptions};

const EXAMPLES: &str = "\
Examples:
  gridlog play s3                      the arrow keys move, and the keys are listed on screen
  gridlog play --size 6                start from an empty grid
  echo 5 1 3 | gridlog play            put 5 in column 1 of row 3, solve the rest and print it";

const LONGEST_LINE: u64 = 1 << 16;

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

pub fn run(arguments: &Arguments) -> Result<ExitCode, ExitCode> {
    let mut engine = arguments.engine.engine(false);
    arguments.rules.load(&mut engine)?;
    let mut game = start(arguments, engine)?;
    let save = arguments.save.as_deref();
    let status = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::play(&mut game, save).map_err(|error| setup::give_up(&error.to_string()))?;
        print_board(&game, game.state());
        Ok(ExitCode::SUCCESS)
    } else {
        play_piped(&mut game, save)
    };
    setup::forward_output(&game.rules.take_output());
    status.map_err(|cause| setup::give_up(&cause))
}

/// Without a terminal, entries come in as text, and the finished board goes out.
fn play_piped(game: &mut Game, save: Option<&Path>) -> Result<ExitCode, String> {
    read_entries(game)?;
    if let Some(path) = save {
        setup::write_file(path, &game.to_text())?;
    }
    let state = game.state().clone();
    match game.rules.finish_unseen(&state.grid) {
        Ok(grid) => {
            print_board(game, &State { grid, ..state });
            Ok(ExitCode::SUCCESS)
        }
        Err(Stop::NoMore) => {
            print_board(game, &state);
            setup::complain("no solution: this board cannot be completed");
            Ok(ExitCode::from(setup::FAILURE))
        }
        Err(error) => Err(error.to_string()),
    }
}

fn read_entries(game: &mut Game) -> Result<(), String> {
    let (mut input, mut entries) = (TextReader::new(io::stdin()), Entries::default());
    for number in 1.. {
        let mut line = String::new();
        let read = input.by_ref().take(LONGEST_LINE).read_line(&mut line);
        match read.map_err(|error| error.to_string())? as u64 {
            0 => break,
            LONGEST_LINE => return Err(format!("line {number} is too long to be an entry")),
            _ => {}
        }
        for cause in entries.read_line(game, &line) {
            setup::complain(&format!("line {number}: {cause}"));
        }
    }
    if entries.is_pending() {
        setup::complain("the last entry is incomplete: it needs a value, a column and a row");
    }
    Ok(())
}

fn print_board(game: &Game, state: &State) {
    setup::print(&state.board(&game.puzzle).colour(setup::has_colour(&io::stdout())).to_string());
}

/// Each key comes with what it does.
fn draw(screen: &mut Screen, scene: &Scene, keys: &[(&str, &str)]) -> io::Result<()> {
    let window = screen::window();
    screen.draw(&scene.render(window, screen::key_line(keys, window.columns)))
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
        Stop::Clash(cause) => refuse(&format!("no solution: {cause}"), setup::FAILURE),
        error => setup::give_up(&error.to_string()),
    })
}
