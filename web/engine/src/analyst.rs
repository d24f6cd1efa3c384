//! `gridlog::analysis` for the editor, which counts UTF-16 units where the library counts bytes.

use std::ops::Range;

use gridlog::Severity;
use gridlog::analysis::{self, Analysis, Completion, Completions, Fix, Problem, Token, Workspace};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Gathers the texts for an [`Analyst`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Texts(Workspace);

#[wasm_bindgen]
impl Texts {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Texts {
        Texts::default()
    }

    /// A text that is not `loaded` counts only if another one asks for it.
    pub fn with(self, name: &str, text: &str, is_loaded: bool) -> Texts {
        Texts(if is_loaded { self.0.file(name, text) } else { self.0.importable(name, text) })
    }

    pub fn analyse(self) -> Analyst {
        Analyst(self.0.analyse())
    }
}

#[wasm_bindgen]
pub struct Analyst(Analysis);

#[wasm_bindgen]
impl Analyst {
    /// The tokens and the problems of a file.
    pub fn survey(&self, file: &str) -> String {
        let offsets = self.offsets(file);
        json!({
            "tokens": tokens(&self.0.tokens(file), &offsets),
            "problems": self.0.problems_in(file).map(|it| problem(it, &offsets)).collect::<Value>(),
        })
        .to_string()
    }

    pub fn completions(&self, file: &str, offset: usize) -> String {
        let offsets = self.offsets(file);
        completions(&self.0.completions(file, offsets.byte(offset)), &offsets)
    }

    pub fn query_completions(&self, query: &str, offset: usize) -> String {
        let offsets = Offsets::of(query);
        completions(&self.0.query_completions(query, offsets.byte(offset)), &offsets)
    }

    pub fn hover(&self, file: &str, offset: usize) -> String {
        let offsets = self.offsets(file);
        let hover = self.0.hover(file, offsets.byte(offset)).map(|hover| {
            json!({
                "range": offsets.units(&hover.range),
                "title": hover.title,
                "modes": hover.modes,
                "text": hover.text,
                "hasSource": hover.file.is_some(),
            })
        });
        json!(hover).to_string()
    }

    pub fn definition(&self, file: &str, offset: usize) -> String {
        let place = self.0.definition(file, self.offsets(file).byte(offset)).map(|place| {
            let bundled = place.file.strip_prefix(analysis::BUNDLED_PREFIX);
            json!({
                "file": bundled.unwrap_or(&place.file),
                "range": self.offsets(&place.file).units(&place.range),
                "bundledText": analysis::bundled_text(&place.file),
            })
        });
        json!(place).to_string()
    }

    fn offsets(&self, file: &str) -> Offsets {
        Offsets::of(self.0.text(file).unwrap_or_default())
    }
}

/// The tokens of a text that is no part of the program.
#[wasm_bindgen]
pub fn highlight(text: &str) -> String {
    tokens(&analysis::highlight(text), &Offsets::of(text)).to_string()
}

fn tokens(tokens: &[Token], offsets: &Offsets) -> Value {
    let token = |token: &Token| {
        let [from, to] = offsets.units(&token.range);
        json!([from, to, token.class.name()])
    };
    tokens.iter().map(token).collect()
}

fn problem(problem: &Problem, offsets: &Offsets) -> Value {
    let fix = |fix: &Fix| {
        let edits = fix.edits.iter().map(|edit| {
            let [from, to] = offsets.units(&edit.place.range);
            json!({ "from": from, "to": to, "insert": edit.text })
        });
        json!({ "title": fix.title, "changes": edits.collect::<Value>() })
    };
    json!({
        "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
        "message": problem.message,
        "advice": problem.advice,
        "range": problem.place.as_ref().map_or([0, 0], |place| offsets.units(&place.range)),
        "fixes": problem.fixes.iter().map(fix).collect::<Value>(),
    })
}

fn completions(completions: &Completions, offsets: &Offsets) -> String {
    let item = |Completion { name, kind, detail, text, .. }: &Completion| {
        let kind = format!("{kind:?}").to_lowercase();
        json!({ "name": name, "kind": kind, "detail": detail, "text": text })
    };
    let items: Value = completions.items.iter().map(item).collect();
    json!({ "range": offsets.units(&completions.range), "items": items }).to_string()
}

/// The byte at which each UTF-16 unit of a text starts, and then the text's length.
struct Offsets(Vec<usize>);

impl Offsets {
    fn of(text: &str) -> Offsets {
        let starts = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
        Offsets(starts.chain([text.len()]).collect())
    }

    fn byte(&self, unit: usize) -> usize {
        self.0[unit.min(self.0.len() - 1)]
    }

    fn units(&self, bytes: &Range<usize>) -> [usize; 2] {
        let last = self.0.len() - 1;
        [bytes.start, bytes.end].map(|byte| self.0.partition_point(|&at| at < byte).min(last))
    }
}
