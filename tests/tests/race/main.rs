//! The race: fame, the Stone, quests, rivals and bots.

mod balance;
mod bots;
mod fame;
mod quests;
mod rivals;
mod stage;

#[path = "../../../crates/core/examples/race_experiments"]
mod experiments {
    pub mod balance;
    pub mod game;
}
