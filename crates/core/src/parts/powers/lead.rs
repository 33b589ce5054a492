//! Where a guide leads, and where a lurer does.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Class, Effects, Footing, Stairs};
use undelve_core::path::{self, Ground, Moves};
use undelve_core::{Context, Effect, Fault, Memory, Point, Target, Thing};

use crate::parts::roles::Roles;

/// The extra cost of a square with a trap on it, for one who means well.
const TRAP: u32 = 2000;
/// The same for a square with a creature on it.
const CREATURE: u32 = 200;
/// How far past a trap a lurer goes, so that its follower has to cross it.
const BEYOND: u32 = 5;

/// The squares that a guide means to pass, from where it set out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way(pub Arc<[Point]>);

impl Memory for Way {
    const NAME: &'static str = "way";
}

/// Gives a creature a way to lead along; or, at the end of its way, applies `on_arrival`.
#[derive(Deserialize)]
pub(super) struct Lead {
    to: Destination,
    #[serde(default)]
    on_arrival: Effects,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Destination {
    /// The way down or the prize; the way up, for its bearer.
    Stairs,
    /// Over the nearest trap, or else into a monster's arms.
    Danger,
}

impl Effect for Lead {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(me) = target.who.and_then(|who| cx.living(who)) else { return Ok(()) };
        let (who, here) = (me.id(), me.position());
        if me.memory::<Way>().is_some_and(|way| way.0.last() == Some(&here)) {
            cx.edit(who)?.forget::<Way>();
            return cx.apply(self.on_arrival, target);
        }
        let squares = match self.to {
            Destination::Stairs => to_stairs(cx, me),
            Destination::Danger => to_danger(cx, me),
        };
        // With nowhere to go, it has arrived.
        let way = [here].into_iter().chain(squares.into_iter().flatten()).collect();
        cx.edit(who)?.remember(Way(way));
        Ok(())
    }
}

fn to_stairs(cx: &Context<'_>, me: Thing<'_>) -> Option<Vec<Point>> {
    let (world, here) = (cx.world(), me.position());
    let followers = world.contenders().filter(|it| it.is_standing() && it.position().z == here.z);
    let follower = followers.min_by_key(|it| it.position().distance(here))?;
    let Roles { prize, safe, .. } = Roles::of(cx.content());
    let homeward = follower.pack().iter().any(|it| prize.is_on(it));
    let stairs = if homeward { Stairs::Up } else { Stairs::Down };
    let traps = traps(cx, here.z);
    let toll = |at| Some(if traps.contains(&at) { TRAP } else { 0 });
    route(cx, here, &toll, &|at| match homeward && here.z == 0 {
        true => safe.is_on(world.terrain(at)),
        false => {
            world.terrain(at).stairs() == Some(stairs)
                || world.lying_at(at).any(|it| prize.is_on(&it))
        }
    })
}

fn to_danger(cx: &Context<'_>, me: Thing<'_>) -> Option<Vec<Point>> {
    let (world, here) = (cx.world(), me.position());
    let traps = traps(cx, here.z);
    let Some(mut way) = route(cx, here, &|_| Some(0), &|at| at != here && traps.contains(&at))
    else {
        let hostile = |it: &Thing<'_>| world.contenders().any(|other| it.is_foe_of(other));
        let lairs: Vec<_> =
            world.creatures_on(here.z).filter(hostile).map(|it| it.position()).collect();
        return route(cx, here, &|_| Some(0), &|at| {
            lairs.iter().any(|lair| lair.distance(at) == 2)
        });
    };
    let trap = *way.last()?;
    let fresh = |at| (at != here && !way.contains(&at)).then_some(0);
    let past = |at: Point| at.distance(trap) >= BEYOND && at.distance(here) > trap.distance(here);
    way.extend(route(cx, trap, &fresh, &past).unwrap_or_default());
    Some(way)
}

fn traps(cx: &Context<'_>, layer: i32) -> BTreeSet<Point> {
    let lying = cx.world().lying_on(layer);
    lying.filter(|it| it.class() == Class::Trap).map(|it| it.position()).collect()
}

/// A way that a follower on foot and without keys can take.
fn route(
    cx: &Context<'_>,
    from: Point,
    toll: &dyn Fn(Point) -> Option<u32>,
    is_goal: &dyn Fn(Point) -> bool,
) -> Option<Vec<Point>> {
    let world = cx.world();
    let ground = |at: Point| {
        let terrain = world.terrain(at);
        let crowded = at.distance(from) <= 2 && world.creature_at(at).is_some();
        let opens = terrain.opens_to().is_some() && terrain.key().is_none();
        match toll(at).filter(|_| terrain.footing() == Footing::Firm || opens) {
            Some(toll) => Ground::Open(toll + if crowded { CREATURE } else { 0 }),
            None if terrain.is_solid() => Ground::Wall,
            None => Ground::Gap,
        }
    };
    let moves = Moves::new(10, 11, cx.content().diagonals());
    Some(path::nearest(world.size(), from, moves, ground, is_goal)?.squares().to_vec())
}
