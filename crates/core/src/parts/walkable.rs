//! What can be walked on, now or once it is opened.

use serde::Deserialize;
use undelve_core::content::{Footing, Part, Terrain, TerrainName};

/// Whether a walker can be on a terrain, given any key or lever that it needs: firm ground, doors,
/// gates and lever bridges.
#[inline]
pub fn is_walkable(terrain: &Terrain) -> bool {
    terrain.footing() == Footing::Firm
        || terrain.opens_to().is_some()
        || terrain.part::<Linked>().is_some_and(Linked::opens)
}

/// On terrain: what a lever makes of it. Terrain with no `released` stays as it is for good.
#[derive(Debug, Deserialize)]
pub struct Linked {
    pub held: Option<TerrainName>,
    pub released: Option<TerrainName>,
}

impl Part for Linked {
    const NAME: &'static str = "linked";
}

impl Linked {
    /// Whether it waits for a lever to open it.
    pub fn opens(&self) -> bool {
        self.held.is_some()
    }
}
