//! Ignoring keys that were meant for a moment that has passed. Terminals do not say when a key is
//! released, so one counts as held until it has been quiet for longer than keyboards take to repeat.

use std::time::Duration;

use super::event::Input;
use super::key::Key;

/// No one has read a new screen sooner than this.
const SURPRISE: Duration = Duration::from_millis(350);
/// Longer than the delay before a held key first repeats.
const RELEASED: Duration = Duration::from_millis(750);

/// Guards a screen that came unasked.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    opened: Duration,
    /// The key that may still be down, and when it last came.
    down: Option<(Key, Duration)>,
}

impl Held {
    /// From now, with the last key that was pressed.
    pub fn new(now: Duration, key: Option<Key>) -> Self {
        Self { opened: now, down: key.map(|key| (key, now)) }
    }

    /// Whether an input is to be ignored.
    pub fn swallows(&mut self, input: Input, now: Duration) -> bool {
        let repeats =
            self.down.is_some_and(|(key, at)| input.key() == Some(key) && now < at + RELEASED);
        let ignored = repeats || now < self.opened + SURPRISE;
        if let Some(key) = input.key() {
            self.down = ignored.then_some((key, now));
        }
        ignored
    }
}
