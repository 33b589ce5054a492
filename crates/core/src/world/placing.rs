//! Putting things somewhere. Each method checks first, so a fault changes nothing.

use super::{Actor, Actors, Cell, Contender, Fault, Lying, MOST_HELD, Spot, Thing, World};
use crate::content::{Body, Class};
use crate::geometry::Point;
use crate::id::ThingId;

impl World {
    /// Stands a living creature on a vacant square. One that already stands keeps its place in the
    /// order of play; any other is next due at `due`.
    pub(crate) fn stand(&mut self, id: ThingId, at: Point, due: u64) -> Result<(), Fault> {
        self.vacant(at)?;
        let thing = self.get(id)?;
        if thing.health() == 0 {
            return Err(Fault::new(format!("{id} is not a living creature")));
        }
        let (due, light) = (thing.actor().map_or(due, |actor| actor.due), self.light_of(id));
        if thing.record.own.spot != Spot::Standing(at.z) {
            self.relocate(id, Spot::Standing(at.z))?;
        }
        self.put_actor(id, at, due);
        self.show_change(id, light);
        Ok(())
    }

    /// Lists a creature on a vacant square of the layer that its record names, and tells no one.
    #[inline]
    pub(crate) fn put_actor(&mut self, id: ThingId, at: Point, due: u64) {
        if let Some(layer) = self.layer_mut(at.z) {
            layer.actors.put(Actor { id, cell: Cell::of(at), due });
        }
    }

    /// Whether the creature on one square is the only one on or beside its neighbour.
    #[inline]
    pub(crate) fn is_alone_at(&self, from: Point, to: Point) -> bool {
        self.layer(to.z).is_some_and(|it| !it.actors.has_any_around(Cell::of(to), Cell::of(from)))
    }

    /// Two creatures on one layer change places.
    pub(crate) fn swap(&mut self, one: ThingId, other: ThingId) -> Result<(), Fault> {
        let (z, lights) = (self.get(one)?.position().z, [one, other].map(|id| self.light_of(id)));
        let actors = &mut self.layer_mut(z).ok_or_else(|| Fault::missing(one))?.actors;
        let (Some(a), Some(b)) = (actors.get(one), actors.get(other)) else {
            return Err(Fault::new(format!("{one} and {other} do not stand on one layer")));
        };
        actors.put(Actor { cell: b.cell, ..a });
        actors.put(Actor { cell: a.cell, ..b });
        self.show_change(one, lights[0]);
        self.show_change(other, lights[1]);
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
        let light = self.light_of(id);
        self.relocate(id, Spot::Lying(at))?;
        if let Some(layer) = self.layer_mut(at.z) {
            layer.add_lying(Lying { cell: Cell::of(at), id, kind });
        }
        self.show_change(id, light);
        // One more of a kind that is known to be there is no news, however high the pile.
        let is_news = |it: &Contender| it.sight.sees(at) && !it.scenery.contains(&(at, kind));
        if class.is_fixture() && self.contenders.iter().any(is_news) {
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
        } else if into.record.own.contents.len() >= MOST_HELD {
            return Err(Fault::new(format!("{holder} holds {MOST_HELD} things already")));
        }
        Ok(())
    }

    pub(crate) fn hold(&mut self, id: ThingId, holder: ThingId) -> Result<(), Fault> {
        let (item, into) = (self.get(id)?, self.get(holder)?);
        self.can_hold(item, into)?;
        let changes_hands = item.bearer().map(|it| it.id) != Some(into.bearer().unwrap_or(into).id);
        let moved: Vec<_> = item.pack().iter().map(Thing::id).chain([id]).collect();
        let light = self.light_of(id);
        self.relocate(id, Spot::Carried(holder))?;
        let contents = &mut self.record_mut(holder)?.own.contents;
        *contents = contents.iter().copied().chain([id]).collect();
        for id in moved.into_iter().filter(|_| changes_hands) {
            self.record_mut(id)?.own.since = self.tick;
        }
        self.show_change(id, light);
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
        let light = self.light_of(id);
        self.relocate(id, Spot::Away(self.get(id)?.position()))?;
        self.show_change(id, light);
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
        self.nearest_vacant(near, |footing| footing.suits(body))
            .or_else(|| self.nearest_vacant(near, |_| true))
    }

    #[inline]
    pub(super) fn vacant(&self, at: Point) -> Result<(), Fault> {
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
