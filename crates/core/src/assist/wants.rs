//! What exploring picks up, and what it leaves.

use super::memory::Lying;
use super::outlook::Outlook;
use crate::content::{Consequence, Fixture, stat, tag};
use crate::view::Sighting;

impl<'a> Outlook<'a> {
    /// Whether an item is worth having, whether or not there is room for it.
    pub fn wants(&self, Lying { item, dropped }: &Lying) -> bool {
        let (view, me) = (self.view, self.view.me());
        let on_take = view.hints_on(item.kind()).map_or(&[][..], |it| &it.on_take);
        // What only heals is left for when it is needed.
        let needless = on_take == [Consequence::Heal] && me.health() >= me.max_health();
        !(*dropped
            || needless
            || item.sheet().has_any(&view.hints().tags.unwanted)
            || view.would_suffer(on_take, false)
            || self.is_outclassed(item))
    }

    /// Whether an item would go into the pack: it joins a stack, or there is room for one more.
    pub fn has_room_for(&self, item: &Sighting) -> bool {
        let mut loose = self.view.stacks();
        loose.retain(|it| it.item.inside().is_none() && !it.item.has(tag::WEIGHTLESS));
        let capacity = usize::try_from(self.view.me().stat(stat::CAPACITY)).unwrap_or(0);
        item.has(tag::WEIGHTLESS)
            || loose.len() < capacity
            || loose.iter().any(|it| it.item.stacks_with(item))
    }

    /// Whether walking onto an item picks it up.
    pub fn is_gathered(&self, item: &Sighting) -> bool {
        self.view.hints_on(item.kind()).is_some_and(|it| it.on_enter.contains(&Consequence::PickUp))
    }

    /// The verb that exploring does on a piece of scenery.
    pub fn verb_for(&self, fixture: &Fixture) -> Option<&'a str> {
        let mut visits = self.view.hints().tags.visit.iter();
        visits.find(|(tag, _)| fixture.has(tag)).map(|(_, verb)| verb.as_str())
    }

    /// Whether it is gear that the viewer has already, or has enough better gear to fill its slot.
    fn is_outclassed(&self, gear: &Sighting) -> bool {
        let (view, Some(slot)) = (self.view, gear.slot()) else { return false };
        let rank = |it: &Sighting| view.hints_on(it.kind()).map_or(0, |it| it.rank);
        let rivals = || view.pack().iter().filter(|it| it.slot() == Some(slot));
        let room = view.hints().slots.get(slot).copied().unwrap_or(1);
        rivals().any(|it| it.kind() == gear.kind() && it.look() == gear.look())
            || rivals().filter(|it| rank(it) > rank(gear)).count() >= room.max(1).into()
    }
}
