//! Work on all cores, without the interpreter's lock.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs rayon's iterators.
pub fn on_all_cores<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = pool()?;
    Ok(py.detach(|| pool.install(work)))
}

/// The same for long work, which is to stop once Ctrl-C has set its flag.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    let (pool, stop) = (pool()?, &AtomicBool::new(false));
    py.detach(|| {
        let (sender, result) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(work(stop)));
            loop {
                match result.recv_timeout(Duration::from_millis(100)) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Relaxed))?,
                    done => return done.map_err(|why| PyRuntimeError::new_err(why.to_string())),
                }
            }
        })
    })
}

/// A process made by `fork` has none of its parent's threads, so it needs a pool of its own.
fn pool() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut known, me) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = known.filter(|(owner, _)| *owner == me) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|why| PyRuntimeError::new_err(why.to_string()))?;
    Ok(known.insert((me, Box::leak(Box::new(pool)))).1)
}
