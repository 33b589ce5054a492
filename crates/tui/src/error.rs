//! What ends the program early.

use std::fmt;

use undelve_core::harmless;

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
        let any: &dyn std::error::Error = &error;
        let kind = any.downcast_ref().map(undelve_replay::Error::kind);
        let diverged = any.is::<undelve_replay::Divergence>()
            || matches!(kind, Some(undelve_replay::ErrorKind::Diverged(..)));
        Self { cause: error.to_string(), code: if diverged { 1 } else { 2 } }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause.lines().map(harmless).collect::<Vec<_>>().join("\n"))
    }
}
