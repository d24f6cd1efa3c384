//! The limit on text that is read whole: a file, or a line of standard input.

use std::io;

use crate::term::Fault;

pub const MAX_FILE_BYTES: u64 = 1 << 28;

pub fn check_size(size: u64) -> io::Result<()> {
    if size > MAX_FILE_BYTES {
        let message = format!("it is past the file size limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

/// The fault for a failure to read `what`, if the reason was its size.
pub fn size_fault(error: &io::Error, what: &str) -> Option<Fault> {
    let fault = || Fault::representation("max_file_size");
    (error.kind() == io::ErrorKind::FileTooLarge)
        .then(|| fault().because(format!("cannot read {what}: {error}")))
}
