//! `gridlog grade`: marks a class's submissions against one file of tests.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use gridlog::toplevel::grading::{Assignment, GradeOptions, Row, Student};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use crate::{junit, setup};

#[derive(clap::Args)]
pub struct Arguments {
    /// The lecturer's tests
    tests: PathBuf,

    /// A file or a folder for each student
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,

    /// How to report the marks
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    /// Write each student's failures and their diagnosis to a file in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// The processor time for loading and for each test [default: 2, and halved after each
    /// test that runs out of time or memory, down to 0.1]
    #[arg(long, value_name = "SECONDS", value_parser = crate::test::parse_seconds)]
    timeout: Option<f64>,

    /// The most memory that a submission may use
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = setup::parse_size)]
    memory_limit: usize,

    /// The most that a submission may print in one test
    #[arg(long, value_name = "SIZE", default_value = "1M", value_parser = setup::parse_bytes)]
    output_limit: f64,

    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<u16>>,

    /// Always so: submissions cannot reach the environment, or files but their own
    #[arg(long)]
    sandbox: bool,

    /// Always so: the bundled rules and puzzles are left out, unless a file imports them
    #[arg(long)]
    bare: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each submission, and how many passed each test
    #[value(alias = "text")]
    Table,
    /// A header, and then a record for each submission, with a column for each test
    Csv,
    /// One object, with every test of every submission
    Json,
    /// JUnit XML, with a suite for each submission
    Junit,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let options = GradeOptions {
        timeout: arguments.timeout.map(Duration::from_secs_f64),
        memory: arguments.memory_limit,
        output: arguments.output_limit as usize,
    };
    let assignment = match Assignment::load(&arguments.tests, options) {
        Ok(assignment) => assignment,
        Err(diagnostics) => {
            diagnostics.iter().for_each(setup::show);
            return ExitCode::from(setup::ERROR);
        }
    };
    assignment.warnings().iter().for_each(setup::show);
    if let Some(folder) = &arguments.feedback
        && let Err(error) = fs::create_dir_all(folder)
    {
        return setup::give_up(&format!("cannot make {}: {error}", folder.display()));
    }
    warn_of_free_points(&assignment);
    // A pattern such as *.pl may well take in the tests.
    let (tests, paths): (Vec<_>, Vec<_>) =
        arguments.submissions.iter().partition(|path| assignment.is_own_file(path));
    for path in tests {
        setup::complain(&format!("warning: {} is part of the tests: not graded", path.display()));
    }
    let rows = grade_all(&assignment, &assignment.students(&paths), arguments);
    setup::print(&match arguments.format {
        Format::Table => assignment.to_table(&rows),
        Format::Csv => assignment.to_csv(&rows),
        Format::Json => format!("{}\n", assignment.to_json(&rows)),
        Format::Junit => junit::of_class(&assignment, &rows),
    });
    let mut status = ExitCode::SUCCESS;
    for row in &rows {
        if let Some(error) = &row.error {
            status = setup::give_up(&format!("{}: {error}", row.name));
        }
    }
    status
}

fn warn_of_free_points(assignment: &Assignment) {
    let names = assignment.free_points().join(", ");
    if !names.is_empty() {
        setup::complain(&format!(
            "warning: an empty file passes {names}\n  \
             help: if the library answers for the student, declare `:- must_define(Name/Arity).`"
        ));
    }
}

/// The rows are in the order of the students.
fn grade_all(assignment: &Assignment, students: &[Student], arguments: &Arguments) -> Vec<Row> {
    let progress = ProgressBar::new(students.len() as u64);
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {pos}/{len}  {elapsed}") {
        progress.set_style(style);
    }
    let next = AtomicUsize::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let taken = numbers.map_while(|number| Some((number, students.get(number)?)));
        let rows = taken.map(|(number, student)| {
            (number, grade(assignment, student, arguments.feedback.as_deref()))
        });
        rows.inspect(|_| progress.inc(1)).collect_vec()
    };
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = arguments.jobs.map_or_else(cores, |jobs| jobs.get().into()).min(students.len());
    let rows = thread::scope(|scope| {
        // If the system has no threads to give, this one does all the work.
        let helpers =
            (1..jobs).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok());
        let helpers = helpers.collect_vec();
        let mut rows = work();
        rows.extend(helpers.into_iter().filter_map(|helper| helper.join().ok()).flatten());
        rows
    });
    progress.finish_and_clear();
    rows.into_iter().sorted_by_key(|row| row.0).map(|row| row.1).collect()
}

fn grade(assignment: &Assignment, student: &Student, feedback: Option<&Path>) -> Row {
    let mut row = assignment.row(student);
    if let Some(folder) = feedback
        && let Some(text) = assignment.feedback_file(student, &row)
    {
        row.error = setup::write_file(&folder.join(&student.feedback_file), &text).err();
    }
    row
}
