//! Taking the world back.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::step::conclude;
use super::{Game, GameState, Past};
use crate::action::Rejection;
use crate::event::{Recalled, Trace};
use crate::extend::{Context, Recall, Witness};
use crate::id::{HeroId, ThingId};
use crate::ledger::Ledger;
use crate::world::{Outcome, World};

impl Game {
    /// How many turns back a hero could recall; 0 with nothing to pay for it.
    pub fn recall_reach(&self, hero: HeroId) -> u32 {
        let reach = self.turns_held();
        let can_pay = |tag| self.now.hero(hero).is_some_and(|me| me.holds(tag));
        if self.now.content.recall_cost().is_none_or(can_pay) {
            reach.try_into().unwrap_or(u32::MAX)
        } else {
            0
        }
    }

    /// How many turns back a hero could rewind.
    pub fn rewind_reach(&self, hero: HeroId) -> u32 {
        let Some(me) = self.now.hero(hero).filter(|_| self.now.outcome == Outcome::Playing) else {
            return 0;
        };
        let witness = Witness { ruleset: &self.ruleset, ledger: &self.ledger, me };
        let offers = self.ruleset.recalling(&self.now).map(|it| it.rewind_reach(&witness));
        let held = self.turns_held();
        let most = offers.max().unwrap_or(0).min(held.try_into().unwrap_or(u32::MAX));
        let fallen = || self.now.contenders().filter(|it| it.hero().is_some() && it.health() == 0);
        let revives = |turns: &u32| {
            let was_fallen = |id| {
                self.moment(*turns).and_then(|it| it.thing(id)).is_some_and(|it| it.health() == 0)
            };
            !fallen().all(|it| was_fallen(it.id()))
        };
        if fallen().next().is_none() {
            most
        } else {
            (1..=most).find(revives).map_or(most, |it| it - 1)
        }
    }

    fn turns_held(&self) -> u64 {
        self.past.turns().next().map_or(0, |oldest| self.now.turn().saturating_sub(oldest))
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
        self.go_back(self.begin_recall(hero, moment, spent), spent, traced)
    }

    pub fn rewind(
        &self,
        hero: HeroId,
        turns: u32,
        traced: bool,
    ) -> Result<(GameState, Vec<Trace>), Rejection> {
        let reach = self.rewind_reach(hero);
        let moment = self.moment(turns).filter(|_| (1..=reach).contains(&turns));
        let moment = moment.ok_or(match reach {
            0 if self.now.outcome != Outcome::Playing => Rejection::Doomed,
            0 => Rejection::refused("You cannot rewind now."),
            reach => Rejection::OutOfReach(reach),
        })?;
        self.go_back(
            Recall { is_rewind: true, ..self.begin_recall(hero, moment, None) },
            None,
            traced,
        )
    }

    /// The memories that subsystems declare for the world that is to come back.
    #[cfg(feature = "testkit")]
    pub fn declared(
        &self,
        earlier: &World,
        recalled: &Recalled,
        is_rewind: bool,
    ) -> Arc<crate::data::Bag> {
        let mut recall =
            Recall { is_rewind, ..self.begin_recall(recalled.hero, earlier, recalled.spent) };
        self.ruleset.recalling(&self.now).for_each(|it| it.recall(&mut recall));
        recall.memory
    }

    fn begin_recall<'a>(
        &'a self,
        hero: HeroId,
        earlier: &'a World,
        spent: Option<ThingId>,
    ) -> Recall<'a> {
        Recall {
            hero,
            is_rewind: false,
            earlier,
            between: self
                .past
                .iter()
                .filter(|it| it.turn() > earlier.turn())
                .map(|it| &**it)
                .collect(),
            erased: &self.now,
            ledger: self.learned(spent),
            kept: BTreeSet::new(),
            kept_terrain: BTreeSet::new(),
            memory: earlier.memory.clone(),
        }
    }

    fn go_back(
        &self,
        mut recall: Recall<'_>,
        price: Option<ThingId>,
        traced: bool,
    ) -> Result<(GameState, Vec<Trace>), Rejection> {
        self.ruleset.recalling(&self.now).for_each(|it| it.recall(&mut recall));
        let Recall { hero, earlier, ledger, kept, kept_terrain, memory, .. } = recall;
        let spent: Vec<_> = ledger.spent.difference(&self.ledger.spent).copied().collect();
        let mut past = self.past.clone();
        past.forget_from(earlier.turn());
        if !spent.is_empty() {
            past = past.iter().map(|it| without(it.clone(), &spent)).collect::<Past>();
        }
        let world =
            Arc::unwrap_or_clone(without(World { memory, ..earlier.clone() }.into(), &spent));
        let turns = (self.now.turn() - world.turn()).try_into().unwrap_or(u32::MAX);
        // The world's own count of streams is left alone, so its dice come back with it.
        let mut cx = Context::new(&self.ruleset, world, ledger.into(), "recall").traced(traced);
        cx.announce(Recalled { hero, turns, spent: price });
        cx.carry_back(&self.now, &kept, &kept_terrain);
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

/// Erasing what is spent from every kept moment is what stops a second recall from bringing it back.
fn without(mut world: Arc<World>, spent: &[ThingId]) -> Arc<World> {
    for &id in spent {
        if world.thing(id).is_some() {
            Arc::make_mut(&mut world).erase(id);
        } else if world.next_id <= id.0 {
            // It was made later, and nothing else may be given its number.
            Arc::make_mut(&mut world).next_id = id.0 + 1;
        }
    }
    world
}
