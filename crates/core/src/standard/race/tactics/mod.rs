//! How to run the race from a [`View`] alone. Rivals and bots share all of it, and differ in their
//! [`Character`].
//!
//! Rivals call this inside `step`, so a change to what it chooses is a change to the rules.

mod agenda;
mod ambush;
mod character;
mod chores;
mod fighting;
mod hazards;
mod infusing;
mod lessons;
mod packing;
mod roaming;
mod routine;
mod terrain;
mod using;

use undelve_core::{Action, Direction, Navigator, Point, Sighting, View};

pub(super) use agenda::Agenda;
pub(super) use character::{Character, Temper};
pub(super) use lessons::{Lesson, Lessons};

use super::fame::{FULL, Leaderboard, STONE, Stone, TOWN};
use super::pursuit::Chase;

/// One decision: all that is known, and the agenda that it brings up to date.
pub(super) struct Tactician<'a> {
    view: &'a View,
    character: &'a Character,
    agenda: &'a mut Agenda,
    lessons: Option<&'a Lessons>,
    /// The name of a contender with whom blows have just been traded.
    feud: Option<&'a str>,
    fame: u32,
    stone: Stone,
}

impl<'a> Tactician<'a> {
    pub fn new(view: &'a View, character: &'a Character, agenda: &'a mut Agenda) -> Self {
        let board = view.fact::<Leaderboard>();
        let unranked = || if view.pack().iter().any(|it| it.has(STONE)) { FULL } else { 0 };
        let fame = board.as_ref().map_or_else(unranked, Leaderboard::own_fame);
        let stone = board.map_or(Stone::Unclaimed, |it| it.stone);
        Self { view, character, agenda, lessons: None, feud: None, fame, stone }
    }

    pub fn taught(self, lessons: Option<&'a Lessons>) -> Self {
        Self { lessons, ..self }
    }

    pub fn feuding(self, feud: Option<&'a str>) -> Self {
        Self { feud, ..self }
    }

    /// The most pressing thing to do.
    pub fn decide(mut self) -> Action {
        self.agenda.observe(self.view);
        let urgent = self.sidestep().or_else(|| self.get_clear()).or_else(|| self.first_aid());
        let action = urgent.or_else(|| self.fight()).unwrap_or_else(|| {
            self.tolerate_foes();
            self.tend_pack().or_else(|| self.rest()).unwrap_or_else(|| self.roam())
        });
        if self.is_rash(&action) { Action::Wait } else { action }
    }

    fn here(&self) -> Point {
        self.view.position()
    }

    fn turn(&self) -> u64 {
        self.view.turn()
    }

    fn is_homeward(&self) -> bool {
        self.fame == FULL || (self.here().z > 0 && self.is_owed_the_win())
    }

    fn is_town(&self, at: Point) -> bool {
        self.view.map().terrain(at).is_some_and(|it| it.has(TOWN))
    }

    /// Whether health is under this percentage of the most there can be.
    fn is_below(&self, percent: u32) -> bool {
        let me = self.view.me();
        i64::from(me.health()) * 100 < i64::from(me.max_health()) * i64::from(percent)
    }

    fn if_legal(&self, action: Action) -> Option<Action> {
        self.view.is_legal(&action).then_some(action)
    }

    /// The way to a neighbouring square.
    fn way_to(&self, at: Point) -> Option<Direction> {
        Direction::ALL.into_iter().find(|way| self.here().step(*way) == at)
    }

    /// The blow that would reach a creature from here.
    fn blow_at(&self, other: &Sighting) -> Option<Action> {
        let way = self.way_to(other.position())?;
        let (bump, attack) = (Action::Move(way), Action::Attack(way));
        // An attack on a fellow rival is accepted, though only swapping places with them is listed.
        self.if_legal(bump.clone()).or_else(|| self.if_legal(attack.clone()))?;
        Some(if other.is_foe() { bump } else { attack })
    }

    /// Routes keep to firm ground, since levitation may end half-way.
    fn navigator(&self) -> Navigator<'a> {
        let (navigator, here) = (Navigator::new(self.view).on_foot(), self.here());
        let is_chased = || self.view.fact().is_some_and(|it: Chase| it.bearer == Some(here));
        // Any climb takes the Stone to a landing, so a way through other layers would not be the way.
        match here.z > 0 && self.is_homeward() && is_chased() {
            true => navigator.within(u32::MAX),
            false => navigator,
        }
    }
}
