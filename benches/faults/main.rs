//! How often the first suspect of `gridlog test` is the faulty line.
//!
//! `cargo bench --bench faults -- [seeded|mistakes] [NAME] [--seed N] [--misses]`
//!
//! `seeded` puts one fault at a time into the correct programs of `programs/`. `mistakes` runs the
//! faulty programs of `mistakes/`, whose faulty lines end in `% fault`. The variable `GRIDLOG`
//! names another binary to measure.

mod seeding;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde_json::Value;
use wait4::Wait4;

use seeding::{Faulty, KINDS, Program};

/// So many faults of a kind are tried on a program, in search of one that its tests notice.
const TRIES: usize = 8;

#[derive(Default)]
struct Tally {
    cases: usize,
    right_clause: usize,
    right_line: usize,
    corrected: usize,
    times: Vec<Duration>,
}

struct Bench {
    folder: tempfile::TempDir,
    shows_misses: bool,
    tallies: BTreeMap<&'static str, Tally>,
}

fn main() {
    let mut words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let seed = words.iter().position(|word| word == "--seed").map_or(1, |at| {
        words.drain(at..at + 2).nth(1).and_then(|it| it.parse().ok()).expect("a number")
    });
    let shows_misses = words.iter().any(|word| word == "--misses");
    words.retain(|word| word != "--misses");
    let only = words.get(1).map_or("", |name| name);
    for set in ["mistakes", "seeded"] {
        if words.first().is_none_or(|wanted| wanted == set) {
            let folder = tempfile::tempdir().unwrap();
            let mut bench = Bench { folder, shows_misses, tallies: BTreeMap::new() };
            match set {
                "mistakes" => files("mistakes", only).iter().for_each(|it| bench.mistake(it)),
                _ => files("programs", only).iter().for_each(|it| bench.seeded(it, seed)),
            }
            bench.print(set);
        }
    }
}

fn files(folder: &str, only: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/faults").join(folder);
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|file| file.file_stem().unwrap().to_string_lossy().contains(only));
    files.sort();
    files
}

impl Bench {
    fn mistake(&mut self, file: &Path) {
        let text = fs::read_to_string(file).unwrap();
        let marked = text.lines().zip(1..).filter(|(line, _)| line.ends_with("% fault"));
        let lines: Vec<usize> = marked.map(|(_, number)| number).collect();
        let faulty = Program::read(&text.replace(" % fault", "")).with_faults(lines);
        assert!(self.measure(file, "mistakes", &faulty), "{} passes its tests", file.display());
    }

    fn seeded(&mut self, file: &Path, seed: u64) {
        let text = fs::read_to_string(file).unwrap();
        let (report, _) = self.test(&text);
        assert_eq!(report["failed"], 0, "{} fails its tests", file.display());
        let program = Program::read(&text);
        for (number, (kind, sow)) in (0..).zip(KINDS) {
            let mut random =
                fastrand::Rng::with_seed(seed << 32 | number << 16 | text.len() as u64);
            let mut faults = (0..TRIES).filter_map(|_| sow(&program, &mut random));
            faults.any(|faulty| self.measure(file, kind, &faulty));
        }
    }

    /// The report of `gridlog test`, and the processor time of the whole command.
    fn test(&self, text: &str) -> (Value, Duration) {
        let [file, report] = ["faulty.pl", "report.json"].map(|it| self.folder.path().join(it));
        fs::write(&file, text).unwrap();
        let binary = env::var("GRIDLOG").unwrap_or(env!("CARGO_BIN_EXE_gridlog").to_owned());
        let used = Command::new(binary)
            .args(["test", "--format", "json", "--timeout", "0.2", "--memory-limit", "64M"])
            .arg(&file)
            .stdout(fs::File::create(&report).unwrap())
            .stderr(std::process::Stdio::null())
            .spawn()
            .and_then(|mut child| child.wait4())
            .unwrap();
        let report = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
        (report, used.rusage.utime + used.rusage.stime)
    }

    /// Returns whether the case counts: it must load, and a test must fail.
    fn measure(&mut self, file: &Path, kind: &'static str, faulty: &Faulty) -> bool {
        let (report, time) = self.test(&faulty.text);
        if report["failed"] == 0 || report["errors"][0].is_string() {
            return false;
        }
        let first = &report["suspects"][0];
        let line = first["line"].as_u64().unwrap_or(0) as usize;
        for name in [kind, "~all"] {
            let tally = self.tallies.entry(name).or_default();
            tally.cases += 1;
            tally.right_clause += usize::from(faulty.clause_lines.contains(&line));
            tally.right_line += usize::from(faulty.lines.contains(&line));
            tally.corrected += usize::from(first["fix"].is_string());
            tally.times.push(time);
        }
        if self.shows_misses && !faulty.lines.contains(&line) {
            println!("{}, {kind}: {time:.1?}", file.file_name().unwrap().display());
            for &number in &faulty.lines {
                println!("  {number}: {}", faulty.text.lines().nth(number - 1).unwrap_or(""));
            }
            for suspect in report["suspects"].as_array().into_iter().flatten() {
                let mark = if suspect["fix"].is_string() { "corrected" } else { "suspected" };
                println!("    {mark} {}: {}", suspect["line"], suspect["reason"]);
            }
        }
        true
    }

    fn print(mut self, set: &str) {
        println!("{set:22} cases  clause  line  corrected  median time  longest");
        self.tallies.remove("mistakes");
        for (kind, tally) in &mut self.tallies {
            tally.times.sort();
            let [clause, line, corrected] = [tally.right_clause, tally.right_line, tally.corrected]
                .map(|count| 100.0 * count as f64 / tally.cases as f64);
            let [median, longest] = [tally.cases / 2, tally.cases - 1].map(|at| tally.times[at]);
            println!(
                "{:22} {:5} {clause:6.0}% {line:4.0}% {corrected:9.0}% {:10.2} s {:6.2} s",
                kind.trim_start_matches('~'),
                tally.cases,
                median.as_secs_f64(),
                longest.as_secs_f64(),
            );
        }
    }
}
