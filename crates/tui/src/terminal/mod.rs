//! The real terminal: taking it over, giving it back on every way out, and the main loop.

mod paint;
mod signals;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap};
use crossterm::{cursor, execute};

use crate::input::{Input, Key};
use crate::{App, Error, Result};
pub use paint::Painter;

/// How often a sleeping game checks that its terminal is still there. A closed one may send no
/// signal, and reading from it may never return.
const PULSE: Duration = Duration::from_millis(500);
/// The longest that a flood of input may put off a frame.
const FLOOD: Duration = Duration::from_millis(30);
/// More cells than any screen has, so that a wild size cannot exhaust memory.
const LARGEST: (u16, u16) = (1000, 500);

/// Whether the terminal is ours, so that it is given back exactly once, by the panic hook if need be.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// What can end the main loop's sleep.
enum Wake {
    Input(Input),
    Redraw,
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    Suspend,
    Exit,
}

/// Fails unless there is a terminal to play in. If standard input brings a log, the keys come from
/// the terminal that controls the process.
pub fn require(piped_log: bool) -> Result<()> {
    if (piped_log || io::stdin().is_terminal()) && io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Error::new("this needs a terminal; for pipes and screen readers, add --plain"))
}

/// Runs an app until its last screen closes, the terminal goes away, or a signal ends it.
pub fn run(app: &mut App) -> Result<()> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
    }));
    let played = play(app);
    let closed = app.quit();
    give_back();
    played.and(closed)
}

fn play(app: &mut App) -> Result<()> {
    let wakes = &listen()?;
    take()?;
    let (start, mut painter, mut mouse) = (Instant::now(), Painter::default(), None);
    app.tick(start.elapsed())?;
    while app.is_running() {
        let (width, height) = terminal::size().unwrap_or_default();
        let mut bytes = painter.paint(app.frame(width.min(LARGEST.0), height.min(LARGEST.1)));
        let wanted = app.ui().settings.mouse;
        match mouse.replace(wanted) {
            Some(captured) if captured == wanted => {}
            _ if wanted => execute!(bytes, EnableMouseCapture)?,
            _ => execute!(bytes, DisableMouseCapture)?,
        }
        if io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()).is_err() {
            return Ok(());
        }

        let first = sleep(wakes, app.patience());
        if first.is_none() {
            app.tick(start.elapsed())?;
        }
        let woke = Instant::now();
        let waiting =
            std::iter::from_fn(|| (woke.elapsed() < FLOOD).then(|| wakes.try_recv().ok())?);
        for wake in first.into_iter().chain(waiting) {
            match wake {
                Wake::Input(input) => app.input(input, start.elapsed())?,
                Wake::Exit => return Ok(()),
                Wake::Redraw => painter = Painter::default(),
                Wake::Suspend | Wake::Continued => {
                    give_back();
                    if matches!(wake, Wake::Suspend) {
                        signals::stop();
                    }
                    take()?;
                    (painter, mouse) = Default::default();
                }
            }
        }
    }
    Ok(())
}

/// `None` when patience runs out.
fn sleep(wakes: &Receiver<Wake>, patience: Option<Duration>) -> Option<Wake> {
    loop {
        match wakes.recv_timeout(patience.map_or(PULSE, |it| it.min(PULSE))) {
            Ok(wake) => return Some(wake),
            Err(mpsc::RecvTimeoutError::Disconnected) => return Some(Wake::Exit),
            Err(_) if !io::stdout().is_terminal() => return Some(Wake::Exit),
            Err(_) if patience.is_some() => return None,
            Err(_) => {}
        }
    }
}

/// Keys and signals come through one channel, so that the main loop can sleep until either.
fn listen() -> io::Result<Receiver<Wake>> {
    let (sender, wakes) = mpsc::channel();
    signals::forward(sender.clone())?;
    thread::Builder::new().name("input".into()).spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            let wake = match Input::from_event(&event) {
                Some(Input::Key(key)) if key == Key::ctrl('c') => Wake::Exit,
                Some(Input::Key(key)) if key == Key::ctrl('z') => Wake::Suspend,
                Some(Input::Key(key)) if key == Key::ctrl('l') => Wake::Redraw,
                Some(input) => Wake::Input(input),
                None if matches!(event, Event::Resize(..)) => Wake::Redraw,
                None => continue,
            };
            _ = sender.send(wake);
        }
        _ = sender.send(Wake::Exit);
    })?;
    Ok(wakes)
}

fn take() -> io::Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, DisableLineWrap, cursor::Hide)
}

/// Errors are ignored: they mean that there is no terminal left to restore.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableMouseCapture);
        _ = execute!(io::stdout(), EnableLineWrap, terminal::LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}
