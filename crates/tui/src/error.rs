//! What ends the program early, and how trouble is told.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use undelve_core::harmless;
use undelve_replay::command::Status;

/// The result of anything that can end the program.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause to print, and an exit code. It converts from any error, so it is not one itself.
#[derive(Debug)]
pub struct Error {
    cause: String,
    code: u8,
}

impl Error {
    /// Bad usage, or a file that cannot be read or written.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), code: 2 }
    }

    /// The process's exit code: 1 for a log that diverges, and otherwise 2.
    pub fn code(&self) -> u8 {
        self.code
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        Self { cause: error.to_string(), code: Status::of(&error).code() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause.lines().map(harmless).collect::<Vec<_>>().join("\n"))
    }
}

/// Writes to standard error, if the terminal or the pipe is still there.
pub fn complain(trouble: impl fmt::Display) {
    _ = writeln!(io::stderr(), "undelve: {}", Error::new(trouble));
}

/// The line on which some bytes of a text begin, counted from 1.
pub fn line_at(text: &str, bytes: Option<Range<usize>>) -> usize {
    text.bytes().take(bytes.map_or(0, |it| it.start)).filter(|it| *it == b'\n').count() + 1
}
