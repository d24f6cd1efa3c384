//! Formatted text, with the columns that `~t`, `~|` and `~+` set.

use crate::io::column_after;

#[derive(Default)]
pub struct Page {
    pub text: String,
    pub column: usize,
    /// The column of the last stop. As in SWI-Prolog, a new line does not reset it.
    pub stop: usize,
    /// Where in `text` padding may go since the last stop, and with which character.
    fills: Vec<(usize, char)>,
}

impl Page {
    pub fn starting_at(column: usize) -> Page {
        Page { column, ..Page::default() }
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = column_after(self.column, text);
    }

    pub fn allow_fill(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    /// Pads the text since the last stop to end at `column`, on its right if nowhere else.
    pub fn stop_at(&mut self, column: usize) {
        if self.fills.is_empty() {
            self.allow_fill(' ');
        }
        let padding = column.saturating_sub(self.column);
        let (share, extra) = (padding / self.fills.len(), padding % self.fills.len());
        // From the right, which keeps the offsets true and gives the last fills what is over.
        for (index, (offset, fill)) in self.fills.drain(..).rev().enumerate() {
            let count = share + usize::from(index < extra);
            self.text.insert_str(offset, &fill.to_string().repeat(count));
        }
        // Text that overflows its column pushes the later ones along with it.
        self.column = column;
        self.stop = column;
    }
}
