//! The order of play.
//!
//! Within a tick, subsystems that tick come first, then alarms and missiles, then heroes, and then
//! other creatures by id.

use std::cmp::Reverse;

use crate::action::Action;
use crate::data::{Erased, Name};
use crate::event::Trace;
use crate::extend::{Context, Mind, Senses};
use crate::geometry::Point;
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

    /// Lets a creature that has just acted or appeared act in this step, if it is due in time.
    pub(super) fn schedule(&mut self, who: ThingId) {
        if let Some(thing) = self.world.thing(who)
            && let Some(actor) = thing.actor().filter(|actor| actor.due < self.planned)
            && thing.hero().is_none()
            && let at = thing.position()
            && self.watchers_of(at.z).any(|(from, near)| from.distance(at) <= near)
        {
            self.agenda.push(Reverse((actor.due.max(self.world.tick), who)));
        }
    }

    fn next_hero(&self) -> Option<u64> {
        let heroes = self.world.contenders.iter().filter(|it| it.hero.is_some());
        heroes.filter_map(|it| Some(self.world.thing(it.thing)?.actor()?.due)).min()
    }

    /// Lists who acts before `horizon`. Creatures near a contender act at their pace. The rest of a
    /// watched or restless layer dozes, each acting on its own turn out of several. All others
    /// sleep, and cost nothing.
    fn plan(&mut self, horizon: u64) {
        let (world, rules) = (&self.world, &self.content().rules);
        let (turn, doze) = (u64::from(TURN), u64::from(rules.doze.get()));
        let mut agenda = Vec::with_capacity(64);
        let mut watchers = Vec::with_capacity(world.contenders.len());
        for (z, layer) in world.size().depths().zip(&world.layers) {
            watchers.clear();
            watchers.extend(self.watchers_of(z));
            let dozes = rules.restless.contains(&z) || watchers.iter().any(|(at, _)| at.z == z);
            if !dozes && watchers.is_empty() {
                continue;
            }
            for actor in layer.actors.iter().filter(|actor| actor.due < horizon) {
                let (at, mut due) = (actor.cell.on(z), actor.due.max(world.tick));
                if !watchers.iter().any(|(from, near)| from.distance(at) <= *near) {
                    let first = due.div_ceil(turn);
                    let late = (first + u64::from(actor.id.0)) % doze;
                    let wait = if late == 0 { 0 } else { doze - late };
                    due = if dozes { (first + wait) * turn } else { horizon };
                }
                if due < horizon {
                    agenda.push(Reverse((due, actor.id)));
                }
            }
        }
        self.agenda = agenda.into();
    }

    /// Where the contenders on or next to a layer stand, and how near them its creatures are awake.
    #[inline]
    fn watchers_of(&self, z: i32) -> impl Iterator<Item = (Point, u32)> {
        let rules = &self.content().rules;
        self.world.contenders.iter().filter_map(move |it| {
            let at = it.sight.origin()?;
            Some((at, (*[rules.near, rules.near_across].get(at.z.abs_diff(z) as usize)?).into()))
        })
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
        let (now, subsystems) = (self.world.tick, &self.ruleset.0.subsystems);
        let next = (self.world.timers.get_min().map(|(tick, _)| *tick).into_iter())
            .chain(self.agenda.peek().map(|Reverse((due, _))| *due))
            .fold(horizon, u64::min);
        // Subsystems only tick as a turn begins.
        if next / u64::from(TURN) == now / u64::from(TURN) {
            self.world.tick = next;
            return;
        }
        let ticking =
            || subsystems.iter().filter_map(|it| Some((it, u64::from(it.interests.period?.get()))));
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
            Timer::Missile(missile) => self.deed("missile", |cx| cx.fly(missile)),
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
        let Some((name, strategy)) =
            me.strategy().and_then(|it| ruleset.0.strategies.get_key_value(it))
        else {
            self.act(who, Action::Wait);
            return self.schedule(who);
        };
        let senses = Senses::new(ruleset, &self.ledger, me).sharing(&self.flows);
        let mut mind = Mind::new(&mut self.dice);
        let action = strategy.choose(&senses, &mut mind);
        let Mind { memories, strategy: adopted, .. } = mind;
        if self.trace.is_some() {
            let (refused, strategy) = (senses.check(&action).err(), name.clone());
            let name = me.look().name().into();
            self.explain(|_| Trace::Chose { who, name, strategy, action: action.clone(), refused });
        }
        if !memories.is_empty() || adopted.is_some() {
            self.deed(name, |cx| cx.change_mind(who, memories, adopted));
        }
        self.act(who, action);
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
                    Some(memory) => bag.insert(Name::new(name), memory),
                    None => bag.remove(name),
                }
            }
        }
        strategy.map_or(Ok(()), |strategy| self.edit(who)?.set_strategy(&strategy).map(|_| ()))
    }
}
