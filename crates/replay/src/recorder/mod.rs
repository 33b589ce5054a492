//! A game that is written to its log as it is played.

mod resume;
mod tail;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use undelve_core::{Action, GameState, Rejection, try_step};

pub use resume::{Reopened, Resumed};
use tail::Tail;

use crate::error::Error;
use crate::files::{self, Existing};
use crate::log::{CHECK_EVERY, Entry, Log, Note, Rules};
use crate::progress::Progress;

/// A game and its log, kept in step: an action is in the file before its state can be seen.
///
/// It keeps other writers out of the file. Call [`check`](Recorder::check) on a clean exit; without
/// that, nothing is lost but the last check.
#[derive(Debug)]
pub struct Recorder {
    tail: Tail,
    state: GameState,
    actions: usize,
    unchecked: usize,
}

/// Why an action was not played. Either way, the game and its log are as they were.
///
/// It will gain no variant: a new cause is a [`Rejection`] or an [`ErrorKind`](crate::ErrorKind).
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The game refused it.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// It could not be written.
    #[error("the log cannot be written: {0}")]
    Log(#[from] Error),
}

impl Recorder {
    /// Starts a log in a new file, making its folder if need be. It never overwrites.
    pub fn create(path: impl AsRef<Path>, start: &GameState) -> Result<Self, Error> {
        Self::write(path.as_ref(), &Log::record(start, []), start.clone())
    }

    /// Plays on from the end of a log, cutting off a torn last line. A typed or re-encoded log is
    /// left alone, and goes on in a sealed copy beside it. One that diverges is an error.
    ///
    /// [`Reopened`] does the same in two steps, with progress.
    pub fn resume(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Resumed, Error> {
        Reopened::new(path, rules)?.resume(&Progress::new(), |_| ())
    }

    /// The game as the log has it.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// How many actions the log has.
    pub fn actions(&self) -> usize {
        self.actions
    }

    /// The file being written.
    pub fn path(&self) -> &Path {
        self.tail.path()
    }

    /// Takes an action and appends it, with a check after every 64th. If the game's code panics, the
    /// action is noted in a comment and the panic goes on.
    pub fn play(&mut self, action: Action) -> Result<&GameState, PlayError> {
        self.play_with(action, &[])
    }

    /// [`play`](Recorder::play), with notes that are in the log if and only if the action is.
    pub fn play_with(&mut self, action: Action, notes: &[Note]) -> Result<&GameState, PlayError> {
        let tried = catch_unwind(AssertUnwindSafe(|| try_step(&self.state, action.clone())));
        let next = tried.unwrap_or_else(|panic| {
            _ = self.comment(&format!("the game crashed on: {action}"));
            resume_unwind(panic)
        })?;
        let checked = (self.actions + 1).is_multiple_of(CHECK_EVERY);
        let mut entries: Vec<_> = notes.iter().cloned().map(Entry::With).collect();
        entries.push(Entry::Action(action));
        entries.extend(checked.then(|| Entry::Check(next.fingerprint())));
        self.tail.append(&entries)?;
        (self.state, self.actions) = (next, self.actions + 1);
        self.unchecked = if checked { 0 } else { self.unchecked + 1 };
        Ok(&self.state)
    }

    /// Appends a note that belongs to no action.
    pub fn note(&mut self, note: Note) -> Result<(), Error> {
        self.tail.append(&[Entry::Note(note)])
    }

    /// Appends a comment. Any text is safe, and stays on one line.
    pub fn comment(&mut self, text: &str) -> Result<(), Error> {
        self.tail.append(&[Entry::Comment(text.into())])
    }

    /// Appends a check, unless the last action has one, and waits until the log is on the disk.
    pub fn check(&mut self) -> Result<(), Error> {
        if self.unchecked > 0 {
            self.tail.append(&[Entry::Check(self.state.fingerprint())])?;
            self.unchecked = 0;
        }
        self.sync()
    }

    /// Waits until all that was written is on the disk, for a host that commits actions in groups.
    pub fn sync(&self) -> Result<(), Error> {
        self.tail.sync()
    }

    fn write(path: &Path, log: &Log, state: GameState) -> Result<Self, Error> {
        let failed = |kind| Error::new(path, kind);
        let text = log.text().map_err(failed)?;
        let file = files::create_locked(path, text.as_bytes(), Existing::Keep).map_err(failed)?;
        Ok(Self::new(Tail::new(path, file, text.as_bytes()), log, state))
    }

    fn new(tail: Tail, log: &Log, state: GameState) -> Self {
        Self { tail, state, actions: log.len(), unchecked: log.unchecked() }
    }
}
