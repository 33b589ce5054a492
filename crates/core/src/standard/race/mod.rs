//! The race: fame and the Stone, quests, rivals, and the bots that run it.

mod bots;
mod fame;
mod pursuit;
mod quests;
mod rewinding;
mod rivals;
mod tactics;

use undelve_core::content::Footing;
use undelve_core::{Point, Registry, World};

use super::Files;
pub(super) use bots::with_bots;

/// What the standard game exports from here.
pub(super) mod public {
    pub use super::bots::bot;
    pub use super::fame::{
        Discovered, Famed, Leaderboard, Milestone, Standing, Stone, StoneDropped, StoneTaken,
    };
    pub use super::pursuit::{Chase, DungeonWoke, Rose};
    pub use super::quests::{Quest, QuestChanged, QuestStatus, Quests, talk};
    pub use super::rivals::{Delved, Experience, Learned, Quarrelled, RivalBeaten, RivalReturned};
}

pub(super) const FILES: Files = files!["race.toml", "rivals.toml", "quests.toml"];

pub(super) fn register(registry: Registry) -> Registry {
    rivals::register(quests::register(fame::register(registry)))
        .subsystem::<pursuit::Pursuit>("pursuit")
        .memory::<pursuit::Landings>()
        .event::<pursuit::DungeonWoke>()
        .event::<pursuit::Rose>()
}

/// Whether a square is bare, firm ground, where something can be put without being in the way.
fn is_clear(world: &World, at: Point) -> bool {
    let terrain = world.terrain(at);
    terrain.footing() == Footing::Firm
        && terrain.stairs().is_none()
        && terrain.closes_to().is_none()
        && world.is_vacant(at)
        && world.lying_at(at).next().is_none()
}
