//! Everything that a command prints, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde::Serialize;
use undelve_core::harmless;

use crate::Progress;
use crate::command;
pub use crate::command::Status;

pub struct Console {
    json: bool,
    bars: MultiProgress,
}

impl Console {
    pub fn new(json: bool) -> Self {
        Self { json, bars: MultiProgress::new() }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Prints a result: one line of JSON under `--json`, and otherwise the text, made harmless.
    pub fn print(&self, json: &impl Serialize, text: impl Display) -> Result<()> {
        self.write(&self.result(json, text)?)
    }

    /// Prints one result of many, and stops the command if nobody reads them any more.
    pub fn stream(&self, json: &impl Serialize, text: impl Display) -> Result<()> {
        self.print_bytes((self.result(json, text)? + "\n").as_bytes())
    }

    fn result(&self, json: &impl Serialize, text: impl Display) -> Result<String> {
        Ok(if self.json { serde_json::to_string(json)? } else { harmless_lines(text) })
    }

    /// Prints a summary, which goes to standard error under `--json`.
    pub fn tell(&self, text: impl Display) -> Result<()> {
        if self.json {
            self.remark(text);
            return Ok(());
        }
        self.write(&harmless_lines(text))
    }

    pub fn warn(&self, text: impl Display) {
        self.remark(format_args!("warning: {text}"));
    }

    /// Reports an error, and gives the status that it calls for.
    pub fn fail(&self, error: &anyhow::Error) -> Status {
        let status = Status::of(&**error);
        if status != Status::Closed {
            self.remark(format_args!("error: {error:#}"));
        }
        status
    }

    /// Does some work, with a bar on standard error if it takes long and that is a terminal.
    pub fn working<T>(&self, label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::new();
        let (at_work, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut bar, pause) = (None, Duration::from_millis(200));
                while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    let bar = bar.get_or_insert_with(|| self.bars.add(ProgressBar::no_length()));
                    draw(bar, label, progress);
                }
                bar.iter().for_each(ProgressBar::finish_and_clear);
            });
            let _at_work = at_work;
            work(progress)
        })
    }

    fn write(&self, text: &str) -> Result<()> {
        Ok(self.bars.suspend(|| command::print(format!("{text}\n").as_bytes()))?)
    }

    /// Prints a file as it is, and stops the command if it is not read.
    pub fn print_bytes(&self, bytes: &[u8]) -> Result<()> {
        Ok(self.bars.suspend(|| command::try_print(bytes))?)
    }

    /// Prints to standard error.
    pub fn remark(&self, text: impl Display) {
        _ = self.bars.suspend(|| writeln!(io::stderr(), "{}", harmless_lines(text)));
    }
}

fn harmless_lines(text: impl Display) -> String {
    text.to_string().split('\n').map(harmless).collect::<Vec<_>>().join("\n")
}

fn draw(bar: &ProgressBar, label: &'static str, progress: &Progress) {
    let template = match progress.total() {
        0 => "{spinner} {msg} {elapsed}",
        _ => "{msg} {bar:30} {human_pos}/{human_len} {elapsed}",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    bar.set_message(label);
    bar.set_length(progress.total() as u64);
    bar.set_position(progress.done() as u64);
}
