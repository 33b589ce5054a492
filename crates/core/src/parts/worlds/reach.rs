//! Where a walker can get to on a finished layer.

use undelve_core::content::{Footing, Terrain};
use undelve_core::{Point, World};

use super::tools::{Plane, flood, squares_with};

/// Says of each square of a layer whether it is firm, and a walker gets there from that layer's
/// stairs or the start, with no key or lever. On a layer with neither, any firm square will do.
///
/// It reads the whole layer, so it is for rare moments such as a teleport.
pub fn within_reach(world: &World, layer: i32) -> impl Fn(Point) -> bool + use<'_> {
    let is_open = |it: &Terrain| {
        it.footing() == Footing::Firm || (it.opens_to().is_some() && it.key().is_none())
    };
    let mut entries = squares_with(world, layer, |it| it.stairs().is_some());
    entries.extend(Some(world.start()).filter(|start| start.z == layer));
    let anywhere = entries.is_empty();
    let mut unreached = Plane::of(world, layer, is_open);
    flood(entries.into_iter().filter(|at| unreached.take(*at)).collect(), |_, at| {
        unreached.take(at)
    });
    move |at| {
        at.z == layer
            && (anywhere || !unreached.get(at))
            && world.terrain(at).footing() == Footing::Firm
    }
}
