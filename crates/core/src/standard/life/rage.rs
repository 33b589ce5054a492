//! Attacking a creature enrages it and its kin nearby, for a while.

use serde::{Deserialize, Serialize};
use undelve_core::content::{ConditionName, Review, SideName, StatName};
use undelve_core::event::Afflicted;
use undelve_core::event::{Hit, Missed, Recovered};
use undelve_core::parts::Trail;
use undelve_core::{
    Context, Event, Fault, Interests, Memory, Name, Point, Subsystem, Thing, ThingId,
};

use super::tag;

#[derive(Deserialize)]
pub(super) struct Rage {
    /// For one attacked by a contender.
    at_contenders: Temper,
    /// For one attacked by a beast, in the wild.
    at_beasts: Temper,
    /// The stat that adds to the range at which a creature's kin take its part.
    kinship: StatName,
    /// The side that one enraged at contenders is on meanwhile.
    side: SideName,
}

#[derive(Deserialize)]
struct Temper {
    condition: ConditionName,
    turns: u32,
    range: i32,
}

/// The side that an enraged creature goes back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Allegiance(Name);

impl Memory for Allegiance {
    const NAME: &'static str = "allegiance";
}

impl Subsystem for Rage {
    fn interests(&self) -> Interests {
        Interests::new().event::<Hit>().event::<Missed>().event::<Afflicted>().event::<Recovered>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let rage: &str = &self.at_contenders.condition;
        if let Some(&Hit { attacker: Some(attacker), defender, .. }) = event.get() {
            self.provoke(cx, attacker, defender)
        } else if let Some(&Missed { attacker: Some(attacker), defender, .. }) = event.get() {
            self.provoke(cx, attacker, defender)
        } else if let Some(it) = event.get::<Afflicted>().filter(|it| it.condition == rage) {
            self.turn_hostile(cx, it.who)
        } else if let Some(it) = event.get::<Recovered>().filter(|it| it.condition == rage) {
            calm_down(cx, it.who)
        } else {
            Ok(())
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("*.range", 0);
    }
}

impl Rage {
    fn provoke(&self, cx: &mut Context<'_>, by: ThingId, victim: ThingId) -> Result<(), Fault> {
        let (Some(attacker), Some(victim)) = (cx.living(by), cx.world().thing(victim)) else {
            return Ok(());
        };
        let (from, contender) = (attacker.position(), attacker.is_contender());
        let in_the_wild = attacker.has(tag::WILD) || victim.has(tag::WILD);
        if victim.is_contender() || !(contender || in_the_wild) || attacker.kind() == victim.kind()
        {
            return Ok(());
        }
        let temper = if contender { &self.at_contenders } else { &self.at_beasts };
        let range = (temper.range + victim.stat(&self.kinship)).max(0).unsigned_abs();
        let rises = |it: &Thing<'_>| {
            let near = it.position().manhattan(victim.position()) <= range;
            it.kind() == victim.kind() && near && has_temper(*it)
        };
        let kin = cx.world().creatures_near(victim.position(), range).filter(rises);
        for who in kin.map(|it| it.id()).collect::<Vec<_>>() {
            enrage(cx, who, temper, by, contender.then_some(from))?;
        }
        Ok(())
    }

    fn turn_hostile(&self, cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
        let side = cx.living(who).filter(|it| !it.is_contender()).and_then(|it| it.side());
        let Some(side) = side.filter(|side| *self.side != *side).map(Name::from) else {
            return Ok(());
        };
        cx.edit(who)?.remember(Allegiance(side)).set_side(&self.side).map(|_| ())
    }
}

fn has_temper(creature: Thing<'_>) -> bool {
    let unmoved =
        creature.has(tag::MEEK) || creature.has(tag::IMPASSIVE) || creature.is_contender();
    creature.strategy().is_some() && !unmoved
}

fn enrage(
    cx: &mut Context<'_>,
    who: ThingId,
    temper: &Temper,
    by: ThingId,
    trail: Option<Point>,
) -> Result<(), Fault> {
    if trail.is_some() {
        cx.edit(who)?.remember(Trail(trail));
    }
    // Only the start of a rage is news.
    if cx.thing(who)?.is(&temper.condition) {
        cx.edit(who)?.add_condition(&temper.condition, Some(temper.turns)).map(|_| ())
    } else {
        cx.afflict(who, &temper.condition, Some(temper.turns), Some(by)).map(|_| ())
    }
}

fn calm_down(cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
    let Some(me) = cx.living(who) else { return Ok(()) };
    let allegiance = me.memory::<Allegiance>().cloned();
    let mut me = cx.edit(who)?;
    me.forget::<Trail>().forget::<Allegiance>();
    allegiance.map_or(Ok(()), |Allegiance(side)| me.set_side(&side).map(|_| ()))
}
