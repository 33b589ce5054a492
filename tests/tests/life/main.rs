//! Monsters and wildlife.

mod bestiary;
mod guides;
mod lab;
mod powers;
mod rage;
mod strategies;
mod traits;
