//! Standard input as numbered lines, read by a thread so that the game need not wait for them.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Bytes in a line, or code units in UTF-16.
const LONGEST: usize = 4096;
/// Lines that are read before their turn, in case one answers a vote.
const AHEAD: usize = 4096;

/// A line of input.
#[derive(Debug, PartialEq)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Whether it was too long, and lost its end.
    pub cut: bool,
}

/// The lines that have not been taken yet.
pub struct Lines {
    pub queue: VecDeque<Line>,
    /// `None` at the end of input.
    source: Option<Receiver<io::Result<Line>>>,
    stopped: Arc<AtomicBool>,
}

impl Lines {
    pub fn from_standard_input() -> io::Result<Self> {
        let (sender, source) = mpsc::sync_channel(AHEAD);
        thread::Builder::new().name("input".into()).spawn(move || {
            let read = split(io::stdin().lock(), |line| sender.send(Ok(line)).is_ok());
            _ = read.map_err(|error| sender.send(Err(error)));
        })?;
        Ok(Self { queue: VecDeque::new(), source: Some(source), stopped: stop_signal()? })
    }

    /// Queues what has arrived, waiting this long for the first of it.
    pub fn wait(&mut self, mut patience: Duration) -> io::Result<()> {
        while let Some(source) = self.source.as_ref().filter(|_| self.queue.len() < AHEAD) {
            match source.recv_timeout(std::mem::take(&mut patience)) {
                Ok(line) => self.queue.push_back(line?),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => self.source = None,
            }
        }
        thread::sleep(patience);
        Ok(())
    }

    /// Whether another line can come before any of the queue is taken.
    pub fn may_grow(&self) -> bool {
        self.source.is_some() && self.queue.len() < AHEAD
    }

    /// Whether every line has been taken.
    pub fn are_spent(&self) -> bool {
        self.source.is_none() && self.queue.is_empty()
    }

    /// Whether a signal has asked the program to end.
    pub fn are_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // SIGXFSZ is caught only so that a write past the file size limit fails and is reported.
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM, SIGXFSZ])?;
    let stopped = Arc::new(AtomicBool::new(false));
    let flag = stopped.clone();
    thread::Builder::new().name("signals".into()).spawn(move || {
        if let Some(signal) = signals.forever().find(|it| *it != SIGXFSZ) {
            flag.store(true, Ordering::Relaxed);
            // A pipe that no one reads can block the game for ever. Its log is whole even so.
            thread::sleep(Duration::from_secs(2));
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(stopped)
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<Arc<AtomicBool>> {
    Ok(Arc::default())
}

/// Passes on each line that is not blank, for as long as `take` wants more. It reads whatever a log
/// may be written in: UTF-8 or marked UTF-16, with LF, CRLF or CR.
fn split(mut input: impl BufRead, mut take: impl FnMut(Line) -> bool) -> io::Result<()> {
    let wide: Option<fn([u8; 2]) -> u16> = match input.fill_buf()?.first() {
        Some(0xff) => Some(u16::from_le_bytes),
        Some(0xfe) => Some(u16::from_be_bytes),
        _ => None,
    };
    let mut bytes = input.bytes();
    let mut next = || -> io::Result<Option<u16>> {
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        let Some(join) = wide else { return Ok(Some(first.into())) };
        Ok(bytes.next().transpose()?.map(|second| join([first, second])))
    };
    let (mut units, mut cut, mut number, mut last) = (Vec::new(), false, 0, None);
    loop {
        let unit = next()?;
        match (std::mem::replace(&mut last, unit), unit) {
            (Some(0x0d), Some(0x0a)) => {}
            (_, None | Some(0x0a | 0x0d)) => {
                let text = match wide {
                    Some(_) => String::from_utf16_lossy(&units),
                    None => {
                        let bytes: Vec<_> = units.iter().map(|it| *it as u8).collect();
                        String::from_utf8_lossy(&bytes).into()
                    }
                };
                let text = text.trim_start_matches('\u{feff}').trim().to_owned();
                number += 1;
                if !(text.is_empty() || take(Line { number, text, cut })) || unit.is_none() {
                    return Ok(());
                }
                (units, cut) = Default::default();
            }
            (_, Some(unit)) if units.len() < LONGEST => units.push(unit),
            _ => cut = true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Line> {
        let mut all = Vec::new();
        let keep = |line| {
            all.push(line);
            true
        };
        split(bytes, keep).unwrap();
        all
    }

    #[test]
    fn every_encoding_of_a_log_gives_the_same_lines() {
        let clean = lines("e\n\nsay é\n".as_bytes());
        let read: Vec<_> = clean.iter().map(|it| (it.number, it.text.as_str())).collect();
        assert_eq!(read, [(1, "e"), (3, "say é")]);
        for text in ["\u{feff}e\r\n\r\n say é\t", "\u{feff}e\r\rsay é\r"] {
            let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
            for bytes in [Vec::from(text), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                assert_eq!(lines(&bytes), clean);
            }
        }
    }

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let read = lines(format!("{}\nwait", "x".repeat(3 * LONGEST)).as_bytes());
        let sizes: Vec<_> = read.iter().map(|it| (it.text.len(), it.cut)).collect();
        assert_eq!(sizes, [(LONGEST, true), (4, false)]);
    }
}
