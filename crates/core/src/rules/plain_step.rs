//! A short way through the commonest deed: a step that concerns no one. It must leave the world, the
//! report and the fuel just as [`Context::act`] would, which a traced step always takes.

use crate::content::Footing;
use crate::event::{Event, Manner, Moved};
use crate::extend::Context;
use crate::geometry::{Direction, Point};
use crate::id::ThingId;
use crate::world::{TURN, Thing};

impl Context<'_> {
    /// Takes a creature's step if it is [plain](crate::PlainSteps), and otherwise does nothing.
    pub(super) fn take_plain_step(&mut self, who: ThingId, way: Direction) -> bool {
        let Some(me) = self.living(who).filter(|_| self.trace.is_none()) else { return false };
        let (from, pace) = (me.position(), me.record.body.pace);
        let to = from.step(way);
        let calls = self.is_plain(me, from, to).then(|| self.calls_for_step(me));
        if !calls.is_some_and(|calls| self.fuel.skip(calls)) {
            return false;
        }
        let due = self.world.tick + u64::from(super::deeds::ticks(TURN, pace, false));
        self.world.put_actor(who, to, due);
        self.report.events.push(Event::new(Moved { who, from, to, manner: Manner::Step }));
        true
    }

    /// The deed, each subsystem, and the passing of time for any conditions.
    fn calls_for_step(&self, me: Thing<'_>) -> u32 {
        let bound = &self.ruleset.0;
        let called = bound.stepping.iter().filter(|it| bound.subsystems[**it].runs_in(&self.world));
        1 + called.count() as u32 + u32::from(!me.doses().is_empty())
    }

    fn is_plain(&self, me: Thing<'_>, from: Point, to: Point) -> bool {
        let (world, terrain) = (&self.world, self.terrain(to));
        let is_inert = |it: &crate::Dose| {
            let condition = || self.content().condition(it.condition());
            it.left.is_none() && condition().is_none_or(|it| it.keys.pulse.is_empty())
        };
        me.record.gear.is_none()
            && !self.ruleset.0.plain_steps.has(&me, terrain)
            && terrain.footing().suits(me.record.body)
            && terrain.footing() != Footing::Drop
            && !terrain.acts_underfoot()
            && terrain.opens_to().is_none()
            && world.no_corner_between(from, to)
            && world
                .contenders
                .iter()
                .all(|it| it.thing != me.id() && !it.sees(world, from) && !it.sees(world, to))
            && world.is_alone_at(from, to)
            && world.lying_at(to).next().is_none()
            && world.light_of(me.id()).is_none()
            && me.doses().iter().all(is_inert)
    }
}
