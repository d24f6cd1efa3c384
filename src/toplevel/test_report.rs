//! All that a run of unit tests has found, in sum and as JSON.

use serde_json::{Value, json};

use super::{Suspect, TestResult, TestStatus, UnusedClause};
use crate::report::counted;

/// What `gridlog test` reports.
#[derive(Clone, Debug, Default)]
pub struct TestReport {
    /// The tests that have run.
    pub tests: Vec<TestResult>,
    /// The errors outside any test, such as those of loading.
    pub errors: Vec<String>,
    /// Those of the diagnosis.
    pub suspects: Vec<Suspect>,
    /// The clauses that no test has used, if that was watched.
    pub unused: Option<Vec<UnusedClause>>,
}

impl TestReport {
    /// What is wrong if no test has run, or none for one of the names that were asked for.
    pub fn missing_tests(&self, names: &[String]) -> Vec<String> {
        if self.tests.is_empty() && names.is_empty() {
            return vec!["no tests were found: they go between begin_tests and end_tests".into()];
        }
        let is_named = |name: &String| {
            let titles = |it: &TestResult| [it.unit.clone(), it.name.clone(), it.title()];
            self.tests.iter().any(|test| titles(test).contains(name))
        };
        let unmatched = names.iter().filter(|name| !is_named(name));
        unmatched.map(|name| format!("no unit or test is named {name}")).collect()
    }

    /// Whether no test has failed, and there was no error.
    pub fn has_passed(&self) -> bool {
        self.errors.is_empty() && self.tests.iter().all(|test| test.status != TestStatus::Failed)
    }

    fn counts(&self) -> [usize; 3] {
        let count = |status| self.tests.iter().filter(|test| test.status == status).count();
        [TestStatus::Passed, TestStatus::Failed, TestStatus::Skipped].map(count)
    }

    /// The lines about the unused clauses.
    pub fn coverage(&self) -> String {
        let line = |it: &UnusedClause| format!("    {}:{}: {}\n", it.file, it.line, it.predicate);
        match self.unused.as_deref() {
            None => String::new(),
            Some([]) => "The tests used every clause.\n".to_owned(),
            Some(unused) => {
                let lines: String = unused.iter().map(line).collect();
                format!("No test used {}:\n{lines}", counted(unused.len(), "clause"))
            }
        }
    }

    /// Those lines, and one with the totals.
    pub fn summary(&self) -> String {
        let [passed, failed, skipped] = self.counts();
        format!("{}{passed} passed, {failed} failed, {skipped} skipped\n", self.coverage())
    }

    /// One object, with the totals and every test.
    pub fn to_json(&self) -> Value {
        let [passed, failed, skipped] = self.counts();
        let mut object = json!({
            "passed": passed,
            "failed": failed,
            "skipped": skipped,
            "errors": self.errors,
            "tests": self.tests.iter().map(test_object).collect::<Value>(),
            "suspects": self.suspects.iter().map(suspect_object).collect::<Value>(),
        });
        if let Some(unused) = &self.unused {
            object["unused"] = unused.iter().map(unused_object).collect();
        }
        object
    }
}

fn unused_object(clause: &UnusedClause) -> Value {
    json!({ "file": clause.file, "line": clause.line, "predicate": clause.predicate })
}

pub(super) fn test_object(test: &TestResult) -> Value {
    let mut object = json!({
        "unit": test.unit,
        "name": test.name,
        "file": test.file,
        "line": test.line,
        "status": test.status.to_string(),
    });
    for (label, text) in &test.details {
        object[label] = text.as_str().into();
    }
    object
}

fn suspect_object(suspect: &Suspect) -> Value {
    let mut object =
        json!({ "file": suspect.file, "line": suspect.line, "reason": suspect.reason });
    if let Some(fix) = &suspect.fix {
        object["fix"] = fix.diff.as_str().into();
    }
    object
}
