//! Where a creature can be put without coming to harm.

use undelve_core::content::{Class, Footing, Sheet, Terrain, tag};
use undelve_core::{Point, Thing, World};

use crate::parts::roles::Roles;

/// Whether terrain bears a creature and does nothing to it. Flight may run out, so it never counts.
pub(super) fn bears(terrain: &Terrain, creature: &Sheet) -> bool {
    let aquatic = creature.has(tag::AQUATIC);
    let holds = match terrain.footing() {
        Footing::Firm => !aquatic,
        Footing::Water => aquatic || creature.has(tag::SWIMMER),
        _ => false,
    };
    holds && !terrain.acts_underfoot()
}

/// Whether a thing lying on a square is a reason to stay off it.
pub(super) fn deters(roles: &Roles, class: Class, sheet: &Sheet) -> bool {
    class == Class::Trap || roles.barrier.is_on(sheet)
}

/// Whether a square is free, and harmless to a creature.
pub(super) fn is_safe(world: &World, creature: Thing<'_>, at: Point) -> bool {
    bears(world.terrain(at), creature.sheet())
        && world.is_vacant(at)
        && !world.lying_at(at).any(|it| deters(Roles::of(world.content()), it.class(), it.sheet()))
}
