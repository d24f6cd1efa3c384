//! The one diagnosis that follows a run of unit tests.

use std::time::Duration;

use crate::tools::diagnose::{Suspect, take_suspects};
use crate::tools::test::{TestResult, TestStatus};
use crate::{Engine, Error, Term};

/// A diagnosis keeps to its own budget, and this is in case it is held up all the same.
const HARD_LIMIT: Duration = Duration::from_secs(60);

/// What the tests, taken together, say about where the program is at fault.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Best first, and three at most.
    pub suspects: Vec<Suspect>,
    /// All of it as `gridlog test` prints it. Empty if there is nothing to say.
    pub text: String,
}

/// The verdicts of a run so far, and whether their diagnosis is under way.
#[derive(Default)]
pub(super) struct Diagnosing {
    verdicts: Vec<Term>,
    has_failure: bool,
    is_open: bool,
}

impl Diagnosing {
    pub fn note(&mut self, result: &TestResult) {
        self.has_failure |= result.status == TestStatus::Failed;
        let (file, line) = (Term::atom(&result.file), Term::from(result.line as i64));
        let status = Term::atom(result.status.word());
        let got = result.details.iter().find(|(label, _)| label == "got");
        let got = Term::from(got.map_or("", |(_, text)| text));
        self.verdicts.push(Term::compound("verdict", [file, line, status, got]));
    }

    pub fn advance(&mut self, engine: &mut Engine, time: Option<Duration>) -> bool {
        if self.has_failure && !std::mem::replace(&mut self.is_open, true) {
            engine.machine.limits.time = Some(HARD_LIMIT);
            let verdicts = Term::from(self.verdicts.clone());
            engine.open_call("diagnose", "tests_diagnosis", &[verdicts], &["Text"]);
        }
        !self.is_open || engine.advance(time)
    }

    pub fn finish(&mut self, engine: &mut Engine) -> Result<Diagnosis, Error> {
        self.advance(engine, None);
        if !std::mem::take(&mut self.is_open) {
            return Ok(Diagnosis::default());
        }
        let answer = engine.next_answer()?;
        let text = answer.as_ref().and_then(|answer| answer["Text"].as_str());
        let suspects = take_suspects(&mut engine.machine);
        Ok(Diagnosis { suspects, text: text.unwrap_or_default().to_owned() })
    }
}
