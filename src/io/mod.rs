//! Streams, and the host that connects them to the world.

mod decode;
mod editor;
mod encoding;
mod host;
mod input;
mod output;
mod size;
mod streams;
mod system;

pub use decode::{TextReader, bytes_as_text, decode_source, decode_text, with_newlines};
pub use encoding::Encoding;
pub use host::{FileInfo, Host};
pub use input::{EofAction, Input, Progress};
pub use output::{Buffering, Output, Sink, column_after};
pub use size::{MAX_FILE_BYTES, check_size, size_fault};
pub use streams::{Channel, Key, Standard, Stream, StreamId, Streams};
pub use system::{Access, SystemHost};

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::term::Atoms;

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
