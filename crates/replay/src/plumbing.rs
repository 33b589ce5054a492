//! What Undelve's three commands share. It is no part of this library's interface, and may change in
//! any release.

use std::io::{self, Write};

use crate::error::{Error, ErrorKind};
pub use crate::file::{read_text, unused_path, write_file};
use crate::replay::Divergence;

/// Writes to standard output, and says whether anyone still reads it. A reader that has had enough,
/// as `head` has, is no error.
pub fn print(bytes: &[u8]) -> io::Result<bool> {
    let mut out = io::stdout();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

/// Whether an error is that of a log that diverges, for which a command exits with 1 and not 2.
pub fn is_divergence(error: &(dyn std::error::Error + 'static)) -> bool {
    let kind = error.downcast_ref().map(Error::kind);
    error.is::<Divergence>() || matches!(kind, Some(ErrorKind::Diverged(_)))
}
