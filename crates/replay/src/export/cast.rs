//! Screens as an asciicast v2 file: a JSON header, then a JSON line of terminal output for each frame.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;
use undelve_core::content::Colour;

use super::screen::{Cell, Screen};

pub(super) struct Cast<W> {
    to: W,
    rows: u16,
    clock: Duration,
    shown: Option<Screen>,
}

impl<W: Write> Cast<W> {
    pub fn new(mut to: W, (columns, rows): (u16, u16), seed: u64) -> io::Result<Self> {
        let title = format!("Seed {seed}");
        writeln!(
            to,
            "{}",
            json!({"version": 2, "width": columns, "height": rows, "title": title})
        )?;
        let mut cast = Self { to, rows, clock: Duration::ZERO, shown: None };
        cast.output("\x1b[?25l\x1b[2J").map(|()| cast)
    }

    /// Draws only the cells that changed.
    pub fn add(&mut self, screen: Screen, time: Duration) -> io::Result<()> {
        let (mut text, mut cursor, mut pen) = (String::new(), None, None);
        for (x, y, Cell { glyph, ink, paper, bold }) in screen.changes(self.shown.as_ref()) {
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                text += &format!("\x1b[{};{}H", y + 1, x + 1);
            }
            if pen.replace((ink, paper, bold)) != Some((ink, paper, bold)) {
                let (weight, ink, paper) = (u8::from(bold), rgb(ink), rgb(paper));
                text += &format!("\x1b[0;{weight};38;2;{ink};48;2;{paper}m");
            }
            text.push(glyph);
        }
        if !text.is_empty() {
            self.output(&text)?;
        }
        (self.shown, self.clock) = (Some(screen), self.clock + time);
        Ok(())
    }

    /// Leaves the player's terminal as it was.
    pub fn finish(mut self) -> io::Result<()> {
        self.output(&format!("\x1b[0m\x1b[{};1H\x1b[?25h", self.rows))?;
        self.to.flush()
    }

    fn output(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.to, "[{:.3}, \"o\", {}]", self.clock.as_secs_f64(), json!(text))
    }
}

fn rgb(Colour(red, green, blue): Colour) -> String {
    format!("{red};{green};{blue}")
}
