//! Finding a character of a long text by its position.
//!
//! Text is UTF-8. A long one comes with a *tally* for each full block of its bytes: how many
//! characters have begun by the end of that block.

/// The bytes of text to a tally.
pub const BLOCK: usize = 128;

pub fn tallies(text: &str) -> Box<[u32]> {
    let running = text.as_bytes().chunks_exact(BLOCK).scan(0, |total, block| {
        *total += count_characters(block) as u32;
        Some(*total)
    });
    running.collect()
}

fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

/// For a block at most, whose count fits a byte. That lets it be added up many bytes at a time.
fn count_characters(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    bytes.iter().map(|&byte| u8::from(starts_character(byte))).sum::<u8>().into()
}

/// A text in which positions and byte offsets convert without a walk from its start.
#[derive(Clone, Copy)]
pub struct IndexedText<'a> {
    pub bytes: &'a [u8],
    pub tallies: &'a [u32],
}

impl IndexedText<'_> {
    /// The number of characters.
    pub fn length(&self) -> usize {
        self.position(self.bytes.len())
    }

    /// How many characters begin before a byte offset.
    pub fn position(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.before_block(block) + count_characters(&self.bytes[block * BLOCK..offset])
    }

    /// The byte offset of the character at a position, or the end of the text if it has none.
    pub fn offset(&self, position: usize) -> usize {
        let block = self.tallies.partition_point(|&tally| tally as usize <= position);
        let mut starts =
            (block * BLOCK..self.bytes.len()).filter(|&at| starts_character(self.bytes[at]));
        starts.nth(position - self.before_block(block)).unwrap_or(self.bytes.len())
    }

    fn before_block(&self, block: usize) -> usize {
        block.checked_sub(1).map_or(0, |earlier| self.tallies[earlier] as usize)
    }
}
