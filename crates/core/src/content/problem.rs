//! What is wrong with content, and where.

use std::fmt;

use super::origin::Origin;
use crate::data::harmless;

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

    /// A built-in line is only wrong because of what a user merged into its `table`.
    pub(crate) fn blaming(self, table: &Origin, advice: &str) -> Self {
        match &self.origin {
            Some(origin) if origin.built_in && table.is_users() => {
                let cause = &self.cause;
                Self::new(table, format!("this merges with {origin}, which gives: {cause}{advice}"))
            }
            _ => self,
        }
    }

    fn is_built_in(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.built_in)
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

/// Something in content that loads and plays, but not as it is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Warning {
    /// It cannot work: it is cut short, ignored, or fails in play.
    Mistake(Problem),
    /// It is sound, but nothing comes of it.
    Unused(Problem),
}

impl Warning {
    /// Its file, line and cause.
    pub fn problem(&self) -> &Problem {
        let (Self::Mistake(problem) | Self::Unused(problem)) = self;
        problem
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem().fmt(f)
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
        // The built-in files worked until the user's came, so their errors follow from those.
        if !problems.iter().all(Problem::is_built_in) {
            problems.retain(|problem| !problem.is_built_in());
        }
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
