//! Creatures going from square to square, willingly or not.

use crate::attempt::Enter;
use crate::content::{Class, Footing, switch};
use crate::event::{Cause, Manner, Moved};
use crate::extend::{Context, Target};
use crate::geometry::{Direction, Point};
use crate::id::ThingId;
use crate::path::{self, Ground, Moves};
use crate::world::{Fault, Thing};

impl Context<'_> {
    /// Puts a creature on a vacant square, however far away. It then sets off what is there, and may
    /// fall. False if a subsystem stopped it.
    ///
    /// # Errors
    ///
    /// If the square is not vacant, or the step is out of fuel.
    pub fn move_to(&mut self, who: ThingId, to: Point, manner: Manner) -> Result<bool, Fault> {
        let movable =
            |cx: &Self| cx.living(who).filter(|it| !it.is_passing()).map(|it| it.position());
        let Some(Enter { to, manner, .. }) = self.attempt(Enter { who, to, manner })? else {
            return Ok(false);
        };
        let Some(from) = movable(self).filter(|from| *from != to) else { return Ok(false) };
        self.world.stand(who, to, 0)?;
        self.emit(Moved { who, from, to, manner });
        if manner == Manner::Fall {
            let [least, most] = self.content().rules.fall_damage.map(i32::from);
            let damage = self.dice.roll(least..=most);
            self.harm(who, damage, Cause::new("fall"))?;
        }
        self.arrive(who)?;
        Ok(true)
    }

    /// Forces a creature up to `squares` in a direction, into drops and hazards too, until something
    /// is in the way. Returns how far it went.
    ///
    /// # Errors
    ///
    /// If there is no such thing, or the step is out of fuel.
    pub fn push(&mut self, who: ThingId, way: Direction, squares: u32) -> Result<u32, Fault> {
        let mut from = self.thing(who)?.position();
        for pushed in 0..squares {
            let to = from.step(way);
            let free = self.world.is_vacant(to) && self.world.no_corner_between(from, to);
            let there = self.living(who).is_some_and(|it| it.position() == from);
            if !(free && there && self.move_to(who, to, Manner::Forced)?) {
                return Ok(pushed);
            }
            from = to;
        }
        Ok(squares)
    }

    /// The vacant square closest to `at` that suits a creature, or failing that any vacant one.
    pub fn room_near(&self, who: ThingId, at: Point) -> Option<Point> {
        self.world.room_for(self.world.thing(who)?.record.body, at)
    }

    /// Where a creature comes out of stairs that lead to `foot`.
    pub(super) fn landing(&self, who: ThingId, foot: Point) -> Option<Point> {
        let world = &self.world;
        if world.occupant(foot).is_none() || !self.content().switch(switch::WALKABLE_LANDINGS) {
            return self.room_near(who, foot);
        }
        let body = world.thing(who)?.record.body;
        let ground = |at| match world.terrain(at) {
            it if it.footing().suits(body) => Ground::Open(0),
            it if body.hands && it.opens_to().is_some() && it.key().is_none() => Ground::Open(1),
            it if it.is_solid() => Ground::Wall,
            _ => Ground::Gap,
        };
        let nearest = |fits: &dyn Fn(Point) -> bool| {
            path::nearest(world.size(), foot, Moves::STEPS, ground, fits)?.squares().last().copied()
        };
        let harmless = |at| {
            !world.terrain(at).acts_underfoot()
                && world.lying_at(at).all(|it| it.class() != Class::Trap)
        };
        nearest(&|at| world.is_vacant(at) && harmless(at))
            .or_else(|| nearest(&|at| world.is_vacant(at)))
    }

    pub(super) fn swap(&mut self, who: ThingId, other: ThingId) -> Result<(), Fault> {
        let (here, there) = (self.thing(who)?.position(), self.thing(other)?.position());
        let moves = [(who, here, there, Manner::Step), (other, there, here, Manner::Forced)];
        for (who, _, to, manner) in moves {
            if self.attempt(Enter { who, to, manner })?.is_none_or(|enter| enter.to != to) {
                return Ok(());
            }
        }
        self.world.swap(who, other)?;
        for (who, from, to, manner) in moves {
            self.emit(Moved { who, from, to, manner });
        }
        self.arrive(who)?;
        self.arrive(other)
    }

    fn would_fall(&self, creature: Thing<'_>) -> bool {
        let at = creature.position();
        !creature.record.body.flies
            && self.world.terrain(at).footing() == Footing::Drop
            && self.world.size().contains(at.below())
    }

    /// Drops a creature that has nothing under it.
    pub(super) fn fall(&mut self, who: ThingId) -> Result<(), Fault> {
        let falling = self.living(who).filter(|it| self.would_fall(*it));
        let below = falling.map(|it| it.position().below());
        match below.and_then(|at| self.world.nearest_vacant(at, |_| true)) {
            Some(to) => self.move_to(who, to, Manner::Fall).map(|_| ()),
            None => Ok(()),
        }
    }

    /// Applies the terrain's effects to a creature that touches it.
    pub(super) fn tread(&mut self, who: ThingId) -> Result<(), Fault> {
        let Some(me) = self.living(who).filter(|it| !it.record.body.flies) else { return Ok(()) };
        let target = Target::thing(me);
        self.apply(self.terrain(target.at).underfoot, target)
    }

    fn arrive(&mut self, who: ThingId) -> Result<(), Fault> {
        let Some(target) = self.living(who).map(Target::thing) else { return Ok(()) };
        let mut triggers = Vec::new();
        for thing in self.world.lying_at(target.at) {
            let effects = thing.prototype().keys.on_enter;
            triggers.extend((!effects.is_empty()).then_some((thing.id(), effects)));
        }
        let terrain = self.terrain(target.at);
        if terrain.acts_underfoot() {
            self.tread(who)?;
        } else if triggers.is_empty() && terrain.footing() != Footing::Drop {
            return Ok(());
        }
        for (trigger, effects) in triggers {
            if self.living(who).is_some_and(|it| it.position() == target.at) {
                self.apply(effects, target.with(trigger))?;
            }
        }
        if self.terrain(target.at).footing() == Footing::Drop { self.fall(who) } else { Ok(()) }
    }
}
