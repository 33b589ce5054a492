//! What a hero did in the turns that a recall erases, for an echo to do again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use undelve_core::{Memory, Point, Recall, ThingId, is_default};

/// What no change of square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Deed {
    Blow { whom: ThingId, at: Point },
    Pull(Point),
}

/// On a hero: their latest deeds, by turn. Their steps can be read from the history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deeds(Vec<(u64, Deed)>);

impl Memory for Deeds {
    const NAME: &'static str = "deeds";
}

impl Deeds {
    /// With one more, unless its turn has one, and without those that are over `kept` turns old.
    pub fn and(&self, turn: u64, deed: Deed, kept: u32) -> Self {
        let recent = self.0.iter().filter(|(then, _)| then.saturating_add(kept.into()) >= turn);
        let is_first = self.0.last().is_none_or(|(last, _)| *last < turn);
        Self(recent.copied().chain(is_first.then_some((turn, deed))).collect())
    }
}

/// One turn: a deed, and the square on which the turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Move {
    pub to: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deed: Option<Deed>,
}

/// On the world: what is left for the echo to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Script {
    /// The hero whose echo it is.
    pub of: Option<ThingId>,
    pub moves: VecDeque<Move>,
    /// The creature, once it has had room to appear.
    pub body: Option<ThingId>,
    /// The turns that it has spent held up by a hero.
    pub waited: u32,
    /// The foes that it draws.
    pub lured: Vec<ThingId>,
}

impl Memory for Script {
    const NAME: &'static str = "echo";
}

impl Script {
    /// The first `most` of the turns that a recall erases.
    pub fn of(recall: &Recall<'_>, most: u32) -> Self {
        let Some(me) = recall.erased().hero(recall.hero()) else { return Self::default() };
        let deeds = me.memory::<Deeds>().map_or(&[][..], |it| &it.0);
        let (mut moves, mut turn) = (VecDeque::new(), recall.earlier().turn());
        for moment in recall.moments() {
            let Some(to) = moment.thing(me.id()).map(|it| it.position()) else { continue };
            // A slowed hero is not due in every turn.
            while turn < moment.turn() && moves.len() < most as usize {
                let deed = deeds.iter().find(|(then, _)| *then == turn).map(|it| it.1);
                moves.push_back(Move { to, deed });
                turn += 1;
            }
        }
        let existed = recall.earlier().hero(recall.hero()).is_some_and(|it| it.id() == me.id());
        if existed { Self { of: Some(me.id()), moves, ..Self::default() } } else { Self::default() }
    }
}
