//! Spikes that rise and fall to a beat, unless a lever holds them down.

use std::num::{NonZeroU8, NonZeroU32};

use serde::{Deserialize, Serialize};
use undelve_core::content::{Beat, Consequence, Hints, KindName, Part, Review, tag};
use undelve_core::event::{Began, Spawned};
use undelve_core::{
    Cause, Context, Effect, Event, Fault, Forecaster, Interests, Memory, Point, Subsystem, Target,
    ThingId, World,
};

use super::super::tools::{Span, roll};

/// On each of the three kinds that a bed of spikes can be.
#[derive(Debug, Deserialize)]
pub(super) struct Spikes {
    up: KindName,
    down: KindName,
    held: KindName,
}

impl Part for Spikes {
    const NAME: &'static str = "spikes";
}

/// On the world: the squares that have spikes, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SpikeBeds(Vec<Point>);

impl Memory for SpikeBeds {
    const NAME: &'static str = "spike-beds";
}

/// Hurts whoever stands there, with no roll to hit. Fliers are out of its reach.
#[derive(Deserialize)]
pub(super) struct Impale {
    damage: Span,
}

impl Effect for Impale {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let victim = target.who.filter(|who| cx.living(*who).is_some_and(|it| !it.has(tag::FLIER)));
        let Some(victim) = victim else { return Ok(()) };
        let damage = roll(cx.dice(), self.damage);
        cx.harm(victim, damage, Cause::new("spikes").with(target.with)).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("damage");
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        let most = self.damage[0].max(self.damage[1]);
        vec![Consequence::Grounded { then: vec![Consequence::harm(most.into(), "spikes")] }]
    }
}

#[derive(Deserialize)]
pub(super) struct SpikeCycle {
    /// The turns in a beat.
    beat: NonZeroU8,
    /// Spikes are up for one beat in this many.
    cycle: NonZeroU8,
    /// Only spikes this close to a contender move.
    reach: u8,
    /// For whoever is on spikes as they rise.
    on_rising: undelve_core::content::Effects,
}

impl Subsystem for SpikeCycle {
    fn interests(&self) -> Interests {
        Interests::new().event::<Began>().event::<Spawned>().every(self.beat.get().into())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if event.get().is_none_or(|Spawned { thing, .. }| cx.part::<Spikes>(*thing).is_some()) {
            let beds = cx.world().things().filter(|it| it.part::<Spikes>().is_some());
            let mut beds: Vec<_> = beds.map(|it| it.position()).collect();
            beds.sort_unstable();
            if !beds.is_empty() {
                cx.remember(SpikeBeds(beds));
            }
        }
        Ok(())
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let beats = cx.world().turn() / u64::from(self.beat.get());
        let up = (beats + 1).is_multiple_of(self.cycle.get().into());
        for at in self.watched(cx.world()) {
            let Some((id, spikes)) = spikes_at(cx, at) else { continue };
            let (from, to) =
                if up { (&spikes.down, &spikes.up) } else { (&spikes.up, &spikes.down) };
            if cx.thing(id)?.kind() == from.as_str() {
                cx.edit(id)?.transform(to)?;
                if up {
                    cx.apply(self.on_rising, Target::square(cx.world(), at).with(id))?;
                }
            }
        }
        Ok(())
    }

    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let (beat, cycle) = (NonZeroU32::from(self.beat), NonZeroU32::from(self.cycle));
        let every = beat.saturating_mul(cycle);
        let rising =
            Beat { every, offset: every.get() - beat.get(), then: forecaster.of(self.on_rising) };
        for Spikes { down, .. } in forecaster.content().prototypes().filter_map(|it| it.part()) {
            hints.kind(down).beat = Some(rising.clone());
        }
    }
}

impl SpikeCycle {
    fn watched(&self, world: &World) -> Vec<Point> {
        let Some(SpikeBeds(beds)) = world.memory() else { return Vec::new() };
        let mut watched = Vec::new();
        for from in world.contenders().map(|it| it.position()) {
            let layer = beds[beds.partition_point(|at| at.z < from.z)..].iter();
            let layer = layer.take_while(|at| at.z == from.z);
            watched.extend(layer.filter(|at| at.distance(from) <= self.reach.into()));
        }
        watched
    }
}

/// Holds a square's spikes down or arms them again, and gives what they have become. Held spikes are
/// scenery and not a trap, so that routes cross them freely.
pub(super) fn hold<'a>(
    cx: &mut Context<'a>,
    at: Point,
    held: bool,
) -> Result<Option<&'a str>, Fault> {
    let Some((id, spikes)) = spikes_at(cx, at) else { return Ok(None) };
    if (cx.thing(id)?.kind() == spikes.held.as_str()) == held || !cx.destroy(id)? {
        return Ok(None);
    }
    let kind = if held { &spikes.held } else { &spikes.down };
    cx.spawn(kind, at).map(|_| Some(kind.as_str()))
}

fn spikes_at<'a>(cx: &Context<'a>, at: Point) -> Option<(ThingId, &'a Spikes)> {
    cx.world().lying_at(at).find_map(|it| Some((it.id(), cx.part(it.id())?)))
}
