//! Passive abilities: effects that gear, conditions and kinds set off in a fight.
//!
//! Only deliberate blows and steps set them off. Effects make neither, so they never chain.

use std::collections::BTreeSet;

use serde::Deserialize;
use undelve_core::content::{Content, Effects, Part};
use undelve_core::event::{Died, Hit, Manner, Missed, Moved};
use undelve_core::{
    Context, Event, Fault, Interests, Name, PlainSteps, Subsystem, Target, ThingId,
};

use super::super::events::{Sidestepped, Triggered};
use super::{Borne, borne};

/// Effects on the other party to each moment of a fight.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Triggers {
    on_hit: Effects,
    on_miss: Effects,
    when_hit: Effects,
    when_missed: Effects,
    on_dodge: Effects,
    /// A foe steps next to the owner.
    on_approach: Effects,
    on_kill: Effects,
    /// For the owner's own square, however it dies.
    on_death: Effects,
}

impl Part for Triggers {
    const NAME: &'static str = "triggers";
}

#[derive(Deserialize)]
pub(super) struct Passives {
    /// The sorts of blow that count as deliberate.
    #[serde(default = "melee")]
    blows: BTreeSet<Name>,
}

fn melee() -> BTreeSet<Name> {
    [undelve_core::attempt::Blow::MELEE.into()].into()
}

impl Subsystem for Passives {
    fn interests(&self) -> Interests {
        let interests = Interests::new().event::<Moved>().event::<Hit>().event::<Missed>();
        interests.event::<Sidestepped>().event::<Died>()
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(moved) = event.get::<Moved>() {
            return if moved.manner == Manner::Step { approach(cx, moved) } else { Ok(()) };
        }
        let deliberate =
            |attacker: Option<ThingId>, how| attacker.filter(|_| self.blows.contains(how));
        if let Some(it) = event.get::<Hit>()
            && let Some(attacker) = deliberate(it.attacker, &it.how)
        {
            // The defender answers first, so that knocking it back does not spare the attacker.
            fire(cx, it.defender, attacker, |it| it.when_hit)?;
            fire(cx, attacker, it.defender, |it| it.on_hit)?;
        } else if let Some(it) = event.get::<Missed>()
            && let Some(attacker) = deliberate(it.attacker, &it.how)
        {
            fire(cx, it.defender, attacker, |it| it.when_missed)?;
            fire(cx, attacker, it.defender, |it| it.on_miss)?;
        } else if let Some(it) = event.get::<Sidestepped>()
            && let Some(attacker) = deliberate(it.attacker, &it.how)
        {
            fire(cx, it.defender, attacker, |it| it.on_dodge)?;
        } else if let Some(it) = event.get::<Died>() {
            if let Some(killer) = deliberate(it.cause.by, &it.cause.how) {
                mourn(cx, killer, it.who, |it| it.on_kill)?;
            }
            mourn(cx, it.who, it.who, |it| it.on_death)?;
        }
        Ok(())
    }
}

fn approach(cx: &mut Context<'_>, moved: &Moved) -> Result<(), Fault> {
    let world = cx.world();
    let is_there = || cx.living(moved.who).is_some_and(|it| it.position() == moved.to);
    if !world.has_creature_beside(moved.to) && is_there() {
        return Ok(());
    }
    let mut met = Vec::new();
    for it in world.creatures_near(moved.to, 1).filter(|it| it.id() != moved.who) {
        let from = it.position();
        let reaches = |at| from.distance(at) <= 1 && world.no_corner_between(from, at);
        let is_foe = || world.thing(moved.who).is_some_and(|mover| mover.is_foe_of(it));
        met.extend((reaches(moved.to) && !reaches(moved.from) && is_foe()).then(|| it.id()));
    }
    met.into_iter().try_for_each(|owner| fire(cx, owner, moved.who, |it| it.on_approach))
}

type Moment = fn(&Triggers) -> Effects;

/// Sets off an owner's abilities against a creature that is still alive.
fn fire(cx: &mut Context<'_>, who: ThingId, other: ThingId, moment: Moment) -> Result<(), Fault> {
    for ability in borne::<Triggers>(cx, who) {
        if cx.living(other).is_some() {
            apply(cx, who, other, &ability, moment)?;
        }
    }
    Ok(())
}

/// Sets them off at a death.
fn mourn(cx: &mut Context<'_>, who: ThingId, dead: ThingId, moment: Moment) -> Result<(), Fault> {
    borne(cx, who).iter().try_for_each(|ability| apply(cx, who, dead, ability, moment))
}

fn apply(
    cx: &mut Context<'_>,
    who: ThingId,
    other: ThingId,
    &Borne { part, source, item }: &Borne<'_, Triggers>,
    moment: Moment,
) -> Result<(), Fault> {
    let effects = moment(part);
    if effects.is_empty() {
        return Ok(());
    }
    let target = Target::thing(cx.thing(other)?).by(who).with(item);
    let triggered = Triggered { who, other, item, source: source.into() };
    // A creature that bursts does so whether or not anyone is near.
    if who == other {
        cx.emit(triggered);
        return cx.apply(effects, target);
    }
    cx.emit_before(triggered, |cx| cx.apply(effects, target))
}
