//! The landmarks of a game: levels, fights, recalls and deaths.

use std::ops::Range;

use undelve_core::event::{Ended, Hit, Missed};
use undelve_core::{GameState, HeroId, Name, ThingId};

use crate::log::Step;
use crate::sim::{hero_deaths, killer};

/// Blows further apart than this many turns belong to different fights.
const LULL: u64 = 10;

/// A moment worth finding again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The first moment that shows it.
    pub moment: usize,
    /// That moment's turn.
    pub turn: u64,
    /// What happened.
    pub kind: MarkKind,
}

/// What a [`Mark`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    /// A hero came to this layer.
    Level(i32),
    /// A hero struck or was struck at, after a lull.
    Fight,
    /// The world went back this many turns.
    Recall(u64),
    /// A hero died, by this kind of creature or of harm.
    Death(HeroId, Name),
    /// The game came to this ending. A loss may still be recalled.
    Ending(Name),
}

/// The stretch that one recall undid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Erasure {
    /// The moment whose world came back.
    pub back_to: usize,
    /// The moment at which it did.
    pub recall: usize,
}

impl Erasure {
    /// The moments in between.
    pub fn moments(&self) -> Range<usize> {
        self.back_to + 1..self.recall
    }
}

#[derive(Debug)]
pub(super) struct Marker {
    pub marks: Vec<Mark>,
    pub erasures: Vec<Erasure>,
    pub health: Vec<u8>,
    /// Each turn that has not been erased, with its first moment.
    turns: Vec<(u64, usize)>,
    last_blow: Option<u64>,
}

impl Marker {
    pub fn new(start: &GameState) -> Self {
        let turns = vec![(start.turn(), 0)];
        Self { marks: Vec::new(), erasures: Vec::new(), health: Vec::new(), turns, last_blow: None }
    }

    pub fn observe(&mut self, Step { number, before, state, .. }: &Step<'_>) {
        let (moment, turn, world) = (*number, state.turn(), state.world());
        let percent = world
            .hero(HeroId::FIRST)
            .map(|it| i64::from(it.health()) * 100 / i64::from(it.max_health().max(1)));
        self.health.push(percent.unwrap_or(0) as u8);
        let mut mark = |kind| self.marks.push(Mark { moment, turn, kind });
        if state.ledger().recalls() != before.ledger().recalls() {
            let kept = self.turns.partition_point(|(earlier, _)| *earlier < turn);
            let back_to = self.turns.get(kept).map_or(moment - 1, |(_, first)| *first);
            self.erasures.push(Erasure { back_to, recall: moment });
            self.turns.truncate(kept);
            self.last_blow = None;
            mark(MarkKind::Recall(before.turn().saturating_sub(turn)));
        } else {
            for (hero, _) in state.ledger().seats() {
                let layer = |state: &GameState| Some(state.world().hero(hero)?.position().z);
                if let Some((_, to)) = layer(before).zip(layer(state)).filter(|(a, b)| a != b) {
                    mark(MarkKind::Level(to));
                }
            }
        }
        if self.turns.last().is_none_or(|(latest, _)| *latest < turn) {
            self.turns.push((turn, moment));
        }
        let seat = |id: ThingId| world.thing(id)?.hero();
        let hits = state.report().all::<Hit>().map(|it| [it.attacker, Some(it.defender)]);
        let misses = state.report().all::<Missed>().map(|it| [it.attacker, Some(it.defender)]);
        if hits.chain(misses).flatten().flatten().any(|id| seat(id).is_some())
            && self.last_blow.replace(turn).is_none_or(|last| turn.saturating_sub(last) > LULL)
        {
            mark(MarkKind::Fight);
        }
        let deaths = hero_deaths(state).filter_map(|it| Some((seat(it.who)?, killer(it))));
        deaths.for_each(|(hero, killer)| mark(MarkKind::Death(hero, killer)));
        state.report().all::<Ended>().for_each(|it| mark(MarkKind::Ending(it.ending.clone())));
    }
}
