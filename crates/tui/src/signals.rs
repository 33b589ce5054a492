//! Signals, where there are any.

use std::io;

/// What the system asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Signal {
    Exit,
    Suspend,
    Continue,
    Resize,
}

/// Passes on each request to exit from now on, and with `screen` those that concern a full screen too.
#[cfg(unix)]
pub fn forward(screen: bool, mut to: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    };

    let more = [SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH].into_iter().filter(|_| screen);
    let wanted = [SIGHUP, SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(more);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => to(Signal::Suspend),
                SIGCONT => to(Signal::Continue),
                SIGWINCH => to(Signal::Resize),
                // Caught only so that a write past the file size limit fails and is reported.
                SIGXFSZ => {}
                _ if screen => to(Signal::Exit),
                _ => {
                    to(Signal::Exit);
                    // A pipe that no one reads can block the game for ever. Its log is whole even so.
                    std::thread::sleep(std::time::Duration::from_secs(2));
                    _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            }
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
pub fn forward(_: bool, _: impl FnMut(Signal) + Send + 'static) -> io::Result<()> {
    Ok(())
}

/// Stops the process until the shell continues it.
pub fn stop() {
    #[cfg(unix)]
    {
        _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
    }
}
