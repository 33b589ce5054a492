//! The state of the race, as every contender is told it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use undelve_core::content::Colour;
use undelve_core::{Fact, Name, Thing, World, is_default};

use super::renown::{Renown, are_a_team};
use super::stone::{self, Stone};

/// Room for this many rows spares growing the list in every view.
const ROWS: usize = 5;

/// Everyone's fame and depth, and where the Stone is. It is in every contender's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Leaderboard {
    /// The most famous first. The heroes share one row.
    pub standings: Vec<Standing>,
    /// Where the Stone is.
    pub stone: Stone,
}

impl Fact for Leaderboard {
    const NAME: &'static str = "leaderboard";
}

/// One row of the [`Leaderboard`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// A rival's name, or the first hero's.
    pub name: Name,
    /// The colour that they are drawn in.
    pub colour: Colour,
    /// In percent.
    pub fame: u32,
    /// The layer that they are on, or fell on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: i32,
    /// Whether this is the viewer's row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: bool,
    /// Whether they carry the Stone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_stone: bool,
    /// Whether they have fallen, and are not back yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub beaten: bool,
}

impl Leaderboard {
    /// The viewer's fame, in percent.
    pub fn own_fame(&self) -> u32 {
        self.standings.iter().find(|it| it.own).map_or(0, |it| it.fame)
    }

    pub(super) fn for_viewer(world: &World, viewer: Thing<'_>) -> Self {
        let bearer = stone::bearer(world);
        let row = |who: Thing<'_>| {
            let has_stone = bearer.is_some_and(|it| are_a_team(it, who));
            Standing {
                name: who.look().name().into(),
                colour: who.look().colour(),
                fame: Renown::of(world, who).fame(has_stone),
                depth: who.position().z,
                own: are_a_team(who, viewer),
                has_stone,
                beaten: who.health() == 0
                    && !world.contenders().any(|it| are_a_team(it, who) && it.health() > 0),
            }
        };
        let mut standings = Vec::with_capacity(ROWS);
        standings.extend(teams(world).map(row));
        standings.sort_by_key(|it| Reverse(it.fame));
        Self { standings, stone: stone::whereabouts(world) }
    }
}

/// One contender for each row, the heroes' first so that they win a tie.
pub(super) fn teams(world: &World) -> impl Iterator<Item = Thing<'_>> {
    let heroes = world.contenders().find(|it| it.hero().is_some());
    heroes.into_iter().chain(world.contenders().filter(|it| it.hero().is_none()))
}
