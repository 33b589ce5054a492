//! Heroes joining, passing, leaving and returning.

use std::sync::Arc;

use crate::action::{Action, Rejection};
use crate::data::{Name, harmless};
use crate::event::{Joined, Left, Passed, Returned};
use crate::extend::Context;
use crate::grid::Grid;
use crate::id::{HeroId, ThingId};
use crate::ledger::Seat;
use crate::world::{Era, Fault, TURN};

const LONGEST_NAME: usize = 32;

impl Context<'_> {
    pub(crate) fn join(
        &mut self,
        name: &Name,
        kit: Option<Name>,
        era: Era,
    ) -> Result<(), Rejection> {
        let rules = &self.content().rules;
        if self.ledger.seats.len() >= rules.most_heroes.into() {
            return Err(Rejection::refused("Every seat is taken."));
        } else if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || harmless(name) != **name
        {
            return Err(Rejection::refused(format!(
                "A name has 1 to {LONGEST_NAME} printable characters."
            )));
        } else if let Some(kit) = kit.as_ref().filter(|kit| !self.content().kits.contains_key(kit))
        {
            let kits: Vec<_> = self.content().kits.keys().map(Name::as_str).collect();
            return Err(Rejection::refused(format!(
                "There is no kit {kit:?}; there are: {}.",
                kits.join(", ")
            )));
        }
        let foreseen = Grid::filled(self.world.size(), 0);
        let seats = &mut Arc::make_mut(&mut self.ledger).seats;
        seats.push(Seat { name: name.clone(), kit, present: true, foreseen });
        let hero = HeroId::new(seats.len() as u8);
        self.embody(hero, era).map_err(|_| Rejection::refused("There is no room to stand."))
    }

    /// A hero's own action, which ends a run of passes.
    pub(crate) fn play(&mut self, who: ThingId, action: Action) {
        self.set_passing(who, false);
        self.act(who, action);
    }

    pub(crate) fn pass(&mut self, who: ThingId) {
        self.set_passing(who, true);
        self.spend(who, TURN);
        self.announce(Passed { who });
    }

    pub(crate) fn set_present(&mut self, hero: HeroId, present: bool) -> Result<(), Rejection> {
        let seat = Arc::make_mut(&mut self.ledger).seat_mut(hero).ok_or(Rejection::NoSuchHero)?;
        if std::mem::replace(&mut seat.present, present) == present {
            let state = if present { "here" } else { "away" };
            return Err(Rejection::refused(format!("That hero is {state} already.")));
        }
        self.follow_seat(hero, true).map_err(|_| Rejection::refused("There is no room to stand."))
    }

    /// Brings a recalled world into line with the roster, which recall does not undo.
    pub(crate) fn follow_roster(&mut self) -> Result<(), Fault> {
        for hero in self.ledger.seats().map(|(hero, _)| hero).collect::<Vec<_>>() {
            if self.world.hero(hero).is_none() {
                self.embody(hero, Era::Play)?;
            }
            self.follow_seat(hero, false)?;
        }
        Ok(())
    }

    /// Emits an event of the engine's own and runs the reactions to it.
    pub(crate) fn announce(&mut self, happening: impl crate::Happening) {
        self.emit(happening);
        self.deed(&Name::new("announcement"), |_| Ok(()));
    }

    fn embody(&mut self, hero: HeroId, era: Era) -> Result<(), Fault> {
        let (content, ledger) = (self.content(), self.ledger.clone());
        let seat = ledger.seat(hero).ok_or_else(|| Fault::new("no such seat"))?;
        let kind = content.prototype(content.rules.hero()).ok_or_else(|| Fault::new("no hero"))?;
        let at = self.world.room_for(crate::content::Body::of(kind.sheet()), self.world.start());
        let who = self.world.spawn(kind.kind(), at.ok_or_else(|| Fault::new("no room"))?, era)?;
        if seat.name() != kind.look().name() {
            self.edit(who)?.set_look(kind.look().called(seat.name()));
        }
        if let Some(kit) = seat.kit().and_then(|kit| content.kits.get(kit)) {
            self.world.outfit(who, &kit.wears, &kit.carries, era);
            self.edit(who)?.set_health(i32::MAX);
        }
        self.world.enlist(who, Some(hero))?;
        self.announce(Joined { hero, who, late: era == Era::Play });
        Ok(())
    }

    fn follow_seat(&mut self, hero: HeroId, changed: bool) -> Result<(), Fault> {
        let present = self.ledger.seat(hero).is_some_and(Seat::is_present);
        let Some(me) = self.world.hero(hero) else { return Ok(()) };
        let (who, at) = (me.id(), me.position());
        if !present && me.is_standing() {
            self.world.lift(who)?;
            self.set_passing(who, false);
        } else if present && !me.is_standing() && me.health() > 0 {
            let at = self.room_near(who, at).ok_or_else(|| Fault::new("no room"))?;
            self.world.stand(who, at, self.world.tick)?;
        } else if !changed {
            return Ok(());
        }
        if present {
            self.announce(Returned { hero, who })
        } else {
            self.announce(Left { hero, who })
        }
        Ok(())
    }

    fn set_passing(&mut self, who: ThingId, passing: bool) {
        if self.world.thing(who).is_some_and(|it| it.is_passing() != passing)
            && let Some(contender) = self.world.contender_mut(who)
        {
            contender.passing = passing;
        }
    }
}
