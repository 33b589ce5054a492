//! Watching and stopping long work from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// How far some work has come. Clones share it, so one thread can work while another draws a bar.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

/// The work was [cancelled](Progress::cancel) before it had a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

impl Progress {
    /// Nothing done, and nothing expected.
    pub fn new() -> Self {
        Self::default()
    }

    /// The work done so far, usually in steps of the game.
    pub fn done(&self) -> usize {
        self.0.done.load(Relaxed)
    }

    /// The most work that is expected; 0 while that is unknown. A search may end well short of it.
    pub fn total(&self) -> usize {
        self.0.total.load(Relaxed)
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether it was asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Announces more work.
    pub fn add_to_total(&self, work: usize) {
        _ = self.0.total.fetch_update(Relaxed, Relaxed, |total| Some(total.saturating_add(work)));
    }

    /// Adds to what is done.
    pub fn advance(&self, work: usize) {
        self.0.done.fetch_add(work, Relaxed);
    }
}
