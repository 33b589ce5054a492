//! Bringing things from erased time into the world that a recall restores.

use std::collections::BTreeSet;

use crate::data::Name;
use crate::event::Kept;
use crate::extend::Context;
use crate::geometry::Point;
use crate::id::ThingId;
use crate::world::{Fault, Own, Thing, World};

impl Context<'_> {
    /// Makes some things and squares what they are in a later world.
    pub(crate) fn carry_back(
        &mut self,
        later: &World,
        things: &BTreeSet<ThingId>,
        squares: &BTreeSet<Point>,
    ) {
        // Creatures may need the ground to stand on, and a gate may need them out of its way.
        self.keep_terrain(later, squares);
        for &id in things {
            self.deed(&Name::new("recall"), |cx| match (cx.world.thing(id), later.thing(id)) {
                (None, _) => Ok(()),
                (Some(_), None) => cx.destroy(id).map(drop),
                (Some(_), Some(thing)) => cx.keep(thing),
            });
        }
        self.keep_terrain(later, squares);
    }

    fn keep_terrain(&mut self, later: &World, squares: &BTreeSet<Point>) {
        for &at in squares {
            if self.world.can_become(at, later.terrain(at)).is_ok() {
                self.deed(&Name::new("recall"), |cx| cx.set_terrain(at, later.terrain(at).kind()));
            }
        }
    }

    fn keep(&mut self, later: Thing<'_>) -> Result<(), Fault> {
        let (id, earlier) = (later.id(), self.thing(later.id())?);
        let (was_at, due) = (earlier.position(), earlier.actor().map_or(0, |it| it.due));
        self.become_as(later, was_at)?;
        let at = Some(later.position()).filter(|at| self.world.size().contains(*at));
        if later.is_standing() {
            let at = at.and_then(|at| self.room_near(id, at)).unwrap_or(was_at);
            self.world.stand(id, at, due)?;
        } else if later.holder().is_none_or(|holder| self.world.hold(id, holder.id()).is_err()) {
            let at = at.filter(|at| !self.terrain(*at).is_solid()).unwrap_or(was_at);
            let is_item = later.class() == crate::content::Class::Item;
            self.world.lay(id, if is_item { self.resting_place(at) } else { at })?;
        }
        self.emit(Kept { thing: id });
        self.fall(id)
    }

    /// Gives a thing its later record and contents, and leaves it out of play.
    fn become_as(&mut self, later: Thing<'_>, was_at: Point) -> Result<(), Fault> {
        let id = later.id();
        for item in self.thing(id)?.contents().map(|it| it.id()).collect::<Vec<_>>() {
            self.world.lay(item, self.resting_place(was_at))?;
        }
        self.world.lift(id)?;
        let record = self.world.record_mut(id)?;
        let Own { spot, since, .. } = record.own;
        (record.kind, record.memory) = (later.record.kind, later.record.memory.clone());
        record.own = Own { spot, since, contents: Default::default(), ..later.record.own.clone() };
        for item in later.contents() {
            let Some(was_at) = self.world.thing(item.id()).map(|it| it.position()) else {
                continue;
            };
            self.become_as(item, was_at)?;
            self.world.hold(item.id(), id)?;
            if item.is_worn() {
                self.world.wear(item.id())?;
            }
        }
        // Putting its gear on a piece at a time may have lowered its health.
        self.world.record_mut(id)?.own.health = later.health();
        self.world.refresh(id);
        Ok(())
    }
}
