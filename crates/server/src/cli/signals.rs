//! Stopping cleanly on Ctrl-C, or when the system asks.

use std::io;

use crate::server::Stopper;

pub(super) fn stop_on_signal(stopper: Stopper) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let signalled = runtime.block_on(async { signals() })?;
    let waiting = move || {
        runtime.block_on(signalled);
        stopper.stop();
    };
    std::thread::Builder::new().spawn(waiting).map(drop)
}

#[cfg(unix)]
fn signals() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut end) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = end.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn signals() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
