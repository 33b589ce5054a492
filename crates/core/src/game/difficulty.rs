//! How hard a game is.

use crate::content::Sources;

/// How hard a game is: changes to its content, which apply after all others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// What `--difficulty` and the settings call it.
    pub name: String,
    /// Its changes.
    pub changes: Sources,
}

/// A word that names none of a game's difficulties.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word:?} is not a difficulty; {}", match &known[..] {
    [] => "this game has none".into(),
    [only] => format!("choose {only}"),
    [most @ .., last] => format!("choose {} or {last}", most.join(", ")),
})]
pub struct NoSuchDifficulty {
    pub(super) word: String,
    pub(super) known: Vec<String>,
}
