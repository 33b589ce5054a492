//! The order of play.
//!
//! Within a tick, subsystems that tick come first, then alarms and missiles, then heroes, and then
//! other creatures by id.

use std::cmp::Reverse;

use crate::action::Action;
use crate::data::{Erased, Name};
use crate::event::Trace;
use crate::extend::{Context, Mind, Senses};
use crate::id::ThingId;
use crate::world::{Fault, Outcome, TURN, Timer};

impl Context<'_> {
    /// Runs everyone else until a hero is due. With no hero in play, time stands still.
    pub(crate) fn advance(&mut self) {
        self.planned = self.world.tick;
        while let Some(horizon) =
            self.next_hero().filter(|_| self.world.outcome == Outcome::Playing)
        {
            let now = self.world.tick;
            if self.fuel.is_out_for_step() {
                self.world.tick = now.max(horizon);
                return;
            }
            if horizon > self.planned {
                self.plan(horizon);
                self.planned = horizon;
            }
            if let Some(timer) = self.due_timer() {
                self.ring(timer);
            } else if horizon <= now {
                return;
            } else if let Some(who) = self.due_creature() {
                self.take_turn(who);
            } else {
                self.move_clock(horizon);
            }
        }
    }

    fn next_hero(&self) -> Option<u64> {
        let heroes = self.world.contenders.iter().filter(|it| it.hero.is_some());
        heroes.filter_map(|it| Some(self.world.thing(it.thing)?.actor()?.due)).min()
    }

    fn due_timer(&mut self) -> Option<Timer> {
        self.world.timers.get_min().filter(|(tick, _)| *tick <= self.world.tick)?;
        self.world.timers.remove_min().map(|(_, timer)| timer)
    }

    fn due_creature(&mut self) -> Option<ThingId> {
        self.agenda.peek().filter(|Reverse((due, _))| *due <= self.world.tick)?;
        self.agenda.pop().map(|Reverse((_, who))| who)
    }

    fn move_clock(&mut self, horizon: u64) {
        let (now, bound) = (self.world.tick, &*self.ruleset.0);
        let next = (self.world.timers.get_min().map(|(tick, _)| *tick).into_iter())
            .chain(self.agenda.peek().map(|Reverse((due, _))| *due))
            .fold(horizon, u64::min);
        // Subsystems only tick as a turn begins.
        if next / u64::from(TURN) == now / u64::from(TURN) {
            self.world.tick = next;
            return;
        }
        let ticking =
            || bound.ticking.iter().map(|&(place, period)| (&bound.subsystems[place], period));
        let next = ticking().map(|(_, period)| (now / period + 1) * period).fold(next, u64::min);
        self.world.tick = next;
        for (bound, period) in ticking() {
            if next % period == 0
                && bound.runs_in(&self.world)
                && self.world.outcome == Outcome::Playing
            {
                self.deed(&bound.name, |cx| bound.subsystem.tick(cx));
            }
        }
    }

    fn ring(&mut self, timer: Timer) {
        match timer {
            Timer::Missile(missile) => self.deed(&Name::new("missile"), |cx| cx.fly(missile)),
            Timer::Alarm(alarm) => {
                let bound = self.ruleset.0.subsystems.iter().find(|it| it.name == alarm.subsystem);
                if let Some(bound) = bound.filter(|it| it.runs_in(&self.world)) {
                    self.deed(&bound.name, |cx| bound.subsystem.wake(cx, &alarm));
                }
            }
        }
    }

    fn take_turn(&mut self, who: ThingId) {
        self.world.focus_on(who);
        let due = |it: crate::Thing<'_>| {
            it.hero().is_none() && it.actor().is_some_and(|it| it.due <= self.world.tick)
        };
        let Some(me) = self.world.thing(who).filter(|it| due(*it)) else { return };
        let ruleset = self.ruleset;
        let Some((name, strategy)) = ruleset.strategy_of(me) else {
            self.act(who, Action::Wait);
            return self.schedule(who);
        };
        let mut senses = Senses::new(ruleset, &self.ledger, me, Some(&self.flows));
        let mut mind = Mind::new(&mut self.dice);
        let action = strategy.choose(&senses, &mut mind);
        let Mind { memories, strategy: adopted, .. } = mind;
        let surveyed = senses.surveyed.take();
        let chosen =
            self.trace.is_some().then(|| (senses.check(&action).err(), me.look().name().into()));
        drop(senses);
        if let Some((refused, called)) = chosen {
            let (strategy, action) = (name.clone(), action.clone());
            self.explain(|_| Trace::Chose { who, name: called, strategy, action, refused });
        }
        if let Some(surveyed) = surveyed {
            self.world.learn_from(&surveyed, who);
        }
        if !memories.is_empty() || adopted.is_some() {
            self.deed(name, |cx| cx.change_mind(who, memories, adopted));
        }
        if !matches!(action, Action::Move(way) if self.take_plain_step(who, way)) {
            self.act(who, action);
        }
        self.schedule(who);
    }

    fn change_mind(
        &mut self,
        who: ThingId,
        memories: Vec<(&'static str, Option<Erased>)>,
        strategy: Option<Name>,
    ) -> Result<(), Fault> {
        for (name, memory) in memories {
            if self.thing(who)?.record.memory.get(name) != memory.as_ref() {
                let bag = &mut self.world.record_mut(who)?.memory;
                match memory {
                    Some(memory) => bag.insert(memory),
                    None => bag.remove(name),
                }
            }
        }
        strategy.map_or(Ok(()), |strategy| self.edit(who)?.set_strategy(&strategy).map(|_| ()))
    }
}
