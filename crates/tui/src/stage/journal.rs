//! Messages: what was witnessed, in order, with repeats collapsed.

use std::collections::VecDeque;

use undelve_core::{Notice, Tone};

use crate::draw::text::{self, span};
use crate::draw::{Ink, Line, ink};

const KEPT: usize = 1000;

/// Every recent message.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    entries: VecDeque<Entry>,
    /// Counts the player's commands. What came since the last one is news, and is drawn bright.
    command: u64,
}

/// What was told in one step, which reads as a paragraph.
#[derive(Clone, Debug)]
struct Entry {
    turn: u64,
    command: u64,
    sentences: Vec<Sentence>,
    times: u32,
    /// A remark to the player, which is no part of the story and goes at the next command.
    passing: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Sentence {
    text: String,
    ink: Ink,
    times: u32,
}

impl Journal {
    /// Marks all that has been told as read.
    pub fn turn_page(&mut self) {
        self.entries.retain(|it| !it.passing);
        self.command += 1;
    }

    /// Adds what was witnessed in one step.
    pub fn witness(&mut self, turn: u64, notices: &[Notice]) {
        let worded = notices.iter().filter(|it| !it.text().is_empty());
        self.add(turn, worded.map(|it| (it.text(), Ink::of_tone(it.tone()))), false);
    }

    /// Adds words that are worth keeping.
    pub fn tell(&mut self, turn: u64, text: &str, tone: Tone) {
        self.add(turn, [(text, Ink::of_tone(tone))].into_iter(), false);
    }

    /// Adds a remark that lasts until the next command, such as why one was refused.
    pub fn remark(&mut self, text: &str) {
        self.add(0, [(text, ink::TIME)].into_iter(), true);
    }

    fn add<'a>(&mut self, turn: u64, told: impl Iterator<Item = (&'a str, Ink)>, passing: bool) {
        let mut sentences: Vec<Sentence> = Vec::new();
        for (text, ink) in told {
            match sentences.last_mut() {
                Some(last) if last.text == text => last.times += 1,
                _ => sentences.push(Sentence { text: text.into(), ink, times: 1 }),
            }
        }
        let command = self.command;
        match self.entries.back_mut() {
            _ if sentences.is_empty() => {}
            Some(last) if last.sentences == sentences => {
                (last.turn, last.command) = (turn, command);
                last.times = last.times.saturating_add((!passing).into());
            }
            _ => self.entries.push_back(Entry { turn, command, sentences, times: 1, passing }),
        }
        self.entries.drain(..self.entries.len().saturating_sub(KEPT));
    }

    /// The last rows at a width, and how many rows of news did not fit.
    pub fn latest(&self, width: u16, height: u16) -> (Vec<Line>, usize) {
        let (mut rows, mut news, height) = (VecDeque::new(), 0, usize::from(height));
        for entry in self.entries.iter().rev().take(height + 20) {
            let fresh = entry.command == self.command;
            if !fresh && rows.len() >= height {
                break;
            }
            let wrapped = text::wrap(&[entry.line(fresh)], width);
            news += if fresh { wrapped.len() } else { 0 };
            wrapped.into_iter().rev().for_each(|row| rows.push_front(row));
        }
        rows.drain(..rows.len().saturating_sub(height));
        (rows.into(), news.saturating_sub(height))
    }

    /// The story so far, oldest first, with the turn of each part.
    pub fn story(&self) -> impl DoubleEndedIterator<Item = (u64, Line)> {
        self.entries.iter().filter(|it| !it.passing).map(|it| (it.turn, it.line(true)))
    }
}

impl Entry {
    fn line(&self, fresh: bool) -> Line {
        let times = |n| (n > 1).then(|| span(format!("(×{n}) "), ink::FAINT));
        let mut line = Line::default();
        for Sentence { text, ink, times: repeats } in &self.sentences {
            line.push_span(span(format!("{text} "), if fresh { *ink } else { ink::FAINT }));
            line.spans.extend(times(*repeats));
        }
        line.spans.extend(times(self.times));
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(journal: &Journal, height: u16) -> (Vec<String>, usize) {
        let (rows, lost) = journal.latest(40, height);
        (rows.iter().map(|it| it.to_string().trim().to_owned()).collect(), lost)
    }

    #[test]
    fn repeats_collapse_and_remarks_pass() {
        let mut journal = Journal::default();
        for turn in 0..3 {
            journal.turn_page();
            journal.tell(turn, "The rat misses you.", Tone::Plain);
            journal.remark("It is locked.");
        }
        assert_eq!(shown(&journal, 5).0, ["The rat misses you. (×3)", "It is locked."]);
        assert_eq!(journal.story().count(), 1);
    }

    #[test]
    fn news_that_does_not_fit_is_counted() {
        let mut journal = Journal::default();
        journal.tell(0, "Old.", Tone::Plain);
        journal.turn_page();
        ["One.", "Two.", "Three."].iter().for_each(|it| journal.tell(1, it, Tone::Plain));
        assert_eq!(shown(&journal, 2), (vec!["Two.".into(), "Three.".into()], 1));
        assert_eq!(shown(&journal, 3).1, 0);
    }
}
