//! New puzzles, as `rules/generate.pl` makes them under whatever rules are loaded.

use super::{ExplainOptions, Explanation, Stop, variant};
use crate::puzzle::{Grid, Puzzle, SheetEntry, Size};
use crate::{Engine, Error, Term};

/// What kind of puzzles a [`Generator`] makes. Clues come from [`add_default_clue`].
///
/// [`add_default_clue`]: super::add_default_clue
#[derive(Clone, Debug)]
pub struct GenerateOptions {
    /// The size of the grid.
    pub size: Size,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// `none`, `rotational`, `quarter`, `mirror` or `diagonal`.
    pub symmetry: String,
    /// `any`, `easy`, `medium`, `hard` or `expert`.
    pub difficulty: String,
}

/// Makes puzzles that have exactly one solution.
///
/// ```
/// use gridlog::puzzle::Size;
/// use gridlog::toplevel::{GenerateOptions, Generator, add_default_clue};
///
/// let mut engine = gridlog::Engine::new();
/// add_default_clue(&mut engine, &"killer".parse()?)?;
/// let (symmetry, difficulty) = ("none".into(), "any".into());
/// let options = GenerateOptions { size: Size::new(4)?, seed: 1, symmetry, difficulty };
/// assert!(Generator::new(&mut engine, options)?.next_puzzle()?.drawing.has_cages());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generator<'a> {
    engine: &'a mut Engine,
    options: GenerateOptions,
}

impl Generator<'_> {
    /// Seeds the engine's random numbers.
    pub fn new(engine: &mut Engine, options: GenerateOptions) -> Result<Generator<'_>, Error> {
        engine.query("set_random(seed(Seed))").bind("Seed", options.seed).succeeds()?;
        Ok(Generator { engine, options })
    }

    /// Another puzzle, with its drawing.
    pub fn next_puzzle(&mut self) -> Result<Puzzle, Stop> {
        const QUERY: &str =
            "puzzle_driver:new_puzzle(Base, [symmetry(Symmetry), difficulty(Level)], Puzzle)";
        let GenerateOptions { size, symmetry, difficulty, .. } = &self.options;
        let answer = (self.engine.query(QUERY).bind("Base", size.side()))
            .bind("Symmetry", Term::atom(symmetry))
            .bind("Level", Term::atom(difficulty))
            .next();
        let answer = answer.ok_or_else(|| faulty("generate_puzzle/3 failed"))??;
        let mut puzzle =
            Puzzle::from_term(&answer["Puzzle"], *size).map_err(|it| faulty(&it.cause))?;
        puzzle.drawing = variant::draw(self.engine, &puzzle.clues, *size)?;
        Ok(puzzle)
    }

    /// Solves and rates one of its puzzles, for a sheet.
    pub fn sheet_entry(&mut self, puzzle: &Puzzle) -> Result<SheetEntry, Stop> {
        const QUERY: &str = "
            (   own_rules:own_rules_module(Module) -> true ; Module = clp ),
            own_rules:ask_rules(Module, Base, Puzzle, Solution),
            (   generate:level(Level, Floor, Ceiling), Rating > Floor, Rating =< Ceiling -> true
            ;   Level = 'beyond expert'
            )";
        let options = ExplainOptions { summary: true, ..ExplainOptions::default() };
        let explanation = Explanation::of(puzzle, options, self.engine)?;
        let explanation = explanation.ok_or_else(|| faulty("they gave no explanation"))?;
        let hardest = explanation.steps.iter().map(|step| step.rating).fold(1.0, f64::max);
        let size = puzzle.grid.size();
        let query = self.engine.query(QUERY).bind("Base", size.side()).bind("Puzzle", puzzle);
        let answer = query.bind("Rating", hardest).next();
        let answer = answer.ok_or_else(|| faulty("it has no solution"))??;
        Ok(SheetEntry {
            puzzle: Puzzle { drawing: explanation.drawing, ..puzzle.clone() },
            solution: Grid::from_term(&answer["Solution"], size).map_err(|it| faulty(&it.cause))?,
            rating: match &*explanation.outcome {
                "solved" => {
                    format!("{}, {hardest:.1}", answer["Level"].as_str().unwrap_or_default())
                }
                _ => "beyond the techniques".to_owned(),
            },
        })
    }

    /// What the rules have printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.engine.take_all_output()
    }
}

fn faulty(cause: &str) -> Stop {
    Stop::BadAnswer(format!("the rules made no puzzle: {cause}"))
}
