//! What features share: scratch maps, noise, routes, and what may be built where.

mod noise;
mod plane;
mod rect;
mod routes;
mod site;
mod walkable;
mod ways;

pub(super) use self::noise::Noise;
pub(in super::super) use plane::squares_with;
pub(super) use plane::{Plane, flood, remembering, sides};
pub(super) use rect::Rect;
pub(super) use routes::{components, route};
pub(super) use site::{Level, Naming, Site, review_draws};
pub(super) use walkable::Linked;
pub use walkable::is_walkable;
pub(super) use ways::{Crossing, bridge};

use undelve_core::Dice;

/// The least and most of something, as content writes it.
pub(super) type Span = [u8; 2];

pub(super) fn roll(dice: &mut Dice, [least, most]: Span) -> i32 {
    dice.roll(least.into()..=most.into())
}

/// The best of a few random choices, which is good without being always the same.
pub(super) fn best_of<T: Copy, K: Ord>(
    dice: &mut Dice,
    tries: u8,
    choices: &[T],
    merit: impl Fn(T) -> K,
) -> Option<T> {
    (0..tries).filter_map(|_| dice.pick(choices).copied()).max_by_key(|it| merit(*it))
}
