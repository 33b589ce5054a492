//! What a subsystem can say of a creature in sight, for the judgement to go by.

use serde::{Deserialize, Serialize};

use crate::data::{Fact, Name};
use crate::geometry::Point;

/// A foe that starts no fight with those who keep their distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Peaceable {
    /// It may attack whoever is this near or nearer, in columns plus rows.
    pub unless_within: u32,
}

impl Fact for Peaceable {
    const NAME: &'static str = "peaceable";
}

/// Why a creature is worth stopping for, as words to follow its name: "who has the crown".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notable(pub Name);

impl Fact for Notable {
    const NAME: &'static str = "notable";
}

/// A creature has wound up a power, which falls on a square when it next acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Threat(Point);

impl Fact for Threat {
    const NAME: &'static str = "threat";
}

impl Threat {
    /// A threat to a square.
    pub fn to(square: Point) -> Self {
        Self(square)
    }

    /// The square to get off.
    pub fn square(&self) -> Point {
        self.0
    }
}
