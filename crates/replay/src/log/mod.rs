//! The log: a first state, and the actions that followed.

mod entry;
pub mod limits;
mod note;
mod read;
mod start;
mod write;

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use undelve_core::{Action, GameState, Registry, Ruleset};

pub(crate) use entry::Entry;
pub use note::Note;
pub(crate) use read::{Reading, read};
pub(crate) use write::{CHECK_EVERY, check_extent, lines};

use crate::error::{Error, ErrorKind, place};
use crate::files;
use crate::progress::{Cancelled, Progress};
use crate::replay::Replay;

/// The game that a log is read with. A [`Registry`] opens any log that has `start`. A [`Ruleset`]
/// also opens typed logs, which start from their seed under its content.
pub trait Rules {
    /// The code that a log's own content is bound to.
    fn registry(&self) -> &Registry;

    /// The game of a log without `start`.
    fn ruleset(&self) -> Option<&Ruleset>;
}

impl Rules for Registry {
    fn registry(&self) -> &Registry {
        self
    }

    fn ruleset(&self) -> Option<&Ruleset> {
        None
    }
}

impl Rules for Ruleset {
    fn registry(&self) -> &Registry {
        self.registry()
    }

    fn ruleset(&self) -> Option<&Ruleset> {
        Some(self)
    }
}

/// A log in memory. Its first state is valid; [replaying](Log::replay) tells whether the rest is.
///
/// Actions are numbered from 1, and moment `n` is the state after `n` of them.
#[derive(Clone)]
pub struct Log {
    file: PathBuf,
    start: GameState,
    sealed: bool,
    fork: Option<usize>,
    /// The header's last line.
    pub(crate) header_end: usize,
    /// Each with its line.
    pub(crate) entries: Vec<(usize, Entry)>,
    warning: Option<Warning>,
}

impl Log {
    /// Reads a file, or standard input if the path is `-`.
    pub fn read(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = if path == Path::new("-") {
            files::read_stream(std::io::stdin())
        } else {
            File::open(path).map_err(ErrorKind::Io).and_then(|it| files::read_file(&it))
        };
        Self::parse(path, &bytes.map_err(|kind| Error::new(path, kind))?, rules)
    }

    /// Reads a file's bytes. `name` is only for messages.
    pub fn parse(name: impl AsRef<Path>, bytes: &[u8], rules: &impl Rules) -> Result<Self, Error> {
        read(name.as_ref(), bytes, rules).map(|reading| reading.log)
    }

    /// The name that it was read under.
    pub fn file(&self) -> &Path {
        &self.file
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
        self.actions().count()
    }

    /// Whether it has no action.
    pub fn is_empty(&self) -> bool {
        self.actions().next().is_none()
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
    pub fn with_current_rules(mut self) -> Result<Self, Error> {
        let registry = self.start.ruleset().registry();
        let save = self.start.to_save().with_current_rules(registry);
        self.start = GameState::from_save(save, registry)
            .map_err(|why| Error::new(&self.file, start::refused(why)))?;
        self.entries.retain(|(_, entry)| !matches!(entry, Entry::Check(_)));
        Ok(self)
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
