//! The rules of hosting: who has which seat, who acts, who is passed and who is waited for.
//!
//! Nothing here knows of sockets or reads a clock. Every change to the game is a logged action, and
//! what a restart needs beside the game is in notes that are written with those actions.

mod seat;
mod start;
#[cfg(test)]
mod tests;
mod turns;
mod votes;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use undelve_core::{Action, GameState, HeroId, Rejection};
use undelve_replay::{Error, Log, PlayError, Recorder};

pub(crate) use seat::DamagedNote;
use seat::{Pending, Seat, SeatNote};
pub use start::new_game;
use votes::Ballot;

use crate::limits;
use crate::protocol::{Hex, Status};
use crate::server::settings::Settings;

/// One game, and its players.
pub(crate) struct Party {
    log: Recorder,
    seats: BTreeMap<HeroId, Seat>,
    ballot: Option<Ballot>,
    ballots: u64,
    turn_timer: Option<Duration>,
    safe_tag: Option<String>,
    /// When the heroes whom a restart left in play, with no player, are taken to have left.
    grace_ends: Option<Instant>,
    updates: Vec<Update>,
}

/// What has happened in the game, for its players to be told in this order.
#[derive(Debug)]
pub(crate) enum Update {
    /// The state after an action, and how many the log then held.
    Step(GameState, u64),
    Answer {
        hero: HeroId,
        seq: u64,
        result: Result<(), String>,
    },
    /// For everyone but these heroes, whose answers say the same.
    Note {
        text: String,
        except: Vec<HeroId>,
    },
}

/// A refusal, as a sentence, or else a failure to write the log, which stops the game.
pub(crate) type Verdict<T> = Result<Result<T, String>, Error>;

impl Party {
    /// `earlier` is the log that `log` was resumed from.
    pub fn new(
        log: Recorder,
        earlier: Option<&Log>,
        settings: &Settings,
    ) -> Result<Self, DamagedNote> {
        let seats = seat::restore(log.state(), earlier, settings.safe_tag.as_deref())?;
        Ok(Self {
            log,
            seats,
            ballot: None,
            ballots: 0,
            turn_timer: settings.turn_timer,
            safe_tag: settings.safe_tag.clone(),
            grace_ends: None,
            updates: vec![],
        })
    }

    pub fn state(&self) -> &GameState {
        self.log.state()
    }

    /// Its name, if its registry has one.
    pub fn game(&self) -> Option<String> {
        self.state().ruleset().registry().name().map(Into::into)
    }

    pub fn steps(&self) -> u64 {
        self.log.actions() as u64
    }

    /// It grows whenever the log does, which then has to reach the disk before anyone is told.
    pub fn writes(&self) -> usize {
        self.log.actions() + self.seats.values().filter(|seat| seat.token.is_some()).count()
    }

    /// Waits until the log is on the disk, and tells the host if it has had to move.
    pub fn sync(&mut self) -> Result<(), Error> {
        let synced = self.log.sync();
        self.report_relocations();
        synced
    }

    /// The same, with a last check.
    pub fn close(&mut self) -> Result<(), Error> {
        let checked = self.log.check();
        self.report_relocations();
        checked
    }

    fn report_relocations(&mut self) {
        self.log.take_relocations().iter().for_each(|it| tracing::warn!("{it}"));
    }

    pub fn take_updates(&mut self) -> Vec<Update> {
        std::mem::take(&mut self.updates)
    }

    pub fn status(&self) -> Status {
        Status { waiting_for: self.waiting_for(), vote: self.vote_in_progress() }
    }

    pub fn name(&self, hero: HeroId) -> &str {
        self.state().ledger().seat(hero).map_or("", |seat| seat.name())
    }

    /// The number of the last action that was taken from a seat.
    pub fn seq(&self, hero: HeroId) -> u64 {
        self.seats.get(&hero).map_or(0, |seat| seat.seq)
    }

    /// Each seat that has a player, with the hash of its token.
    pub fn token_hashes(&self) -> impl Iterator<Item = (HeroId, Hex)> {
        self.seats.iter().filter_map(|(hero, seat)| Some((*hero, seat.token?)))
    }

    /// Gives a token's hash a new seat, or the seat of that name if no token has it, as in a forked log.
    pub fn join(&mut self, name: &str, kit: Option<&str>, token: Hex) -> Verdict<HeroId> {
        let same = |hero: &HeroId| self.name(*hero).to_lowercase() == name.to_lowercase();
        let hero = match self.seats.iter().find(|(hero, _)| same(hero)) {
            Some((_, Seat { token: Some(_), .. })) => {
                let advice = "Choose another name, or come back with that seat's token.";
                return Ok(Err(format!("{name} is in this game already. {advice}")));
            }
            Some((&hero, _)) => {
                self.log.note(SeatNote::token(hero, &token))?;
                hero
            }
            None => {
                let hero = HeroId::new(u8::try_from(self.seats.len() + 1).unwrap_or(u8::MAX));
                let action = Action::Join(name.into(), kit.map(Into::into));
                if let Err(why) = self.play(action, &[SeatNote::token(hero, &token)])? {
                    return Ok(Err(why.to_string() + &self.unclaimed()));
                }
                hero
            }
        };
        self.seats.entry(hero).or_default().token = Some(token);
        Ok(Ok(hero))
    }

    /// A seat's player has connected. Whatever an earlier connection asked for is forgotten.
    pub fn connect(&mut self, hero: HeroId, now: Instant) -> Verdict<()> {
        if !self.is_present(hero)
            && !self.state().is_over()
            && let Err(why) = self.play(Action::Return.by(hero), &[])?
        {
            return Ok(Err(why.to_string()));
        }
        self.forget(hero).connected = true;
        let ends = self.grace_ends.unwrap_or(now + limits::GRACE);
        let awaits_others = self.unreturned().next().is_some();
        self.grace_ends = awaits_others.then_some(ends);
        self.settle(now).map(Ok)
    }

    /// A seat's player is gone, so the hero goes out of play.
    pub fn disconnect(&mut self, hero: HeroId, now: Instant) -> Result<(), Error> {
        self.leave(hero)?;
        self.settle(now)
    }

    /// When [`Party::settle`] has something to do even if no one does anything.
    pub fn deadline(&self) -> Option<Instant> {
        let awaited = self.seats.values().filter_map(|seat| seat.awaited).max();
        let since = self.ballot.as_ref().map(|ballot| ballot.opened).or(awaited);
        since.and_then(|since| self.time_limit(since)).into_iter().chain(self.grace_ends).min()
    }

    fn time_limit(&self, since: Instant) -> Option<Instant> {
        since.checked_add(self.turn_timer?)
    }

    fn is_overdue(&self, since: Instant, now: Instant) -> bool {
        self.time_limit(since).is_some_and(|limit| limit <= now)
    }

    fn is_present(&self, hero: HeroId) -> bool {
        self.state().ledger().seat(hero).is_some_and(|seat| seat.is_present())
    }

    fn unreturned(&self) -> impl Iterator<Item = HeroId> {
        let away = self.seats.iter().filter(|(_, seat)| !seat.connected);
        away.map(|(hero, _)| *hero).filter(|hero| self.is_present(*hero))
    }

    fn unclaimed(&self) -> String {
        let free = self.seats.iter().filter(|(_, seat)| seat.token.is_none());
        match free.map(|(hero, _)| self.name(*hero)).collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => names,
            names => format!(" These heroes have no player, and can be joined by name: {names}."),
        }
    }

    fn leave(&mut self, hero: HeroId) -> Result<(), Error> {
        self.forget(hero).connected = false;
        // It is only refused when the game is over, and then nothing can harm the hero.
        self.play(Action::Leave.by(hero), &[]).map(drop)
    }

    fn forget(&mut self, hero: HeroId) -> &mut Seat {
        self.ballot.take_if(|ballot| ballot.by == hero);
        let seat = self.seats.entry(hero).or_default();
        seat.pending = Pending::Nothing;
        seat
    }

    /// The one place where the game changes.
    fn play(
        &mut self,
        action: Action,
        notes: &[undelve_replay::Note],
    ) -> Result<Result<(), Rejection>, Error> {
        let actor = if let Action::As(hero, _) = action { Some(hero) } else { None };
        let recalls = self.state().ledger().recalls();
        let state = match self.log.play_with(action, notes) {
            Ok(state) => state.clone(),
            Err(PlayError::Rejected(why)) => return Ok(Err(why)),
            Err(PlayError::Log(error)) => return Err(error),
        };
        let recalled = state.ledger().recalls() != recalls;
        for (hero, _) in state.ledger().seats() {
            let seat = self.seats.entry(hero).or_default();
            if recalled || actor == Some(hero) {
                seat.start_afresh(recalled);
            }
            seat.look(&state, hero, self.safe_tag.as_deref());
        }
        self.updates.push(Update::Step(state, self.steps()));
        Ok(Ok(()))
    }
}
