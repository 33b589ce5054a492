//! Long work as a value, so that it needs no thread.

use crate::progress::{Cancelled, Progress};

/// Work that is done a slice at a time, between the frames of a screen, say. Each kind has a method
/// of its own that gives the result.
///
/// ```
/// use undelve_replay::{Log, Timeline, Work};
///
/// fn read(log: Log, mut draw_bar: impl FnMut(usize, usize)) -> Timeline {
///     let mut timeline = Timeline::unread(log);
///     while !timeline.is_done() {
///         timeline.advance(50);
///         draw_bar(timeline.done(), timeline.total());
///     }
///     timeline
/// }
/// ```
pub trait Work {
    /// Does about as much as so many steps of the game take, or the rest if that is less.
    fn advance(&mut self, steps: usize);

    /// Whether nothing is left to do.
    fn is_done(&self) -> bool;

    /// How far it has come, out of the [`total`](Work::total).
    fn done(&self) -> usize;

    /// The most that it can come to. It may be done well short of that.
    fn total(&self) -> usize;

    /// Does all the rest, and reports that to a progress.
    ///
    /// # Errors
    ///
    /// If the progress is cancelled. The work can still be advanced.
    fn run(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        progress.add_to_total(self.total() - self.done());
        while !progress.is_cancelled() {
            if self.is_done() {
                return Ok(());
            }
            let before = self.done();
            self.advance(1);
            progress.advance(self.done() - before);
        }
        Err(Cancelled)
    }
}
