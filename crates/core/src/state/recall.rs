//! Taking the world back.

use std::sync::Arc;

use super::step::conclude;
use super::{Game, GameState};
use crate::action::Rejection;
use crate::event::{Recalled, Trace};
use crate::extend::Context;
use crate::id::{HeroId, ThingId};
use crate::ledger::Ledger;
use crate::world::World;

impl Game {
    /// How many turns back a hero could recall; 0 with nothing to pay for it.
    pub fn recall_reach(&self, hero: HeroId) -> u32 {
        let reach = self.past.first().map_or(0, |oldest| self.now.turn() - oldest.turn());
        let can_pay = |tag| self.now.hero(hero).is_some_and(|me| me.holds(tag));
        if self.now.content.recall_cost().is_none_or(can_pay) {
            reach.try_into().unwrap_or(u32::MAX)
        } else {
            0
        }
    }

    /// The latest kept moment that is at least this many turns ago. A slowed hero is not due in
    /// every turn, so it may be earlier than asked.
    pub fn moment(&self, turns_ago: u32) -> Option<&Arc<World>> {
        let turn = self.now.turn().checked_sub(turns_ago.into())?;
        self.past.as_of(turn)
    }

    pub fn recall(
        &self,
        hero: HeroId,
        turns: u32,
        traced: bool,
    ) -> Result<(GameState, Vec<Trace>), Rejection> {
        let spent = self.price(hero)?;
        let moment = self.moment(turns).filter(|_| turns > 0);
        let moment = moment.ok_or(match self.recall_reach(hero) {
            0 => Rejection::refused("There is no earlier turn to go back to."),
            reach => Rejection::OutOfReach(reach),
        })?;
        // Erasing it from every kept moment is what stops a second recall from bringing it back.
        let purged = |world: &Arc<World>| {
            let mut world = world.clone();
            if let Some(id) = spent.filter(|id| world.thing(*id).is_some()) {
                Arc::make_mut(&mut world).erase(id);
            }
            world
        };
        let mut past = self.past.clone();
        past.forget_from(moment.turn());
        if spent.is_some() {
            past = past.iter().map(purged).collect();
        }
        let world = Arc::unwrap_or_clone(purged(moment));
        let turns = (self.now.turn() - world.turn()).try_into().unwrap_or(u32::MAX);
        // The world's own count of streams is left alone, so its dice come back with it.
        let mut cx =
            Context::new(&self.ruleset, world, self.learned(spent).into(), "recall").traced(traced);
        cx.announce(Recalled { hero, turns, spent });
        cx.follow_roster()
            .map_err(|_| Rejection::refused("There was no room for the party then."))?;
        Ok(conclude(cx, past, true))
    }

    /// What a recall would use up: the item that the hero has held longest, or nothing if it is free.
    fn price(&self, hero: HeroId) -> Result<Option<ThingId>, Rejection> {
        let Some(tag) = self.now.content.recall_cost() else { return Ok(None) };
        let pack = self.now.hero(hero).map(|me| me.pack()).unwrap_or_default();
        let oldest =
            pack.iter().filter(|it| it.has(tag)).min_by_key(|it| (it.record.own.since, it.id()));
        oldest.map(|it| Some(it.id())).ok_or(Rejection::CannotRecall)
    }

    fn learned(&self, spent: Option<ThingId>) -> Ledger {
        let mut ledger = (*self.ledger).clone();
        ledger.spent.extend(spent);
        ledger.recalls = ledger.recalls.saturating_add(1);
        for contender in &self.now.contenders {
            let Some(seat) = contender.hero.and_then(|hero| ledger.seat_mut(hero)) else {
                continue;
            };
            for (at, terrain) in contender.map.changes_from(&seat.foreseen) {
                if terrain != 0 {
                    seat.foreseen.set(at, terrain);
                }
            }
        }
        ledger
    }
}
