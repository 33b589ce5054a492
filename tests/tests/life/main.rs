//! Monsters and wildlife.

mod bestiary;
mod clans;
mod ecology;
#[path = "../../../crates/core/examples/life_experiments/experiments/mod.rs"]
mod experiments;
mod guides;
mod lab;
mod powers;
mod rage;
mod strategies;
mod traits;
mod wanderers;
