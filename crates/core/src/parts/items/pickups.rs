//! What is picked up by walking over it, and what acts as soon as it is picked up.

use serde::Deserialize;
use undelve_core::attempt::Take;
use undelve_core::content::{Class, Consequence, Effects, Hints, OptionalStat, Part, Review};
use undelve_core::event::Joined;
use undelve_core::{
    Attempt, Context, Effect, Event, Fault, Forecaster, Interests, Subsystem, Target,
};

use super::super::effects::grades;
use super::super::events::Collected;

/// What an item does to whoever picks it up, in place of going into the pack.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Instant(Effects);

impl Part for Instant {
    const NAME: &'static str = "instant";
}

#[derive(Deserialize)]
pub(super) struct Pickups {
    /// What each hero joins with.
    #[serde(default)]
    coins: u32,
    /// The stat that counts those.
    #[serde(default)]
    purse: OptionalStat,
}

impl Subsystem for Pickups {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Take>().event::<Joined>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(&mut Take { who, item, .. }) = attempt.get() else { return Ok(()) };
        grades::roll(cx, item)?;
        let Some(Instant(effects)) = cx.part(item) else { return Ok(()) };
        attempt.cancel();
        cx.emit(Collected { who, item, kind: cx.thing(item)?.kind().into() });
        if cx.destroy(item)? {
            cx.apply(*effects, Target::thing(cx.thing(who)?).by(who).with(item))?;
        }
        Ok(())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some((joined, purse)) = event.get::<Joined>().zip(self.purse.get()) else {
            return Ok(());
        };
        cx.edit(joined.who)?.adjust(purse, self.coins.cast_signed()).map(|_| ())
    }

    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        for item in forecaster.content().prototypes() {
            if let Some(Instant(effects)) = item.part() {
                hints.kind(item.kind()).on_take = forecaster.of(*effects);
            }
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        if self.coins > 0 && self.purse.get().is_none() {
            review.warn("coins", "is ignored, since there is no purse");
        }
    }
}

/// For an item's `on_enter`: whoever arrives picks it up, if they have room.
#[derive(Deserialize)]
pub(super) struct Gather {
    who: Gatherer,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Gatherer {
    Contenders,
    /// Contenders who are short of health.
    Wounded,
    Heroes,
}

impl Effect for Gather {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let me = target.who.and_then(|who| cx.living(who));
        let item = target.with.and_then(|item| cx.world().thing(item));
        let Some((me, item)) = me.zip(item) else { return Ok(()) };
        let wanted = match self.who {
            Gatherer::Contenders => me.is_contender(),
            Gatherer::Wounded => me.is_contender() && me.health() < me.max_health(),
            Gatherer::Heroes => me.hero().is_some(),
        };
        if !wanted || item.class() != Class::Item {
            return Ok(());
        }
        let senses = cx.senses(me.id())?;
        let lying = cx.world().lying_at(target.at).filter(|it| it.class() == Class::Item);
        let seen = senses.things_at(target.at).filter(|it| it.class() == Class::Item);
        let sighting = lying.zip(seen).find(|(it, _)| it.id() == item.id());
        if sighting.is_some_and(|(_, it)| senses.room_for(&it, None).is_ok()) {
            cx.take(me.id(), item.id())?;
        }
        Ok(())
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::PickUp]
    }
}
