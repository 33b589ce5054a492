//! Taking submitted actions once each, and passing whoever is in their way.

use std::time::Instant;

use undelve_core::{Action, HeroId, Outcome};
use undelve_replay::Error;

use super::seat::{Pending, SeatNote};
use super::{Party, Update};
use crate::limits;

pub(super) const ERASED: &str = "A recall erased the moment that this action was meant for.";

impl Party {
    /// An action that a player chose after seeing `recalls` recalls, under a number higher than any
    /// before it. It gets one answer, now or later; sending it again does not repeat it.
    pub fn submit(
        &mut self,
        hero: HeroId,
        seq: u64,
        recalls: u64,
        action: &str,
        now: Instant,
    ) -> Result<(), Error> {
        let erased = recalls != self.state().ledger().recalls();
        let seat = self.seats.entry(hero).or_default();
        let result = match (&seat.pending, read(action)) {
            _ if seq == 0 => Err("Actions are numbered from 1.".into()),
            _ if seq <= seat.seq => Ok(()),
            (Pending::Act(held, _), _) if *held == seq => return Ok(()),
            (Pending::Act(..), _) => Err("Your last action has not been answered yet.".into()),
            (_, Err(why)) => Err(why),
            _ if erased => Err(ERASED.into()),
            (_, Ok(action)) => {
                seat.pending = Pending::Act(seq, action);
                return self.settle(now);
            }
        };
        self.updates.push(Update::Answer { hero, seq, result });
        Ok(())
    }

    /// A player has an action to take, and will say which when their hero is due.
    pub fn ready(&mut self, hero: HeroId, now: Instant) -> Result<(), Error> {
        if let pending @ Pending::Nothing = &mut self.seats.entry(hero).or_default().pending {
            *pending = Pending::Ready;
        }
        self.settle(now)
    }

    /// Does everything that can be done without hearing from another player.
    pub fn settle(&mut self, now: Instant) -> Result<(), Error> {
        if self.grace_ends.take_if(|end| *end <= now).is_some() {
            self.unreturned().collect::<Vec<_>>().into_iter().try_for_each(|it| self.leave(it))?;
        }
        while self.advance(now)? {}
        Ok(())
    }

    /// The heroes in danger whom a teammate who has acted must wait for.
    pub(super) fn waiting_for(&self) -> Vec<HeroId> {
        let due = self.state().due();
        let waits = |hero: &HeroId| !due.contains(hero) && self.is_standing(*hero);
        if *self.state().outcome() != Outcome::Playing || !self.seats.keys().any(waits) {
            return Vec::new();
        }
        due.into_iter().filter(|hero| self.is_in_danger(*hero)).collect()
    }

    /// False if nothing could be done.
    fn advance(&mut self, now: Instant) -> Result<bool, Error> {
        if self.ballot.is_some() {
            self.await_heroes(&[], now);
            return self.count_votes(now);
        }
        let due = self.state().due();
        let eager = self.seats.iter().filter(|(_, seat)| !matches!(seat.pending, Pending::Nothing));
        let eager: Vec<HeroId> = eager.map(|(hero, _)| *hero).collect();
        let need_not_wait = |hero: &&HeroId| {
            due.contains(hero) || !self.is_standing(**hero) || self.state().is_over()
        };
        if let Some(&hero) = eager.iter().find(need_not_wait) {
            self.grant(hero, due.contains(&hero), now)?;
            return Ok(true);
        }
        let in_the_way = if eager.is_empty() { Vec::new() } else { due };
        let endangered: Vec<_> =
            in_the_way.iter().copied().filter(|hero| self.is_in_danger(*hero)).collect();
        self.await_heroes(&endangered, now);
        // While one hero is waited for, to pass another would help no one.
        let mut awaited = self.seats.values().filter_map(|seat| seat.awaited);
        match in_the_way.first() {
            Some(&hero) if awaited.all(|since| self.is_overdue(since, now)) => {
                Ok(self.play(Action::Pass.by(hero), &[])?.is_ok())
            }
            _ => Ok(false),
        }
    }

    fn grant(&mut self, hero: HeroId, is_due: bool, now: Instant) -> Result<(), Error> {
        let Some(action) = self.seats.get(&hero).and_then(|seat| seat.action()).cloned() else {
            self.forget(hero);
            return Ok(());
        };
        if !is_due && !self.state().is_over() {
            self.refuse(hero, "You have fallen, and can only watch until a recall.");
        } else if matches!(action, Action::Recall(_) | Action::Rewind(_) | Action::Resign) {
            self.propose(hero, action, now);
        } else {
            self.take_action(hero)?;
        }
        Ok(())
    }

    /// Plays a hero's submitted action, and answers it. True if it was accepted.
    pub(super) fn take_action(&mut self, hero: HeroId) -> Result<bool, Error> {
        let pending = std::mem::take(&mut self.seats.entry(hero).or_default().pending);
        let Pending::Act(seq, action) = pending else { return Ok(false) };
        let result = self.play(action.by(hero), &[SeatNote::seq(hero, seq)])?;
        let accepted = result.is_ok();
        if accepted {
            self.seats.entry(hero).or_default().seq = seq;
        }
        self.updates.push(Update::Answer {
            hero,
            seq,
            result: result.map_err(|why| why.to_string()),
        });
        Ok(accepted)
    }

    /// Drops whatever a hero has pending.
    pub(super) fn refuse(&mut self, hero: HeroId, why: &str) {
        if let Pending::Act(seq, _) =
            std::mem::take(&mut self.seats.entry(hero).or_default().pending)
        {
            self.updates.push(Update::Answer { hero, seq, result: Err(why.into()) });
        }
    }

    fn await_heroes(&mut self, heroes: &[HeroId], now: Instant) {
        for (hero, seat) in &mut self.seats {
            seat.awaited = heroes.contains(hero).then(|| seat.awaited.unwrap_or(now));
        }
    }

    fn is_in_danger(&self, hero: HeroId) -> bool {
        self.seats.get(&hero).is_some_and(|seat| seat.is_in_danger())
    }

    fn is_standing(&self, hero: HeroId) -> bool {
        self.state().world().hero(hero).is_some_and(|it| it.is_standing())
    }
}

fn read(text: &str) -> Result<Action, String> {
    if text.chars().count() > limits::ACTION {
        return Err(format!("An action has at most {} characters.", limits::ACTION));
    }
    match text.parse::<Action>() {
        Ok(action) if action.is_play() => Ok(action),
        Ok(_) => Err("That is for the server to do, and not for a player.".into()),
        Err(why) => Err(why.to_string()),
    }
}
