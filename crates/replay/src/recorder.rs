//! A game that is written to its log as it is played.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};

use undelve_core::{Action, GameState, Rejection, try_step};

use crate::error::{Error, ErrorKind};
use crate::file::{self, Existing};
use crate::lock;
use crate::log::{self, CHECK_EVERY, Entry, Log, Note, Reading, Rules};
use crate::progress::{Cancelled, Progress};
use crate::replay::Step;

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

/// What [`Recorder::resume`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resumed {
    /// The game at the end of the log. Its [path](Recorder::path) is a new file's if the log was
    /// typed or re-encoded.
    pub recorder: Recorder,
    /// The log as it was found, with its notes and any warning.
    pub log: Log,
}

/// Why an action was not played. Either way, the game and its log are as they were.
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

    /// Writes a log, a [fork](Log::fork) say, to a new file, and plays on from its end.
    pub fn create_from(path: impl AsRef<Path>, log: &Log) -> Result<Self, Error> {
        let mut recorder = Self::write(path.as_ref(), log, log.replay().finish()?)?;
        recorder.tail.append(&[Entry::build()]).map(|()| recorder)
    }

    /// Plays on from the end of a log, cutting off a torn last line. A typed or re-encoded log is
    /// left alone, and goes on in a sealed copy beside it. One that diverges is an error.
    pub fn resume(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Resumed, Error> {
        Self::resume_watching(path, rules, &Progress::new(), |_| ())
    }

    /// [`resume`](Recorder::resume), counting each action as progress and showing each step on the
    /// way, to gather old messages, say.
    pub fn resume_watching(
        path: impl AsRef<Path>,
        rules: &impl Rules,
        progress: &Progress,
        mut watch: impl FnMut(&Step<'_>),
    ) -> Result<Resumed, Error> {
        let path = path.as_ref();
        let failed = |kind| Error::new(path, kind);
        // A log that cannot be written to may still go on in a copy.
        let (opened, unwritable) = match lock::open(path, File::options().read(true).write(true)) {
            Err(ErrorKind::Io(error)) => {
                (lock::open(path, File::options().read(true)), Some(error))
            }
            opened => (opened, None),
        };
        let file = opened.map_err(failed)?;
        let bytes = file::read_file(&file).map_err(failed)?;
        let Reading { log, whole } = log::read(path, &bytes, rules)?;
        let mut replay = log.replay().reporting_to(progress);
        replay.try_for_each(|step| step.map(|step| watch(&step)))?;
        if progress.is_cancelled() {
            return Err(failed(Cancelled.into()));
        }
        let state = replay.state().clone();
        let mut recorder = match (whole, unwritable) {
            (None, _) => {
                let copy = file::unused_path(file::with_suffix(path, "sealed"));
                Self::write(&copy, &log.seal(progress)?, state)?
            }
            (Some(_), Some(error)) => return Err(failed(error.into())),
            (Some(whole), None) => {
                let tail = Tail { ragged: true, ..Tail::new(path, file, &bytes[..whole]) };
                Self::new(tail, &log, state)
            }
        };
        recorder.tail.append(&[Entry::build()])?;
        Ok(Resumed { recorder, log })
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
        &self.tail.path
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
        self.tail.file.sync_data().map_err(|error| Error::new(self.path(), error))
    }

    fn write(path: &Path, log: &Log, state: GameState) -> Result<Self, Error> {
        let failed = |kind| Error::new(path, kind);
        let text = log.text().map_err(failed)?;
        let file = file::create_locked(path, text.as_bytes(), Existing::Keep).map_err(failed)?;
        Ok(Self::new(Tail::new(path, file, text.as_bytes()), log, state))
    }

    fn new(tail: Tail, log: &Log, state: GameState) -> Self {
        Self { tail, state, actions: log.len(), unchecked: log.unchecked() }
    }
}

/// The growing end of a file.
#[derive(Debug)]
struct Tail {
    path: PathBuf,
    file: File,
    /// How much of the file is whole.
    bytes: usize,
    lines: usize,
    /// Whether the last whole line lacks its line end.
    open_line: bool,
    /// Whether something torn may follow what is whole.
    ragged: bool,
}

impl Tail {
    fn new(path: &Path, file: File, whole: &[u8]) -> Self {
        let (bytes, lines) = (whole.len(), crate::text::lines(whole).count());
        let open_line = !whole.ends_with(b"\n");
        Self { path: path.into(), file, bytes, lines, open_line, ragged: false }
    }

    /// Writes all of the entries or none.
    fn append(&mut self, entries: &[Entry]) -> Result<(), Error> {
        self.try_append(entries).map_err(|kind| {
            // If this fails too, the next write tries again first.
            _ = self.trim();
            Error::new(&self.path, kind)
        })
    }

    fn try_append(&mut self, entries: &[Entry]) -> Result<(), ErrorKind> {
        let text = String::from(if self.open_line { "\n" } else { "" }) + &log::lines(entries)?;
        let (bytes, lines) = (self.bytes + text.len(), self.lines + entries.len());
        log::check_extent(bytes, lines)?;
        self.trim()?;
        self.ragged = true;
        self.file.write_all(text.as_bytes())?;
        (self.bytes, self.lines, self.open_line, self.ragged) = (bytes, lines, false, false);
        Ok(())
    }

    fn trim(&mut self) -> std::io::Result<()> {
        if self.ragged {
            self.file.set_len(self.bytes as u64)?;
            self.file.seek(SeekFrom::Start(self.bytes as u64))?;
            self.ragged = false;
        }
        Ok(())
    }
}
