//! Experiments on the race, in whole games played by bots.

pub mod balance;
pub mod events;
pub mod game;
pub mod learning;
