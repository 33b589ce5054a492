//! How much of its limits a log's text has used.

use crate::error::ErrorKind;
use crate::{limits, text};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub bytes: usize,
    pub lines: usize,
    /// Whether the last line lacks its line end.
    pub is_open: bool,
}

impl Extent {
    pub fn of(text: &[u8]) -> Result<Self, ErrorKind> {
        Self::default().plus(text)
    }

    /// With more text, if that is within the limits.
    pub fn plus(self, more: &[u8]) -> Result<Self, ErrorKind> {
        let bytes = self.bytes + more.len();
        ErrorKind::check_size("the log", bytes, limits::FILE_BYTES)?;
        let lines = (self.lines + text::lines(more).count()).saturating_sub(self.is_open.into());
        check_lines(lines)?;
        Ok(Self { bytes, lines, is_open: more.last().map_or(self.is_open, |last| *last != b'\n') })
    }
}

pub(super) fn check_lines(lines: usize) -> Result<(), ErrorKind> {
    match lines > limits::LINES {
        true => Err(ErrorKind::TooLarge { what: "the log", limit: limits::LINES, unit: "lines" }),
        false => Ok(()),
    }
}
