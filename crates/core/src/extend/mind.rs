//! What a strategy may change while it chooses.

use crate::data::{Erased, Memory, Name};
use crate::dice::Dice;

/// A creature's dice, memory and choice of strategy, for the length of one decision.
pub struct Mind<'a> {
    dice: &'a mut Dice,
    /// `None` forgets.
    pub(crate) memories: Vec<(&'static str, Option<Erased>)>,
    pub(crate) strategy: Option<Name>,
}

impl<'a> Mind<'a> {
    pub(crate) fn new(dice: &'a mut Dice) -> Self {
        Self { dice, memories: Vec::new(), strategy: None }
    }

    /// The dice.
    pub fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    /// Keeps a memory on the creature, which [`Senses::memory`](crate::Senses::memory) gives from
    /// its next decision on.
    pub fn remember<T: Memory>(&mut self, memory: T) {
        self.memories.push((T::NAME, Some(Erased::memory(memory))));
    }

    /// Removes a memory from the creature.
    pub fn forget<T: Memory>(&mut self) {
        self.memories.push((T::NAME, None));
    }

    /// Follows another strategy from the next decision on.
    pub fn adopt(&mut self, strategy: &str) {
        self.strategy = Some(strategy.into());
    }
}

impl std::fmt::Debug for Mind<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mind").finish_non_exhaustive()
    }
}
