//! What a party keeps of each seat, outside the game, and how that is kept in the log.

use std::collections::BTreeMap;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use undelve_core::content::Class;
use undelve_core::{Action, GameState, HeroId, View};
use undelve_replay::{Log, Note};

use crate::protocol::Hex;

#[derive(Debug, Default)]
pub(super) struct Seat {
    /// Its hash. None in a log that was forked or played solo, until someone joins under the hero's name.
    pub token: Option<Hex>,
    /// The number of the last action that was taken.
    pub seq: u64,
    pub connected: bool,
    pub pending: Pending,
    /// Since when a teammate's action has been held up by this hero.
    pub awaited: Option<Instant>,
    threatened: bool,
    /// Has lost health since last acting, perhaps to something unseen.
    hurt: bool,
    health: i32,
}

/// What a player wants as soon as their hero is due.
#[derive(Debug, Default)]
pub(super) enum Pending {
    #[default]
    Nothing,
    /// To be told, and then to say what to do.
    Ready,
    Act(u64, Action),
}

impl Seat {
    pub fn is_in_danger(&self) -> bool {
        self.threatened || self.hurt
    }

    pub fn action(&self) -> Option<&Action> {
        if let Pending::Act(_, action) = &self.pending { Some(action) } else { None }
    }

    /// The hero has had their say, or a recall has undone whatever called for it.
    pub fn start_afresh(&mut self, recalled: bool) {
        (self.awaited, self.hurt) = (None, false);
        if recalled {
            self.health = 0;
        }
    }

    /// Judges danger from the hero's own view, so that being waited for gives nothing away.
    pub fn look(&mut self, state: &GameState, hero: HeroId, safe_tag: Option<&str>) {
        if let Some(view) = state.view(hero) {
            self.threatened = is_threatened(&view, safe_tag);
            self.hurt |= view.me().health() < self.health;
            self.health = view.me().health();
        }
    }
}

fn is_threatened(view: &View, safe_tag: Option<&str>) -> bool {
    let underfoot = view.map().terrain(view.position());
    let sheltered = underfoot.zip(safe_tag).is_some_and(|(terrain, tag)| terrain.has(tag));
    let missile = || view.things().iter().any(|it| it.class() == Class::Missile);
    !sheltered && (view.foes().next().is_some() || missile())
}

/// `{"hero":1,"token":"<SHA-256>"}` or `{"hero":1,"seq":17}`.
#[derive(Serialize, Deserialize)]
pub(super) struct SeatNote {
    hero: HeroId,
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seq: Option<u64>,
}

impl SeatNote {
    const KEY: &str = "seat";

    pub fn token(hero: HeroId, token: &Hex) -> Note {
        Self { hero, token: Some(token.to_string()), seq: None }.note()
    }

    pub fn seq(hero: HeroId, seq: u64) -> Note {
        Self { hero, token: None, seq: Some(seq) }.note()
    }

    fn note(&self) -> Note {
        Note::new(Self::KEY, self).expect("the key is valid, and the value is text and numbers")
    }
}

/// The number of the action that a damaged note was written with.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DamagedNote(pub usize);

/// A damaged note is an error: to skip it would open a seat to anyone, or repeat an action.
pub(super) fn restore(
    state: &GameState,
    log: Option<&Log>,
    safe_tag: Option<&str>,
) -> Result<BTreeMap<HeroId, Seat>, DamagedNote> {
    let mut seats = BTreeMap::<_, Seat>::new();
    for (hero, _) in state.ledger().seats() {
        seats.entry(hero).or_default().look(state, hero, safe_tag);
    }
    let notes = log.into_iter().flat_map(Log::notes);
    for (moment, note) in notes.filter(|(_, note)| note.key() == SeatNote::KEY) {
        let SeatNote { hero, token, seq } = note.value().map_err(|_| DamagedNote(moment))?;
        let seat = seats.get_mut(&hero).ok_or(DamagedNote(moment))?;
        if let Some(token) = token {
            seat.token = Some(token.parse().map_err(|_| DamagedNote(moment))?);
        }
        seat.seq = seq.unwrap_or(seat.seq);
    }
    Ok(seats)
}
