//! What the player remembers of items, for each hero that they have played or followed.

use std::collections::BTreeMap;

use undelve_core::assist::PlayerMemory;
use undelve_core::{GameState, HeroId, View};

/// A [`PlayerMemory`] for each hero.
#[derive(Clone, Debug, Default)]
pub struct Memories(BTreeMap<Option<HeroId>, PlayerMemory>);

impl Memories {
    /// Takes in the next state of a log.
    pub(super) fn follow(&mut self, state: &GameState) {
        for (hero, _) in state.ledger().seats() {
            self.0.entry(Some(hero)).or_default().follow(state, hero);
        }
    }

    /// The memory of the hero whose view this is.
    pub(crate) fn of(&mut self, view: &View) -> &mut PlayerMemory {
        self.0.entry(view.me().hero()).or_default()
    }

    /// The same, if anything has been noted.
    pub(crate) fn get(&self, view: &View) -> Option<&PlayerMemory> {
        self.0.get(&view.me().hero())
    }
}
