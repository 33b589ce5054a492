//! Ready-made behaviours for any game: effects, strategies, blows, items, and the building of levels.
//!
//! Each is turned on and given its parameters by the content, and assumes no tag, stat, terrain or
//! kind of its own accord. `docs/parts.md` lists them with all their keys.
//!
//! ```
//! use undelve_core::{GameState, Ruleset, Setup, Sources, parts};
//!
//! let toml = r#"
//!     world = { size = [60, 30, 1], fill = "rock" }
//!     terrain = { rock = { footing = "solid", opaque = true }, floor = {} }
//!     creature.hero = {}
//!     subsystem.melee.damage = [1, 4]
//!     feature.rooms.level = { wall = "rock", floor = "floor" }
//!     feature.start.order = 1
//! "#;
//! let ruleset = Ruleset::new(&Sources::new().with("game.toml", toml), &parts::registry())?;
//! let game = GameState::new(&ruleset, Setup::seed(1))?;
//! assert_eq!(game.world().terrain(game.world().start()).kind(), "floor");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amount;
mod events;
mod ground;
pub mod placement;
mod roles;
mod stats;
mod walkable;

mod alchemy;
mod anchors;
mod combat;
mod effects;
mod elements;
mod experience;
mod goal;
mod hunger;
mod items;
mod powers;
mod stealth;
mod strategies;
mod time;
mod wanderers;
pub mod worlds;

use undelve_core::Registry;

pub use alchemy::identify::KnownPotions;
pub use alchemy::infusion::{Infusion, Moment};
pub use alchemy::recipes::Recipes;
pub use amount::Amount;
pub use combat::odds::{Odds, Prospect};
pub use elements::{Reacted, is_shunned};
pub use events::*;
pub use experience::{Advanced, Chose, Progress};
pub use hunger::Fed;
pub use items::abilities::Abilities;
pub use powers::{Invoked, Poised, Power, Stole, Summoned, has_power, threatened_by};
pub use roles::Roles;
pub use stealth::Noticeability;
pub use strategies::{Post, Trail, step_away, step_towards};
pub use wanderers::Arrived;

/// Every part, with a sentence for each of their events that the content does not word itself.
pub fn registry() -> Registry {
    register(Registry::new()).defaults(include_str!("wording.toml"))
}

/// Adds every part to a registry, without the sentences.
pub fn register(registry: Registry) -> Registry {
    let areas = [
        events::register,
        effects::register,
        combat::register,
        items::register,
        alchemy::register,
        powers::register,
        strategies::register,
        wanderers::register,
        experience::register,
        hunger::register,
        goal::register,
        elements::register,
        stealth::register,
        time::register,
        worlds::register,
    ];
    let registry = registry.settings::<Roles>().subsystem::<anchors::Anchors>("anchors");
    areas.into_iter().fold(registry, |registry, register| register(registry))
}
