//! Calling behaviours: attempts, effects, events and the reactions to them, all under a fuel limit.

use std::any::{Any, TypeId};

use crate::content::Effects;
use crate::data::Name;
use crate::event::{Event, Faulted, Happening, Scene, Trace};
use crate::extend::{Attempt, Context, Target, Witness};
use crate::perceive::{narrate, witnesses};
use crate::world::Fault;

impl Context<'_> {
    /// Reports an event, tells its witnesses, and queues the reactions to it.
    pub fn emit(&mut self, happening: impl Happening) {
        self.tell(&happening.scene(), Event::new(happening));
    }

    /// [Emits](Context::emit) an event whose sentence claims a result, and then brings that about.
    /// If that raises no event, as when a wall holds whoever is knocked back, no one is told.
    ///
    /// # Errors
    /// Those of `result`.
    pub fn emit_before(
        &mut self,
        happening: impl Happening,
        result: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let untold = self.report.notices.len();
        self.emit(happening);
        let (events, traced) = (self.report.events.len(), self.trace.as_ref().map_or(0, Vec::len));
        result(self)?;
        if self.report.events.len() == events {
            self.report.notices.truncate(untold);
            let line = self.trace.as_mut().and_then(|it| it[..traced].last_mut());
            if let Some(Trace::Happened(_, sentence)) = line {
                sentence.clear();
            }
        }
        Ok(())
    }

    fn tell(&mut self, scene: &Scene, mut event: Event) {
        event.witnesses = witnesses(&self.world, scene);
        for (bit, contender) in self.world.contenders.iter().enumerate() {
            if event.witnesses >> bit & 1 == 1
                && let Some(hero) = contender.hero
                && let Some(me) = self.world.thing(contender.thing)
            {
                let witness = Witness { ruleset: self.ruleset, ledger: &self.ledger, me };
                if let Some(notice) = witness.notice(&event, scene) {
                    self.report.notices.push((hero, notice));
                }
            }
        }
        if !self.ruleset.reacting_to(event.type_id()).is_empty() {
            self.reactions.push_back(self.report.events.len());
        }
        self.explain(|world| Trace::Happened(event.clone(), narrate(world, &event, scene)));
        self.report.events.push(event);
    }

    /// Lets subsystems alter something that is about to happen. `None` if one cancels it.
    ///
    /// The engine asks this itself for the types in [`attempt`](crate::attempt). A game can ask it
    /// for any type of its own.
    ///
    /// # Errors
    ///
    /// If the step is out of fuel.
    pub fn attempt<T: Any>(&mut self, mut value: T) -> Result<Option<T>, Fault> {
        let ruleset = self.ruleset;
        let mut attempt = Attempt { value: &mut value, cancelled: false };
        for &index in ruleset.intervening_in(TypeId::of::<T>()) {
            let bound = &ruleset.0.subsystems[index];
            if bound.runs_in(&self.world) && !attempt.cancelled {
                self.call(&bound.name, |cx| bound.subsystem.intervene(cx, &mut attempt))?;
            }
        }
        Ok((!attempt.cancelled).then_some(value))
    }

    /// Applies effects in order. One that faults is reported, and the rest still apply.
    ///
    /// # Errors
    ///
    /// If the effects are another ruleset's, or the step is out of fuel.
    pub fn apply(&mut self, effects: Effects, target: Target) -> Result<(), Fault> {
        let Some(index) = effects.0.map(|index| index as usize) else { return Ok(()) };
        let (own, decreed) = (&self.ruleset.0.effects, self.decreed);
        let list = own.get(index).or_else(|| decreed.get(index - own.len()));
        for (name, effect) in
            list.ok_or_else(|| Fault::new("these effects are another ruleset's"))?
        {
            self.call(name, |cx| effect.apply(cx, target))?;
        }
        Ok(())
    }

    /// Runs one deed and all that follows from it.
    pub(crate) fn deed(&mut self, name: &Name, deed: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        self.fuel.begin_deed();
        if let Err(fault) = self.call(name, deed) {
            self.blame(name, &fault);
        }
        if !self.reactions.is_empty() || !self.remains.is_empty() {
            self.settle();
        }
    }

    fn settle(&mut self) {
        loop {
            while let Some(index) = self.reactions.pop_front() {
                self.react_to(index);
            }
            if self.remains.is_empty() {
                break;
            }
            self.sweep();
        }
    }

    /// Calls a behaviour, and reports its fault. The error is only for running out of fuel, which
    /// has to stop the caller too.
    #[inline]
    pub(super) fn call(
        &mut self,
        name: &Name,
        behaviour: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if !self.fuel.enter() {
            return Err(Fault::endless(name));
        }
        let result = behaviour(self);
        self.fuel.leave();
        match result {
            Err(fault) if self.fuel.is_out_for_deed() => return Err(fault),
            Err(fault) => self.blame(name, &fault),
            Ok(()) => {}
        }
        Ok(())
    }

    /// Adds a line to the trace, if there is one, after the rolls that led to it.
    pub(crate) fn explain(&mut self, line: impl FnOnce(&crate::World) -> Trace) {
        self.explain_rolls();
        if let Some(trace) = &mut self.trace {
            trace.push(line(&self.world));
        }
    }

    pub(crate) fn explain_rolls(&mut self) {
        if let (Some(trace), Some(rolled)) = (&mut self.trace, &mut self.dice.rolled) {
            trace.extend(rolled.drain(..).map(|(range, result)| Trace::Rolled(range, result)));
        }
    }

    fn react_to(&mut self, index: usize) {
        let (ruleset, event) = (self.ruleset, self.report.events[index].clone());
        for &index in ruleset.reacting_to(event.type_id()) {
            let bound = &ruleset.0.subsystems[index];
            if bound.runs_in(&self.world)
                && let Err(fault) = self.call(&bound.name, |cx| bound.subsystem.react(cx, &event))
            {
                self.blame(&bound.name, &fault);
                return self.reactions.clear();
            }
        }
    }

    #[cold]
    fn blame(&mut self, behaviour: &str, fault: &Fault) {
        self.emit(Faulted { behaviour: behaviour.into(), cause: fault.to_string() });
    }
}
