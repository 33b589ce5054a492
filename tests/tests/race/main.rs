//! The race: fame, the Stone, quests, rivals and bots.

mod balance;
mod bots;
mod fame;
mod fixtures;
mod pursuit;
mod quests;
mod rivals;
