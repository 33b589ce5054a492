//! The engine's rules: turns, movement, blows, and the other ways a [`Context`] changes a world.

mod agenda;
mod conditions;
mod deeds;
mod ground;
mod health;
mod keeping;
mod levels;
mod missiles;
mod movement;
mod plain_step;
mod reactions;
mod seats;
mod things;
mod turns;

use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

pub use missiles::Shot;

use crate::data::Memory;
use crate::dice::Dice;
use crate::event::{Ended, Report};
use crate::extend::{Context, Flows, Fuel, Ruleset, Senses};
use crate::id::ThingId;
use crate::ledger::Ledger;
use crate::world::{Alarm, Fault, MOST_TIMERS, Outcome, ThingMut, Timer, World};

impl<'a> Context<'a> {
    /// `purpose` picks the dice, with the world's seed and its count of streams.
    pub(crate) fn new(
        ruleset: &'a Ruleset,
        world: World,
        ledger: Arc<Ledger>,
        purpose: &str,
    ) -> Self {
        Self {
            ruleset,
            dice: Dice::new(world.seed, world.streams, purpose),
            world,
            ledger,
            report: Report {
                events: Vec::with_capacity(24),
                notices: Vec::with_capacity(7),
                rejection: None,
            },
            trace: None,
            reactions: VecDeque::new(),
            remains: Vec::new(),
            agenda: BinaryHeap::new(),
            planned: 0,
            flows: Flows::default(),
            decreed: &[],
            fuel: Fuel::default(),
        }
    }

    /// What a creature knows.
    ///
    /// # Errors
    ///
    /// If there is no such thing.
    pub fn senses(&self, who: ThingId) -> Result<Senses<'_>, Fault> {
        Ok(Senses::new(self.ruleset, &self.ledger, self.thing(who)?, Some(&self.flows)))
    }

    /// Changes a thing without an event.
    ///
    /// # Errors
    ///
    /// If there is no such thing.
    pub fn edit(&mut self, id: ThingId) -> Result<ThingMut<'_>, Fault> {
        self.world.edit(id)
    }

    /// Keeps a memory on the world. Recall takes it back with everything else.
    pub fn remember<T: Memory>(&mut self, memory: T) {
        self.world.remember(memory);
    }

    /// Keeps a memory in the ledger, where recall leaves it alone.
    pub fn learn<T: Memory>(&mut self, memory: T) {
        if self.ledger.memory() != Some(&memory) {
            Arc::make_mut(&mut self.ledger).memory.remember(memory);
        }
    }

    /// Changes one of the world's parameters.
    pub fn set_parameter(&mut self, name: &str, value: i32) {
        self.world.set_parameter(name, value);
    }

    /// Turns on a dormant subsystem.
    ///
    /// # Errors
    ///
    /// If the content has no such subsystem.
    pub fn awaken(&mut self, subsystem: &str) -> Result<(), Fault> {
        self.world.awaken(subsystem)
    }

    /// Wakes a subsystem after some ticks, at least one. Setting an alarm that is already set for
    /// the same tick changes nothing.
    ///
    /// # Errors
    ///
    /// If the content has no such subsystem, or too many alarms and missiles are pending.
    pub fn set_alarm(&mut self, ticks: u32, alarm: Alarm) -> Result<(), Fault> {
        self.world.has_subsystem(&alarm.subsystem)?;
        self.set_timer(ticks.max(1), Timer::Alarm(Box::new(alarm)))
    }

    /// Ends the game, unless it has ended already. A loss that a hero could recall waits for that
    /// choice.
    ///
    /// # Errors
    ///
    /// If the ending is unknown.
    pub fn end(&mut self, ending: &str) -> Result<(), Fault> {
        let known = self.content().endings.get(ending);
        let victory = known.ok_or_else(|| Fault::unknown("ending", ending))?.victory;
        if self.world.outcome == Outcome::Playing {
            self.world.outcome = if victory { Outcome::Won } else { Outcome::Lost }(ending.into());
            self.emit(Ended { ending: ending.into(), victory });
        }
        Ok(())
    }

    fn set_timer(&mut self, ticks: u32, timer: Timer) -> Result<(), Fault> {
        if self.world.timers.len() >= MOST_TIMERS {
            return Err(Fault::new(format!(
                "{MOST_TIMERS} alarms and missiles are pending already"
            )));
        }
        self.world.timers.insert((self.world.tick + u64::from(ticks), timer));
        Ok(())
    }
}
