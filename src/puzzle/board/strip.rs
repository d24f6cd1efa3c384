//! Text that knows its width and its colours.

use super::style::Ink;

/// Part of one line of the picture, as runs of text that each have an ink.
#[derive(Clone, Default)]
pub struct Strip {
    runs: Vec<(String, Ink)>,
    pub width: usize,
}

impl Strip {
    pub fn of(text: &str, ink: Ink) -> Strip {
        let mut strip = Strip::default();
        strip.push(text, ink);
        strip
    }

    pub fn push(&mut self, text: &str, ink: Ink) {
        self.width += text.chars().count();
        match self.runs.last_mut() {
            Some((last, last_ink)) if *last_ink == ink => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.runs.push((text.to_owned(), ink)),
        }
    }

    pub fn append(&mut self, other: &Strip) {
        for (text, ink) in &other.runs {
            self.push(text, *ink);
        }
    }

    pub fn pad_to(&mut self, width: usize) {
        self.push(&" ".repeat(width.saturating_sub(self.width)), Ink::NONE);
    }

    pub fn text(&self) -> String {
        self.render(false)
    }

    pub fn render(&self, colour: bool) -> String {
        let shown = |(text, ink): &(String, Ink)| match colour {
            true => ink.paint(text),
            false => text.clone(),
        };
        self.runs.iter().map(shown).collect()
    }
}
