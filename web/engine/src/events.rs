//! The library's values as the events that the page shows.

use std::collections::BTreeSet;
use std::path::Path;

use gridlog::toplevel::replay::Recording;
use gridlog::toplevel::{Binding, Finding, Fix, Note, ProofStep, Solution, Suspect, TestResult};
use gridlog::{Diagnostic, Error, ErrorKind, Severity};
use serde_json::{Value, json};

use crate::asked::Asked;
use crate::disk::Disk;

/// The page would freeze on laying out a value of megabytes.
const LONGEST_VALUE: usize = 20_000;
const MOST_CONSTRAINTS: usize = 500;

pub fn output(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| json!({ "kind": "output", "text": text }))
}

pub fn note(text: &str) -> Value {
    json!({ "kind": "note", "text": text })
}

/// Why a puzzle cannot be solved, or a move cannot be made.
pub fn refusal(text: &str) -> Value {
    json!({ "kind": "refusal", "text": text })
}

pub fn ending(error: &Error) -> Value {
    let kind = match error.kind() {
        ErrorKind::Halted(_) => "halted",
        ErrorKind::BadQuery => "badQuery",
        _ => "error",
    };
    in_parts(kind, error.diagnostic())
}

pub fn message(diagnostic: &Diagnostic) -> Value {
    in_parts("message", diagnostic)
}

fn in_parts(kind: &str, diagnostic: &Diagnostic) -> Value {
    let place = |(file, line, column)| json!({ "file": file, "line": line, "column": column });
    json!({
        "kind": kind,
        "severity": if diagnostic.severity() == Severity::Error { "error" } else { "warning" },
        "text": clipped(diagnostic.message()),
        "place": diagnostic.position().map(place),
        "excerpt": diagnostic.excerpt().map(|parts| parts.map(clipped)),
        "advice": diagnostic.advice().map(clipped).collect::<Value>(),
    })
}

pub fn answer(solution: &Solution, asked: &Asked) -> Value {
    let parts = solution.parts();
    let binding = |Binding { name, text, grid, .. }: &Binding| {
        let board = grid.as_ref().map(|grid| {
            Recording::of_position(&asked.puzzle(name, grid), grid, None).to_json().to_owned()
        });
        json!({ "name": name, "text": clipped(text), "board": board })
    };
    let constraints = parts.constraints.iter().take(MOST_CONSTRAINTS);
    json!({
        "kind": "answer",
        "bindings": parts.bindings.iter().map(binding).collect::<Value>(),
        "constraints": constraints.map(|goal| clipped(goal)).collect::<Value>(),
        "unlisted": parts.constraints.len().saturating_sub(MOST_CONSTRAINTS),
        "drawn": parts.drawn_constraints.len(),
        "needsLabelling": solution.notes().contains(&Note::LabellingIsMissing),
    })
}

pub fn finding(finding: &Finding) -> Option<Value> {
    let step = |ProofStep { parent, goal, place, premises, .. }: &ProofStep| {
        let place = place.as_ref().map(|(file, line)| json!({ "file": file, "line": line }));
        json!({ "parent": parent, "goal": goal, "place": place, "premises": premises })
    };
    Some(match finding {
        Finding::Proof(steps) => {
            json!({ "kind": "proof", "steps": steps.iter().map(step).collect::<Value>() })
        }
        Finding::Tree(svg) => json!({ "kind": "tree", "svg": svg }),
        Finding::Profile { rows, is_complete } => {
            json!({ "kind": "profile", "rows": rows, "isComplete": is_complete })
        }
        _ => return None,
    })
}

/// A correction comes as the text of each file before and after it.
pub fn suspects(suspects: &[Suspect], disk: &Disk) -> Option<Value> {
    let fix = |fix: &Fix| {
        let names: BTreeSet<_> = fix.edits.iter().map(|edit| &edit.place.file).collect();
        let files = names.into_iter().map(|name| {
            let before = String::from_utf8(disk.read(Path::new(name)).ok()?).ok()?;
            Some(json!({ "name": name, "after": fix.apply(name, &before)?, "before": before }))
        });
        json!({ "diff": fix.diff, "files": files.collect::<Option<Vec<_>>>().unwrap_or_default() })
    };
    let suspect = |suspect: &Suspect| {
        json!({
            "place": { "file": suspect.file, "line": suspect.line },
            "reason": suspect.reason,
            "fix": suspect.fix.as_ref().map(fix),
        })
    };
    let all: Vec<_> = suspects.iter().map(suspect).collect();
    (!all.is_empty()).then(|| json!({ "kind": "suspects", "suspects": all }))
}

pub fn replay(recording: &Recording) -> Value {
    json!({ "kind": "replay", "page": recording.to_page() })
}

pub fn test(result: &TestResult) -> Value {
    let details = result.details.iter().map(|(label, text)| json!([label, clipped(text)]));
    json!({
        "kind": "test",
        "name": result.name,
        "place": { "file": result.file, "line": result.line },
        "status": result.status.to_string(),
        "details": details.collect::<Value>(),
    })
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => {
            format!("{}… ({} more characters)", &text[..end], text[end..].chars().count())
        }
        None => text.to_owned(),
    }
}
