//! Conditions coming, pulsing and going.

use std::num::NonZeroU32;

use crate::attempt::Afflict;
use crate::data::Name;
use crate::event::{Afflicted, Recovered};
use crate::extend::{Context, Target};
use crate::id::ThingId;
use crate::world::{Fault, TURN};

impl Context<'_> {
    /// Gives a creature a condition for some turns, or for good, by the condition's stacking rule.
    /// False if a subsystem stopped it.
    ///
    /// # Errors
    ///
    /// If the condition is unknown, or the step is out of fuel.
    pub fn afflict(
        &mut self,
        who: ThingId,
        condition: &str,
        turns: Option<u32>,
        source: Option<ThingId>,
    ) -> Result<bool, Fault> {
        let afflict = self.attempt(Afflict { who, condition: condition.into(), turns, source })?;
        let afflict = afflict.filter(|it| it.turns != Some(0) && self.exposed(it.who).is_some());
        let Some(Afflict { who, condition, turns, source }) = afflict else { return Ok(false) };
        self.world.add_dose(who, &condition, turns, source)?;
        self.emit(Afflicted { who, condition, turns, source });
        Ok(true)
    }

    /// Removes every dose of a condition. False if there was none.
    ///
    /// # Errors
    ///
    /// If the step is out of fuel.
    pub fn cure(&mut self, who: ThingId, condition: &str) -> Result<bool, Fault> {
        let cured = self.living(who).is_some_and(|it| it.is(condition));
        if cured {
            self.world.record_mut(who)?.own.doses.retain(|dose| dose.condition != condition);
            self.world.refresh(who);
            self.recover(who, condition.into())?;
        }
        Ok(cured)
    }

    /// Runs a creature's conditions for the ticks that its action took.
    pub(super) fn age(&mut self, who: ThingId, ticks: u32) -> Result<(), Fault> {
        let (now, content) = (self.world.tick, self.content());
        let Some(doses) = self.living(who).map(|it| it.doses()) else { return Ok(()) };
        let mut pulses = Vec::new();
        for dose in doses {
            let condition = content.condition(&dose.condition);
            let Some(condition) = condition.filter(|it| !it.keys.pulse.is_empty()) else {
                continue;
            };
            let period = u64::from(TURN) * condition.keys.every.map_or(1, |it| it.get().into());
            let count = match dose.left.map(|left| u64::from(left.get())) {
                Some(left) => {
                    left.div_ceil(period) - left.saturating_sub(ticks.into()).div_ceil(period)
                }
                None => (now + u64::from(ticks)) / period - now / period,
            };
            pulses.extend((0..count).map(|_| (condition, dose.source)));
        }
        let timed = doses.iter().any(|dose| dose.left.is_some());
        // Pulses come first, so that the last one still finds its condition in place.
        for (condition, source) in pulses {
            if let Some(me) = self.living(who).filter(|it| it.is(condition.kind())) {
                self.apply(condition.keys.pulse, Target::thing(me).by(source))?;
            }
        }
        if timed && self.living(who).is_some() { self.count_down(who, ticks) } else { Ok(()) }
    }

    fn count_down(&mut self, who: ThingId, ticks: u32) -> Result<(), Fault> {
        let mut ended = Vec::new();
        self.world.record_mut(who)?.own.doses.retain_mut(|dose| {
            let Some(left) = dose.left else { return true };
            dose.left = NonZeroU32::new(left.get().saturating_sub(ticks));
            if dose.left.is_none() && !ended.contains(&dose.condition) {
                ended.push(dose.condition.clone());
            }
            dose.left.is_some()
        });
        if !ended.is_empty() {
            self.world.refresh(who);
        }
        for condition in ended {
            if self.living(who).is_some_and(|it| !it.is(&condition)) {
                self.recover(who, condition)?;
            }
        }
        Ok(())
    }

    fn recover(&mut self, who: ThingId, condition: Name) -> Result<(), Fault> {
        let on_end = self.content().condition(&condition).map(|it| it.keys.on_end);
        self.emit(Recovered { who, condition });
        self.apply(on_end.unwrap_or_default(), Target::thing(self.thing(who)?))?;
        self.fall(who)
    }
}
