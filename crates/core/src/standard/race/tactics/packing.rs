//! What to pick up, wear and use.

use undelve_core::content::Class;
use undelve_core::{Action, Point, Sighting, Slot};

use super::super::fame::{STONE, TREASURE};
use super::Tactician;

impl Tactician<'_> {
    pub(super) fn first_aid(&self) -> Option<Action> {
        None
    }

    pub(super) fn use_in_fight(&self, _enemies: &[&Sighting]) -> Option<Action> {
        None
    }

    pub(super) fn tend_pack(&mut self) -> Option<Action> {
        self.pick_up().or_else(|| self.dress())
    }

    /// The squares in sight with something worth walking to.
    pub(super) fn attractions(&self) -> Vec<Point> {
        let items = self.view.things().iter().filter(|it| it.class() == Class::Item);
        items.filter(|it| self.wants(it)).map(Sighting::position).collect()
    }

    fn pick_up(&mut self) -> Option<Action> {
        let mut underfoot = (0..).zip(self.view.underfoot()).filter(|(_, it)| self.wants(it));
        let take = underfoot.find_map(|(which, _)| self.if_legal(Action::Take(which)))?;
        *self.agenda.taken.entry(self.view.position().z).or_default() += 1;
        Some(take)
    }

    fn wants(&self, item: &Sighting) -> bool {
        let taken = self.agenda.taken.get(&self.here().z).copied().unwrap_or(0);
        if item.has(STONE) {
            return true;
        } else if item.has("recall") || item.has("key") {
            return self.character.heroic && self.character.share > 0;
        }
        taken < self.character.share && (item.has(TREASURE) || self.is_upgrade(item))
    }

    fn is_upgrade(&self, item: &Sighting) -> bool {
        item.slot().is_some() && self.view.me().gear().iter().all(|it| it.slot() != item.slot())
    }

    fn dress(&self) -> Option<Action> {
        let slot = self.view.pack().iter().position(|it| !it.is_worn() && self.is_upgrade(it))?;
        self.if_legal(Action::Equip(Slot::new(slot)))
    }
}
