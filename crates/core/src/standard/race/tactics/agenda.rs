//! What a racer keeps between decisions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::{Action, Journey, Memory, Point, Senses, View, is_default};

use super::super::fame::STONE;
use super::Character;

/// Health that was lost longer ago than this is no sign of an attacker.
const ALARM: u64 = 3;
/// A foe this close calls for a decision, in time to keep away from it.
const WATCHFUL: u32 = 4;
/// The tag of spikes that are up.
pub(super) const RAISED: &str = "raised";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in super::super) struct Agenda {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) plan: Option<Plan>,
    /// Health at the last decision, and the turn on which it was last seen to drop.
    health: i32,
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
}

impl Memory for Agenda {
    const NAME: &'static str = "agenda";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Plan {
    Go(Errand, Journey),
    /// Stay put until this turn.
    Camp(u64),
}

/// What a journey is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Errand {
    Explore,
    /// To an item, or to scenery that there is a use for.
    Visit,
    Lever,
    Gate,
    Descend,
    Ascend,
    Stone,
    Home,
}

/// A stretch of resting, after which it is judged by whether it did any good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rest {
    pub until: u64,
    pub from_health: i32,
}

impl Agenda {
    /// The next action of the plan, unless something calls for a new decision. It asks only cheap
    /// questions, and leaves the agenda as it is.
    pub fn routine(&self, senses: &Senses<'_>, character: &Character) -> Option<Action> {
        let (here, turn) = (senses.position(), senses.turn());
        let action = match (&self.rest, self.plan.as_ref()) {
            _ if senses.health() < self.health || turn <= self.dithering.1.saturating_add(1) => {
                None
            }
            (Some(rest), _) => (turn < rest.until).then_some(Action::Wait),
            (None, Some(Plan::Camp(until))) => (turn < *until).then_some(Action::Wait),
            (None, Some(Plan::Go(_, journey))) => {
                let is_solid = |at| senses.terrain(at).is_some_and(|it| it.is_solid());
                let spiked =
                    senses.things_at(*journey.ahead(here).first()?).any(|it| it.has(RAISED));
                journey.next_action(here, is_solid).filter(|it| !spiked && senses.check(it).is_ok())
            }
            (None, None) => None,
        }?;
        let reach = if turn < self.truce { 1 } else { character.hunts.max(WATCHFUL) };
        let close = |at: Point| at.z == here.z && at.distance(here) <= reach;
        senses.nearest_foe().is_none_or(|foe| !close(foe.at)).then_some(action)
    }

    /// Drops whatever a recall or a defeat may have made untrue.
    pub fn start_afresh(&mut self, depth: i32, turn: u64) {
        let (taken, dead_ends) = (self.taken, self.dead_ends.clone());
        let (deepest, arrived) = (depth, self.arrived.min(turn));
        *self = Self { deepest, arrived, taken, dead_ends, stone: self.stone, ..Self::default() };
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
        self.vigour = view.me().max_health();
        if here.z > self.deepest {
            (self.deepest, self.arrived, self.explored) = (here.z, view.turn(), false);
        }
        if std::mem::replace(&mut self.layer, here.z) != here.z {
            (self.tried, self.flinches) = Default::default();
        }
        let seen = view.things().iter().find(|it| it.has(STONE)).map(|it| it.position());
        self.stone = seen.or(self.stone.filter(|at| !view.map().is_visible(*at)));
    }

    pub(super) fn was_just_hurt(&self, turn: u64) -> bool {
        self.hurt.is_some_and(|hurt| turn <= hurt.saturating_add(ALARM))
    }

    pub(super) fn errand(&self) -> Option<Errand> {
        if let Some(Plan::Go(errand, _)) = self.plan { Some(errand) } else { None }
    }
}
