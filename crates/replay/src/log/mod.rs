//! The log: a first state, and the actions that followed.

mod cursor;
mod draft;
mod entry;
mod extent;
mod note;
mod opening;
mod read;
mod replay;
mod rules;
mod start;
mod write;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use undelve_core::{Action, GameState, Name};

pub(crate) use cursor::Cursor;
pub use cursor::Step;
pub(crate) use draft::{CHECK_EVERY, Draft};
pub(crate) use entry::Entry;
pub(crate) use extent::Extent;
#[cfg(feature = "options")]
pub(crate) use note::GAME as GAME_NOTE;
pub use note::Note;
pub use opening::Opening;
pub use replay::Replay;
pub use rules::Rules;
pub(crate) use write::lines;

use crate::error::Error;
use crate::progress::{Cancelled, Progress};
use crate::text::place;

/// A log in memory. Its first state is valid; [replaying](Log::replay) tells whether the rest is.
///
/// Actions are numbered from 1, and moment `n` is the state after `n` of them.
#[derive(Clone)]
pub struct Log {
    file: PathBuf,
    game: Option<Name>,
    start: GameState,
    /// The word that `start` was read from.
    packed: Option<Arc<str>>,
    is_sealed: bool,
    fork: Option<usize>,
    /// The header's last line.
    header_end: usize,
    /// Each with its line.
    entries: Vec<(usize, Entry)>,
    actions: usize,
    /// What is whole of the text that it was read from, if that is as a recorder writes it.
    pub(crate) whole: Option<Extent>,
    warning: Option<Warning>,
}

impl Log {
    /// Reads a file, or standard input if the path is `-`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or as [`parse`](Log::parse) fails.
    pub fn read(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Self, Error> {
        Opening::read(path, &rules)?.finish()
    }

    /// Reads a file's bytes. `name` is only for messages. [`Opening`] does it a slice at a time.
    ///
    /// # Errors
    ///
    /// If they are not a log, are beyond the [`limits`](crate::limits), or start a game that the rules
    /// cannot load.
    pub fn parse(name: impl AsRef<Path>, bytes: &[u8], rules: &impl Rules) -> Result<Self, Error> {
        Opening::new(name, bytes, &rules).finish()
    }

    /// The name that it was read under.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The name of its game, if it notes one.
    pub fn game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    /// Whether it carries its own start and content. A typed log has only a seed.
    pub fn is_sealed(&self) -> bool {
        self.is_sealed
    }

    /// The first state.
    pub fn start(&self) -> &GameState {
        &self.start
    }

    /// If it is a fork, how many actions it took from its parent.
    pub fn forked_at(&self) -> Option<usize> {
        self.fork
    }

    /// How many actions it has.
    pub fn len(&self) -> usize {
        self.actions
    }

    /// Whether it has no action.
    pub fn is_empty(&self) -> bool {
        self.actions == 0
    }

    /// Its actions, in order.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.entries.iter().filter_map(|(_, entry)| match entry {
            Entry::Action(action) => Some(action),
            _ => None,
        })
    }

    /// Its notes in order, each with its moment: the number of the action that it was written with
    /// or after.
    pub fn notes(&self) -> impl Iterator<Item = (usize, &Note)> {
        let mut actions = 0;
        self.entries.iter().filter_map(move |(_, entry)| {
            actions += usize::from(matches!(entry, Entry::Action(_)));
            match entry {
                Entry::Note(note) => Some((actions, note)),
                Entry::With(note) => Some((actions + 1, note)),
                _ => None,
            }
        })
    }

    /// What to tell the user if the file seems to have been cut short.
    pub fn warning(&self) -> Option<&Warning> {
        self.warning.as_ref()
    }

    /// Plays it from the start, one action at a time.
    pub fn replay(&self) -> Replay<'_> {
        Replay::new(self)
    }

    /// The same actions under all of today's rule switches, and without the checks, which would no
    /// longer hold. It is for trying a fix on a bug report.
    ///
    /// # Errors
    ///
    /// If the first state is not valid under those switches.
    pub fn with_current_rules(mut self) -> Result<Self, Error> {
        let registry = self.start.ruleset().registry();
        let save = self.start.to_save().with_current_rules(registry);
        self.start = GameState::from_save(save, registry)
            .map_err(|why| Error::new(&self.file, start::refused(why)))?;
        self.entries.retain(|(_, entry)| !matches!(entry, Entry::Check(_)));
        Ok(Self { packed: None, whole: None, ..self })
    }

    /// A replay that is cancelled ends early, which must not pass for the end of the log.
    pub(crate) fn unless_cancelled(&self, progress: &Progress) -> Result<(), Error> {
        if progress.is_cancelled() { Err(Error::new(&self.file, Cancelled)) } else { Ok(()) }
    }

    /// How many actions follow the last check.
    pub(crate) fn unchecked(&self) -> usize {
        let entries = self.entries.iter().rev().map(|(_, entry)| entry);
        let tail = entries.take_while(|entry| !matches!(entry, Entry::Check(_)));
        tail.filter(|entry| matches!(entry, Entry::Action(_))).count()
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut log = f.debug_struct("Log");
        log.field("file", &self.file).field("actions", &self.len()).finish_non_exhaustive()
    }
}

/// A sign that a log was cut short. It prints as `file:line: cause`, and is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    text: String,
    torn_line: Option<usize>,
}

impl Warning {
    fn torn(log: &Log, line: usize) -> Self {
        let (place, actions) = (place(&log.file, Some(line)), log.len());
        let text = format!("{place}: dropped a torn last line; the log ends at action {actions}");
        Self { text, torn_line: Some(line) }
    }

    fn unchecked(log: &Log) -> Self {
        let (place, actions) = (place(&log.file, None), log.len());
        let text =
            format!("{place}: no check follows action {actions}, so the log may be unfinished");
        Self { text, torn_line: None }
    }

    /// The line that was dropped, if the file ends in the middle of one.
    pub fn torn_line(&self) -> Option<usize> {
        self.torn_line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
