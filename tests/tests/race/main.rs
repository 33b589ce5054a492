//! The race: fame, the Stone, quests, rivals and bots.

mod bots;
mod play;
