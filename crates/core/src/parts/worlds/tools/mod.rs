//! What features share: scratch maps, noise, routes, and what may be built where.

mod noise;
mod plane;
mod rect;
mod routes;
mod site;
mod ways;

pub use self::noise::Noise;
pub use crate::parts::walkable::is_walkable;
pub(super) use plane::remembering;
pub use plane::{Plane, flood, squares_with};
pub use rect::Rect;
pub use routes::{components, route};
pub use site::{Level, Naming, Site};
pub(super) use site::{named, review_draws};
pub(super) use ways::{Crossing, bridge};

use undelve_core::Dice;

/// The least and most of something, as content writes it.
pub type Span = [u8; 2];

/// A number from the least to the most.
pub fn roll(dice: &mut Dice, [least, most]: Span) -> i32 {
    dice.roll(least.into()..=most.into())
}

/// The best of a few random choices, which is good without being always the same.
pub fn best_of<T: Copy, K: Ord>(
    dice: &mut Dice,
    tries: u8,
    choices: &[T],
    merit: impl Fn(T) -> K,
) -> Option<T> {
    (0..tries).filter_map(|_| dice.pick(choices).copied()).max_by_key(|it| merit(*it))
}

/// For `serde(default)`.
pub(super) fn number<const N: u8>() -> u8 {
    N
}

/// For `serde(default)`.
pub(super) fn span<const LEAST: u8, const MOST: u8>() -> Span {
    [LEAST, MOST]
}
