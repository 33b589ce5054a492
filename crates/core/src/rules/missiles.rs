//! Things that fly, a square at a time, until something stops them.

use crate::attempt::Blow;
use crate::content::{Class, switch};
use crate::event::{Landed, Launched, Manner, Moved, Strayed};
use crate::extend::{Context, Target};
use crate::geometry::{Direction, Point};
use crate::id::ThingId;
use crate::sight;
use crate::world::{Era, Fault, Flight, TURN, Timer};

/// A missile about to be [launched](Context::launch).
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    kind: &'a str,
    from: Point,
    aim: Point,
    shooter: Option<ThingId>,
    weapon: Option<ThingId>,
    cargo: Option<ThingId>,
    quarry: Option<ThingId>,
}

impl<'a> Shot<'a> {
    /// A missile of this kind, from one square to another, where it lands if nothing stops it
    /// first. The aim may be one layer down or up, through a drop.
    pub fn new(kind: &'a str, from: Point, aim: Point) -> Self {
        Self { kind, from, aim, shooter: None, weapon: None, cargo: None, quarry: None }
    }

    /// Says who shoots, and whom it passes by.
    #[must_use]
    pub fn by(self, shooter: impl Into<Option<ThingId>>) -> Self {
        Self { shooter: shooter.into(), ..self }
    }

    /// Says what it is shot from, which its effects then come with.
    #[must_use]
    pub fn with(self, weapon: impl Into<Option<ThingId>>) -> Self {
        Self { weapon: weapon.into(), ..self }
    }

    /// Makes it a thrown item, which it looks like and leaves where it lands.
    #[must_use]
    pub fn carrying(self, item: ThingId) -> Self {
        Self { cargo: Some(item), ..self }
    }

    /// Makes it follow a creature, as sharply as its kind can turn.
    #[must_use]
    pub fn homing(self, quarry: impl Into<Option<ThingId>>) -> Self {
        Self { quarry: quarry.into(), ..self }
    }
}

impl Context<'_> {
    /// Sets a missile flying. It crosses its first square before anyone else acts; under
    /// [`PROMPT_SHOTS`](switch::PROMPT_SHOTS), all of them, if a contender aims it at a creature that
    /// it will not follow.
    ///
    /// # Errors
    ///
    /// If the kind is no missile, a square is outside the world, the cargo cannot be held, or too
    /// many alarms and missiles are pending.
    pub fn launch(&mut self, shot: Shot<'_>) -> Result<ThingId, Fault> {
        let Shot { kind, from, aim, shooter, weapon, cargo, quarry } = shot;
        let prototype = self.content().prototype(kind).filter(|it| it.class() == Class::Missile);
        let range = prototype.ok_or_else(|| Fault::unknown("missile", kind))?.keys.flight.range;
        self.world.inside(aim)?;
        let upper = from.z.min(aim.z);
        let (start, end) = (from.on_layer(upper), aim.on_layer(upper));
        let mut path = sight::line(start, end, |at| !self.terrain(at).is_opaque());
        path.splice(..0, (start != from).then_some(start));
        path.extend((end != aim).then_some(aim));
        path.truncate(range.into());
        path.reverse();
        let heading =
            path.last().and_then(|next| from.direction_to(*next)).unwrap_or(Direction::North);
        let missile = self.world.spawn(kind, from, Era::Play)?;
        let prompt = self.content().switch(switch::PROMPT_SHOTS)
            && quarry.is_none()
            && shooter.and_then(|it| self.world.thing(it)).is_some_and(|it| it.is_contender())
            && self.world.occupant(aim).is_some();
        let flight = Flight { shooter, weapon, quarry, path, heading, range, prompt };
        self.world.record_mut(missile)?.own.flight = Some(Box::new(flight));
        self.set_timer(0, Timer::Missile(missile))
            .and_then(|()| cargo.map_or(Ok(()), |item| self.give(item, missile)))
            .inspect_err(|_| self.world.erase(missile))?;
        self.emit(Launched { missile, kind: kind.into(), shooter, cargo });
        Ok(missile)
    }

    pub(super) fn fly(&mut self, missile: ThingId) -> Result<(), Fault> {
        let Some(thing) = self.world.thing(missile) else { return Ok(()) };
        let Some(mut flight) = thing.record.own.flight.clone() else { return Ok(()) };
        let (from, ballistics) =
            (thing.position(), &self.content().kind(thing.record.kind).keys.flight);
        let victim = |cx: &Self, at| cx.world.occupant(at).filter(|it| Some(*it) != flight.shooter);
        // Someone may have walked into it since it last moved.
        if let Some(victim) = victim(self, from) {
            return self.land(missile, Some(victim));
        }
        let quarry = flight.quarry.and_then(|it| self.living(it)).map(|it| it.position());
        let next = match quarry.filter(|at| at.z == from.z) {
            Some(quarry) => {
                flight.path.clear();
                let line = sight::line(from, quarry, |at| !self.terrain(at).is_opaque());
                let wanted = line.first().and_then(|next| from.direction_to(*next));
                flight.heading = wanted
                    .map_or(flight.heading, |it| turn(flight.heading, it, ballistics.turning));
                Some(from.step(flight.heading))
            }
            None => flight.path.pop(),
        };
        let passes = |to: &Point| {
            let through = self.terrain(from.min(*to)).footing() == crate::content::Footing::Drop;
            flight.range > 0 && !self.terrain(*to).is_solid() && (to.z == from.z || through)
        };
        let Some(to) = next.filter(passes) else { return self.land(missile, None) };
        let victim = victim(self, to);
        flight.range -= 1;
        let spent = flight.range == 0 || (flight.path.is_empty() && quarry.is_none());
        let ticks =
            if flight.prompt { 0 } else { (TURN / u32::from(ballistics.speed.max(1))).max(1) };
        self.world.lay(missile, to)?;
        self.world.record_mut(missile)?.own.flight = Some(flight);
        self.emit(Moved { who: missile, from, to, manner: Manner::Flight });
        if victim.is_some() || spent {
            return self.land(missile, victim);
        }
        self.set_timer(ticks, Timer::Missile(missile))
    }

    fn land(&mut self, missile: ThingId, victim: Option<ThingId>) -> Result<(), Fault> {
        let thing = self.thing(missile)?;
        let (at, prototype) = (thing.position(), self.content().kind(thing.record.kind));
        let cargo = thing.contents().next().map(|it| it.id());
        let (shooter, weapon) =
            thing.record.own.flight.as_ref().map_or((None, None), |it| (it.shooter, it.weapon));
        let shooter = shooter.filter(|it| self.world.thing(*it).is_some());
        self.world.lift(missile)?;
        self.remains.push(missile);
        let mut struck = victim;
        if let Some(victim) = victim.filter(|_| prototype.keys.flight.strikes) {
            let blow = Blow::new(shooter, victim, Blow::MISSILE).with(cargo.unwrap_or(missile));
            struck = self.strike(Blow { missile: Some(missile), ..blow })?.then_some(victim);
        }
        self.emit(Landed { missile, kind: prototype.key().clone(), shooter, cargo, at, struck });
        let target =
            Target { at, who: struck, by: shooter, with: cargo.or(weapon).or(Some(missile)) };
        let events = self.report.events.len();
        self.apply(prototype.keys.flight.on_landing, target)?;
        if victim.is_none() && self.report.events.len() == events {
            self.emit(Strayed { item: cargo.unwrap_or(missile), shooter, at });
        }
        Ok(())
    }
}

/// The heading after turning toward `wanted` by at most `most` eighths of a circle.
fn turn(heading: Direction, wanted: Direction, most: u8) -> Direction {
    let eighths = (wanted as i32 - heading as i32 + 11) % 8 - 3;
    heading.turned(eighths.clamp(-i32::from(most), most.into()))
}
