//! Screens as an asciicast v2 file: a JSON header, then a JSON line of terminal output for each frame.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;
use undelve_display::cells::{Ansi, Buffer};

pub(super) struct Cast<W> {
    to: W,
    rows: u16,
    clock: Duration,
    ansi: Ansi,
}

impl<W: Write> Cast<W> {
    pub fn new(mut to: W, (columns, rows): (u16, u16), seed: u64) -> io::Result<Self> {
        let title = format!("Seed {seed}");
        writeln!(
            to,
            "{}",
            json!({"version": 2, "width": columns, "height": rows, "title": title})
        )?;
        let mut cast = Self { to, rows, clock: Duration::ZERO, ansi: Ansi::default() };
        cast.output("\x1b[?25l").map(|()| cast)
    }

    /// Draws only the cells that changed.
    pub fn add(&mut self, screen: Buffer, time: Duration) -> io::Result<()> {
        let text = self.ansi.update(screen);
        if !text.is_empty() {
            self.output(&text)?;
        }
        self.clock += time;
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
