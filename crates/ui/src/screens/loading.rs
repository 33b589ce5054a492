//! Long work, a slice to each tick, with a bar to show for it.

use std::ops::ControlFlow;
use std::time::Duration;

use undelve_core::content::Colour;
use undelve_core::show::{line, palette};

use crate::error::Result;
use crate::frame::{Frame, Layer, hints};
use crate::input::{Control, Input};
use crate::screen::{Flow, Screen, Ui};

/// Work that leads to a screen.
pub trait Job: Sized {
    const TITLE: &str = "Reading the log";

    /// How many actions have been replayed, and how many are to be.
    fn progress(&self) -> (usize, usize);

    /// Does a slice, and gives where it leads or what is left.
    fn advance(self, ui: &mut Ui) -> Result<ControlFlow<Flow, Self>>;
}

/// A screen that does a job. Leaving it drops the job.
pub struct Loading<J>(Option<J>);

impl<J: Job + 'static> Loading<J> {
    pub fn screen(job: J) -> Box<dyn Screen> {
        Box::new(Self(Some(job)))
    }
}

impl<J: Job> Screen for Loading<J> {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        let (done, total) = self.0.as_ref().map(J::progress).unwrap_or_default();
        let bar = line(format!("{:40}", format!(" {done} of {total} actions")), palette::BRIGHT);
        let bar = bar.gauge(done as i64, total as i64, Colour(44, 62, 108));
        frame.layers.push(Layer::Notice(J::TITLE.into(), vec![bar]));
        frame.hints = hints(&[("Esc", "cancel")]);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let leaves = input.cancels() || ui.keymap.control(input) == Some(Control::Quit);
        Ok(if leaves { Flow::Close } else { Flow::Stay })
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        Ok(match self.0.take().map(|job| job.advance(ui)) {
            Some(Ok(ControlFlow::Continue(rest))) => {
                self.0 = Some(rest);
                Flow::Stay
            }
            Some(Ok(ControlFlow::Break(flow))) => flow,
            Some(Err(error)) => Flow::Fail(error),
            None => Flow::Close,
        })
    }

    fn timeout(&self, _: &Ui) -> Option<Duration> {
        Some(Duration::ZERO)
    }
}
