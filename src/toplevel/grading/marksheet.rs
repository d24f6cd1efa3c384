//! The marks of a class, as a table, as CSV and as JSON.

use itertools::Itertools;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Assignment, Question, Row};
use crate::report::{counted, printable};
use crate::toplevel::TestStatus;
use crate::toplevel::format::{csv_record, csv_text};
use crate::toplevel::test_report::test_object;

/// Tests that share a name are numbered from the second on.
fn titles(questions: &[Question]) -> Vec<String> {
    let titles = questions.iter().map(Question::title).collect_vec();
    let numbered = titles.iter().enumerate().map(|(index, title)| {
        match titles[..index].iter().filter(|&earlier| earlier == title).count() {
            0 => title.clone(),
            earlier => format!("{title} ({})", earlier + 1),
        }
    });
    numbered.collect()
}

impl Assignment {
    /// A line for each submission, and how many passed each test.
    pub fn to_table(&self, rows: &[Row]) -> String {
        let line = |row: &Row| {
            let marks = row.results().map(|(result, _)| match result.status {
                TestStatus::Passed => '.',
                TestStatus::Failed => 'F',
                TestStatus::Skipped => 's',
            });
            let points = row.points().map(|points| format!("{points}/{}", self.available()));
            let note = match (&row.grade, row.loading_errors().len()) {
                (None, _) => "not graded".to_owned(),
                (_, 0) => String::new(),
                (_, count) => counted(count, "error") + " in loading",
            };
            vec![printable(&row.name), points.unwrap_or_default(), marks.collect(), note]
        };
        let header = |titles: &[&str]| titles.iter().map(|&title| title.to_owned()).collect_vec();
        let class =
            [header(&["submission", "points", "tests"])].into_iter().chain(rows.iter().map(line));

        let graded = rows.iter().filter_map(|row| row.grade.as_ref()).collect_vec();
        let tests = titles(&self.questions).into_iter().zip(&self.questions).enumerate();
        let tests = tests.map(|(index, (title, question))| {
            let passed = graded.iter().filter(|it| it.results[index].status == TestStatus::Passed);
            let passed = format!("{} of {}", passed.count(), graded.len());
            vec![printable(&title), question.points.to_string(), passed]
        });
        let tests = [header(&["test", "points", "passed"])].into_iter().chain(tests);
        aligned(&class.collect_vec()) + "\n" + &aligned(&tests.collect_vec())
    }

    /// A record for each submission. What could not be graded has no points, which is not 0.
    pub fn to_csv(&self, rows: &[Row]) -> String {
        let fixed = ["submission", "points", "available"].map(str::to_owned);
        let header =
            fixed.into_iter().chain(titles(&self.questions)).map(|it| csv_text(&it)).collect_vec();
        let record = |row: &Row| {
            let points = row.points().map(|points| points.to_string()).unwrap_or_default();
            let mut fields = vec![csv_text(&row.name), points, self.available().to_string()];
            fields.extend(row.results().map(|(_, points)| points.to_string()));
            fields.resize(header.len(), String::new());
            csv_record(&fields)
        };
        csv_record(&header) + &rows.iter().map(record).join("")
    }

    /// One object, with every test of every submission.
    pub fn to_json(&self, rows: &[Row]) -> Value {
        let submission = |row: &Row| {
            let tests = row.results().zip(&self.questions).map(|((result, points), question)| {
                let mut object = test_object(result);
                object["points"] = number(points);
                object["available"] = number(question.points);
                object
            });
            json!({
                "submission": row.name,
                "points": row.points().map(number),
                "errors": row.loading_errors().into_iter().chain(row.error.clone()).collect_vec(),
                "tests": tests.collect::<Value>(),
            })
        };
        let submissions: Value = rows.iter().map(submission).collect();
        json!({ "available": number(self.available()), "submissions": submissions })
    }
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

fn number(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as u64) } else { json!(points) }
}
