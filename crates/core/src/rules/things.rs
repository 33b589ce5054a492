//! Things being made, carried, worn, put down and destroyed.

use crate::attempt::{Destroy, Put, Take};
use crate::content::{Class, Footing};
use crate::event::{Destroyed, Equipped, Placed, Spawned, Took, Unequipped};
use crate::extend::Context;
use crate::geometry::Point;
use crate::id::ThingId;
use crate::world::{Era, Fault, Place, TURN, Thing};

impl Context<'_> {
    /// Makes a thing on a square. A creature needs it vacant, and first acts a turn later.
    ///
    /// # Errors
    ///
    /// If the kind is unknown or pays for recall, the square is outside the world or cannot take a
    /// creature, or the world has too many things.
    pub fn spawn(&mut self, kind: &str, at: Point) -> Result<ThingId, Fault> {
        let thing = self.world.spawn(kind, at, Era::Play)?;
        self.world.set_due(thing, self.world.tick + u64::from(TURN));
        self.schedule(thing);
        self.emit(Spawned { thing, kind: kind.into() });
        if self.thing(thing)?.class() == Class::Item {
            self.put(thing, at)?;
        }
        Ok(thing)
    }

    /// Makes an item in a pack or a container, whatever its capacity.
    ///
    /// # Errors
    ///
    /// If the kind is no item or pays for recall, or the holder is gone, full or nested too deep.
    pub fn spawn_in(&mut self, kind: &str, holder: ThingId) -> Result<ThingId, Fault> {
        let thing = self.world.spawn_in(kind, holder, Era::Play)?;
        self.emit(Spawned { thing, kind: kind.into() });
        Ok(thing)
    }

    /// Makes a creature a contender: it keeps its own map, wakes the creatures around it, and falls
    /// instead of dying for good.
    ///
    /// # Errors
    ///
    /// If it is not a creature, or there are too many contenders.
    pub fn enlist(&mut self, who: ThingId) -> Result<(), Fault> {
        self.world.enlist(who, None)
    }

    /// Removes a thing for good; what it holds falls out. A creature vanishes without dying, and a
    /// contender cannot. False if a subsystem stopped it, or it was gone already.
    ///
    /// # Errors
    ///
    /// If there is no such thing, or it is a contender.
    pub fn destroy(&mut self, thing: ThingId) -> Result<bool, Fault> {
        if self.thing(thing)?.is_contender() {
            return Err(Fault::new(format!("{thing} is a contender, so cannot be destroyed")));
        }
        if self.attempt(Destroy { thing })?.is_none() || self.remains.contains(&thing) {
            return Ok(false);
        }
        self.emit(Destroyed { thing, kind: self.thing(thing)?.kind().into() });
        self.world.lift(thing)?;
        self.remains.push(thing);
        Ok(true)
    }

    /// Puts anything but a creature on a square. An item falls through drops, and rolls out of
    /// anything solid. False if a subsystem stopped it.
    ///
    /// # Errors
    ///
    /// If the thing is gone or is a creature, or the square is outside the world.
    pub fn put(&mut self, thing: ThingId, at: Point) -> Result<bool, Fault> {
        self.world.inside(at)?;
        if self.existing(thing)?.class() != Class::Item {
            return self.world.lay(thing, at).map(|()| true);
        }
        let Some(Put { at, .. }) = self.attempt(Put { item: thing, at: self.resting_place(at) })?
        else {
            return Ok(false);
        };
        self.existing(thing)?;
        self.world.lay(thing, at)?;
        self.emit(Placed { item: thing, at });
        Ok(true)
    }

    /// A creature picks an item up, from anywhere and whatever its capacity. False if a subsystem
    /// stopped it.
    ///
    /// # Errors
    ///
    /// As for [`Context::give`].
    pub fn take(&mut self, who: ThingId, item: ThingId) -> Result<bool, Fault> {
        if self.attempt(Take { who, item })?.is_none() {
            return Ok(false);
        }
        self.give(item, who)?;
        self.emit(Took { who, item });
        Ok(true)
    }

    /// Moves an item into a pack or a container, whatever its capacity, with no event of its own.
    ///
    /// # Errors
    ///
    /// If either is gone, the thing is no item, or the holder is inside it, full or nested too
    /// deep.
    pub fn give(&mut self, item: ThingId, holder: ThingId) -> Result<(), Fault> {
        self.existing(item)?;
        self.world.hold(item, holder)
    }

    /// A creature wears or wields an item, from anywhere, in place of the oldest in a full slot.
    ///
    /// # Errors
    ///
    /// If either is gone, or the creature has no slot for the item.
    pub fn equip(&mut self, who: ThingId, item: ThingId) -> Result<(), Fault> {
        let slot = self.existing(item)?.prototype().slot();
        let room = self.content().room_in(slot);
        let rivals: Vec<_> = (self.thing(who)?.gear())
            .filter(|it| it.id() != item && it.prototype().slot() == slot)
            .map(|it| it.id())
            .collect();
        if let Some(oldest) = rivals.first().filter(|_| rivals.len() >= room) {
            self.unequip(*oldest)?;
        }
        if self.thing(item)?.holder().is_none_or(|holder| holder.id() != who) {
            self.give(item, who)?;
        }
        self.world.wear(item)?;
        self.emit(Equipped { who, item });
        Ok(())
    }

    /// An item's wearer stops wearing or wielding it.
    ///
    /// # Errors
    ///
    /// If there is no such thing.
    pub fn unequip(&mut self, item: ThingId) -> Result<(), Fault> {
        if let Place::Worn(who) = self.thing(item)?.place() {
            self.world.take_off(item)?;
            self.emit(Unequipped { who, item });
        }
        Ok(())
    }

    /// Clears away the dead and destroyed. What they held is put down, and never lost.
    pub(super) fn sweep(&mut self) {
        for index in 0..self.remains.len() {
            let Some(thing) = self.world.thing(self.remains[index]) else { continue };
            let (id, at) = (thing.id(), thing.position());
            let holds = |cx: &Self, item| {
                cx.thing(item).is_ok_and(|it| it.holder().is_some_and(|it| it.id() == id))
            };
            for item in thing.contents().map(|it| it.id()).collect::<Vec<_>>() {
                if holds(self, item) && self.put(item, at) != Ok(true) && holds(self, item) {
                    _ = self.world.lay(item, self.resting_place(at));
                }
            }
            self.world.erase(id);
        }
        let world = &self.world;
        self.remains.retain(|id| world.thing(*id).is_some());
    }

    fn existing(&self, id: ThingId) -> Result<Thing<'_>, Fault> {
        if self.remains.contains(&id) { Err(Fault::missing(id)) } else { self.thing(id) }
    }

    pub(super) fn resting_place(&self, mut at: Point) -> Point {
        loop {
            at = self.world.nearest(at, |at| !self.terrain(at).is_solid()).unwrap_or(at);
            if self.terrain(at).footing() != Footing::Drop
                || !self.world.size().contains(at.below())
            {
                return at;
            }
            at = at.below();
        }
    }
}
