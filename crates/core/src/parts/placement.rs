//! Where a new creature can be put.

use undelve_core::content::{Class, Footing, tag as body};
use undelve_core::{Context, Point, World};

use crate::parts::roles::Roles;

/// Whether a square is vacant, off safe ground, and of ground that a kind of creature lives on. Fliers
/// too start on firm ground, where they can be reached.
pub fn fits(world: &World, kind: &str, at: Point) -> bool {
    let (terrain, prototype) = (world.terrain(at), world.content().prototype(kind));
    let has = |tag| prototype.is_some_and(|it| it.sheet().has(tag));
    let suits = match terrain.footing() {
        Footing::Firm => !has(body::AQUATIC),
        Footing::Water => has(body::AQUATIC) || has(body::SWIMMER),
        _ => false,
    };
    suits && !Roles::of(world.content()).safe.is_on(terrain) && world.is_vacant(at)
}

/// Whether a square fits, has no stairs or trap, and is out of every contender's sight.
pub fn hides(world: &World, kind: &str, at: Point) -> bool {
    fits(world, kind, at)
        && world.terrain(at).stairs().is_none()
        && world.lying_at(at).all(|it| it.class() != Class::Trap)
        && !world.contenders().any(|it| it.sees(at))
}

/// A random one of the squares that are `wanted`. It asks about as few of them as it can.
pub fn pick(
    cx: &mut Context<'_>,
    mut squares: Vec<Point>,
    wanted: impl Fn(&World, Point) -> bool,
) -> Option<Point> {
    while let Some(last) = i32::try_from(squares.len()).ok().filter(|count| *count > 0) {
        let at = squares.swap_remove(cx.dice().roll(0..=last - 1) as usize);
        if wanted(cx.world(), at) {
            return Some(at);
        }
    }
    None
}
