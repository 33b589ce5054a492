//! Carrying on with what was decided, which takes no view and no search.

use undelve_core::parts::is_shunned;
use undelve_core::{Action, Journey, Senses};

use super::Character;
use super::agenda::{Agenda, Duel, Plan, Purpose, RAISED};

/// A foe this close calls for a decision, in time to keep away from it.
const WATCHFUL: u32 = 4;
/// For this many turns, a foe that was left alone calls for another only by coming closer.
const TOLERANCE: u64 = 8;

impl Agenda {
    /// The next action of the plan, unless something calls for a new decision.
    pub fn routine(&self, senses: &Senses<'_>, character: &Character) -> Option<Action> {
        let (here, turn) = (senses.position(), senses.turn());
        if is_shunned(senses, here) {
            return None;
        } else if let Some(bout) = self.bout {
            return bout.next_blow(senses);
        } else if senses.health() < self.health || turn <= self.dithering.1.saturating_add(1) {
            return None;
        }
        let action = match (&self.rest, self.plan.as_ref()) {
            (Some(rest), _) => (turn < rest.until).then_some(Action::Wait),
            (None, Some(Plan::Camp(until))) => (turn < *until).then_some(Action::Wait),
            (None, Some(Plan::Go(purpose, journey))) => next_step(senses, *purpose, journey),
            (None, None) => None,
        }?;
        senses.nearest_within(self.watch(turn, character), |it| it.foe).is_none().then_some(action)
    }

    /// How close a foe must be to call for a decision.
    fn watch(&self, turn: u64, character: &Character) -> u32 {
        let usual = character.hunts.max(WATCHFUL);
        match self.tolerated {
            _ if turn < self.truce => 1,
            Some((range, since)) if turn <= since.saturating_add(TOLERANCE) => {
                range.saturating_sub(1).clamp(1, usual)
            }
            _ => usual,
        }
    }
}

impl Duel {
    fn next_blow(self, senses: &Senses<'_>) -> Option<Action> {
        let here = senses.position();
        let holds = senses.health() > self.floor
            && here.neighbours().contains(&self.at)
            && senses.glimpse_at(self.at)?.foe;
        here.direction_to(self.at).map(Action::Move).filter(|it| holds && senses.check(it).is_ok())
    }
}

fn next_step(senses: &Senses<'_>, purpose: Purpose, journey: &Journey) -> Option<Action> {
    let here = senses.position();
    let is_solid = |at| senses.terrain(at).is_some_and(|it| it.is_solid());
    let action = match journey.ahead(here).first() {
        None => purpose.climb().filter(|_| journey.goal() == here)?,
        Some(next) if senses.things_at(*next).any(|it| it.has(RAISED)) => return None,
        Some(next) if is_shunned(senses, *next) => return None,
        Some(next) if gives_way(senses.turn()) && senses.glimpse_at(*next).is_some() => {
            Action::Wait
        }
        Some(_) => journey.next_action(here, is_solid)?,
    };
    senses.check(&action).is_ok().then_some(action)
}

/// Whether to wait, and not swap places. Two who go the same way and always swapped would each put
/// the other back for ever.
pub(super) fn gives_way(turn: u64) -> bool {
    turn % 2 == 1
}
