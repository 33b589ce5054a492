//! Making things, with all that they wear and carry.

use super::{Fault, MOST_THINGS, Own, Record, World};
use crate::content::limits::MOST_IN_AN_OUTFIT;
use crate::content::{Class, KindName, Prototype};
use crate::data::Bag;
use crate::geometry::Point;
use crate::id::ThingId;

/// Whether things that pay for a recall may be made. Ids made during play are used again in other
/// timelines, so only what the world began with can be erased from all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Era {
    Creation,
    Play,
}

impl World {
    /// Makes a thing on a square, with its conditions, gear and pack.
    pub(crate) fn spawn(&mut self, kind: &str, at: Point, era: Era) -> Result<ThingId, Fault> {
        let content = self.content.clone();
        let prototype = content.prototype(kind).ok_or_else(|| Fault::unknown("kind", kind))?;
        let creature = prototype.class() == Class::Creature;
        if creature { self.vacant(at) } else { self.inside(at) }?;
        let id = self.create(prototype, era, 0, &mut { MOST_IN_AN_OUTFIT })?;
        if creature { self.stand(id, at, self.tick) } else { self.lay(id, at) }?;
        Ok(id)
    }

    /// Makes an item in another thing.
    pub(crate) fn spawn_in(
        &mut self,
        kind: &str,
        holder: ThingId,
        era: Era,
    ) -> Result<ThingId, Fault> {
        let content = self.content.clone();
        let prototype = content.prototype(kind).ok_or_else(|| Fault::unknown("kind", kind))?;
        let depth = self.get(holder)?.holders().count() + 1;
        let id = self.create(prototype, era, depth, &mut { MOST_IN_AN_OUTFIT })?;
        self.hold(id, holder).inspect_err(|_| self.erase(id))?;
        Ok(id)
    }

    /// Gives a thing items to wear and to carry, leaving out any that it cannot have.
    pub(crate) fn outfit(
        &mut self,
        id: ThingId,
        wears: &[KindName],
        carries: &[KindName],
        era: Era,
    ) {
        self.outfit_within(id, [wears, carries], era, 0, &mut { MOST_IN_AN_OUTFIT });
    }

    fn outfit_within(
        &mut self,
        id: ThingId,
        [wears, carries]: [&[KindName]; 2],
        era: Era,
        depth: usize,
        budget: &mut u32,
    ) {
        let content = self.content.clone();
        if depth >= content.rules.nesting.into() {
            return;
        }
        for (place, kind) in wears.iter().chain(carries).enumerate().take(*budget as usize) {
            let made = content.prototype(kind).map(|it| self.create(it, era, depth + 1, budget));
            let Some(Ok(item)) = made else { continue };
            match self.hold(item, id) {
                Ok(()) if place < wears.len() => _ = self.wear(item),
                Ok(()) => {}
                Err(_) => self.erase(item),
            }
        }
    }

    /// The new thing is away, until it is put somewhere.
    fn create(
        &mut self,
        prototype: &Prototype,
        era: Era,
        depth: usize,
        budget: &mut u32,
    ) -> Result<ThingId, Fault> {
        let recalls = self.content.recall_cost().is_some_and(|tag| prototype.sheet().has(tag));
        if recalls && era == Era::Play {
            let kind = prototype.kind();
            return Err(Fault::new(format!(
                "{kind} pays for recall, so is only made with the world"
            )));
        }
        let id = ThingId(self.next_id);
        let room = self.things.len() < MOST_THINGS && *budget > 0;
        let next = self.next_id.checked_add(1).filter(|_| room);
        self.next_id =
            next.ok_or_else(|| Fault::new("there are too many things to make another"))?;
        *budget -= 1;
        self.things.insert(id, Record::new(prototype, Own::default(), Bag::default()));
        self.outfit_within(
            id,
            [&prototype.keys.wears, &prototype.keys.carries],
            era,
            depth,
            budget,
        );
        if prototype.class() == Class::Creature {
            for condition in prototype.conditions() {
                self.add_dose(id, condition, None, None)?;
            }
            self.record_mut(id)?.own.health = self.get(id)?.max_health();
        }
        Ok(id)
    }
}
