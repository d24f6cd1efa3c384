//! The marks of a class, in each format.

use gridlog::toplevel::grading::{Grade, Question};
use gridlog::toplevel::{TestResult, TestStatus};
use gridlog::{Diagnostic, Severity};
use itertools::Itertools;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::junit;
use crate::output::{counted, csv_record, csv_text, printable};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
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

pub struct Row {
    pub name: String,
    /// `None` if it could not be graded.
    pub grade: Option<Grade>,
    /// What the lecturer has to see to.
    pub trouble: Option<String>,
}

impl Row {
    fn points(&self) -> Option<f64> {
        Some(total(self.grade.as_ref()?.points.iter().copied()))
    }

    fn results(&self) -> impl Iterator<Item = (&TestResult, f64)> {
        self.grade.iter().flat_map(|grade| grade.results.iter().zip(grade.points.iter().copied()))
    }

    fn errors(&self) -> Vec<&Diagnostic> {
        let diagnostics = self.grade.iter().flat_map(|grade| &grade.diagnostics);
        diagnostics.filter(|it| it.severity() == Severity::Error).collect()
    }
}

/// Rounded, so that ten tenths make 1.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

fn available(questions: &[Question]) -> f64 {
    total(questions.iter().map(|question| question.points))
}

/// Tests that share a name are numbered from the second on.
fn titles(questions: &[Question]) -> Vec<String> {
    let titles = questions.iter().map(|it| format!("{}:{}", it.unit, it.name)).collect_vec();
    let numbered = titles.iter().enumerate().map(|(index, title)| {
        match titles[..index].iter().filter(|&earlier| earlier == title).count() {
            0 => title.clone(),
            earlier => format!("{title} ({})", earlier + 1),
        }
    });
    numbered.collect()
}

pub fn render(format: Format, questions: &[Question], rows: &[Row]) -> String {
    match format {
        Format::Table => table(questions, rows),
        Format::Csv => csv(questions, rows),
        Format::Json => json(questions, rows),
        Format::Junit => junit::document(rows.iter().map(|row| suite(questions, row))),
    }
}

/// The first line of a student's feedback.
pub fn heading(questions: &[Question], row: &Row) -> String {
    let points = row.points().unwrap_or_default();
    format!("{}: {points} of {} points", printable(&row.name), available(questions))
}

/// A submission's output must not drive the terminal of whoever reads its feedback.
pub fn harmless(text: &str) -> String {
    text.split('\n').map(printable).join("\n")
}

fn table(questions: &[Question], rows: &[Row]) -> String {
    let line = |row: &Row| {
        let marks = row.results().map(|(result, _)| match result.status {
            TestStatus::Passed => '.',
            TestStatus::Failed => 'F',
            TestStatus::Skipped => 's',
        });
        let points = row.points().map(|points| format!("{points}/{}", available(questions)));
        let note = match (&row.grade, row.errors().len() as u64) {
            (None, _) => "not graded".to_owned(),
            (_, 0) => String::new(),
            (_, count) => counted(count, "error", "errors") + " in loading",
        };
        vec![printable(&row.name), points.unwrap_or_default(), marks.collect(), note]
    };
    let header = |titles: &[&str]| titles.iter().map(|&title| title.to_owned()).collect_vec();
    let class =
        [header(&["submission", "points", "tests"])].into_iter().chain(rows.iter().map(line));

    let graded = rows.iter().filter_map(|row| row.grade.as_ref()).collect_vec();
    let tests = titles(questions).into_iter().zip(questions).enumerate();
    let tests = tests.map(|(index, (title, question))| {
        let passed = graded.iter().filter(|it| it.results[index].status == TestStatus::Passed);
        let passed = format!("{} of {}", passed.count(), graded.len());
        vec![printable(&title), question.points.to_string(), passed]
    });
    let tests = [header(&["test", "points", "passed"])].into_iter().chain(tests);
    aligned(&class.collect_vec()) + "\n" + &aligned(&tests.collect_vec())
}

/// The second column holds numbers, and is flush right.
fn aligned(lines: &[Vec<String>]) -> String {
    let width =
        |column: usize| lines.iter().filter_map(|line| Some(line.get(column)?.width())).max();
    let widths = (0..).map_while(width).collect_vec();
    let padded = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column == 1 { padding + text } else { text.clone() + &padding }
    };
    let line = |cells: &Vec<String>| cells.iter().enumerate().map(padded).join("  ");
    lines.iter().map(|cells| line(cells).trim_end().to_owned() + "\n").collect()
}

/// What could not be graded has no points, which is not the same as 0.
fn csv(questions: &[Question], rows: &[Row]) -> String {
    let fixed = ["submission", "points", "available"].map(str::to_owned);
    let header = fixed.into_iter().chain(titles(questions)).map(|it| csv_text(&it)).collect_vec();
    let record = |row: &Row| {
        let points = row.points().map(|points| points.to_string()).unwrap_or_default();
        let mut fields = vec![csv_text(&row.name), points, available(questions).to_string()];
        fields.extend(row.results().map(|(_, points)| points.to_string()));
        fields.resize(header.len(), String::new());
        csv_record(&fields)
    };
    csv_record(&header) + &rows.iter().map(record).join("")
}

fn number(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as u64) } else { json!(points) }
}

fn json(questions: &[Question], rows: &[Row]) -> String {
    let submission = |row: &Row| {
        let tests = row.results().zip(questions).map(|((result, points), question)| {
            let mut object = crate::test::test_object(result);
            object["points"] = number(points);
            object["available"] = number(question.points);
            object
        });
        let errors = row.errors().into_iter().map(|error| error.render(false));
        json!({
            "submission": row.name,
            "points": row.points().map(number),
            "errors": errors.chain(row.trouble.clone()).collect_vec(),
            "tests": tests.collect::<Value>(),
        })
    };
    let submissions: Value = rows.iter().map(submission).collect();
    format!(
        "{}\n",
        json!({ "available": number(available(questions)), "submissions": submissions })
    )
}

fn suite(questions: &[Question], row: &Row) -> TestSuite {
    let mut suite = TestSuite::new(&row.name);
    suite.add_test_cases(row.results().map(|(result, _)| junit::case(result)));
    match row.points() {
        Some(points) => {
            suite.add_property(("points", points.to_string().as_str()));
            suite.add_property(("available", available(questions).to_string().as_str()));
        }
        None => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(row.trouble.clone().unwrap_or_default());
            suite.add_test_case(TestCase::new("grading", status));
        }
    }
    if !row.errors().is_empty() {
        suite.set_system_err(row.errors().iter().map(|error| error.render(false)).join("\n"));
    }
    suite
}
