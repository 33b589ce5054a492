//! A page of text in a window.

use undelve_core::show::{Line, line, palette, span};
use undelve_display::MessageLog;

use crate::error::Result;
use crate::frame::{Frame, Layer, Text, hints};
use crate::input::Input;
use crate::screen::{Flow, Screen, Ui};

/// Text to read and scroll. Any other key closes it.
pub struct TextPage {
    title: String,
    text: Text,
}

impl TextPage {
    /// Open at the top.
    pub fn new(title: &str, lines: Vec<Line>) -> Self {
        Self { title: title.into(), text: Text::new(lines) }
    }

    /// Every message that is kept, open at the latest.
    pub fn history(messages: &MessageLog) -> Self {
        let dated =
            |(turn, told): (u64, Line)| told.after(span(format!("{turn:>5}  "), palette::FAINT));
        let mut lines: Vec<_> = messages.story().map(dated).collect();
        if lines.is_empty() {
            lines.push(line("Nothing has happened yet.", palette::FAINT));
        }
        let page = Self::new("Messages, by turn", lines);
        page.text.scroll.shift(isize::MAX);
        page
    }
}

impl Screen for TextPage {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        frame.layers.push(Layer::Page(self.title.clone(), self.text.clone()));
        frame.hints = hints(&[("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let stays = self.text.input(input, &ui.keymap) || matches!(input, Input::Hover(_));
        Ok(if stays { Flow::Stay } else { Flow::Close })
    }
}
