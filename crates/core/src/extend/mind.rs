//! What a strategy may change while it chooses.

use crate::data::{Bag, Memory, Name};
use crate::dice::Dice;

/// A creature's dice, memory and choice of strategy, for the length of one decision.
#[derive(Debug)]
pub struct Mind<'a> {
    dice: &'a mut Dice,
    pub(crate) memories: Bag,
    pub(crate) strategy: Option<Name>,
}

impl<'a> Mind<'a> {
    pub(crate) fn new(dice: &'a mut Dice) -> Self {
        Self { dice, memories: Bag::default(), strategy: None }
    }

    /// The dice.
    pub fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    /// Keeps a memory on the creature, which [`Senses::memory`](crate::Senses::memory) gives from
    /// its next decision on.
    pub fn remember<T: Memory>(&mut self, memory: T) {
        self.memories.remember(memory);
    }

    /// Follows another strategy from the next decision on.
    pub fn adopt(&mut self, strategy: &str) {
        self.strategy = Some(strategy.into());
    }
}
