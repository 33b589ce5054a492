//! Throwing what is in the pack.

use serde::Deserialize;
use undelve_core::content::{Class, Hints, KindName, OptionalTag, Review, SlotName, Usage};
use undelve_core::{
    Arg, Context, Fault, Forecaster, Rejection, Senses, Shot, Sighting, TURN, ThingId, Verb,
};

use super::super::combat::Impact;
use super::aim::{self, Aim};
use super::potions::Potion;
use super::{first_of_each, held, pays_for_recall};

/// `throw @0 x,y,z`
#[derive(Deserialize)]
pub(super) struct Throw {
    range: u8,
    /// The missile that carries a potion.
    flask: Option<KindName>,
    /// The missile that carries anything else.
    missile: KindName,
    /// The tag of potions.
    #[serde(default)]
    potion: OptionalTag,
    /// The slot whose items are worth throwing, and can be thrown while worn.
    weapon: Option<SlotName>,
    /// The tag of anything else that is worth throwing.
    #[serde(default)]
    offers: OptionalTag,
}

impl Throw {
    fn is_weapon(&self, item: &Sighting) -> bool {
        self.weapon.as_ref().is_some_and(|slot| item.slot() == Some(slot.as_str()))
    }

    fn flask(&self) -> &KindName {
        self.flask.as_ref().unwrap_or(&self.missile)
    }
}

impl Verb for Throw {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        // A game that names neither potions nor weapons has its missiles marked by their impact.
        let names_none = self.potion.get().is_none() && self.weapon.is_none();
        let hits = |it: &Sighting| {
            senses.content().prototype(it.kind()).is_some_and(|it| it.part::<Impact>().is_some())
        };
        let worth_it = |it: &Sighting| {
            (self.potion.is_on(it) && !pays_for_recall(senses, it))
                || self.is_weapon(it)
                || self.offers.is_on(it)
                || (names_none && hits(it))
        };
        let mut slots = first_of_each(senses, worth_it).peekable();
        let at =
            slots.peek().and_then(|_| Aim::Square(self.range).best(senses, &aim::foes(senses)));
        slots.filter_map(|slot| Some(vec![slot.into(), at?.into()])).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Slot(slot), Arg::Square(at)] = args else {
            return Err(Rejection::refused(
                "Say what to throw and where, as in: do throw @0 5,3,1",
            ));
        };
        let item = senses.item(*slot).ok_or(Rejection::NoSuchItem)?;
        if pays_for_recall(senses, item) {
            Err(Rejection::refused("That is too precious to throw."))
        } else if item.is_worn() && !self.is_weapon(item) {
            Err(Rejection::refused("You must take that off first."))
        } else if senses.pack().iter().any(|it| it.inside() == Some(*slot)) {
            Err(Rejection::refused("You must empty that first."))
        } else {
            Aim::Square(self.range).check(senses, *at)
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let (item, _) = held(cx, who, args)?;
        let Some(Arg::Square(at)) = args.last() else { return Ok(TURN) };
        let kind = if self.potion.is_on(&cx.thing(item)?) { self.flask() } else { &self.missile };
        let from = cx.thing(who)?.position();
        cx.launch(Shot::new(kind, from, *at).by(who).carrying(item))?;
        Ok(TURN)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("flask", Class::Missile);
        review.of_class("missile", Class::Missile);
    }

    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let usage =
            |missile, cargo| Usage::new(self.range.into(), vec![forecaster.shot(missile, cargo)]);
        hints.verbs.insert(name.into(), usage(&self.missile, Vec::new()));
        for item in forecaster.content().prototypes().filter(|it| self.potion.is_on(it.sheet())) {
            // Of a strange potion, only the range is known.
            if let Some(potion) = item.part::<Potion>() {
                let usage = usage(self.flask(), forecaster.of(potion.splash()));
                hints.kind(item.kind()).uses.insert(name.into(), usage);
            }
        }
    }
}
