//! `[terrain.NAME]`: what a square is made of.

use serde::{Deserialize, Serialize};

use super::look::Look;
use super::names::{Effects, TagName, TerrainName};
use super::part::{Part, Parts};
use super::sheet::Body;
use crate::data::{Lookup, Name, NameSet, is_default};
use crate::geometry::Point;

/// Who can be on a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Footing {
    /// Anyone who walks or flies.
    #[default]
    Firm,
    /// No one. It stops missiles, and no one moves diagonally past its corner.
    Solid,
    /// Swimmers and fliers.
    Water,
    /// Fliers. Others only get there by jumping or being pushed.
    Hazard,
    /// Fliers. Others fall to the layer below, which can be seen through it.
    Drop,
}

impl Footing {
    #[inline]
    pub(crate) fn suits(self, body: Body) -> bool {
        match self {
            Self::Solid => false,
            Self::Firm => body.walks || body.flies,
            Self::Water => body.swims || body.flies,
            Self::Hazard | Self::Drop => body.flies,
        }
    }
}

/// Stairs lead to the same column and row of the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stairs {
    /// Toward layer 0.
    Up,
    /// Away from layer 0.
    Down,
}

impl Stairs {
    /// Where these stairs lead from a square.
    pub fn from(self, at: Point) -> Point {
        match self {
            Self::Up => at.above(),
            Self::Down => at.below(),
        }
    }
}

/// A kind of square.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terrain {
    pub(super) kind: Name,
    pub(super) look: Look,
    pub(super) keys: TerrainKeys,
    /// Parts, like effects, are the ruleset's business, and do not travel in a view.
    #[serde(skip)]
    pub(super) parts: Parts,
    #[serde(skip)]
    pub(crate) underfoot: Effects,
    #[serde(skip)]
    pub(super) number: u8,
    /// The radius that it lights.
    #[serde(skip)]
    pub(crate) glow: u8,
    /// The number of what it comes to in time, from the [`Hints`](super::Hints).
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) settles: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TerrainKeys {
    pub description: String,
    footing: Footing,
    #[serde(skip_serializing_if = "is_default")]
    opaque: bool,
    #[serde(skip_serializing_if = "is_default")]
    stairs: Option<Stairs>,
    #[serde(skip_serializing_if = "is_default")]
    opens_to: Option<TerrainName>,
    #[serde(skip_serializing_if = "is_default")]
    closes_to: Option<TerrainName>,
    #[serde(skip_serializing_if = "is_default")]
    key: Option<TagName>,
    #[serde(skip_serializing_if = "is_default")]
    pub tags: NameSet<TagName>,
}

impl Terrain {
    /// What lies beyond the world's edge.
    pub(super) fn void() -> Self {
        Self {
            kind: Name::default(),
            look: Look::new("edge of the world", ' ', super::Colour(0, 0, 0)),
            keys: TerrainKeys { footing: Footing::Solid, opaque: true, ..TerrainKeys::default() },
            parts: Parts::default(),
            underfoot: Effects::default(),
            number: 0,
            glow: 0,
            settles: None,
        }
    }

    /// Its key in the content.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its name, glyph and colours.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// What help says of it.
    pub fn description(&self) -> &str {
        &self.keys.description
    }

    /// Who can be on it.
    #[inline]
    pub fn footing(&self) -> Footing {
        self.keys.footing
    }

    /// Whether nothing can be on it.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.footing() == Footing::Solid
    }

    /// Whether it blocks sight.
    #[inline]
    pub fn is_opaque(&self) -> bool {
        self.keys.opaque
    }

    /// Which way it leads, if it is a staircase.
    pub fn stairs(&self) -> Option<Stairs> {
        self.keys.stairs
    }

    /// What it becomes when a creature with hands walks into it, if it is a door.
    #[inline]
    pub fn opens_to(&self) -> Option<&str> {
        self.keys.opens_to.as_ref().map(|name| name.as_str())
    }

    /// What it becomes when closed, if it is an open door.
    pub fn closes_to(&self) -> Option<&str> {
        self.keys.closes_to.as_ref().map(|name| name.as_str())
    }

    /// The tag of the item that opening it uses up, if it is locked.
    pub fn key(&self) -> Option<&str> {
        self.keys.key.as_ref().map(|name| name.as_str())
    }

    /// Whether it has effects on those who stand on it. Like a part, this does not travel in a view.
    pub fn acts_underfoot(&self) -> bool {
        !self.underfoot.is_empty()
    }

    /// Those effects.
    pub fn effects(&self) -> Effects {
        self.underfoot
    }

    /// Its place among the content's terrain, from 1, for a table to be indexed by. Like a part, this
    /// does not travel in a view.
    #[inline]
    pub fn number(&self) -> u8 {
        self.number
    }

    /// Whether it has a tag.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        Lookup::Tag.note(tag);
        self.keys.tags.contains(tag)
    }

    /// A game's own key. Terrain in a view that was sent over the wire has none.
    pub fn part<T: Part>(&self) -> Option<&T> {
        self.parts.get()
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (&self.kind, &self.look, &self.keys) == (&other.kind, &other.look, &other.keys)
    }
}

impl Eq for Terrain {}
