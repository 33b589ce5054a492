//! Making things and putting them somewhere. Each method checks first, so a fault changes nothing.

use std::sync::Arc;

use super::layer::Masks;
use super::{Actor, Actors, Cell, Fault, Lying, MOST_THINGS, Own, Record, Spot, Thing, World};
use crate::content::{Body, Class, KindName, Prototype};
use crate::data::Bag;
use crate::geometry::Point;
use crate::id::ThingId;

/// Prototypes can carry things that carry things; one spawn makes no more than this in all.
const MOST_IN_AN_OUTFIT: u32 = 256;

/// Whether things that pay for a recall may be made. Ids made during play are used again in other
/// timelines, so only what the world began with can be erased from all of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Era {
    Creation,
    Play,
}

impl World {
    pub(crate) fn set_terrain(&mut self, at: Point, kind: &str) -> Result<(), Fault> {
        self.set_terrain_id(at, self.terrain_id(kind)?)
    }

    pub(crate) fn terrain_id(&self, kind: &str) -> Result<u8, Fault> {
        self.content.terrain_id(kind).ok_or_else(|| Fault::unknown("terrain", kind))
    }

    pub(crate) fn set_terrain_id(&mut self, at: Point, id: u8) -> Result<(), Fault> {
        self.inside(at)?;
        if self.content.terrain_or_void(id).is_solid() && self.occupant(at).is_some() {
            return Err(Fault::new(format!("someone stands at {at}, so it cannot become solid")));
        }
        if self.write_terrain(at, id) {
            self.show_terrain(at);
        }
        Ok(())
    }

    /// Changes the grid and its masks, and no one's knowledge.
    pub(crate) fn write_terrain(&mut self, at: Point, id: u8) -> bool {
        let before = Masks::flags(self.terrain(at));
        let changed = self.terrain.set(at, id);
        let flags = Masks::flags(self.content.terrain_or_void(id));
        if changed
            && flags != before
            && let Some(layer) = self.layer_mut(at.z)
        {
            Arc::make_mut(&mut layer.masks).set(at, flags);
        }
        changed
    }

    /// The same for squares eastward from one, which must lie inside the world.
    pub(crate) fn write_terrain_row(&mut self, first: Point, ids: &[u8]) {
        self.terrain.set_row(first, ids);
        let content = self.content.clone();
        let Some(layer) = self.layer_mut(first.z) else { return };
        let (masks, mut at) = (Arc::make_mut(&mut layer.masks), first);
        for run in ids.chunk_by(u8::eq) {
            let flags = Masks::flags(content.terrain_or_void(run[0]));
            masks.fill(at, run.len() as i32, flags);
            at = at.offset(run.len() as i32, 0);
        }
    }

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

    /// Stands a living creature on a vacant square. One that already stands keeps its place in the
    /// order of play; any other is next due at `due`.
    pub(crate) fn stand(&mut self, id: ThingId, at: Point, due: u64) -> Result<(), Fault> {
        self.vacant(at)?;
        let thing = self.get(id)?;
        if thing.health() == 0 {
            return Err(Fault::new(format!("{id} is not a living creature")));
        }
        let due = thing.actor().map_or(due, |actor| actor.due);
        if thing.record.own.spot != Spot::Standing(at.z) {
            self.relocate(id, Spot::Standing(at.z))?;
        }
        if let Some(layer) = self.layer_mut(at.z) {
            layer.actors.put(Actor { id, cell: Cell::of(at), due });
        }
        self.look_around(id);
        Ok(())
    }

    /// Two creatures on one layer change places.
    pub(crate) fn swap(&mut self, one: ThingId, other: ThingId) -> Result<(), Fault> {
        let z = self.get(one)?.position().z;
        let actors = &mut self.layer_mut(z).ok_or_else(|| Fault::missing(one))?.actors;
        let (Some(a), Some(b)) = (actors.get(one), actors.get(other)) else {
            return Err(Fault::new(format!("{one} and {other} do not stand on one layer")));
        };
        actors.put(Actor { cell: b.cell, ..a });
        actors.put(Actor { cell: a.cell, ..b });
        self.look_around(one);
        self.look_around(other);
        Ok(())
    }

    pub(crate) fn set_due(&mut self, id: ThingId, due: u64) {
        if let Some(actors) = self.actors_with(id) {
            actors.set_due(id, due);
        }
    }

    /// Makes ready for a creature's turn. It changes nothing that can be seen.
    pub(crate) fn focus_on(&mut self, id: ThingId) {
        if let Some(actors) = self.actors_with(id) {
            actors.focus_on(id);
        }
    }

    fn actors_with(&mut self, id: ThingId) -> Option<&mut Actors> {
        let Spot::Standing(z) = self.thing(id)?.record.own.spot else { return None };
        Some(&mut self.layer_mut(z)?.actors)
    }

    pub(crate) fn lay(&mut self, id: ThingId, at: Point) -> Result<(), Fault> {
        self.inside(at)?;
        let thing = self.get(id)?;
        let (kind, class) = (thing.record.kind, thing.class());
        if class == Class::Creature {
            return Err(Fault::new(format!("{id} is a creature, so cannot be put down")));
        }
        self.relocate(id, Spot::Lying(at))?;
        if let Some(layer) = self.layer_mut(at.z) {
            layer.add_lying(Lying { cell: Cell::of(at), id, kind });
        }
        if class.is_fixture() {
            self.show_scenery(at);
        }
        Ok(())
    }

    pub(crate) fn can_hold(&self, item: Thing<'_>, into: Thing<'_>) -> Result<(), Fault> {
        let (id, holder) = (item.id, into.id);
        let chain: Vec<_> = [into].into_iter().chain(into.holders()).map(|it| it.id).collect();
        if item.class() != Class::Item {
            return Err(Fault::new(format!("{} is not an item, so cannot be held", item.kind())));
        } else if chain.contains(&id) {
            return Err(Fault::new(format!("{id} cannot be put inside itself")));
        } else if chain.len() + height(item) > self.content.rules.nesting.into() {
            return Err(Fault::new(format!("{id} would be nested too deep inside {holder}")));
        }
        Ok(())
    }

    pub(crate) fn hold(&mut self, id: ThingId, holder: ThingId) -> Result<(), Fault> {
        let (item, into) = (self.get(id)?, self.get(holder)?);
        self.can_hold(item, into)?;
        let changes_hands = item.bearer().map(|it| it.id) != Some(into.bearer().unwrap_or(into).id);
        let moved: Vec<_> = item.pack().iter().map(Thing::id).chain([id]).collect();
        self.relocate(id, Spot::Carried(holder))?;
        let contents = &mut self.record_mut(holder)?.own.contents;
        *contents = contents.iter().copied().chain([id]).collect();
        for id in moved.into_iter().filter(|_| changes_hands) {
            self.record_mut(id)?.own.since = self.tick;
        }
        Ok(())
    }

    /// An item's holder starts to wear it, if there is room in its slot.
    pub(crate) fn wear(&mut self, id: ThingId) -> Result<(), Fault> {
        let item = self.get(id)?;
        let slot = item.prototype().slot();
        let wearer = item.holder().filter(|holder| {
            let taken = holder.gear().filter(|it| it.id != id && it.prototype().slot() == slot);
            holder.class() == Class::Creature && taken.count() < self.content.room_in(slot)
        });
        let wearer =
            wearer.ok_or_else(|| Fault::new(format!("there is no slot to wear {id} in")))?.id;
        self.record_mut(id)?.own.spot = Spot::Worn(wearer);
        self.refresh(wearer);
        Ok(())
    }

    pub(crate) fn take_off(&mut self, id: ThingId) -> Result<(), Fault> {
        if let Spot::Worn(wearer) = self.get(id)?.record.own.spot {
            self.record_mut(id)?.own.spot = Spot::Carried(wearer);
            self.refresh(wearer);
        }
        Ok(())
    }

    /// Takes a thing out of play, with all that it holds.
    pub(crate) fn lift(&mut self, id: ThingId) -> Result<(), Fault> {
        self.relocate(id, Spot::Away(self.get(id)?.position()))?;
        self.look_around(id);
        Ok(())
    }

    /// Removes a thing for good, with all that it holds.
    pub(crate) fn erase(&mut self, id: ThingId) {
        let Some(thing) = self.thing(id) else { return };
        let held: Vec<_> = thing.pack().iter().map(Thing::id).collect();
        _ = self.lift(id);
        for id in held.iter().chain([&id]) {
            self.things.remove(*id);
        }
    }

    /// Records a new spot, and takes the thing off the lists of its old one.
    fn relocate(&mut self, id: ThingId, to: Spot) -> Result<(), Fault> {
        let record = self.record_mut(id)?;
        let (kind, from) = (record.kind, std::mem::replace(&mut record.own.spot, to));
        match from {
            Spot::Standing(z) => {
                if let Some(layer) = self.layer_mut(z) {
                    layer.actors.remove(id);
                }
            }
            Spot::Lying(at) => {
                if let Some(layer) = self.layer_mut(at.z) {
                    layer.remove_lying(Lying { cell: Cell::of(at), id, kind });
                }
                if self.content.kind(kind).class().is_fixture() {
                    self.show_scenery(at);
                }
            }
            Spot::Carried(holder) | Spot::Worn(holder) => {
                let contents = &mut self.record_mut(holder)?.own.contents;
                *contents = contents.iter().copied().filter(|held| *held != id).collect();
                if from == Spot::Worn(holder) {
                    self.refresh(holder);
                }
            }
            Spot::Away(_) => {}
        }
        Ok(())
    }

    /// Whether a creature could be put on a square: it is not solid, and no one is there.
    #[inline]
    pub fn is_vacant(&self, at: Point) -> bool {
        !self.terrain(at).is_solid() && self.occupant(at).is_none()
    }

    pub(crate) fn room_for(&self, body: Body, near: Point) -> Option<Point> {
        self.nearest(near, |at| self.terrain(at).footing().suits(body) && self.is_vacant(at))
            .or_else(|| self.nearest(near, |at| self.is_vacant(at)))
    }

    #[inline]
    fn vacant(&self, at: Point) -> Result<(), Fault> {
        if self.is_vacant(at) { Ok(()) } else { Err(Fault::new(format!("{at} is not vacant"))) }
    }

    pub(crate) fn inside(&self, at: Point) -> Result<(), Fault> {
        let inside = self.size().contains(at);
        if inside { Ok(()) } else { Err(Fault::new(format!("{at} is outside the world"))) }
    }
}

/// How many levels of things are inside this one.
fn height(thing: Thing<'_>) -> usize {
    thing.contents().map(|item| 1 + height(item)).max().unwrap_or(0)
}
