//! What a subsystem can say in a view, for the judgement and the screens to go by.

use serde::{Deserialize, Serialize};

use crate::data::{Fact, Name};
use crate::geometry::Point;
use crate::view::View;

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

/// In a view: how many rewinds are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewinds {
    /// How many.
    pub left: u32,
    /// The most that can be held.
    pub most: u32,
}

impl Fact for Rewinds {
    const NAME: &'static str = "rewinds";
}

/// In a view: what the next recall is known to keep, each by its name and where it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preserved(pub Vec<(Name, Point)>);

impl Fact for Preserved {
    const NAME: &'static str = "preserved";
}

/// In the view of any game whose recalls leave an echo: the squares that one has yet to go to, a turn
/// apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EchoPath(pub Vec<Point>);

impl Fact for EchoPath {
    const NAME: &'static str = "echo-path";
}

/// All that a recall would keep, as far as the viewer knows. It never rests on what would happen.
pub fn preserved(view: &View) -> Vec<(Name, Point)> {
    let timeless = &view.hints().tags.timeless;
    let seen = view.creatures().iter().filter(|it| it.sheet().has_any(timeless));
    let seen = seen.map(|it| (it.look().definite().into(), it.position()));
    let mut all = view.fact::<Preserved>().unwrap_or_default().0;
    all.extend(seen.filter(|it| !all.contains(it)).collect::<Vec<_>>());
    all
}
