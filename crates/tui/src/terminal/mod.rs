//! The real terminal: taking it over, giving it back on every way out, and the main loop.

mod device;
mod input;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use termina::{PlatformTerminal, Terminal};
use undelve_display::cells::Ansi;
use undelve_ui::input::{Input, Key};
use undelve_ui::{App, Error, Result};

use crate::paint::paint;
use crate::signals::{self, Signal};
pub use device::{detect, is_dumb};
use input::Event;

/// How often a sleeping game checks its terminal. One that is closed may send no signal, and on Windows
/// neither does one that is resized.
const PULSE: Duration = Duration::from_millis(250);
/// The longest that work or a flood of input may put off a frame.
const FRAME: Duration = Duration::from_millis(30);
/// More cells than any screen has, so that a wild size cannot exhaust memory.
const LARGEST: (u16, u16) = (1000, 500);

/// The alternate screen, with no wrapping and no cursor; and back.
const ENTER: &str = "\x1b[?1049h\x1b[?7l\x1b[?25l";
const LEAVE: &str = "\x1b[?7h\x1b[?1049l\x1b[?25h";
/// Reports of every click and movement; and none.
const MOUSE: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";
const NO_MOUSE: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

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
    let mut terminal = PlatformTerminal::new();
    let played = match &mut terminal {
        Ok(terminal) => play(app, terminal),
        Err(error) => Err(Error::new(format!("the terminal cannot be used: {error}"))),
    };
    let closed = app.quit();
    terminal.iter_mut().for_each(give_back);
    played.and(closed)
}

fn play(app: &mut App, terminal: &mut PlatformTerminal) -> Result<()> {
    // Keys and signals come through one channel, so that the loop can sleep until either.
    let (sender, events) = mpsc::channel();
    let signalled = sender.clone();
    signals::forward(true, move |it| _ = signalled.send(Event::Signal(it)))?;
    terminal.set_panic_hook(|out| _ = write!(out, "{NO_MOUSE}{LEAVE}"));
    take(terminal)?;
    input::forward(sender)?;

    let (start, mut ansi, mut mouse) = (Instant::now(), Ansi::default(), false);
    let mut is_due = true;
    loop {
        let woke = Instant::now();
        while is_due || (app.timeout() == Some(Duration::ZERO) && woke.elapsed() < FRAME) {
            app.tick(start.elapsed())?;
            is_due = false;
        }
        if !app.is_running() {
            return Ok(());
        }
        let size = size_of(terminal);
        let (cells, targets) = paint(&app.frame(), size, app.ui().theme());
        let mut text = ansi.update(cells);
        if std::mem::replace(&mut mouse, app.ui().settings.mouse) != mouse {
            text += if mouse { MOUSE } else { NO_MOUSE };
        }
        if terminal.write_all(text.as_bytes()).and_then(|()| terminal.flush()).is_err() {
            return Ok(());
        }

        let first = sleep(&events, app.timeout(), || size_of(terminal) != size);
        is_due = first.is_none();
        let woke = Instant::now();
        let waiting =
            std::iter::from_fn(|| (woke.elapsed() < FRAME).then(|| events.try_recv().ok())?);
        for event in first.into_iter().chain(waiting) {
            let signal = match event {
                Event::Signal(signal) => signal,
                Event::Input(Input::Key(key)) if key == Key::ctrl('c') => Signal::Exit,
                Event::Input(Input::Key(key)) if key == Key::ctrl('z') && cfg!(unix) => {
                    Signal::Suspend
                }
                Event::Input(Input::Key(key)) if key == Key::ctrl('l') => Signal::Resize,
                Event::Input(input) => {
                    app.input(input, start.elapsed())?;
                    continue;
                }
                Event::Pointer(input, at) => {
                    app.input(input(targets.at(at)), start.elapsed())?;
                    continue;
                }
            };
            match signal {
                Signal::Exit => return Ok(()),
                Signal::Suspend if !suspend(terminal, &events) => return Ok(()),
                Signal::Suspend | Signal::Continue => take(terminal).map(|()| mouse = false)?,
                Signal::Resize => {}
            }
            ansi = Ansi::default();
        }
    }
}

/// `None` when the timeout runs out.
fn sleep(
    events: &Receiver<Event>,
    timeout: Option<Duration>,
    is_resized: impl Fn() -> bool,
) -> Option<Event> {
    loop {
        return Some(match events.recv_timeout(timeout.map_or(PULSE, |it| it.min(PULSE))) {
            Ok(event) => event,
            Err(RecvTimeoutError::Disconnected) => Event::Signal(Signal::Exit),
            Err(_) if !io::stdout().is_terminal() => Event::Signal(Signal::Exit),
            Err(_) if timeout.is_some() => return None,
            Err(_) if is_resized() => Event::Signal(Signal::Resize),
            Err(_) => continue,
        });
    }
}

/// Says whether the game was then continued, and not ended.
fn suspend(terminal: &mut PlatformTerminal, events: &Receiver<Event>) -> bool {
    give_back(terminal);
    signals::stop();
    let decides = |event| match event {
        Event::Signal(it @ (Signal::Continue | Signal::Exit)) => Some(it),
        _ => None,
    };
    events.iter().find_map(decides) == Some(Signal::Continue)
}

fn size_of(terminal: &PlatformTerminal) -> (u16, u16) {
    terminal
        .get_dimensions()
        .map_or((80, 24), |it| (it.cols.min(LARGEST.0), it.rows.min(LARGEST.1)))
}

fn take(terminal: &mut PlatformTerminal) -> io::Result<()> {
    terminal.enter_raw_mode()?;
    terminal.write_all(ENTER.as_bytes())
}

/// Errors are ignored: they mean that there is no terminal left to restore.
fn give_back(terminal: &mut PlatformTerminal) {
    _ = write!(terminal, "{NO_MOUSE}{LEAVE}").and_then(|()| terminal.flush());
    _ = terminal.enter_cooked_mode();
}
