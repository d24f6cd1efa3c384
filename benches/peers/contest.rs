//! Times whole processes in turn, checks that they agree, and prints a Markdown table.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

pub const GRIDLOG: &str = env!("CARGO_BIN_EXE_gridlog");

/// A command to time, and the file that it reads as standard input.
pub struct Entrant {
    pub command: Command,
    pub input: Option<PathBuf>,
}

impl Entrant {
    pub fn new(program: impl AsRef<Path>, arguments: &[&str]) -> Entrant {
        let mut command = Command::new(program.as_ref());
        command.args(arguments);
        Entrant { command, input: None }
    }
}

struct Run {
    seconds: f64,
    peak_bytes: u64,
    /// `None` if the process did not succeed.
    output: Option<Vec<u8>>,
}

pub struct Bench {
    pub runs: usize,
    pub scratch: TempDir,
    pub all_agreed: bool,
}

/// One table. Its first column is gridlog's, and each other is compared with that.
pub struct Table {
    /// For each of the other columns, how many times longer it took in each row.
    ratios: Vec<Vec<f64>>,
    pub must_agree: bool,
}

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Table {
        let others: String = columns[1..].iter().map(|name| format!(" {name} | ratio |")).collect();
        println!("\n| {title} | {} |{others}", columns[0]);
        println!("|---|{}", "---:|".repeat(2 * columns.len() - 1));
        Table { ratios: vec![Vec::new(); columns.len() - 1], must_agree: true }
    }

    pub fn print_means(&self) {
        let mean = |ratios: &Vec<f64>| match ratios.len() {
            0 => " | |".to_owned(),
            count => {
                let logarithms: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
                format!(" | **{:.2}** |", (logarithms / count as f64).exp())
            }
        };
        println!("| geometric mean | |{}", self.ratios.iter().map(mean).collect::<String>());
    }
}

impl Bench {
    pub fn new(runs: usize) -> io::Result<Bench> {
        Ok(Bench { runs: runs.max(1), scratch: TempDir::new()?, all_agreed: true })
    }

    /// Adds a row. An entrant that is not installed, or cannot run this workload, is `None`.
    pub fn contest(
        &mut self,
        table: &mut Table,
        name: &str,
        mut entrants: Vec<Option<Entrant>>,
    ) -> io::Result<()> {
        let mut best: Vec<Option<Run>> = entrants.iter().map(|_| None).collect();
        for _ in 0..self.runs {
            for (entrant, best) in entrants.iter_mut().zip(&mut best) {
                let Some(entrant) = entrant else { continue };
                let run = self.time(entrant)?;
                if best.as_ref().is_none_or(|best| run.seconds < best.seconds) {
                    *best = Some(run);
                }
            }
        }
        let Some(own) = &best[0] else { return Ok(()) };
        let cell =
            |run: &Run| format!("{:.1} ms, {} MB", run.seconds * 1e3, run.peak_bytes / 1_000_000);
        print!("| {name} | {} |", cell(own));
        self.all_agreed &= own.output.is_some();
        for (run, ratios) in best[1..].iter().zip(&mut table.ratios) {
            match run {
                None => print!(" | |"),
                Some(run)
                    if run.output.is_none() || table.must_agree && run.output != own.output =>
                {
                    self.all_agreed = false;
                    print!(" THE ANSWERS DIFFER | |");
                }
                Some(run) => {
                    ratios.push(run.seconds / own.seconds);
                    print!(" {} | {:.2} |", cell(run), run.seconds / own.seconds);
                }
            }
        }
        println!("{}", if own.output.is_some() { "" } else { " GRIDLOG FAILED" });
        Ok(())
    }

    fn time(&self, entrant: &mut Entrant) -> io::Result<Run> {
        let output = self.scratch.path().join("output");
        let input = entrant.input.as_ref().map(File::open).transpose()?;
        entrant
            .command
            .stdin(input.map_or(Stdio::null(), Stdio::from))
            .stdout(File::create(&output)?);
        let started = Instant::now();
        let usage = entrant.command.spawn()?.wait4()?;
        let seconds = started.elapsed().as_secs_f64();
        let output = usage.status.success().then(|| fs::read(output)).transpose()?;
        Ok(Run { seconds, peak_bytes: usage.rusage.maxrss, output })
    }
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// The files in a folder of the project that have an extension, in the order of their names.
pub fn project_files(folder: &str, extension: &str) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files.sort();
    Ok(files)
}

pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
