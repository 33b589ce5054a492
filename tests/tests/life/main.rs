//! Monsters and wildlife.

mod bestiary;
mod clans;
mod ecology;
mod guides;
mod lab;
mod powers;
mod rage;
mod strategies;
mod traits;
mod wanderers;
