//! Prolog programs against SWI-Prolog and GNU Prolog. Each has a `main` that prints its result.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use crate::contest::{Bench, Entrant, GRIDLOG, Table, is_installed, project_files, stem};

/// GNU Prolog has no big integers, no collector and no modules, and its atom table is fixed. It
/// indexes only the first argument, so that `joins` would take it half a minute.
const BEYOND_GNU_PROLOG: [&str; 6] =
    ["atoms", "big_integers", "collection", "joins", "rules_backtrack", "rules_eliminate"];

fn gridlog(file: &Path, goal: &str) -> Option<Entrant> {
    Some(Entrant::new(GRIDLOG, &[file.to_str()?, "-g", goal]))
}

fn swipl(file: &Path, goal: &str) -> Option<Entrant> {
    let arguments = ["-O", "-q", "-g", goal, "-t", "halt", file.to_str()?];
    is_installed("swipl").then(|| Entrant::new("swipl", &arguments))
}

/// Compiles a program to native code, which is not timed.
fn gplc(bench: &Bench, file: &Path) -> io::Result<Option<Entrant>> {
    if !is_installed("gplc") || BEYOND_GNU_PROLOG.contains(&&*stem(file)) {
        return Ok(None);
    }
    let (source, binary) =
        (bench.scratch.path().join("main.pl"), bench.scratch.path().join("main"));
    fs::write(&source, fs::read_to_string(file)? + "\n:- initialization(main).\n")?;
    let status =
        Command::new("gplc").args(["--no-top-level", "-o"]).args([&binary, &source]).status()?;
    let mut entrant = Entrant::new(binary, &[]);
    entrant.command.envs(["GLOBALSZ", "LOCALSZ", "TRAILSZ"].map(|stack| (stack, "500000")));
    Ok(status.success().then_some(entrant))
}

pub fn plain(bench: &mut Bench) -> io::Result<()> {
    let mut table = Table::new("plain Prolog", &["gridlog", "swipl -O", "gplc"]);
    for file in project_files("benches/plain", "pl")? {
        let entrants = vec![gridlog(&file, "main"), swipl(&file, "main"), gplc(bench, &file)?];
        bench.contest(&mut table, &stem(&file), entrants)?;
    }
    table.print_means();
    Ok(())
}

/// Programs from the command line, as a file and a goal each.
pub fn extra(bench: &mut Bench, programs: &[String]) -> io::Result<()> {
    if programs.is_empty() {
        return Ok(());
    }
    let mut table = Table::new("other programs", &["gridlog", "swipl -O"]);
    for program in programs.chunks_exact(2) {
        let (file, goal) = (Path::new(&program[0]), &program[1]);
        bench.contest(&mut table, &stem(file), vec![gridlog(file, goal), swipl(file, goal)])?;
    }
    Ok(())
}

/// The programs of a folder under `benches`, against SWI-Prolog alone.
pub fn against_swipl(bench: &mut Bench, folder: &str, title: &str) -> io::Result<()> {
    let mut table = Table::new(title, &["gridlog", "swipl -O"]);
    for file in project_files(&format!("benches/{folder}"), "pl")? {
        let entrants = vec![gridlog(&file, "main"), swipl(&file, "main")];
        bench.contest(&mut table, &stem(&file), entrants)?;
    }
    table.print_means();
    Ok(())
}

/// Everyday predicates, huge integers, and a large file of facts.
pub fn library(bench: &mut Bench) -> io::Result<()> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/library.pl");
    let mut table = Table::new("library", &["gridlog", "swipl -O"]);
    let workloads = "nth1 get_assoc spelling pieces splitting case numbers \
                     huge_product huge_quotient huge_digits huge_gcd";
    for workload in workloads.split(' ') {
        let goal = format!("run({workload})");
        bench.contest(&mut table, workload, vec![gridlog(&file, &goal), swipl(&file, &goal)])?;
    }
    let file = bench.scratch.path().join("facts.pl");
    let fact = |n| format!("fact({n}, k{}, {}).\n", n % 1000, n * 7 % 5003);
    fs::write(&file, (0..500_000).map(fact).collect::<String>())?;
    let goal = "fact(77, _, _)";
    bench.contest(&mut table, "500,000 facts", vec![gridlog(&file, goal), swipl(&file, goal)])
}

/// What listening to the stream of events costs. Each goal is a fact `workload(Name, Goal)`.
pub fn watching(bench: &mut Bench) -> io::Result<()> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/watching.pl");
    let page = bench.scratch.path().join("page.html").to_string_lossy().replace('\\', "/");
    let mut table = Table::new("watching", &["unwatched", "profile/1", "record/2"]);
    table.must_agree = false;
    for workload in ["backtrack", "eliminate", "clp", "queens", "reverse"] {
        let goals = ["Goal", "profile(Goal)", &format!("record(Goal, '{page}')")];
        let entrants =
            goals.map(|goal| gridlog(&file, &format!("workload({workload}, Goal), {goal}")));
        bench.contest(&mut table, workload, entrants.into())?;
    }
    table.print_means();
    Ok(())
}

pub fn start(bench: &mut Bench) -> io::Result<()> {
    let mut table = Table::new("start and exit", &["gridlog", "swipl -g halt"]);
    let goal = "X #> 1, X #< 4, all_different([X, 2]), label([X]), X == 3";
    let bare = is_installed("swipl").then(|| Entrant::new("swipl", &["-g", "halt"]));
    bench.contest(
        &mut table,
        "a CLP(FD) query",
        vec![Some(Entrant::new(GRIDLOG, &["-g", goal])), bare],
    )
}

pub fn scaling(bench: &mut Bench) -> io::Result<()> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scaling.pl");
    let mut table = Table::new("scaling", &["100,000", "1,000,000"]);
    for workload in ["facts", "lists"] {
        let sizes = [100_000, 1_000_000].map(|size| gridlog(&file, &format!("{workload}({size})")));
        bench.contest(&mut table, workload, sizes.into())?;
    }
    let mut table = Table::new("scaling", &["20,000", "200,000"]);
    for workload in
        ["characters", "states", "difference", "waiting", "first_fail", "long_sum", "holes"]
    {
        let sizes = [20_000, 200_000].map(|size| gridlog(&file, &format!("{workload}({size})")));
        bench.contest(&mut table, workload, sizes.into())?;
    }
    Ok(())
}
