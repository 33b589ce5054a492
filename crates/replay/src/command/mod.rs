//! What a game's commands have in common: options, printing, quoting, and the exit status.
//!
//! A reader may leave early, as `head` does, and that must never pass for success. So a command that
//! has a verdict to reach or files to write uses [`print()`] and goes on, and one whose output is all
//! its work uses [`try_print`] and stops with [`Status::Closed`].

#[cfg(feature = "options")]
mod games;
#[cfg(feature = "options")]
mod options;

use std::error::Error;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::ExitCode;

#[cfg(feature = "options")]
pub use games::{Invocation, game_of_log};
#[cfg(feature = "options")]
pub use options::{ContentOptions, OptionError, completions};

use crate::{Divergence, ErrorKind};

/// How a command ended, worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// Exit 0.
    Success,
    /// Exit 141, as for a broken pipe in a shell: the reader left, and the work was not finished.
    /// It needs no message.
    Closed,
    /// Exit 1: a log diverges, or a search has no result.
    Negative,
    /// Exit 2: bad usage, or a file that cannot be read or written.
    Failure,
}

impl Status {
    /// The status that an error, or any of its sources, calls for.
    pub fn of(error: &(dyn Error + 'static)) -> Self {
        let special = |error: &(dyn Error + 'static)| {
            let kind = error.downcast_ref().map(crate::Error::kind);
            let diverged = error.is::<Divergence>() || matches!(kind, Some(ErrorKind::Diverged(_)));
            let closed = matches!(error.downcast_ref(), Some(PrintError::Closed));
            diverged.then_some(Self::Negative).or(closed.then_some(Self::Closed))
        };
        let mut causes = std::iter::successors(Some(error), |&error| error.source());
        causes.find_map(special).unwrap_or(Self::Failure)
    }

    /// The process's exit code.
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Failure => 2,
            Self::Closed => 141,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}

/// Why something was not printed.
#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    /// Nobody reads the output any more.
    #[error("the output is closed")]
    Closed,
    /// The system refused, as on a full disk.
    #[error("the output cannot be written: {0}")]
    Io(io::Error),
}

/// Writes to standard output, or to nowhere if its reader has left.
///
/// # Errors
///
/// [`PrintError::Io`] if the system refuses for another reason.
pub fn print(bytes: &[u8]) -> Result<(), PrintError> {
    match try_print(bytes) {
        Err(PrintError::Closed) => Ok(()),
        printed => printed,
    }
}

/// Writes to standard output.
///
/// # Errors
///
/// If its reader has left, or the system refuses.
pub fn try_print(bytes: &[u8]) -> Result<(), PrintError> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => PrintError::Closed,
        _ => PrintError::Io(error),
    })
}

/// A path or name as one word of a command that the user is shown, quoted for their shell if need be.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    shell_escape::escape(word.as_ref().to_string_lossy()).into_owned()
}
