//! Creatures keeping out of what would hurt them, and getting out of it.

use undelve_core::content::{OptionalTag, Terrain, tag};
use undelve_core::{Action, Dice, Direction, Point, Senses};

use crate::parts::combat::resists;
use crate::parts::roles::Roles;

/// How near a shy creature lets shunned ground be.
const SHYNESS: i32 = 2;

/// Whether a creature keeps off a square that it sees: its ground or its gas has a tag of the role
/// `shunned` that the creature does not resist.
pub fn is_shunned(senses: &Senses<'_>, at: Point) -> bool {
    !Roles::of(senses.content()).shunned.is_empty()
        && (senses.terrain(at).is_some_and(|it| shuns(senses, it) && !senses.has(tag::FLIER))
            || senses.cloud_at(at).is_some_and(|it| shuns(senses, it.gas)))
}

#[inline]
pub(in super::super) fn shuns(senses: &Senses<'_>, terrain: &Terrain) -> bool {
    let tags = || Roles::of(senses.content()).shunned.iter();
    terrain.acts_underfoot() && tags().any(|tag| terrain.has(tag) && !resists(senses, tag))
}

/// A step out of harm, into water if it is on fire, or away from what it is shy of.
pub(in super::super) fn get_clear(senses: &Senses<'_>, dice: &mut Dice) -> Option<Action> {
    let (roles, here) = (Roles::of(senses.content()), senses.position());
    let is_wet = |at| senses.terrain(at).is_some_and(|it| roles.wet.is_on(it));
    let ways: Vec<_> = if roles.alight.is_on(senses)
        && senses.steps().any(|way| is_wet(here.step(way)))
    {
        senses.steps().filter(|way| is_wet(here.step(*way))).collect()
    } else if is_shunned(senses, here) {
        senses.steps().filter(|way| !is_shunned(senses, here.step(*way))).collect()
    } else {
        let dread = roles.shy.is_on(senses).then(|| nearest_dread(senses))??;
        let gains = |way: &Direction| here.step(*way).manhattan(dread) > here.manhattan(dread);
        senses.steps().filter(|way| gains(way) && !is_shunned(senses, here.step(*way))).collect()
    };
    let is_safe =
        |way: &&Direction| senses.terrain(here.step(**way)).is_some_and(|it| roles.safe.is_on(it));
    let ways: Vec<_> = ways.iter().filter(|way| !is_safe(way)).collect();
    dice.pick(&ways).map(|way| Action::Move(**way))
}

fn nearest_dread(senses: &Senses<'_>) -> Option<Point> {
    let (here, span) = (senses.position(), || -SHYNESS..=SHYNESS);
    let dreads = OptionalTag::from(Roles::of(senses.content()).shunned.first().cloned());
    let around = span().flat_map(|dy| span().map(move |dx| here.offset(dx, dy)));
    let is_dreaded =
        |at: &Point| senses.terrain(*at).is_some_and(|it| dreads.is_on(it)) && senses.sees(*at);
    around.filter(is_dreaded).min_by_key(|at| at.manhattan(here))
}
