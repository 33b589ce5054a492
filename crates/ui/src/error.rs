//! What a screen cannot go on from.

use std::fmt;
use std::ops::Range;

use undelve_core::harmless;
use undelve_replay::command::Status;

/// The result of anything that can end a screen.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause to show, and the status to exit with. It converts from any error, so it is not one itself.
#[derive(Debug)]
pub struct Error {
    cause: String,
    status: Status,
}

impl Error {
    /// Bad usage, or something that cannot be read or written.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), status: Status::Failure }
    }

    /// How a command that ends with it has ended.
    pub fn status(&self) -> Status {
        self.status
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        Self { cause: error.to_string(), status: Status::of(&error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause.lines().map(harmless).collect::<Vec<_>>().join("\n"))
    }
}

/// The line on which some bytes of a text begin, counted from 1.
pub fn line_at(text: &str, bytes: Option<Range<usize>>) -> usize {
    text.bytes().take(bytes.map_or(0, |it| it.start)).filter(|it| *it == b'\n').count() + 1
}
