//! The race: fame, the Stone, quests, rivals and bots.

mod bots;
mod fame;
mod quests;
mod rivals;
mod stage;
