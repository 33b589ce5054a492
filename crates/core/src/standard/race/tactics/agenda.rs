//! What a racer keeps between decisions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::{Action, Journey, Memory, Point, View, is_default};

use super::super::fame::STONE;

/// Health that was lost longer ago than this is no sign of an attacker.
const ALARM: u64 = 3;
/// The longest that a baffled racer waits before trying everything again.
const LONGEST_PAUSE: u64 = 32;
/// The tag of spikes that are up.
pub(super) const RAISED: &str = "raised";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in super::super) struct Agenda {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) plan: Option<Plan>,
    /// Health at the last decision, and the turn on which it was last seen to drop.
    pub(super) health: i32,
    #[serde(skip_serializing_if = "is_default")]
    hurt: Option<u64>,
    /// The layer at the last decision.
    layer: i32,
    /// The deepest layer reached, and the turn of arriving there.
    pub(super) deepest: i32,
    pub(super) arrived: u64,
    /// Whether the deepest layer had nothing left to explore when last tried.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) explored: bool,
    /// The most health at the last decision, which a heart container raises.
    vigour: i32,
    /// Items picked up so far.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) taken: u32,
    /// Stairs down that led nowhere.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) dead_ends: BTreeSet<Point>,
    /// Squares on this layer that are not worth another try.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tried: BTreeSet<Point>,
    /// Where the Stone was last seen lying.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) stone: Option<Point>,
    /// Decisions spent chasing, fleeing or waiting for foes since the last blow, and the turn of the
    /// latest.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) dithering: (u32, u64),
    /// Routes given up for fear since the last change of layer.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) flinches: u32,
    /// Until this turn, foes that are not in reach are ignored.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) truce: u64,
    /// Until this turn, the last boon or means of escape is taken to be working.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) braced: u64,
    /// Until this turn, resting is not tried again.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) restless: u64,
    /// A rest under way, which leaves the plan as it is.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rest: Option<Rest>,
    /// An easy fight under way, which leaves the plan as it is too.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) bout: Option<Duel>,
    /// How far off the nearest foe was when it was last left alone, and the turn of that.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tolerated: Option<(u32, u64)>,
    /// Until this turn, the way on is taken to be as unknown as it was when last searched for.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lost: u64,
    /// The turns last spent waiting for want of any plan, on this layer.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) pause: u64,
}

impl Memory for Agenda {
    const NAME: &'static str = "agenda";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Plan {
    Go(Purpose, Journey),
    /// Stay put until this turn.
    Camp(u64),
}

/// What a journey is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Purpose {
    Explore,
    /// To an item, or to scenery that there is a use for.
    Visit,
    Lever,
    Gate,
    Descend,
    Ascend,
    Stone,
    Home,
    /// Toward the Stone's bearer, or to where they must pass.
    Ambush,
}

impl Purpose {
    /// The climb that it ends with.
    pub fn climb(self) -> Option<Action> {
        match self {
            Self::Descend => Some(Action::Descend),
            Self::Ascend => Some(Action::Ascend),
            _ => None,
        }
    }
}

/// A stretch of resting, after which it is judged by whether it did any good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rest {
    pub until: u64,
    pub from_health: i32,
}

/// Blows at a foe, for as long as it keeps its square and health stays above a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Duel {
    pub at: Point,
    pub floor: i32,
}

impl Agenda {
    /// Drops whatever a recall or a defeat may have made untrue.
    pub fn start_afresh(&mut self, depth: i32, turn: u64) {
        let (taken, dead_ends) = (self.taken, self.dead_ends.clone());
        let (deepest, arrived) = (depth, self.arrived.min(turn));
        *self = Self { deepest, arrived, taken, dead_ends, stone: self.stone, ..Self::default() };
    }

    /// The same with nothing under way, for when there is news.
    pub fn unplanned(&self) -> Self {
        Self { plan: None, rest: None, ..self.clone() }
    }

    pub fn deepest(&self) -> i32 {
        self.deepest
    }

    pub(super) fn observe(&mut self, view: &View) {
        let (here, health) = (view.position(), view.me().health());
        if std::mem::replace(&mut self.health, health) > health {
            self.hurt = Some(view.turn());
        }
        if (1..view.me().max_health()).contains(&self.vigour) {
            self.taken = self.taken.saturating_add(1);
        }
        (self.bout, self.tolerated) = (None, None);
        self.vigour = view.me().max_health();
        if here.z > self.deepest {
            (self.deepest, self.arrived, self.explored) = (here.z, view.turn(), false);
        }
        if std::mem::replace(&mut self.layer, here.z) != here.z {
            (self.tried, self.flinches, self.lost, self.pause) = Default::default();
        }
        let seen = view.things().iter().find(|it| it.has(STONE)).map(|it| it.position());
        self.stone = seen.or(self.stone.filter(|at| !view.map().is_visible(*at)));
    }

    /// What to do when every search has failed: wait, and twice as long each time.
    pub(super) fn baffled(&mut self, turn: u64) -> Plan {
        self.pause = self.pause.saturating_mul(2).clamp(1, LONGEST_PAUSE);
        Plan::Camp(turn + self.pause)
    }

    pub(super) fn was_just_hurt(&self, turn: u64) -> bool {
        self.hurt.is_some_and(|hurt| turn <= hurt.saturating_add(ALARM))
    }

    pub(super) fn purpose(&self) -> Option<Purpose> {
        if let Some(Plan::Go(purpose, _)) = self.plan { Some(purpose) } else { None }
    }
}
