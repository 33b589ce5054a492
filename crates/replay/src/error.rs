//! What is wrong with a file, and where.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use undelve_core::harmless;

use crate::divergence::Divergence;
use crate::progress::Cancelled;
use crate::text::{place, quoted};

/// A file that cannot be read or written. It prints as `file:line: cause`, and is safe to show.
#[derive(Debug)]
pub struct Error {
    file: PathBuf,
    line: Option<usize>,
    kind: ErrorKind,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system refused.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// A new file was asked for, and the name is taken.
    #[error("it already exists, and was left as it is")]
    Exists,
    /// Another [`Recorder`](crate::Recorder) has the log.
    #[error("another game is writing to it")]
    Locked,
    /// The log's format is of a later release.
    #[error(
        "the format \"undelve-log {0}\" needs a later release; this one reads \"undelve-log 1\""
    )]
    NewerFormat(String),
    /// Something is over one of the [`limits`](crate::limits).
    #[error("{what} is over the limit of {limit} {unit}")]
    #[non_exhaustive]
    TooLarge {
        /// What is too large.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
        /// What the limit counts.
        unit: &'static str,
    },
    /// A line is not in the format.
    #[error("{0}")]
    Syntax(String),
    /// The first state cannot be loaded or built.
    #[error("the game cannot start: {0}")]
    Start(String),
    /// The log names another game than the one that it was read with, which cannot load it.
    #[error("this is a log of the game {}, which this one cannot play", quoted(.0))]
    OtherGame(String),
    /// Something was not written, because it could not have been read back.
    #[error("this could not be read back, so it was not written: {0}")]
    Unreadable(String),
    /// The log reads well but does not replay.
    #[error("{}", .0.explanation())]
    Diverged(Box<Divergence>),
    /// The work was [cancelled](crate::Progress::cancel).
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn new(file: &Path, kind: impl Into<ErrorKind>) -> Self {
        Self { file: file.into(), line: None, kind: kind.into() }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The file, as it was named.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }
}

impl ErrorKind {
    pub(crate) fn check_size(what: &'static str, bytes: usize, limit: usize) -> Result<(), Self> {
        if bytes > limit { Err(Self::TooLarge { what, limit, unit: "bytes" }) } else { Ok(()) }
    }
}

impl From<Divergence> for Error {
    fn from(divergence: Divergence) -> Self {
        let (file, line) = (divergence.file.clone(), Some(divergence.line()));
        Self { file, line, kind: ErrorKind::Diverged(Box::new(divergence)) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.kind.to_string();
        let cause: Vec<_> = cause.lines().map(harmless).collect();
        write!(f, "{}: {}", place(&self.file, self.line), cause.join("\n  "))
    }
}

impl std::error::Error for Error {}
