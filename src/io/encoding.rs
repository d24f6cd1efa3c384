//! The encodings that a program can name for a stream.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Read as whatever it turns out to be, and written as UTF-8.
    Text,
    Utf8,
    Latin1,
    Ascii,
    Octet,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Encoding> {
        use Encoding::{Ascii, Latin1, Octet, Text, Utf8};
        match name {
            "text" | "default" => Some(Text),
            _ => [Utf8, Latin1, Ascii, Octet].into_iter().find(|each| each.name() == name),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Text | Encoding::Utf8 => "utf8",
            Encoding::Latin1 => "iso_latin_1",
            Encoding::Ascii => "ascii",
            Encoding::Octet => "octet",
        }
    }

    pub fn is_single_byte(self) -> bool {
        !matches!(self, Encoding::Text | Encoding::Utf8)
    }

    /// `None` if the text has a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        match self {
            Encoding::Text | Encoding::Utf8 => Some(text.as_bytes().into()),
            Encoding::Ascii => text.is_ascii().then(|| text.as_bytes().into()),
            Encoding::Latin1 | Encoding::Octet => text
                .chars()
                .map(|c| u8::try_from(c).ok())
                .collect::<Option<Vec<u8>>>()
                .map(Cow::from),
        }
    }
}
