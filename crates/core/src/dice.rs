//! Random streams that roll the same on every machine and in every release.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

/// A stream of rolls.
///
/// The stream is ChaCha8, keyed with the SHA-256 of the seed and counter (little-endian) and the
/// purpose. Ranges are sampled here, from its raw words, so no dependency can change a roll.
///
/// ```
/// use undelve_core::Dice;
///
/// let mut dice = Dice::new(42, 0, "loot");
/// let damage = dice.roll(1..=6);
/// assert_eq!(Dice::new(42, 0, "loot").roll(1..=6), damage);
/// ```
#[derive(Clone)]
pub struct Dice {
    stream: ChaCha8Rng,
    /// Results that a scenario has fixed, used up before the stream is.
    pub(crate) script: VecDeque<i32>,
    /// Present while a step is being traced.
    pub(crate) rolled: Option<Vec<(RangeInclusive<i32>, i32)>>,
}

impl Dice {
    /// The stream for one purpose. Streams that differ in any argument are independent.
    pub fn new(seed: u64, counter: u64, purpose: &str) -> Self {
        let key = Sha256::new()
            .chain_update(seed.to_le_bytes())
            .chain_update(counter.to_le_bytes())
            .chain_update(purpose)
            .finalize();
        Self { stream: ChaCha8Rng::from_seed(key.into()), script: VecDeque::new(), rolled: None }
    }

    /// A number in the range, each as likely as the next. An empty range gives its start.
    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        let low = *range.start();
        let high = low.max(*range.end());
        let result = match self.script.pop_front() {
            Some(fixed) => fixed.clamp(low, high),
            None => low.wrapping_add_unsigned(self.up_to(high.abs_diff(low))),
        };
        if let Some(rolled) = &mut self.rolled {
            rolled.push((low..=high, result));
        }
        result
    }

    /// True `percent` times in a hundred: when a roll of 1 to 100 is no more than it.
    pub fn chance(&mut self, percent: i32) -> bool {
        self.roll(1..=100) <= percent
    }

    /// One of the choices. With fewer than two, nothing is rolled.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.index(choices.len()))
    }

    /// One of the choices, each as likely as its weight. `None` if nothing has any weight.
    pub fn pick_weighted<'a, T>(
        &mut self,
        choices: &'a [T],
        weight: impl Fn(&T) -> u32,
    ) -> Option<&'a T> {
        let total = choices.iter().map(&weight).fold(0, i32::saturating_add_unsigned);
        if total == 0 {
            return None;
        }
        let mut left = i64::from(self.roll(1..=total));
        choices.iter().find(|choice| {
            left -= i64::from(weight(choice));
            left <= 0
        })
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A raw word, to seed something else such as noise.
    pub fn word(&mut self) -> u32 {
        self.stream.next_u32()
    }

    fn index(&mut self, count: usize) -> usize {
        match i32::try_from(count).unwrap_or(i32::MAX) {
            0 | 1 => 0,
            count => self.roll(0..=count - 1) as usize,
        }
    }

    fn up_to(&mut self, most: u32) -> u32 {
        let Some(count) = most.checked_add(1) else { return self.word() };
        // The last, partial run of words would favour small results.
        let fair = u32::MAX - count.wrapping_neg() % count;
        loop {
            let word = self.word();
            if word <= fair {
                return word % count;
            }
        }
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_cover_their_range_evenly() {
        let mut dice = Dice::new(1, 2, "test");
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[dice.roll(1..=6) as usize - 1] += 1;
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }

    #[test]
    fn extreme_and_empty_ranges_are_safe() {
        let mut dice = Dice::new(u64::MAX, u64::MAX, "");
        assert_ne!(dice.roll(i32::MIN..=i32::MAX), dice.roll(i32::MIN..=i32::MAX));
        assert_eq!(dice.roll(RangeInclusive::new(5, 1)), 5);
        assert_eq!(dice.pick::<u8>(&[]), None);
        assert_eq!(dice.pick_weighted(&[0, 0], |weight| *weight), None);
        assert_eq!(dice.pick_weighted(&[0, u32::MAX], |weight| *weight), Some(&u32::MAX));
    }

    #[test]
    fn every_argument_selects_another_stream() {
        let words = [(0, 0, "a"), (1, 0, "a"), (0, 1, "a"), (0, 0, "b")]
            .map(|(seed, counter, purpose)| Dice::new(seed, counter, purpose).word());
        assert!(words[1..].iter().all(|word| *word != words[0]));
    }
}
