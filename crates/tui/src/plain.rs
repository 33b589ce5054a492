//! The plain mode, between standard input and standard output.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use undelve_replay::command::try_print;
use undelve_ui::plain::{Conversation, Round, Script};
use undelve_ui::session::Session;
use undelve_ui::{Error, Result, Ui};

use crate::signals;

/// How often a game that only waits for input looks for a signal.
const PULSE: Duration = Duration::from_millis(200);

type Input = Receiver<io::Result<String>>;

/// Plays until the input or the game ends, a signal comes, or no one reads the output, and closes the
/// game. `warn` is given the warnings as they come.
pub fn run(session: impl Session, ui: &mut Ui, warn: impl Fn(&mut Ui)) -> Result<()> {
    let mut conversation = Conversation::new(session, io::stdin().is_terminal(), ui);
    let played = converse(&mut conversation, ui, warn);
    let closed = conversation.session.close(ui);
    // A closed output must not hide a log that could not be finished.
    closed.and(played)
}

fn converse(
    it: &mut Conversation<impl Session>,
    ui: &mut Ui,
    warn: impl Fn(&mut Ui),
) -> Result<()> {
    let (stopped, began) = (Arc::new(AtomicBool::new(false)), Instant::now());
    let flag = stopped.clone();
    signals::forward(false, move |_| flag.store(true, Ordering::Relaxed))?;
    let input = read_in_background()?;
    while !stopped.load(Ordering::Relaxed) {
        warn(ui);
        ui.now = began.elapsed();
        let (round, printed) = (it.round(ui), try_print(it.take_said().as_bytes()));
        match (round?, printed?) {
            (Round::Over, ()) => break,
            (Round::Moved, ()) => {}
            (Round::Stuck, ()) => {
                wait(&input, &mut it.script, it.session.timeout().unwrap_or(PULSE))
                    .map_err(|error| Error::new(format!("the input cannot be read: {error}")))?
            }
        }
    }
    Ok(())
}

/// Standard input as text, in UTF-8 or as its byte-order mark says.
fn read_in_background() -> io::Result<Input> {
    let (sender, input) = mpsc::sync_channel(16);
    thread::Builder::new().name("input".into()).spawn(move || {
        let (mut decoder, mut bytes) = (encoding_rs::UTF_8.new_decoder(), [0; 4096]);
        loop {
            let read = io::stdin().read(&mut bytes);
            let is_last = !matches!(read, Ok(1..));
            let text = read.map(|length| {
                let mut text =
                    String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(0));
                _ = decoder.decode_to_string(&bytes[..length], &mut text, is_last);
                text
            });
            if sender.send(text).is_err() || is_last {
                return;
            }
        }
    })?;
    Ok(input)
}

/// Takes what has arrived, waiting this long for the first of it.
fn wait(input: &Input, script: &mut Script, mut timeout: Duration) -> io::Result<()> {
    while script.may_grow() {
        match input.recv_timeout(std::mem::take(&mut timeout)) {
            Ok(text) => script.push(&text?),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => script.end(),
        }
    }
    thread::sleep(timeout);
    Ok(())
}
