//! Where a value of the content was written.

use std::fmt;
use std::sync::Arc;

use crate::data::Name;

/// Content that came from a save has no files or lines. The order puts a user's lines first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Origin {
    pub built_in: bool,
    pub file: Name,
    pub line: Option<u32>,
    /// Empty until the tree is [labelled](super::Node::label).
    pub path: Path,
}

impl Origin {
    /// Whether it is among a registry's defaults, which have no file.
    pub fn is_default(&self) -> bool {
        self.built_in && self.file.is_empty()
    }

    /// Whether it is a line that the user can change.
    pub fn is_users(&self) -> bool {
        !self.built_in && self.line.is_some()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// The keys that lead to a value, such as `creature.rat.stats`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path(Option<Arc<[Name]>>);

impl Path {
    pub fn of_entry(section: &str, name: &str) -> Self {
        Self(Some([section.into(), name.into()].into()))
    }

    pub fn keys(&self) -> &[Name] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn join(&self, key: &Name) -> Self {
        Self(Some(self.keys().iter().chain([key]).cloned().collect()))
    }

    /// The entry that it lies in.
    pub fn entry(&self) -> Self {
        Self(Some(self.keys().iter().take(2).cloned().collect()))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let spell = |key: &Name| {
            if key.chars().all(is_bare) { key.to_string() } else { format!("{key:?}") }
        };
        f.write_str(&self.keys().iter().map(spell).collect::<Vec<_>>().join("."))
    }
}
