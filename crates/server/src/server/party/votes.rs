//! Recalling and resigning, which touch the whole party and so need everyone present to agree.

use std::collections::BTreeSet;
use std::time::Instant;

use undelve_core::{Action, HeroId, try_step};
use undelve_replay::Error;

use super::turns::ERASED;
use super::{Party, Update};
use crate::protocol::Vote;

/// An open vote on its proposer's submitted action.
#[derive(Debug)]
pub(super) struct Ballot {
    id: u64,
    pub by: HeroId,
    pub opened: Instant,
    action: Action,
    agreed: BTreeSet<HeroId>,
}

impl Party {
    /// One no ends a vote. An answer to a vote that is no longer open is ignored.
    pub fn vote(&mut self, hero: HeroId, id: u64, agree: bool, now: Instant) -> Result<(), Error> {
        let Some(ballot) = self.ballot.as_mut().filter(|it| it.id == id) else { return Ok(()) };
        if agree {
            ballot.agreed.insert(hero);
        } else {
            let action = ballot.action.clone();
            let why = format!("{} said no to \"{action}\".", self.name(hero));
            let backers: Vec<_> = self.backers(&action).collect();
            backers.iter().for_each(|backer| self.refuse(*backer, &why));
            self.updates.push(Update::Note { text: why, except: backers });
            self.ballot = None;
        }
        self.settle(now)
    }

    pub(super) fn vote_in_progress(&self) -> Option<Vote> {
        let Ballot { id, by, action, agreed, .. } = self.ballot.as_ref()?;
        let decided =
            |hero: &HeroId| agreed.contains(hero) || self.backers(action).any(|it| it == *hero);
        let present = self.seats.keys().copied().filter(|hero| self.is_present(*hero));
        let undecided = present.filter(|hero| !decided(hero)).collect();
        Some(Vote { id: *id, by: *by, action: action.clone(), undecided })
    }

    /// No one is asked about what the game would refuse.
    pub(super) fn propose(&mut self, by: HeroId, action: Action, now: Instant) {
        if let Err(why) = try_step(self.state(), action.clone().by(by)) {
            return self.refuse(by, &why.to_string());
        }
        self.ballots += 1;
        let (id, agreed) = (self.ballots, BTreeSet::new());
        self.ballot = Some(Ballot { id, by, opened: now, action, agreed });
    }

    /// False while the vote stays open.
    pub(super) fn count_votes(&mut self, now: Instant) -> Result<bool, Error> {
        let unanimous = self.vote_in_progress().is_some_and(|vote| vote.undecided.is_empty());
        let overdue = self.ballot.as_ref().is_some_and(|it| self.is_overdue(it.opened, now));
        let Some(Ballot { by, action, .. }) = self.ballot.take_if(|_| unanimous || overdue) else {
            return Ok(false);
        };
        if self.take_action(by)? && action != Action::Resign {
            for hero in self.seats.keys().copied().collect::<Vec<_>>() {
                self.refuse(hero, ERASED);
            }
        }
        Ok(true)
    }

    /// To submit the same action is to agree to it.
    fn backers(&self, action: &Action) -> impl Iterator<Item = HeroId> {
        self.seats.iter().filter(move |(_, seat)| seat.action() == Some(action)).map(|it| *it.0)
    }
}
