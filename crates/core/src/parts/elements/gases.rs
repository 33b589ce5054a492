//! How gas fills a place, spreads, thins and mixes.

use std::collections::BTreeSet;

use undelve_core::content::{Footing, Terrain};
use undelve_core::{Cloud, Point, World};

use super::table::Table;
use crate::parts::roles::Roles;
use crate::parts::worlds::flood;

/// The volume that gas fills each square to as it is let out, if it has room.
const FILL: u16 = 30;

/// How many squares from its source a volume soon reaches in the open.
pub(super) fn radius(volume: u16) -> u32 {
    let holds = |radius: &u32| 2 * radius * (radius + 1) + 1 >= volume.div_ceil(FILL).into();
    (0..).find(holds).unwrap_or(0) + 1
}

/// Gas keeps out of what is solid, as a shut door is, and off safe ground.
fn admits(world: &World, at: Point) -> bool {
    let terrain = world.terrain(at);
    !terrain.is_solid() && !Roles::of(world.content()).safe.is_on(terrain)
}

/// The clouds that a volume makes as it is let out. Its source may be solid, as falling timber is.
pub(super) fn fill<'a>(world: &World, at: Point, gas: &'a Terrain, volume: u16) -> Vec<Cloud<'a>> {
    if Roles::of(world.content()).safe.is_on(world.terrain(at)) {
        return Vec::new();
    }
    let (mut filled, wanted) = (BTreeSet::from([at]), usize::from(volume.div_ceil(FILL)));
    let squares =
        flood(vec![at], |_, to| filled.len() < wanted && admits(world, to) && filled.insert(to));
    let volume = volume / squares.len() as u16;
    squares.into_iter().map(|at| Cloud { at, gas, volume }).collect()
}

/// Where each cloud's volume is a turn later. A square may then be listed many times.
pub(super) fn drift<'a>(world: &World, table: &Table, clouds: &[Cloud<'a>]) -> Vec<Cloud<'a>> {
    let mut drifted = Vec::with_capacity(2 * clouds.len());
    for &Cloud { at, gas, volume } in clouds {
        let (nature, ground) = (table.gas(gas), world.terrain(at));
        let mut volume = volume.saturating_sub(nature.thins.get());
        if ground.footing() == Footing::Drop && !nature.rises && admits(world, at.below()) {
            drifted.push(Cloud { at: at.below(), gas, volume });
        } else if !ground.is_solid() {
            let share = volume / 5;
            for at in at.sides().into_iter().filter(|at| share > 0 && admits(world, *at)) {
                drifted.push(Cloud { at, gas, volume: share });
                volume -= share;
            }
            drifted.push(Cloud { at, gas, volume });
        }
    }
    drifted
}

/// Leaves one cloud on each square, in reading order. Of two gases, `mix` gives what they make, or
/// else the thicker stays.
pub(super) fn merge<'a>(
    clouds: &mut Vec<Cloud<'a>>,
    mut mix: impl FnMut(Point, [&'a Terrain; 2]) -> Option<&'a Terrain>,
) {
    clouds.retain(|it| it.volume > 0);
    clouds.sort_unstable_by_key(|it| (it.at, it.gas.number()));
    clouds.dedup_by(|next, kept| {
        let is_same = (next.at, next.gas.number()) == (kept.at, kept.gas.number());
        kept.volume = kept.volume.saturating_add(if is_same { next.volume } else { 0 });
        is_same
    });
    clouds.dedup_by(|next, kept| {
        if next.at != kept.at {
            return false;
        }
        match mix(kept.at, [kept.gas, next.gas]) {
            Some(gas) => (kept.gas, kept.volume) = (gas, kept.volume.saturating_add(next.volume)),
            None if next.volume > kept.volume => *kept = *next,
            None => {}
        }
        true
    });
}
