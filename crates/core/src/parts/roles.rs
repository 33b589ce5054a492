//! The names that a game gives to parts: in their parameters, or in `[roles]` if several share one.

use std::sync::LazyLock;

use serde::Deserialize;
use undelve_core::content::{
    Content, Footing, KindName, OptionalTag, Part, TagName, Terrain, TerrainName,
};

use super::walkable::Linked;

/// `[roles]`: which of a game's tags, terrain and kinds mean what to the parts. All are optional.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Roles {
    rock: OptionalTag,
    ground: OptionalTag,
    pub(super) wall: Option<TerrainName>,
    pub(super) floor: Option<TerrainName>,
    pub(super) door: Option<TerrainName>,
    pub(super) stairs_up: Option<TerrainName>,
    pub(super) stairs_down: Option<TerrainName>,
    pub(super) announcer: Option<KindName>,

    pub(super) safe: OptionalTag,
    pub(super) barrier: OptionalTag,
    pub(super) prize: OptionalTag,
    pub(super) unidentified: OptionalTag,
    pub(super) summoned: OptionalTag,

    pub(super) wild: OptionalTag,
    pub(super) fierce: OptionalTag,
    pub(super) raging: OptionalTag,
    pub(super) feuding: OptionalTag,
    pub(super) meek: OptionalTag,
    pub(super) quick_footed: OptionalTag,
    pub(super) quick_handed: OptionalTag,
    pub(super) hindered: Vec<TagName>,

    pub(super) shunned: Vec<TagName>,
    pub(super) shy: OptionalTag,
    pub(super) alight: OptionalTag,
    pub(super) wet: OptionalTag,
    pub(super) asleep: OptionalTag,
    pub(super) unaware: OptionalTag,
}

impl Part for Roles {
    const NAME: &'static str = "roles";
}

impl Roles {
    /// A game's roles.
    #[inline]
    pub fn of(content: &Content) -> &Self {
        static NONE: LazyLock<Roles> = LazyLock::new(Roles::default);
        content.settings::<Self>().unwrap_or_else(|| &NONE)
    }

    /// Whether features may dig a terrain: it has the tag `rock`, or if none is given, it is solid
    /// and never opens.
    #[inline]
    pub fn is_rock(&self, terrain: &Terrain) -> bool {
        match self.rock.get() {
            Some(tag) => terrain.has(tag),
            None => {
                terrain.is_solid()
                    && terrain.opens_to().is_none()
                    && terrain.part::<Linked>().is_none()
            }
        }
    }

    /// Whether features may build on a terrain: it has the tag `ground`, or if none is given, it is
    /// firm and has no other use.
    #[inline]
    pub fn is_ground(&self, terrain: &Terrain) -> bool {
        match self.ground.get() {
            Some(tag) => terrain.has(tag),
            None => {
                terrain.footing() == Footing::Firm
                    && terrain.stairs().is_none()
                    && terrain.closes_to().is_none()
                    && !terrain.acts_underfoot()
            }
        }
    }

    pub(super) fn names_rock(&self) -> bool {
        self.rock.get().is_some()
    }
}
