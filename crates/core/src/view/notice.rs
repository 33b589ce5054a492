//! An event as one hero witnessed it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::Look;
use crate::data::{Name, is_default};
use crate::geometry::Point;

/// An event as one hero witnessed it: a sentence to print, a movement to animate, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notice {
    pub(crate) kind: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tone: Tone,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) role: Role,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) from: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) at: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) missile: Option<Arc<Look>>,
    /// Whether it is no reason to stop, however notable.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gossip: bool,
    /// If it is part of a fight between others: those of them that were seen, the aggressor first.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fighters: Option<Vec<Name>>,
}

/// What an event means for its witness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// Nothing much.
    #[default]
    Plain,
    /// Help for the witness or a friend, or harm to a foe.
    Good,
    /// Harm to the witness or a friend.
    Bad,
    /// Something not to miss.
    Notable,
}

/// The part that a witness had in an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// None.
    #[default]
    Onlooker,
    /// The witness did it.
    Actor,
    /// It was done to the witness.
    Target,
}

impl Notice {
    /// The event's [`KIND`](crate::Happening::KIND).
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The sentence, safe to print. It is empty for a plain movement.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it means for the witness.
    pub fn tone(&self) -> Tone {
        self.tone
    }

    /// The part that the witness had in it.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Where the mover or the attacker was, if that was seen.
    pub fn from(&self) -> Option<Point> {
        self.from
    }

    /// Where it happened, or where the mover went, if that was seen.
    pub fn at(&self) -> Option<Point> {
        self.at
    }

    /// What flew, if a missile moved. A fast one is gone before any view could show it.
    pub fn missile(&self) -> Option<&Look> {
        self.missile.as_deref()
    }
}
