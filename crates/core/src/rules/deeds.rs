//! One creature's action, from the attempt to the time that it takes.

use crate::action::{Action, Command};
use crate::attempt::{Act, Blow};
use crate::content::Footing;
use crate::data::Name;
use crate::event::{Bumped, Dropped, Gave, Manner, Stowed, Thwarted, Unlocked};
use crate::extend::{Context, Senses};
use crate::geometry::Point;
use crate::id::ThingId;
use crate::perceive::Intent;
use crate::world::{Fault, LONGEST_ACTION, TURN};

/// Only heroes act for free; a creature that could would never let the step end.
const SHORTEST_ACTION: u32 = TURN / 10;

/// How long a cost takes at a pace.
pub(super) fn ticks(cost: u32, pace: u16, is_free: bool) -> u32 {
    let least = if is_free { 0 } else { SHORTEST_ACTION };
    (cost.saturating_mul(100) / u32::from(pace)).clamp(least, LONGEST_ACTION)
}

impl Context<'_> {
    /// Heroes, rivals and monsters all act through this. A refused action is a wait.
    pub(crate) fn act(&mut self, who: ThingId, action: Action) {
        let Some(before) = self.living(who).map(|it| it.position()) else { return };
        let verb = match &action {
            Action::Do(command) => command.verb().into(),
            _ => Name::new("action"),
        };
        let mut cost = TURN;
        self.deed(&verb, |cx| {
            let Some(Act { action, .. }) = cx.attempt(Act { who, action })? else { return Ok(()) };
            let meant;
            let mut intent = None;
            if let Some(me) = cx.living(who) {
                let senses = Senses::new(cx.ruleset, &cx.ledger, me, Some(&cx.flows));
                meant = senses.interpret(&action).ok();
                intent = meant.as_deref().and_then(|it| senses.intend(it).ok());
            }
            cost = cx.perform(who, intent.unwrap_or(Intent::Wait))?;
            Ok(())
        });
        let ticks = self.spend(who, cost);
        let Some(me) = self.living(who).filter(|_| ticks > 0) else { return };
        let (at, terrain) = (me.position(), self.world.terrain(me.position()));
        let treads = at == before && !terrain.underfoot.is_empty();
        if treads || !me.doses().is_empty() || terrain.footing() == Footing::Drop {
            self.deed(&Name::new("time"), |cx| {
                if treads {
                    cx.tread(who)?;
                }
                cx.age(who, ticks)?;
                cx.fall(who)
            });
        }
    }

    /// Has a creature carry out one of the game's verbs at once, in no time. False if it would be
    /// refused.
    ///
    /// # Errors
    ///
    /// If there is no such thing, or the verb faults.
    pub fn command(&mut self, who: ThingId, command: &Command) -> Result<bool, Fault> {
        let is_legal = self.senses(who)?.check_command(command).is_ok();
        match self.ruleset.0.verbs.get(command.verb()).filter(|_| is_legal) {
            Some(verb) => verb.perform(self, who, command.args()).map(|_| true),
            None => Ok(false),
        }
    }

    /// Makes a creature busy for as long as a cost takes at its pace, and returns those ticks.
    pub(super) fn spend(&mut self, who: ThingId, cost: u32) -> u32 {
        let Some(me) = self.living(who) else { return 0 };
        let ticks = ticks(cost, me.record.body.pace, cost == 0 && me.hero().is_some());
        self.world.set_due(who, self.world.tick + u64::from(ticks));
        ticks
    }

    fn perform(&mut self, who: ThingId, intent: Intent<'_>) -> Result<u32, Fault> {
        match intent {
            Intent::Wait => {}
            Intent::Step(to) => match self.world.occupant(to) {
                Some(into) => self.emit(Bumped { who, into }),
                None => {
                    self.try_to(who, "move", |cx| cx.move_to(who, to, Manner::Step).map(drop))?
                }
            },
            Intent::Climb(foot) => self.try_to(who, "stairs", |cx| {
                let to = cx.landing(who, foot);
                to.map_or(Ok(()), |to| cx.move_to(who, to, Manner::Climb).map(drop))
            })?,
            Intent::Strike(at) => match self.world.occupant(at) {
                Some(defender) => _ = self.strike(Blow::new(who, defender, Blow::MELEE))?,
                None => self.try_to(who, "blow", |_| Ok(()))?,
            },
            Intent::Swap(other) => self.try_to(who, "move", |cx| cx.swap(who, other))?,
            Intent::Open { door, key } => self.open(who, door, key)?,
            Intent::Close(door) => {
                match (self.world.occupant(door), self.terrain(door).closes_to()) {
                    (Some(into), _) => self.emit(Bumped { who, into }),
                    (None, Some(closed)) => self.set_terrain(door, closed)?,
                    (None, None) => {}
                }
            }
            Intent::Take(item) => _ = self.take(who, item)?,
            Intent::Drop(item) => {
                self.emit(Dropped { who, item });
                self.put(item, self.thing(who)?.position())?;
            }
            Intent::Equip(item) => self.equip(who, item)?,
            Intent::Unequip(item) => self.unequip(item)?,
            Intent::Stow { item, into } => {
                self.give(item, into)?;
                self.emit(Stowed { who, item });
            }
            Intent::Give { item, to } => {
                self.give(item, to)?;
                self.emit(Gave { who, to, item });
            }
            Intent::Do(command) => {
                let verb = self.ruleset.0.verbs.get(command.verb());
                return verb.map_or(Ok(TURN), |verb| verb.perform(self, who, command.args()));
            }
        }
        Ok(TURN)
    }

    /// Does something, and tells a hero if nothing else has shown what came of it.
    fn try_to(
        &mut self,
        who: ThingId,
        tried: &'static str,
        deed: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let events = self.report.events.len();
        deed(self)?;
        if self.report.events.len() == events && self.thing(who)?.hero().is_some() {
            self.emit(Thwarted { who, tried: Name::new(tried) });
        }
        Ok(())
    }

    fn open(&mut self, who: ThingId, door: Point, key: Option<ThingId>) -> Result<(), Fault> {
        if let Some(key) = key {
            self.emit(Unlocked { who, key, at: door });
            self.destroy(key)?;
        }
        self.terrain(door).opens_to().map_or(Ok(()), |open| self.set_terrain(door, open))
    }
}
