//! Going on from the end of a log.

use std::path::Path;

use super::copies::{COPIED_AT, furthest_copy};
use super::{Continuation, LogFile, Recorder, RelocationCause, Sink};
use crate::divergence::Divergence;
use crate::error::{Error, ErrorKind};
use crate::files::{Lock, Locked};
use crate::log::{Cursor, Draft, Entry, Extent, Log, Note, Rules, Step};
use crate::progress::Progress;
use crate::work::Work;

/// [`Recorder::resume`] as [`Work`], which counts actions. Nothing is written until it is finished.
#[derive(Debug)]
pub struct Reopened<S = LogFile> {
    log: Log,
    sink: S,
    cursor: Cursor,
    plan: Plan,
    divergence: Option<Divergence>,
}

#[derive(Debug)]
enum Plan {
    Append(Extent),
    Copy(Box<Draft>),
}

/// What [`Recorder::resume`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resumed<S = LogFile> {
    /// The game at the end of the log. If its [path](Recorder::path) is not the one that was asked for,
    /// it has a [relocation](Recorder::take_relocations) that says why.
    pub recorder: Recorder<S>,
    /// The log that was replayed, with its notes and any warning.
    pub log: Log,
}

impl Reopened {
    /// Reads a log that no one is writing to, or the copy beside it in which its game went on.
    ///
    /// # Errors
    ///
    /// If another game is writing to it, it cannot be added to, or as [`Log::read`] fails.
    pub fn new(path: impl AsRef<Path>, rules: &impl Rules) -> Result<Self, Error> {
        let path = path.as_ref();
        let failed = |kind| Error::new(path, kind);
        // A log that cannot be written to may still go on in a copy.
        let (file, unwritable) = match Locked::open(path, Lock::Exclusive) {
            Err(ErrorKind::Io(error)) => (Locked::open(path, Lock::Shared), Some(error)),
            opened => (opened, None),
        };
        let sink = file.and_then(|file| LogFile::read(path, file)).map_err(failed)?;
        let log = Log::parse(path, sink.text(), rules)?;
        if let Some(copy) = furthest_copy(&log, rules) {
            let mut reopened = Self::new(copy, rules)?;
            reopened.sink.take_relocations();
            reopened.sink.came_from(path, RelocationCause::WentOn);
            return Ok(reopened);
        }
        match unwritable.filter(|_| log.whole.is_some()) {
            Some(error) => Err(failed(error.into())),
            None => Ok(Self::with_sink(log, sink)),
        }
    }
}

impl<S: Sink> Reopened<S> {
    /// A log, and the sink that holds the text that it was read from.
    pub fn with_sink(log: Log, sink: S) -> Self {
        let plan = log.whole.map_or_else(|| Plan::Copy(Draft::copy_of(&log).into()), Plan::Append);
        Self { cursor: Cursor::new(&log), log, sink, plan, divergence: None }
    }

    /// The same, with the type of its sink forgotten.
    pub fn boxed(self) -> Reopened<Box<dyn Sink>>
    where
        S: 'static,
    {
        let Self { log, sink, cursor, plan, divergence } = self;
        Reopened { log, sink: Box::new(sink), cursor, plan, divergence }
    }

    /// The log that is being replayed.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// [`advance`](Work::advance), showing each step on the way, to gather old messages, say.
    pub fn advance_watching(&mut self, steps: usize, mut watch: impl FnMut(&Step<'_>)) {
        for _ in 0..steps {
            let step = match &mut self.plan {
                Plan::Append(_) => self.cursor.step(&self.log),
                Plan::Copy(draft) => draft.copy_step(&self.log, &mut self.cursor),
            };
            match step {
                Some(Ok(step)) => watch(&step),
                Some(Err(divergence)) => self.divergence = Some(divergence),
                None => break,
            }
        }
    }

    /// Replays what is left, and makes the log ready for more.
    ///
    /// # Errors
    ///
    /// If the log diverges, which leaves it as it is, or cannot be written.
    pub fn finish(mut self) -> Result<Resumed<S>, Error> {
        self.advance(usize::MAX);
        let Self { log, mut sink, cursor, plan, divergence } = self;
        divergence.map_or(Ok(()), Err)?;
        let failed = |kind| Error::new(log.file(), kind);
        let (ready, extent, unchecked) = match plan {
            Plan::Append(extent) => {
                (sink.resume(Continuation::Keep(extent.bytes)), extent, log.unchecked())
            }
            Plan::Copy(mut draft) => {
                Note::new(COPIED_AT, &log.len())
                    .into_iter()
                    .for_each(|it| draft.push(Entry::Note(it)));
                let (text, extent) = draft.finish().text().map_err(failed)?;
                (sink.resume(Continuation::Copy(&text)), extent, 0)
            }
        };
        ready.map_err(|error| failed(error.into()))?;
        let (state, actions) = (cursor.state().clone(), log.len());
        let mut recorder = Recorder { sink, extent, state, actions, unchecked };
        recorder.append(&[Entry::build()])?;
        Ok(Resumed { recorder, log })
    }

    /// [`finish`](Reopened::finish), counting each action as progress and showing each step.
    ///
    /// # Errors
    ///
    /// As that fails, or if the progress is cancelled.
    pub fn resume(
        mut self,
        progress: &Progress,
        mut watch: impl FnMut(&Step<'_>),
    ) -> Result<Resumed<S>, Error> {
        progress.add_to_total(self.total() - self.done());
        while !self.is_done() && !progress.is_cancelled() {
            self.advance_watching(1, |step| {
                watch(step);
                progress.advance(1);
            });
        }
        self.log.unless_cancelled(progress)?;
        self.finish()
    }
}

impl<S: Sink> Work for Reopened<S> {
    fn advance(&mut self, steps: usize) {
        self.advance_watching(steps, |_| ());
    }

    fn is_done(&self) -> bool {
        self.cursor.is_at_end(&self.log)
    }

    fn done(&self) -> usize {
        self.cursor.actions()
    }

    fn total(&self) -> usize {
        self.log.len()
    }
}
