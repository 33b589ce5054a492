//! Messages: what was witnessed, in order, with repeats collapsed.

use std::collections::VecDeque;

use undelve_core::assist::Digest;
use undelve_core::content::Colour;
use undelve_core::show::{Line, palette, span};
use undelve_core::{Notice, Tone};

const KEPT: usize = 1000;
/// More paragraphs than any screen shows below its map.
const RECENT: usize = 30;

/// The messages that a picture shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Messages {
    /// The latest paragraphs, oldest first.
    pub recent: Vec<Line>,
    /// How many of them, from the end, have come since the player's last command.
    pub unread: usize,
    /// A question or a state of affairs, which stays below them.
    pub prompt: Vec<Line>,
    /// The key that shows them all.
    pub history_key: Option<String>,
}

/// Every recent message.
#[derive(Clone, Debug, Default)]
pub struct MessageLog {
    entries: VecDeque<Entry>,
    /// Counts the player's commands. What came since the last one is news, and is drawn bright.
    command: u64,
    digest: Digest,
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
    colour: Colour,
    times: u32,
}

impl MessageLog {
    /// Marks all that has been told as read.
    pub fn mark_read(&mut self) {
        self.entries.retain(|it| !it.passing);
        self.command += 1;
    }

    /// Adds what was witnessed in one step, with others' fights summed up.
    pub fn witness(&mut self, turn: u64, notices: &[Notice]) {
        let told = self.digest.of(turn, notices);
        self.add(turn, told.iter().map(|it| (it.text(), palette::of_tone(it.tone()))), false);
    }

    /// Adds words that are worth keeping.
    pub fn tell(&mut self, turn: u64, text: &str, tone: Tone) {
        self.add(turn, [(text, palette::of_tone(tone))].into_iter(), false);
    }

    /// Adds a remark that lasts until the next command, such as why one was refused.
    pub fn remark(&mut self, text: &str) {
        self.add(0, [(text, palette::TIME)].into_iter(), true);
    }

    fn add<'a>(&mut self, turn: u64, told: impl Iterator<Item = (&'a str, Colour)>, passing: bool) {
        let mut sentences: Vec<Sentence> = Vec::new();
        for (text, colour) in told {
            match sentences.last_mut() {
                Some(last) if last.text == text => last.times += 1,
                _ => sentences.push(Sentence { text: text.into(), colour, times: 1 }),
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

    /// What a picture shows of them.
    pub fn recent(&self) -> Messages {
        let latest = self.entries.range(self.entries.len().saturating_sub(RECENT)..);
        Messages {
            recent: latest.clone().map(|it| it.line(it.command == self.command)).collect(),
            unread: latest.filter(|it| it.command == self.command).count(),
            ..Messages::default()
        }
    }

    /// The story so far, oldest first, with the turn of each part.
    pub fn story(&self) -> impl DoubleEndedIterator<Item = (u64, Line)> {
        self.entries.iter().filter(|it| !it.passing).map(|it| (it.turn, it.line(true)))
    }
}

impl Entry {
    fn line(&self, fresh: bool) -> Line {
        let times = |n| (n > 1).then(|| span(format!("(×{n}) "), palette::FAINT));
        let mut line = Line::default();
        for Sentence { text, colour, times: repeats } in &self.sentences {
            line.spans.push(span(format!("{text} "), if fresh { *colour } else { palette::FAINT }));
            line.spans.extend(times(*repeats));
        }
        line.spans.extend(times(self.times));
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(log: &MessageLog) -> (Vec<String>, usize) {
        let Messages { recent, unread, .. } = log.recent();
        (recent.iter().map(|it| it.to_string().trim().to_owned()).collect(), unread)
    }

    #[test]
    fn repeats_collapse_and_remarks_pass() {
        let mut log = MessageLog::default();
        for turn in 0..3 {
            log.mark_read();
            log.tell(turn, "The rat misses you.", Tone::Plain);
            log.remark("It is locked.");
        }
        assert_eq!(shown(&log).0, ["The rat misses you. (×3)", "It is locked."]);
        assert_eq!(log.story().count(), 1);
    }

    #[test]
    fn what_came_since_the_last_command_is_unread() {
        let mut log = MessageLog::default();
        log.tell(0, "Old.", Tone::Plain);
        log.mark_read();
        ["One.", "Two.", "Three."].iter().for_each(|it| log.tell(1, it, Tone::Plain));
        assert_eq!(shown(&log), (["Old.", "One.", "Two.", "Three."].map(Into::into).into(), 3));
    }
}
