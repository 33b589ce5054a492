//! Blows, harm, healing and death.

use crate::attempt::{Blow, Harm, Heal};
use crate::event::{Cause, Died, Harmed, Healed, Hit, Missed, Revived};
use crate::extend::Context;
use crate::geometry::Point;
use crate::id::ThingId;
use crate::world::{Fault, Thing};

impl Context<'_> {
    /// Strikes a creature, as subsystems decide. True if the blow landed.
    ///
    /// # Errors
    ///
    /// If the step is out of fuel.
    pub fn strike(&mut self, blow: Blow) -> Result<bool, Fault> {
        if self.exposed(blow.defender).is_none() {
            return Ok(false);
        }
        let blow = self.attempt(blow)?.filter(|blow| self.exposed(blow.defender).is_some());
        let Some(Blow { attacker, defender, weapon, how, hits, damage, .. }) = blow else {
            return Ok(false);
        };
        if hits {
            let cause = Cause::new(&how).by(attacker).with(weapon);
            self.emit(Hit { attacker, defender, weapon, how, damage });
            self.harm(defender, damage, cause)?;
        } else {
            self.emit(Missed { attacker, defender, weapon, how });
        }
        Ok(hits)
    }

    /// Takes health from a creature, which may die. Returns how much it lost.
    ///
    /// # Errors
    ///
    /// If the step is out of fuel.
    pub fn harm(&mut self, who: ThingId, amount: i32, cause: Cause) -> Result<i32, Fault> {
        if amount <= 0 || self.exposed(who).is_none() {
            return Ok(0);
        }
        let Some(Harm { who, amount, cause }) = self.attempt(Harm { who, amount, cause })? else {
            return Ok(0);
        };
        let Some(health) = self.exposed(who).map(|it| it.health()).filter(|_| amount > 0) else {
            return Ok(0);
        };
        let amount = amount.min(health);
        self.world.record_mut(who)?.own.health -= amount;
        self.emit(Harmed { who, amount, cause: cause.clone() });
        if amount == health {
            self.die(who, cause)?;
        }
        Ok(amount)
    }

    /// Gives health back to a creature, up to its maximum. Returns how much it gained.
    ///
    /// # Errors
    ///
    /// If the step is out of fuel.
    pub fn heal(&mut self, who: ThingId, amount: i32, cause: Cause) -> Result<i32, Fault> {
        let wound = |cx: &Self, who| cx.living(who).map_or(0, |it| it.max_health() - it.health());
        if amount.min(wound(self, who)) <= 0 {
            return Ok(0);
        }
        let Some(Heal { who, amount, cause }) = self.attempt(Heal { who, amount, cause })? else {
            return Ok(0);
        };
        let amount = amount.min(wound(self, who)).max(0);
        if amount > 0 {
            self.world.record_mut(who)?.own.health += amount;
            self.emit(Healed { who, amount, cause });
        }
        Ok(amount)
    }

    /// Stands a fallen contender near a square, in full health and with only its lasting conditions.
    ///
    /// # Errors
    ///
    /// If it is not a fallen contender who is present, or its layer has no room.
    pub fn revive(&mut self, who: ThingId, near: Point) -> Result<(), Fault> {
        let me = self.thing(who)?;
        let present =
            me.hero().and_then(|it| self.ledger.seat(it)).is_none_or(|it| it.is_present());
        if !me.is_contender() || me.health() > 0 || !present {
            return Err(Fault::new(format!("{who} is not a fallen contender")));
        }
        let at =
            self.room_near(who, near).ok_or_else(|| Fault::new("there is no room to stand"))?;
        self.world.record_mut(who)?.own.doses.retain(|dose| dose.left.is_none());
        self.world.refresh(who);
        self.world.record_mut(who)?.own.health = self.thing(who)?.max_health();
        self.world.stand(who, at, self.world.tick)?;
        self.schedule(who);
        self.emit(Revived { who });
        Ok(())
    }

    /// A creature that things can be done to.
    pub(super) fn exposed(&self, who: ThingId) -> Option<Thing<'_>> {
        self.living(who).filter(|it| !it.is_passing())
    }

    fn die(&mut self, who: ThingId, cause: Cause) -> Result<(), Fault> {
        let me = self.thing(who)?;
        let (hero, contender) = (me.hero().is_some(), me.is_contender());
        let killer = cause.by.and_then(|by| self.world.thing(by)).map(|it| it.kind().into());
        self.emit(Died { who, kind: me.kind().into(), at: me.position(), cause, killer });
        self.world.lift(who)?;
        if !contender {
            self.remains.push(who);
        }
        if hero && !self.world.contenders().any(|it| it.hero().is_some() && it.is_standing()) {
            self.end(self.content().rules.fallen())?;
        }
        Ok(())
    }
}
