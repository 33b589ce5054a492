//! Work on all cores, with results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Does `work` on each item on all cores, and hands each result to `take` as soon as those before
/// it are in. So the results are those of one core.
///
/// The cores are rayon's global pool, which `RAYON_NUM_THREADS` limits.
///
/// # Errors
///
/// It stops at `take`'s first error.
pub fn in_parallel<T: Send, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (sender, results) = mpsc::channel();
    let (stopped, work) = (&AtomicBool::new(false), &work);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let items = items.enumerate().take_while(|_| !stopped.load(Relaxed));
            items.par_bridge().for_each(|(index, item)| _ = sender.send((index, work(item))));
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                take(result).inspect_err(|_| stopped.store(true, Relaxed))?;
                next += 1;
            }
        }
        Ok(())
    })
}
