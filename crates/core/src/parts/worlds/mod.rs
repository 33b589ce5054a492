//! Features that build land and levels, what works in them, and the tools to write more with.
//!
//! A feature of your own wraps its builder in a [`Site`], which knows what earlier features settled.
//! It works a shape out on a [`Plane`], digs it, and adds its [`Chamber`]s, which the ready-made
//! features then give stairs, furniture, monsters and loot.
//!
//! ```
//! use undelve_core::content::TerrainName;
//! use undelve_core::parts::worlds::{Rect, Site};
//! use undelve_core::{Fault, Feature, WorldBuilder};
//!
//! #[derive(serde::Deserialize)]
//! struct Hall { floor: TerrainName }
//!
//! impl Feature for Hall {
//!     fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
//!         let site = &mut Site::new(builder);
//!         let hall = Rect::around(site.bounds().centre(), 9, 5);
//!         let squares: Vec<_> = hall.squares().filter(|at| site.is_rock(*at)).collect();
//!         site.dig(&squares, &self.floor)?;
//!         site.add_chambers("hall", [squares]);
//!         Ok(())
//!     }
//! }
//! ```

mod atlas;
mod dens;
mod drawn;
mod joining;
mod levels;
mod machinery;
mod mend;
mod populate;
mod reach;
mod start;
mod supplies;
mod surface;
mod tools;

use undelve_core::Registry;

pub use atlas::{Atlas, BIOME, Chamber, Chambers, PURPOSE, Region};
pub use levels::RockDensity;
pub use machinery::{Announced, Dragged, Pulled, Searched, Strained, Worked};
pub(super) use reach::reached;
pub use reach::within_reach;
pub use tools::{
    Level, Naming, Noise, Plane, Rect, Site, Span, best_of, components, flood, is_walkable, roll,
    route, squares_with,
};

pub(super) fn register(registry: Registry) -> Registry {
    [surface::register, levels::register, machinery::register, supplies::register]
        .into_iter()
        .fold(registry, |registry, register| register(registry))
        .feature::<drawn::Drawn>("drawn")
        .feature::<start::Start>("start")
        .feature::<mend::Mend>("mend")
        .feature::<populate::Populate>("populate")
        .feature::<populate::Scatter>("scatter")
        .feature::<dens::Dens>("dens")
        .part::<tools::Crossing>()
        .memory::<Atlas>()
}
