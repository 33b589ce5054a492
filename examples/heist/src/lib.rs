//! Heist: lift every painting from a gallery and leave by the window, without being caught.
//!
//! It uses Undelve's engine and none of its game. Saves, undo, logs and shrinking come with that.

mod gallery;
mod guard;
mod noise;
mod stealth;

pub use stealth::{Haul, Spotted};
use undelve_core::content::ContentError;
use undelve_core::{Registry, Ruleset, Sources};

/// The game's code.
pub fn registry() -> Registry {
    Registry::new()
        .feature::<gallery::Gallery>("gallery")
        .strategy::<guard::Rounds>("rounds")
        .verb::<noise::Toss>("toss")
        .effect::<noise::MakeNoise>("noise")
        .subsystem::<stealth::Stealth>("stealth")
        .memory::<guard::Duty>()
        .memory::<stealth::Wanted>()
        .event::<noise::Noise>()
        .event::<Spotted>()
}

/// The game.
pub fn ruleset() -> Result<Ruleset, ContentError> {
    Ruleset::new(&Sources::new().with("heist.toml", include_str!("heist.toml")), &registry())
}
