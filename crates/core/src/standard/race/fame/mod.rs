//! Fame: what earns it, who has how much, and how it wins the game.

mod deeds;
mod finish;
mod leaderboard;
mod renown;
mod stone;
mod treasures;

use undelve_core::Registry;

pub use deeds::{Discovered, Famed};
pub(super) use deeds::{Feat, Ground};
pub use finish::Milestone;
pub use leaderboard::{Leaderboard, Standing};
pub(super) use renown::{FULL, Renown};
pub(super) use stone::{STONE, bearer};
pub use stone::{Stone, StoneDropped, StoneTaken};
pub(super) use treasures::TREASURE;

/// The terrain tag that marks the town.
pub(super) const TOWN: &str = "safe";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<treasures::Treasures>("treasures")
        .subsystem::<deeds::Deeds>("deeds")
        .subsystem::<finish::Finish>("finish")
        .subsystem::<stone::Bearing>("stone-bearing")
        .part::<deeds::Acclaim>()
        .memory::<Renown>()
        .memory::<stone::Prize>()
        .event::<Discovered>()
        .event::<Famed>()
        .event::<Milestone>()
        .event::<StoneTaken>()
        .event::<StoneDropped>()
}
