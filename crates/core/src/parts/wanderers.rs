//! Monsters that keep arriving in the dungeon, by a Poisson draw on the time that passes.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use undelve_core::content::{SubsystemName, TableName};
use undelve_core::{
    Context, Dice, Fault, Feature, Happening, Interests, Memory, Name, Point, Scene,
};
use undelve_core::{Registry, Subsystem, TURN, Thing, ThingId, World, WorldBuilder};

use super::placement;
use super::roles::Roles;
use super::strategies::Trail;
use super::worlds::reached;

/// One, in the fixed-point numbers that probabilities are worked out in.
const ONE: u128 = 1 << 30;
/// The highest mean for one draw, which keeps those numbers precise.
const MOST_MEAN: u128 = 8 * ONE;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<Stir>("stir")
        .subsystem::<Wanderers>("wanderers")
        .memory::<Arrivals>()
        .event::<Arrived>()
}

#[derive(Deserialize)]
pub(super) struct Wanderers {
    /// The ticks between arrivals, on average.
    every: NonZeroU32,
    /// The world's parameter that scales their rate, as a percentage; 100 if it has none.
    rate: Option<Name>,
    table: TableName,
    /// The most that are alive at once. Then the one that came first leaves, if no one is near.
    most: u8,
    /// None arrives this near a contender, and none leaves.
    clear: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Arrivals {
    /// The lowest layer that a hero has reached.
    deepest: i32,
    /// Oldest first.
    abroad: Vec<ThingId>,
}

impl Memory for Arrivals {
    const NAME: &'static str = "wanderers";
}

/// A wandering monster came into the dungeon, out of sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Arrived {
    /// The monster.
    pub who: ThingId,
    /// Its prototype.
    pub kind: Name,
    /// Where.
    pub at: Point,
}

impl Happening for Arrived {
    const KIND: &'static str = "arrived";
    const FIELDS: Option<&[&str]> = Some(&["who", "kind", "at"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who)
    }
}

impl Subsystem for Wanderers {
    fn interests(&self) -> Interests {
        Interests::new().every(1)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let world = cx.world();
        let depth = heroes(world).map(|it| it.position().z).max().unwrap_or(0);
        let deeper = depth > world.memory::<Arrivals>().map_or(0, |it| it.deepest);
        let percent = self
            .rate
            .as_ref()
            .map(|rate| world.parameter(rate))
            .filter(|it| *it != 0)
            .unwrap_or(100);
        let ticks = u128::from(TURN) * u128::try_from(percent).unwrap_or(0);
        let count = poisson(ticks * ONE / (100 * u128::from(self.every.get())), cx.dice());
        if count == 0 && !deeper {
            return Ok(());
        }
        let mut arrivals = cx.world().memory::<Arrivals>().cloned().unwrap_or_default();
        arrivals.deepest = arrivals.deepest.max(depth);
        for _ in 0..count {
            if self.make_room(cx, &mut arrivals.abroad)? {
                arrivals.abroad.extend(self.admit(cx, arrivals.deepest.max(1))?);
            }
        }
        cx.remember(arrivals);
        Ok(())
    }
}

impl Wanderers {
    fn make_room(&self, cx: &mut Context<'_>, abroad: &mut Vec<ThingId>) -> Result<bool, Fault> {
        abroad.retain(|who| cx.living(*who).is_some());
        let unmissed = |it: Thing<'_>| self.is_clear(cx.world(), it.position());
        if abroad.len() >= self.most.into()
            && let Some(place) = abroad.iter().position(|who| cx.living(*who).is_some_and(unmissed))
            && cx.destroy(abroad[place])?
        {
            abroad.remove(place);
        }
        Ok(abroad.len() < self.most.into())
    }

    /// Brings a monster of this depth to a hero's level, or to any level if no hero is below.
    fn admit(&self, cx: &mut Context<'_>, depth: i32) -> Result<Option<ThingId>, Fault> {
        let size = cx.world().size();
        let mut layers: Vec<_> =
            heroes(cx.world()).map(|it| it.position().z).filter(|z| *z > 0).collect();
        if layers.is_empty() {
            layers.extend(size.depths().filter(|z| *z > 0));
        }
        let Some(&layer) = cx.dice().pick(&layers) else { return Ok(None) };
        let Some((kind, _)) = cx.content().draw(&self.table, depth, cx.dice()) else {
            return Ok(None);
        };
        // So that none is shut in a locked room.
        let squares = reached(cx.world(), layer).squares(layer);
        let wanted =
            |world: &World, at| placement::hides(world, kind, at) && self.is_clear(world, at);
        let Some(at) = placement::pick(cx, squares, wanted) else { return Ok(None) };
        let who = cx.spawn(kind, at)?;
        // The prize draws them, which is what makes the climb back dangerous.
        let prize = &Roles::of(cx.content()).prize;
        let bears = |it: &Thing<'_>| {
            it.position().z == layer && prize.get().is_some_and(|tag| it.holds(tag))
        };
        let bearer = cx.world().contenders().find(bears).map(|it| it.position());
        if bearer.is_some() {
            cx.edit(who)?.remember(Trail(bearer));
        }
        cx.emit(Arrived { who, kind: kind.into(), at });
        Ok(Some(who))
    }

    fn is_clear(&self, world: &World, at: Point) -> bool {
        let near = |from: Point| from.z == at.z && from.distance(at) <= self.clear;
        !world.contenders().any(|it| it.is_standing() && (near(it.position()) || it.sees(at)))
    }
}

fn heroes(world: &World) -> impl Iterator<Item = Thing<'_>> {
    world.contenders().filter(|it| it.hero().is_some() && it.is_standing())
}

/// A Poisson draw from one roll, with a mean in units of [`ONE`]. A low roll gives 0.
fn poisson(mean: u128, dice: &mut Dice) -> u32 {
    let mean = mean.min(MOST_MEAN);
    // Each term is mean^k / k!, and so in proportion to the chance of k.
    let terms = || {
        (0..).scan(ONE, move |term, k: u128| {
            let this = *term;
            *term = this * mean / (ONE * (k + 1));
            (this > 0).then_some(this)
        })
    };
    let roll = u128::from(dice.roll(0..=ONE as i32 - 1).unsigned_abs());
    let mut left = roll * terms().sum::<u128>() / ONE;
    terms()
        .take_while(|term| left.checked_sub(*term).inspect(|rest| left = *rest).is_some())
        .count() as u32
}

/// Turns on a subsystem that only a generated world should have.
#[derive(Deserialize)]
pub(super) struct Stir {
    awakens: SubsystemName,
}

impl Feature for Stir {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        site.awaken(&self.awakens)
    }
}
