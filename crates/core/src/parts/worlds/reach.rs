//! Where a walker can get to on a finished layer.

use undelve_core::content::{Footing, Terrain};
use undelve_core::{Point, World};

use super::tools::{Plane, squares_with};

/// Says of each square of a layer whether it is firm, and a walker gets there from that layer's
/// stairs or the start, with no key or lever. On a layer with neither, any firm square will do.
///
/// It reads the whole layer, so it is for rare moments such as a teleport.
pub fn within_reach(world: &World, layer: i32) -> impl Fn(Point) -> bool + use<> {
    let reached = reached(world, layer);
    move |at| at.z == layer && reached.get(at)
}

/// The squares that are [`within_reach`].
pub fn reached(world: &World, layer: i32) -> Plane<bool> {
    let is_firm = |it: &Terrain| it.footing() == Footing::Firm;
    let is_open = |it: &Terrain| is_firm(it) || (it.opens_to().is_some() && it.key().is_none());
    let mut entries = squares_with(world, layer, |it| it.stairs().is_some());
    entries.extend(Some(world.start()).filter(|start| start.z == layer));
    let mut firm = Plane::of(world, layer, is_firm);
    if !entries.is_empty() {
        firm.keep_joined(Plane::of(world, layer, is_open), &entries);
    }
    firm
}
