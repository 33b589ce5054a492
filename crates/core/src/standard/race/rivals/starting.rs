//! Bringing the rivals to the starting line.

use serde::Deserialize;
use undelve_core::content::{Class, KindName, Review};
use undelve_core::{Direction, Fault, Feature, WorldBuilder};

use super::super::fame::TOWN;
use super::super::is_clear;

/// How far from the heroes' start each rival begins, on a side of its own.
const APART: i32 = 3;

#[derive(Deserialize)]
pub(super) struct Rivals {
    kinds: Vec<KindName>,
}

impl Feature for Rivals {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (start, mut sides) = (site.world().start(), Direction::CARDINAL);
        site.dice().shuffle(&mut sides);
        for (kind, side) in self.kinds.iter().zip(sides.iter().cycle()) {
            let (world, (dx, dy)) = (site.world(), side.delta());
            let fits = |at| at != start && is_clear(world, at) && world.terrain(at).has(TOWN);
            let at = world.nearest(start.offset(dx * APART, dy * APART), fits);
            let at = at.ok_or_else(|| Fault::new(format!("the town has no room for {kind}")))?;
            let rival = site.spawn(kind, at)?;
            site.enlist(rival)?;
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("kinds", Class::Creature);
    }
}
