//! What creatures know: senses, views, the actions open to them, and events as they witness them.

mod intent;
mod interpret;
mod legal;
mod senses;
mod sightings;
mod telling;
mod views;

pub(crate) use intent::Intent;
pub use senses::Glimpse;
pub(crate) use telling::{narrate, witnesses};
pub(crate) use views::{May, Viewer, overview};
