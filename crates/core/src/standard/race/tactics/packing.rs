//! What to pick up, wear and throw away.

use undelve_core::content::Class;
use undelve_core::{Action, Point, Sighting, Slot};

use super::super::fame::{STONE, TREASURE};
use super::super::quests::KEEPSAKE;
use super::infusing::is_infused;
use super::{Character, Tactician};
use crate::standard::Abilities;

/// The slots that take two items.
const PAIRED: [&str; 2] = ["ring", "tool"];
/// What a potion has to be good for, to be worth carrying.
const USES: [&str; 6] = ["heals", "cures", "gain", "boon", "attack", "escape"];
/// More than this many of one ingredient are never brewed.
const ENOUGH: usize = 3;
const GIFT: &str = "gift-of-craft";
/// What an infusion adds to the worth of gear.
const INFUSED: i32 = 3;

impl<'a> Tactician<'a> {
    pub(super) fn tend_pack(&mut self) -> Option<Action> {
        (self.dress().or_else(|| self.pick_up()))
            .or_else(|| self.discard())
            .or_else(|| self.drink_at_leisure())
    }

    /// The squares in sight with an item worth walking to.
    pub(super) fn loot(&self) -> impl Iterator<Item = Point> {
        let items = self.view.things().iter().filter(|it| it.class() == Class::Item);
        items.filter(|it| self.wants(it)).map(Sighting::position)
    }

    pub(super) fn slots(&self) -> impl DoubleEndedIterator<Item = (Slot, &'a Sighting)> + use<'a> {
        self.view.pack().iter().enumerate().map(|(index, item)| (Slot::new(index), item))
    }

    /// How many of a kind are in the pack.
    pub(super) fn held(&self, kind: &str) -> usize {
        self.view.pack().iter().filter(|it| it.kind() == kind).count()
    }

    fn pick_up(&mut self) -> Option<Action> {
        let picked_over = self.agenda.tried.contains(&self.here());
        let wanted = |it: &Sighting| it.has(STONE) || (!picked_over && self.wants(it));
        let mut underfoot = (0..).zip(self.view.underfoot()).filter(|(_, it)| wanted(it));
        let take = underfoot.find_map(|(which, _)| self.if_legal(Action::Take(which)))?;
        self.agenda.taken = self.agenda.taken.saturating_add(1);
        Some(take)
    }

    fn wants(&self, item: &Sighting) -> bool {
        let Character { share, heroic, .. } = *self.character;
        let layers = u64::from(self.agenda.deepest.unsigned_abs()) + 1;
        let within_share = u64::from(self.agenda.taken) < u64::from(share) * layers / 10;
        let any = |tags: &[&str]| tags.iter().any(|tag| item.has(tag));
        match () {
            () if item.has(STONE) => true,
            () if item.has("ingredient") => heroic && self.held(item.kind()) < ENOUGH,
            () if item.has("gift") => heroic && item.kind() == GIFT,
            () if any(&["recall", "key", "catalyst", KEEPSAKE, "coins", "unidentified"]) => heroic,
            () if item.has("heart") && !item.has("gain") => share > 0 && self.is_below(75),
            () if item.slot().is_some() => within_share && self.is_upgrade(item),
            () if any(&[TREASURE, "gain", "heals"]) => within_share,
            () => heroic && (any(&USES) || item.has("tool")),
        }
    }

    fn is_upgrade(&self, item: &Sighting) -> bool {
        self.displaced_by(item).is_none_or(|(_, old)| worth(old) < worth(item))
    }

    /// The worst of what fills an item's slot, unless there is room.
    fn displaced_by(&self, item: &Sighting) -> Option<(Slot, &'a Sighting)> {
        let room = if item.slot().is_some_and(|slot| PAIRED.contains(&slot)) { 2 } else { 1 };
        let worn = || self.slots().filter(|(_, it)| it.is_worn() && it.slot() == item.slot());
        worn().min_by_key(|(_, it)| worth(it)).filter(|_| worn().count() >= room)
    }

    /// Only the newest piece is tried on, so that two can never take turns in one slot.
    fn dress(&self) -> Option<Action> {
        let (slot, item) = self.slots().rfind(|(_, it)| it.slot().is_some())?;
        if item.is_worn() || !self.is_upgrade(item) {
            return None;
        }
        let paired = item.slot().is_some_and(|slot| PAIRED.contains(&slot));
        self.if_legal(match self.displaced_by(item).filter(|_| paired) {
            Some((old, _)) => Action::Unequip(old),
            None => Action::Equip(slot),
        })
    }

    fn discard(&mut self) -> Option<Action> {
        let is_junk = |it: &Sighting| match it.slot() {
            Some(_) => !it.is_worn(),
            None => {
                it.has("potion")
                    && !["recall", "unidentified"].iter().chain(&USES).any(|tag| it.has(tag))
            }
        };
        // Ingredients are gathered by walking over them, wanted or not.
        let is_surplus = |it: &Sighting| it.has("ingredient") && self.held(it.kind()) > ENOUGH;
        let surplus = self.slots().next_back().filter(|(_, it)| is_surplus(it));
        let junk = surplus.or_else(|| self.slots().find(|(_, it)| is_junk(it)));
        let (slot, _) = junk.filter(|_| self.character.share > 0)?;
        self.agenda.tried.insert(self.here());
        self.if_legal(Action::Drop(slot))
    }
}

fn worth(gear: &Sighting) -> i32 {
    gear.fact::<Abilities>().map_or(0, |it| it.worth) + if is_infused(gear) { INFUSED } else { 0 }
}
