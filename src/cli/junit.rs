//! Test results as JUnit XML, which CI servers and course platforms read.

use gridlog::toplevel::grading::{Assignment, Row};
use gridlog::toplevel::{TestReport, TestResult, TestStatus};
use itertools::Itertools;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

fn case(test: &TestResult) -> TestCase {
    let mut status = match test.status {
        TestStatus::Passed => TestCaseStatus::success(),
        TestStatus::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        TestStatus::Skipped => TestCaseStatus::skipped(),
    };
    let summary = test.details.iter().filter(|(label, _)| label != "why" && label != "output");
    let summary = summary.map(|(label, text)| format!("{label}: {text}")).join("; ");
    status.set_message(summary).set_description(&test.text);
    let mut case = TestCase::new(&test.name, status);
    case.set_classname(&test.unit);
    case
}

fn document(suites: impl IntoIterator<Item = TestSuite>) -> String {
    // Writing to memory cannot fail.
    Report::new("gridlog").add_test_suites(suites).to_string().unwrap_or_default()
}

/// A suite for each unit, and one for the errors outside any test and for the coverage.
pub fn of_tests(report: &TestReport) -> String {
    let (TestReport { tests, errors, .. }, notes) = (report, report.coverage());
    let mut suites = Vec::new();
    for (unit, tests) in &tests.iter().chunk_by(|test| &test.unit) {
        let mut suite = TestSuite::new(unit);
        suite.add_test_cases(tests.map(case));
        suites.push(suite);
    }
    if !errors.is_empty() || !notes.is_empty() {
        let mut suite = TestSuite::new("program");
        for (number, error) in (1..).zip(errors) {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(error.lines().next().unwrap_or_default()).set_description(error);
            suite.add_test_case(TestCase::new(format!("error {number}"), status));
        }
        suite.set_system_out(notes);
        suites.push(suite);
    }
    document(suites)
}

/// A suite for each submission.
pub fn of_class(assignment: &Assignment, rows: &[Row]) -> String {
    document(rows.iter().map(|row| {
        let mut suite = TestSuite::new(&row.name);
        suite.add_test_cases(row.results().map(|(result, _)| case(result)));
        match row.points() {
            Some(points) => {
                suite.add_property(("points", points.to_string().as_str()));
                suite.add_property(("available", assignment.available().to_string().as_str()));
            }
            None => {
                let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
                status.set_message(row.error.clone().unwrap_or_default());
                suite.add_test_case(TestCase::new("grading", status));
            }
        }
        if !row.loading_errors().is_empty() {
            suite.set_system_err(row.loading_errors().join("\n"));
        }
        suite
    }))
}
