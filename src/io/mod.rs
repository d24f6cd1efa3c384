//! Streams, and the host that connects them to the world.

mod host;
mod input;
mod output;
mod streams;
mod system;

pub use host::{FileInfo, Host, MAX_FILE_BYTES};
pub use input::{EofAction, Input, Progress};
pub use output::{Output, Sink, column_after};
pub use streams::{Channel, Standard, Stream, StreamId, Streams};
pub use system::{Access, SystemHost};

use encoding_rs::{Encoding, WINDOWS_1252};

/// Decodes a text file: as its byte-order mark says, else as UTF-8, else as Windows-1252.
pub fn decode_text(bytes: Vec<u8>) -> String {
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        return encoding.decode_with_bom_removal(&bytes).0.into_owned();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| {
        // Line by line, as one pasted comment should not garble the UTF-8 around it.
        let lines = error.as_bytes().split_inclusive(|&byte| byte == b'\n');
        lines
            .map(|line| match str::from_utf8(line) {
                Ok(text) => text.into(),
                Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
            })
            .collect()
    })
}

/// As [`decode_text`], for the whole of a program.
pub fn decode_source(bytes: Vec<u8>) -> String {
    let text = decode_text(bytes);
    // Were lines that end in a carriage return alone kept, a `%` would hide the rest of the file.
    match text.contains('\n') {
        true => text,
        false => text.replace('\r', "\n"),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::term::Atoms;

    #[test]
    fn source_files_decode_whatever_editor_saved_them() {
        let files: [&[u8]; 5] = [
            "é\n".as_bytes(),
            b"\xef\xbb\xbf\xc3\xa9\n",
            b"\xff\xfe\xe9\0\n\0",
            b"\xfe\xff\0\xe9\0\n",
            b"\xe9\n",
        ];
        for bytes in files {
            assert_eq!(decode_source(bytes.to_vec()), "é\n");
        }
        assert_eq!(decode_source(b"\xe9\n\xc3\xa9".to_vec()), "é\né");
    }

    #[test]
    fn a_host_without_access_captures_output_and_sees_nothing() {
        let host = Box::new(SystemHost::with(Access::default()));
        let mut streams = Streams::new(host, &mut Atoms::default());
        streams.write_output("one\n\ttwo").unwrap();
        assert_eq!(streams.output_column(), 11);
        let host = streams.host();
        assert_eq!(host.take_output(), "one\n\ttwo");
        assert_eq!(host.take_output(), "");
        assert!(host.read_file(Path::new("Cargo.toml")).is_err());
        assert!(host.modified(Path::new("Cargo.toml")).is_none());
        assert!(host.variable("PATH").is_none());
    }
}
