//! `gridlog generate`: makes puzzles that have exactly one solution, with `rules/generate.pl`.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::Term;
use gridlog::puzzle::{Board, Grid, Size};

use crate::input::parse_side;
use crate::output::{self, Format};
use crate::setup::{self, EngineOptions};

const EXAMPLES: &str = "\
Examples:
  gridlog generate --difficulty hard --symmetry rotational
  gridlog generate --size 6 --count 100 --seed 1 --format line > six.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The side of the grid
    #[arg(long, default_value = "9", value_parser = parse_side)]
    size: Size,

    /// How many puzzles to make
    #[arg(long, default_value_t = 1)]
    count: u64,

    /// The same seed gives the same puzzles [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,

    /// The symmetry of the givens' places
    #[arg(long, default_value = "none", num_args = 0..=1, default_missing_value = "rotational")]
    #[arg(value_parser = ["none", "rotational", "quarter", "mirror", "diagonal"])]
    symmetry: String,

    /// How hard the hardest step is for a person
    #[arg(long, default_value = "any")]
    #[arg(value_parser = ["any", "easy", "medium", "hard", "expert"])]
    difficulty: String,

    /// How to print the puzzles
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,

    /// An edited copy of a rule file, such as generate.pl, to load first
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,

    #[command(flatten)]
    engine: EngineOptions,
}

const QUERY: &str = "
    set_random(seed(Seed)),
    repeat,
    (   generate:generate_puzzle(Base, [symmetry(Symmetry), difficulty(Difficulty)], Givens)
    ->  true
    ;   !,
        fail
    )";

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut engine = arguments.engine.engine(false);
    for path in &arguments.rules {
        if let Err(status) = setup::load_rules(&mut engine, path) {
            return status;
        }
    }
    let seed = (arguments.seed).unwrap_or_else(|| RandomState::new().hash_one(()) >> 8);
    let mut query = (engine.query(QUERY).bind("Seed", seed))
        .bind("Base", arguments.size.side())
        .bind("Symmetry", Term::atom(&arguments.symmetry))
        .bind("Difficulty", Term::atom(&arguments.difficulty));
    for number in 1..=arguments.count {
        let answer = query.next();
        setup::forward_output(&(query.take_output() + &query.take_error_output()));
        let puzzle = match answer {
            Some(Ok(answer)) => {
                Grid::from_term(&answer["Givens"], arguments.size).map_err(|it| it.cause)
            }
            Some(Err(error)) => return setup::exit_for(&error),
            None => Err("generate_puzzle/3 failed".to_owned()),
        };
        match puzzle {
            Ok(puzzle) if setup::print(&text(&puzzle, number, arguments.format)) => {}
            Ok(_) => break,
            Err(cause) => {
                return setup::give_up(&format!("the rules made no puzzle: {cause}"));
            }
        }
    }
    ExitCode::SUCCESS
}

fn text(puzzle: &Grid, number: u64, format: Format) -> String {
    let name = format!("puzzle_{number}");
    let first_only = |text| if number == 1 { text } else { "" };
    match format {
        Format::Grid => {
            // Every value is a given, so there is nothing for signs or colours to tell apart.
            let board = Board::new(puzzle).colour(setup::has_colour(&io::stdout()));
            format!("{}{board}", if number == 1 { "" } else { "\n" })
        }
        Format::Line => puzzle.to_line() + "\n",
        Format::Triples => format!("{name}({}).\n", puzzle.to_triples()),
        Format::Json => format!("{{\"name\":\"{name}\",\"puzzle\":{}}}\n", puzzle.to_json()),
        Format::Csv => {
            let record = output::csv_record(&[name, puzzle.to_line()]);
            format!("{}{record}", first_only("name,puzzle\n"))
        }
    }
}
