//! `gridlog generate`: makes puzzles that have exactly one solution, with `rules/generate.pl`.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridlog::puzzle::{Sheet, Size};
use gridlog::toplevel::{Format, GenerateOptions, Generator, Stop};

use crate::input::parse_side;
use crate::rules::RuleOptions;
use crate::setup::{self, EngineOptions};

const EXAMPLES: &str = "\
Examples:
  gridlog generate --difficulty hard --symmetry rotational
  gridlog generate --size 6 --count 100 --seed 1 --format line > six.txt
  gridlog generate --clue killer --count 4 --sheet killers.html
  gridlog generate --clue jigsaw --clue anti_king --format sudokupad";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The side of the grid. Only rules without boxes allow a prime one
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

    /// Also write a sheet to print, with ratings and answers: SVG if FILE ends in .svg, else HTML
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, ExitCode> {
    let mut engine = arguments.engine.engine(false);
    arguments.rules.load(&mut engine)?;
    if let Some(note) = arguments.rules.idle_note(&mut engine) {
        setup::complain(&format!("note: {note}"));
    }
    arguments.sheet.as_deref().map_or(Ok(()), setup::try_file)?;
    let options = GenerateOptions {
        size: arguments.size,
        seed: (arguments.seed).unwrap_or_else(|| RandomState::new().hash_one(()) >> 8),
        symmetry: arguments.symmetry.clone(),
        difficulty: arguments.difficulty.clone(),
    };
    let mut generator = Generator::new(&mut engine, options).map_err(|it| setup::exit_for(&it))?;
    let mut sheet = Sheet::default();
    for number in 1..=arguments.count {
        let puzzle = generator.next_puzzle();
        setup::forward_output(&generator.take_output());
        let puzzle = puzzle.map_err(give_up)?;
        let text = arguments.format.puzzle(&puzzle, number, setup::has_colour(&io::stdout()));
        let is_read = setup::print(&text.map_err(|cause| setup::give_up(&cause))?);
        if arguments.sheet.is_some() {
            sheet.entries.push(generator.sheet_entry(&puzzle).map_err(give_up)?);
        } else if !is_read {
            break;
        }
    }
    arguments.sheet.as_deref().map_or(Ok(()), |path| write_sheet(&sheet, path))?;
    Ok(ExitCode::SUCCESS)
}

fn give_up(stop: Stop) -> ExitCode {
    match &stop {
        Stop::Error(error) => setup::exit_for(error),
        _ => setup::give_up(&stop.to_string()),
    }
}

fn write_sheet(sheet: &Sheet, path: &Path) -> Result<(), ExitCode> {
    let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    let text = if is_svg { sheet.to_svg() } else { sheet.to_html() };
    setup::write_file(path, &text).map_err(|cause| setup::give_up(&cause))
}
