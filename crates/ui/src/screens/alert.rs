//! Bad news that need not end the program, in a window that any key closes.

use undelve_core::show::{palette, prose};

use crate::error::Result;
use crate::frame::{Frame, Layer, hints};
use crate::input::Input;
use crate::screen::{Flow, Ui};

/// What has gone wrong, if anything.
#[derive(Debug, Default)]
pub struct Alert(Vec<String>);

impl Alert {
    /// Where an attempt leads; nowhere if it failed, and then the cause is shown.
    pub fn or_flow(&mut self, attempt: Result<Flow>) -> Flow {
        attempt.unwrap_or_else(|error| {
            self.0.push(error.to_string());
            Flow::Stay
        })
    }

    pub fn take_warnings(&mut self, ui: &mut Ui) {
        self.0.append(&mut ui.warnings);
    }

    /// Whether the window is open, and so has the input.
    pub fn takes(&mut self, input: Input) -> bool {
        let open = !self.0.is_empty();
        if !matches!(input, Input::Hover(_)) {
            self.0.clear();
        }
        open
    }

    pub fn show(&self, frame: &mut Frame) {
        if !self.0.is_empty() {
            let lines = self.0.iter().flat_map(|it| prose(it, palette::BAD)).collect();
            frame.layers.push(Layer::Notice("Trouble".into(), lines));
            frame.hints = hints(&[("Any key", "go on")]);
        }
    }
}
