//! `--rules` and `--clue`, by which a command is told what game it plays.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridlog::Engine;
use gridlog::puzzle::Clue;
use gridlog::toplevel::{self, Solver};

use crate::setup;

/// The variants that `--rules` knows by name, which is the same as giving them as clues.
const VARIANTS: [&str; 3] = ["diagonal", "jigsaw", "killer"];

#[derive(Clone, clap::Args)]
pub struct RuleOptions {
    /// A file that defines clues, techniques or sudoku/3, or an edited copy of a rule file. For
    /// solve, also one of clp (the default), backtrack, eliminate and human
    #[arg(long, value_name = "RULES", value_parser = Rules::parse)]
    rules: Vec<Rules>,

    /// Add a clue to every puzzle, such as anti_knight or diagonal. generate also makes up clues of
    /// the kinds killer, jigsaw and kropki
    #[arg(long = "clue", value_name = "CLUE")]
    clues: Vec<Clue>,
}

#[derive(Clone)]
enum Rules {
    Strategy(&'static str),
    Variant(Clue),
    File(PathBuf),
}

impl Rules {
    fn parse(text: &str) -> Result<Rules, String> {
        let is_file = ["", ".pl"].iter().any(|end| PathBuf::from(format!("{text}{end}")).is_file());
        match Solver::BUNDLED.into_iter().find(|&name| name == text) {
            Some(name) => Ok(Rules::Strategy(name)),
            None if is_file && text != "diagonal" => Ok(Rules::File(text.into())),
            None => match text.parse().ok().filter(|_| VARIANTS.contains(&text)) {
                Some(clue) => Ok(Rules::Variant(clue)),
                None => {
                    let names = [&Solver::BUNDLED[..], &VARIANTS].concat().join(", ");
                    Err(format!("there is no such file, and it is none of {names}"))
                }
            },
        }
    }
}

impl RuleOptions {
    /// The bundled strategy that was named last.
    pub fn strategy(&self) -> Option<&'static str> {
        let name =
            |rules: &Rules| if let Rules::Strategy(name) = rules { Some(*name) } else { None };
        self.rules.iter().rev().find_map(name)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.rules
            .iter()
            .filter_map(|it| if let Rules::File(path) = it { Some(&**path) } else { None })
    }

    /// Loads the files and adds the clues, for a command that has its own way to solve.
    pub fn load(&self, engine: &mut Engine) -> Result<(), ExitCode> {
        if let Some(name) = self.strategy() {
            return Err(setup::give_up(&format!("only solve takes --rules {name}")));
        }
        self.files().try_for_each(|path| setup::load_rules(engine, path))?;
        self.add_clues(engine)
    }

    /// Without the check, a file that has no say in solving would quietly get the bundled rules.
    pub fn solving_module(&self, engine: &mut Engine) -> Result<String, ExitCode> {
        let Some(path) = self.files().last().map(Path::display) else {
            return Ok(self.strategy().unwrap_or(Solver::USUAL).to_owned());
        };
        let own = Solver::own_module(engine).map_err(|error| setup::exit_for(&error))?;
        match (own, self.strategy()) {
            (Some(module), None) => Ok(module),
            (Some(module), Some(name)) if module != name => Err(setup::give_up(&format!(
                "{path} has a sudoku/3 of its own, so leave {name} out"
            ))),
            (_, Some(name)) => Ok(name.to_owned()),
            _ if Solver::has_own_clues(engine) => Ok(Solver::USUAL.to_owned()),
            _ => Err(setup::give_up(&format!(
                "{path} does not define sudoku(Base, Triples, Solution), nor any clue"
            ))),
        }
    }

    pub fn add_clues(&self, engine: &mut Engine) -> Result<(), ExitCode> {
        let named = self
            .rules
            .iter()
            .filter_map(|it| if let Rules::Variant(it) = it { Some(it) } else { None });
        let added =
            named.chain(&self.clues).try_for_each(|it| toplevel::add_default_clue(engine, it));
        added.map_err(|error| setup::exit_for(&error))
    }

    /// What to say of a puzzle without clues, if these options suggest that it should have some.
    pub fn classic_note(&self, engine: &mut Engine) -> Option<String> {
        toplevel::missing_clues_note(engine).or_else(|| self.idle_note(engine))
    }

    /// What to tell someone who has loaded a new rule, and works on puzzles that do not ask for it.
    pub fn idle_note(&self, engine: &mut Engine) -> Option<String> {
        self.files().next()?;
        let clue = toplevel::idle_rule(engine)?;
        Some(format!("the rule {clue} is loaded but not in force: add --clue {clue}"))
    }
}
