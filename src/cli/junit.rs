//! Test results as JUnit XML, which CI servers and course platforms read.

use gridlog::toplevel::{TestResult, TestStatus};
use itertools::Itertools;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub fn case(test: &TestResult) -> TestCase {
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

pub fn document(suites: impl IntoIterator<Item = TestSuite>) -> String {
    // Writing to memory cannot fail.
    Report::new("gridlog").add_test_suites(suites).to_string().unwrap_or_default()
}

/// A suite for each unit, and one for the errors outside any test and for `notes`.
pub fn of_tests(tests: &[TestResult], errors: &[String], notes: &str) -> String {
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
