//! What a game can tell of a new world, beyond what every world has.

use std::collections::BTreeMap;
use std::fmt;

use crate::content::{Footing, Terrain};
use crate::geometry::Point;

type Density = Box<dyn Fn(Point, &Terrain) -> Option<u8>>;

/// A game's account of a world that it has just generated, for the `world` command.
#[non_exhaustive]
pub struct Survey {
    /// The layers that have names.
    pub layer_names: BTreeMap<i32, String>,
    /// More keys for the world's JSON.
    pub facts: serde_json::Map<String, serde_json::Value>,
    /// Whether a hero can get across. By default, over firm ground and through doors.
    pub is_walkable: fn(&Terrain) -> bool,
    /// How hard the rock of a square is, from 0 to 100, if the game knows such a thing.
    pub density: Option<Density>,
}

impl Default for Survey {
    fn default() -> Self {
        Self {
            layer_names: BTreeMap::new(),
            facts: serde_json::Map::new(),
            is_walkable: |it| it.footing() == Footing::Firm || it.opens_to().is_some(),
            density: None,
        }
    }
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut survey = f.debug_struct("Survey");
        survey
            .field("layer_names", &self.layer_names)
            .field("facts", &self.facts)
            .finish_non_exhaustive()
    }
}
