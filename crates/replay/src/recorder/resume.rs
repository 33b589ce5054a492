//! Going on from the end of a log.

use std::fs::File;
use std::path::Path;

use super::{Recorder, Tail};
use crate::error::{Error, ErrorKind};
use crate::log::{self, Entry, Log, Reading, Rules};
use crate::progress::Progress;
use crate::replay::Step;
use crate::{files, lock};

/// The quick half of [`Recorder::resume`]: a log that has been read, and is not yet played or changed.
#[derive(Debug)]
pub struct Reopened {
    log: Log,
    /// `None` if the game has to go on in a copy.
    tail: Option<Tail>,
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

impl Reopened {
    /// Reads a log that no one is writing to.
    pub fn new(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Self, Error> {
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
        let bytes = files::read_file(&file).map_err(failed)?;
        let Reading { log, whole } = log::read(path, &bytes, rules)?;
        if let Some(error) = unwritable.filter(|_| whole.is_some()) {
            return Err(failed(error.into()));
        }
        Ok(Self { log, tail: whole.map(|whole| Tail::new(path, file, &bytes[..whole])) })
    }

    /// Plays it to its end, counting each action as progress and showing each step on the way, to
    /// gather old messages, say.
    pub fn resume(
        self,
        progress: &Progress,
        mut watch: impl FnMut(&Step<'_>),
    ) -> Result<Resumed, Error> {
        let Self { log, tail } = self;
        let mut replay = log.replay().reporting_to(progress);
        replay.try_for_each(|step| step.map(|step| watch(&step)))?;
        log.unless_cancelled(progress)?;
        let state = replay.state().clone();
        let mut recorder = match tail {
            Some(tail) => Recorder::new(tail, &log, state),
            None => {
                let copy = files::unused_path(files::with_suffix(log.file(), "sealed"));
                Recorder::write(&copy, &log.seal(progress)?, state)?
            }
        };
        recorder.tail.append(&[Entry::build()])?;
        Ok(Resumed { recorder, log })
    }
}
