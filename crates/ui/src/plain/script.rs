//! The lines of input that have not been taken yet.

use std::collections::VecDeque;

/// The most bytes in a line.
pub const LONGEST_LINE: usize = 4096;
/// Lines that are read before their turn, in case one answers a vote.
const AHEAD: usize = 4096;

/// A line of input.
#[derive(Debug, Default, PartialEq)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Whether it was too long, and lost its end.
    pub cut: bool,
}

/// Text as it arrives, cut into numbered lines at LF, CRLF or CR. Blank ones are left out.
#[derive(Debug, Default)]
pub struct Script {
    pub(super) queue: VecDeque<Line>,
    /// The line that is not whole yet. Its number is that of the last that was.
    partial: Line,
    after_return: bool,
    ended: bool,
}

impl Script {
    /// Takes more text.
    pub fn push(&mut self, text: &str) {
        for c in text.chars() {
            match (std::mem::replace(&mut self.after_return, c == '\r'), c) {
                (true, '\n') => {}
                (_, '\n' | '\r') => self.end_line(),
                _ if self.partial.text.len() < LONGEST_LINE => self.partial.text.push(c),
                _ => self.partial.cut = true,
            }
        }
    }

    /// No more will come.
    pub fn end(&mut self) {
        self.end_line();
        self.ended = true;
    }

    /// Whether more text can come, and is wanted before any of what there is has been taken.
    pub fn may_grow(&self) -> bool {
        !self.ended && self.queue.len() < AHEAD
    }

    pub(super) fn is_spent(&self) -> bool {
        self.ended && self.queue.is_empty()
    }

    fn end_line(&mut self) {
        let number = self.partial.number + 1;
        let Line { text, cut, .. } =
            std::mem::replace(&mut self.partial, Line { number, ..Line::default() });
        let text = text.trim_start_matches('\u{feff}').trim();
        self.queue.extend((!text.is_empty()).then(|| Line { number, text: text.into(), cut }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(pieces: &[&str]) -> Vec<(usize, String, bool)> {
        let mut script = Script::default();
        pieces.iter().for_each(|it| script.push(it));
        script.end();
        script.queue.into_iter().map(|it| (it.number, it.text, it.cut)).collect()
    }

    #[test]
    fn any_line_ends_in_any_pieces_give_the_same_lines() {
        let clean = lines(&["e\n\nsay é\n"]);
        assert_eq!(clean, [(1, "e".into(), false), (3, "say é".into(), false)]);
        assert_eq!(lines(&["e\r", "\n\r\n s", "ay é\t"]), clean);
        assert_eq!(lines(&["e\r\rsay é\r"]), clean);
    }

    #[test]
    fn a_long_line_is_cut_and_the_next_is_whole() {
        let read = lines(&[&"x".repeat(3 * LONGEST_LINE), "\nwait"]);
        let sizes: Vec<_> = read.iter().map(|it| (it.1.len(), it.2)).collect();
        assert_eq!(sizes, [(LONGEST_LINE, true), (4, false)]);
    }
}
