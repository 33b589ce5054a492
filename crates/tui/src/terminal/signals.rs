//! Signals, where there are any.

use std::io;
use std::sync::mpsc::Sender;

use super::Wake;

/// Turns signals into wakes from now on.
#[cfg(unix)]
pub fn forward(sender: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};

    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGXFSZ];
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in &mut signals {
            _ = sender.send(match signal {
                SIGTSTP => Wake::Suspend,
                SIGCONT => Wake::Continued,
                // Caught only so that a write past the file size limit fails and is reported.
                SIGXFSZ => continue,
                _ => Wake::Exit,
            });
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
pub fn forward(_: Sender<Wake>) -> io::Result<()> {
    Ok(())
}

/// Stops the process until the shell continues it.
pub fn stop() {
    #[cfg(unix)]
    {
        _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
    }
}
