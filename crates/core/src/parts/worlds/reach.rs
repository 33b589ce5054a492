//! Where a walker can get to on a finished layer.

use undelve_core::content::Footing;
use undelve_core::{Point, World};

use super::tools::Plane;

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
    const FIRM: u8 = 1;
    const DOOR: u8 = 2;
    const STAIRS: u8 = 4;
    let flags = Plane::judging(world, layer, |it| {
        let is_door = it.opens_to().is_some() && it.key().is_none();
        u8::from(it.footing() == Footing::Firm) * FIRM
            + u8::from(is_door) * DOOR
            + u8::from(it.stairs().is_some()) * STAIRS
    });
    let (mut firm, mut entries) = (flags.having(FIRM), flags.having(STAIRS).squares(layer));
    entries.extend(Some(world.start()).filter(|start| start.z == layer));
    if !entries.is_empty() {
        firm.keep_joined(flags.having(FIRM | DOOR), &entries);
    }
    firm
}
