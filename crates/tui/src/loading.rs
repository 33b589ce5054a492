//! Long work on another thread, with a bar to show for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ratatui::buffer::Buffer;
use undelve_replay::Progress;

use crate::draw::{self, Ink, ink, text};
use crate::input::{Control, Input};
use crate::{Error, Flow, Result, Screen, Ui};

/// How long a tick waits for the result. Short work then needs no frame of its own.
const GLANCE: Duration = Duration::from_millis(40);

type Sequel<T> = Box<dyn FnOnce(T, &mut Ui) -> Result<Flow>>;

/// A screen that waits for some work. Leaving it asks the work to stop.
pub struct Loading<T> {
    title: &'static str,
    progress: Progress,
    result: Receiver<Result<T>>,
    sequel: Option<Sequel<T>>,
}

impl<T: Send + 'static> Loading<T> {
    /// Starts the work. `sequel` says where its result leads.
    pub fn screen(
        title: &'static str,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
        sequel: impl FnOnce(T, &mut Ui) -> Result<Flow> + 'static,
    ) -> Result<Box<dyn Screen>> {
        let (progress, (sender, result)) = (Progress::new(), mpsc::channel());
        let shared = progress.clone();
        thread::Builder::new().name(title.into()).spawn(move || _ = sender.send(work(&shared)))?;
        Ok(Box::new(Self { title, progress, result, sequel: Some(Box::new(sequel)) }))
    }
}

impl<T> Screen for Loading<T> {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        let inside = draw::window(canvas, draw::centred(canvas.area, 44, 3), self.title);
        let (done, total) = (self.progress.done(), self.progress.total());
        let words = if total == 0 { " …".into() } else { format!(" {done} of {total} actions") };
        let percent = (done * 100 / total.max(1)).min(100) as i32;
        let words = text::line(words, ink::BRIGHT);
        let bar = draw::bar(words, (percent, 100), Ink(44, 62, 108), inside.width, ui.theme);
        draw::lines(canvas, inside, &[bar]);
        draw::hint_bar(canvas, &draw::hints(&[("Esc", "cancel")]));
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let leaves = input.cancels() || ui.keymap.control(input) == Some(Control::Quit);
        Ok(if leaves { Flow::Close } else { Flow::Stay })
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        let result = match self.result.recv_timeout(GLANCE) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => return Ok(Flow::Stay),
            Err(_) => Err(Error::new(format!("{} crashed", self.title.to_lowercase()))),
        };
        let flow = self.sequel.take().map_or(Ok(Flow::Close), |sequel| sequel(result?, ui));
        Ok(flow.unwrap_or_else(Flow::Fail))
    }

    fn patience(&self, _: &Ui) -> Option<Duration> {
        Some(Duration::ZERO)
    }
}

impl<T> Drop for Loading<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
