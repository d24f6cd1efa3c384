//! What a diagnosis has found, as Rust values.

use itertools::Itertools;
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::program::{FileId, Location};
use crate::report::Excerpt;
use crate::term::{Cell, Outcome, known};
use crate::tools::analysis::{Edit, Place};
use crate::tools::events::place;

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$diff'(+Replacements, -Text)", "Shows what they change.", diff),
    Builtin::new("'$keep_suspects'(+Suspects)", "Keeps them for Rust.", keep).does(Effect::Other),
];

/// A line of the program that may be at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// The name that the file was loaded under.
    pub file: String,
    /// From one. For a missing clause, it is the line of the predicate's first clause.
    pub line: usize,
    /// Why the line is suspected, in a sentence.
    pub reason: String,
    /// A correction with which every example holds, if one was found.
    pub fix: Option<Fix>,
}

/// A correction that has been tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The lines that go and come, each as its number, `-` or `+`, and its text.
    pub diff: String,
    /// The changes, which do not overlap, in the order of the text as it was loaded.
    pub edits: Vec<Edit>,
}

impl Fix {
    /// The corrected text of a file, given the text that was loaded. `None` if that is too short
    /// for the edits, or they would split a character of it.
    pub fn apply(&self, file: &str, text: &str) -> Option<String> {
        let (mut corrected, mut done) = (String::new(), 0);
        for edit in self.edits.iter().filter(|edit| edit.place.file == file) {
            corrected += text.get(done..edit.place.range.start)?;
            corrected += &edit.text;
            done = edit.place.range.end;
        }
        Some(corrected + text.get(done..)?)
    }

    /// Reads a list of `Place-Text`. There is no fix in an empty one.
    fn read(m: &Machine, replacements: Cell) -> Option<Fix> {
        let read = |pair| {
            let [place, text] = m.heap.unpack(pair, known::MINUS)?;
            Some((place::from_term(m, place)?, m.heap.as_string(text)?))
        };
        let pairs = m.heap.list_items(replacements).ok()?;
        let mut found: Vec<_> = pairs.into_iter().map(read).collect::<Option<_>>()?;
        found.sort_by_key(|(at, _)| (at.file, at.span.start, at.span.end));
        let edits = found.iter().map(|&(at, text)| least_edit(m, at, text));
        let mut fix = Fix { diff: String::new(), edits: edits.collect::<Option<_>>()? };
        let files = found.iter().map(|(at, _)| at.file).dedup().collect_vec();
        for &file in &files {
            if files.len() > 1 {
                fix.diff += &format!("{}:\n", m.program.files[file as usize].name);
            }
            fix.diff += &fix.changed_lines(m, file)?;
        }
        (!fix.diff.is_empty()).then_some(fix)
    }

    fn changed_lines(&self, m: &Machine, file: FileId) -> Option<String> {
        let file = &m.program.files[file as usize];
        let corrected = self.apply(&file.name, &file.text)?;
        let [old, new] = [&*file.text, &corrected].map(|text| text.lines().collect_vec());
        let mut rows = Vec::new();
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            for change in operation.iter_changes(&old, &new) {
                match change.tag() {
                    ChangeTag::Delete => rows.push((change.old_index()? + 1, '-', change.value())),
                    ChangeTag::Insert => rows.push((change.new_index()? + 1, '+', change.value())),
                    ChangeTag::Equal => {}
                }
            }
        }
        let width = rows.iter().map(|row| row.0).max()?.to_string().len();
        let row = |(line, sign, text)| format!("{line:width$} {sign} {text}");
        Some(rows.into_iter().map(|it| row(it).trim_end().to_owned() + "\n").collect())
    }
}

/// Leaves alone what the old and the new text both start and end with.
fn least_edit(m: &Machine, at: Location, new: &str) -> Option<Edit> {
    fn shared(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
        one.zip(other).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let (file, range) = (&m.program.files[at.file as usize], at.span.range());
    let old = file.text.get(range.clone())?;
    let front = shared(old.chars(), new.chars());
    let back = shared(old[front..].chars().rev(), new[front..].chars().rev());
    Some(Edit {
        place: Place { file: file.name.to_string(), range: range.start + front..range.end - back },
        text: new[front..new.len() - back].to_owned(),
    })
}

fn diff(m: &mut Machine) -> Outcome {
    Ok(m.unify_text(1, Fix::read(m, m.arg(0)).map(|fix| fix.diff)))
}

#[derive(Default)]
struct Latest(Vec<Suspect>);

impl Extension for Latest {}

/// The suspects of the latest diagnosis, best first.
pub fn take_suspects(m: &mut Machine) -> Vec<Suspect> {
    std::mem::take(&mut m.extensions.get::<Latest>().0)
}

/// Each is `suspect(Place, Reason, Replacements)`.
fn keep(m: &mut Machine) -> Outcome {
    let read = |term| {
        let &[place, reason, replacements] = m.heap.args(m.heap.deref(term)) else {
            return None;
        };
        let at = Excerpt::at(&m.program, place::from_term(m, m.heap.deref(place))?);
        Some(Suspect {
            file: at.path.to_string(),
            line: at.line,
            reason: m.heap.as_string(m.heap.deref(reason))?.to_owned(),
            fix: Fix::read(m, m.heap.deref(replacements)),
        })
    };
    let suspects = m.heap.list_items(m.arg(0))?.into_iter().filter_map(read).collect();
    *m.extensions.get() = Latest(suspects);
    Ok(true)
}
