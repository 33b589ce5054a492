//! A game that is written to its log as it is played.

mod copies;
mod log_file;
mod resume;
mod sink;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use undelve_core::{Action, GameState, Rejection, try_step};

pub use log_file::LogFile;
pub use resume::{Reopened, Resumed};
pub use sink::{Continuation, Relocation, RelocationCause, Sink};

use crate::error::{Error, ErrorKind};
use crate::log::{self, CHECK_EVERY, Entry, Extent, Log, Note, Rules};

/// A game and its log, kept in step: an action is stored before its state can be seen.
///
/// The log is a [file](LogFile), or any other [`Sink`]. Call [`check`](Recorder::check) on a clean exit,
/// and tell the player of any [relocations](Recorder::take_relocations).
#[derive(Debug)]
pub struct Recorder<S = LogFile> {
    sink: S,
    extent: Extent,
    state: GameState,
    actions: usize,
    unchecked: usize,
}

/// Why an action was not played. Either way, the game and its log are as they were.
///
/// It will gain no variant: a new cause is a [`Rejection`] or an [`ErrorKind`].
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
    /// Starts a log in a new file, making its folder if need be.
    ///
    /// # Errors
    ///
    /// If the name is taken, the file cannot be written, or as [`Log::to_text`] fails.
    pub fn create(path: impl AsRef<Path>, start: &GameState) -> Result<Self, Error> {
        let failed = |kind| Error::new(path.as_ref(), kind);
        let (text, extent) = Log::record(start, []).text().map_err(failed)?;
        let sink = LogFile::create(path.as_ref(), text.as_bytes(), None).map_err(failed)?;
        Ok(Self { sink, extent, state: start.clone(), actions: 0, unchecked: 0 })
    }

    /// Plays on from the end of a log, cutting off a torn last line. A typed or re-encoded log is
    /// left alone, and goes on in a sealed copy beside it, this time and every later one.
    ///
    /// [`Reopened`] does the same a slice at a time.
    ///
    /// # Errors
    ///
    /// If the log cannot be read or written, another game is writing to it, or it diverges.
    pub fn resume(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Resumed, Error> {
        Reopened::new(path, rules)?.finish()
    }
}

impl<S: Sink> Recorder<S> {
    /// Starts a log in a sink that is empty.
    ///
    /// # Errors
    ///
    /// If the sink fails, or as [`Log::to_text`] does.
    pub fn with_sink(mut sink: S, start: &GameState) -> Result<Self, Error> {
        let text = Log::record(start, []).text();
        let stored = text.and_then(|(text, extent)| Ok(sink.append(&text).map(|()| extent)?));
        let extent = stored.map_err(|kind| Error::new(sink.path(), kind))?;
        Ok(Self { sink, extent, state: start.clone(), actions: 0, unchecked: 0 })
    }

    /// The same, with the type of its sink forgotten.
    pub fn boxed(self) -> Recorder<Box<dyn Sink>>
    where
        S: 'static,
    {
        let Self { sink, extent, state, actions, unchecked } = self;
        Recorder { sink: Box::new(sink), extent, state, actions, unchecked }
    }

    /// The game as the log has it.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// How many actions the log has.
    pub fn actions(&self) -> usize {
        self.actions
    }

    /// Where the log is stored.
    pub fn sink(&self) -> &S {
        &self.sink
    }

    /// The file being written. Resuming, and any write, can [change](Recorder::take_relocations) it.
    pub fn path(&self) -> &Path {
        self.sink.path()
    }

    /// Where the log has moved or been written anew since this was last asked, and why.
    pub fn take_relocations(&mut self) -> Vec<Relocation> {
        self.sink.take_relocations()
    }

    /// Takes an action and appends it, with a check after every 64th. If the game's code panics, the
    /// action is noted in a comment and the panic goes on.
    ///
    /// # Errors
    ///
    /// If the action is rejected, or cannot be written so that it reads back.
    pub fn play(&mut self, action: Action) -> Result<&GameState, PlayError> {
        self.play_with(action, &[])
    }

    /// [`play`](Recorder::play), with notes that are in the log if and only if the action is.
    ///
    /// # Errors
    ///
    /// As that fails.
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
        self.append(&entries)?;
        (self.state, self.actions) = (next, self.actions + 1);
        self.unchecked = if checked { 0 } else { self.unchecked + 1 };
        Ok(&self.state)
    }

    /// Appends a note that belongs to no action.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or is beyond the [`limits`](crate::limits).
    pub fn note(&mut self, note: Note) -> Result<(), Error> {
        self.append(&[Entry::Note(note)])
    }

    /// Appends a comment. Any text is safe, and stays on one line.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn comment(&mut self, text: &str) -> Result<(), Error> {
        self.append(&[Entry::Comment(text.into())])
    }

    /// Appends a check, unless the last action has one, makes sure that the whole log is stored, and
    /// waits until it is on the disk.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn check(&mut self) -> Result<(), Error> {
        if self.unchecked > 0 {
            self.append(&[Entry::Check(self.state.fingerprint())])?;
            self.unchecked = 0;
        }
        self.sink.finish().map_err(|error| Error::new(self.path(), error))
    }

    /// Waits until all that was written is on the disk, for a host that commits actions in groups. Like
    /// a write, it notices a file that has been removed or replaced, so it suits an idle game too.
    ///
    /// # Errors
    ///
    /// If some of the log may not be on the disk.
    pub fn sync(&mut self) -> Result<(), Error> {
        self.sink.sync().map_err(|error| Error::new(self.path(), error))
    }

    /// Writes all of the entries or none.
    fn append(&mut self, entries: &[Entry]) -> Result<(), Error> {
        self.try_append(entries).map_err(|kind| Error::new(self.path(), kind))
    }

    fn try_append(&mut self, entries: &[Entry]) -> Result<(), ErrorKind> {
        let text =
            String::from(if self.extent.is_open { "\n" } else { "" }) + &log::lines(entries)?;
        let extent = self.extent.plus(text.as_bytes())?;
        self.sink.append(&text)?;
        self.extent = extent;
        Ok(())
    }
}
