//! A level that teaches a game.

use crate::content::Sources;

/// A short level, which is content like any other and has an ordinary log.
///
/// A message that begins "Lesson N, TITLE: " stays on the screen until the next. It should name no key,
/// since players have their own; the lesson's [`LessonAid`] shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tutorial {
    /// Its changes to the game's content.
    pub changes: Sources,
    /// The seed of its world.
    pub seed: u64,
    /// What goes with each lesson.
    pub aids: Vec<LessonAid>,
}

/// The keys that a lesson needs, and the lines to type instead in the plain mode.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LessonAid {
    /// The lesson's title.
    pub title: String,
    /// Each command, as `keys.toml` names it, and what it does here. `steps` and `diagonals` stand for
    /// the keys that move.
    pub keys: Vec<(String, String)>,
    /// Lines to try.
    pub lines: String,
}

impl Tutorial {
    /// A level made of changes to the game's content, and a seed.
    pub fn new(changes: Sources, seed: u64) -> Self {
        Self { changes, seed, aids: Vec::new() }
    }

    /// With the aid for the lesson of a title.
    #[must_use]
    pub fn aid(mut self, title: &str, keys: &[(&str, &str)], lines: &str) -> Self {
        let keys = keys.iter().map(|(name, does)| ((*name).into(), (*does).into())).collect();
        self.aids.push(LessonAid { title: title.into(), keys, lines: lines.into() });
        self
    }
}
