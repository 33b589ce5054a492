//! What is wrong with content, and where.

use std::fmt;

use crate::data::{Name, harmless};

/// Where a value was written. Content that came from a save has no lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub file: Name,
    pub line: Option<u32>,
}

/// One mistake in the content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    origin: Option<Origin>,
    cause: String,
}

impl Problem {
    pub(crate) fn new(origin: &Origin, cause: impl Into<String>) -> Self {
        Self { origin: Some(origin.clone()), cause: cause.into() }
    }

    pub(crate) fn missing(key: &str) -> Self {
        Self { origin: None, cause: format!("the key {key:?} is missing") }
    }

    /// Errors pass outward through the values that hold them; the innermost names the line.
    pub(crate) fn or_at(mut self, origin: &Origin) -> Self {
        self.origin.get_or_insert_with(|| origin.clone());
        self
    }

    /// The name that the file was given in [`Sources`](super::Sources).
    pub fn file(&self) -> &str {
        self.origin.as_ref().map_or("", |origin| &origin.file)
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.origin.as_ref()?.line
    }

    /// What is wrong, with a suggestion if a name looks misspelt.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, cause) = (harmless(self.file()), harmless(&self.cause));
        match self.line() {
            Some(line) => write!(f, "{file}:{line}: {cause}"),
            None if file.is_empty() => f.write_str(&cause),
            None => write!(f, "{file}: {cause}"),
        }
    }
}

impl std::error::Error for Problem {}

impl serde::de::Error for Problem {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { origin: None, cause: cause.to_string() }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::missing(key)
    }
}

/// Every mistake found in the content, one a line, in order of file and line.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct ContentError(Vec<Problem>);

impl ContentError {
    pub(crate) fn new(mut problems: Vec<Problem>) -> Self {
        // A parent's mistake is found again in each child.
        problems.sort();
        problems.dedup();
        Self(problems)
    }

    /// The mistakes.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Debug for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
