//! Quests: townsfolk who want something fetched, slain, explored or brewed.
//!
//! What a quest needs is put in the world when it is accepted, and kept there, so it can always be
//! finished.

mod board;
mod progress;
mod talk;
mod townsfolk;

use undelve_core::Registry;

pub use board::{Quest, QuestChanged, QuestStatus, Quests};
pub use talk::talk;

/// The tag of a creature that gives a quest.
const TOWNSFOLK: &str = "townsfolk";
/// The tag of an item that a townsperson wants back.
pub(super) const KEEPSAKE: &str = "keepsake";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<townsfolk::Townsfolk>("townsfolk")
        .verb::<talk::Talk>("talk")
        .subsystem::<progress::Progress>("quests")
        .part::<townsfolk::Wish>()
        .part::<progress::Quarry>()
        .memory::<board::Board>()
        .event::<QuestChanged>()
}
