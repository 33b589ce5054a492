//! Drinking potions, and breaking them over someone.

use serde::Deserialize;
use undelve_core::content::{Consequence, Effects, Hints, Part, Review, TagName, Usage};
use undelve_core::{
    Arg, Context, Effect, Fault, Forecaster, Rejection, Senses, TURN, Target, ThingId, Verb,
};

use super::super::events::{Drank, Shattered};
use super::{first_of_each, held, pays_for_recall};
use crate::parts::roles::Roles;

#[derive(Debug, Deserialize)]
pub(in super::super) struct Potion {
    drink: Effects,
    /// For where it breaks; what drinking does, unless set.
    splash: Option<Effects>,
}

impl Potion {
    /// What it does to whoever drinks it.
    pub fn drink(&self) -> Effects {
        self.drink
    }

    /// What it does where it breaks.
    pub fn splash(&self) -> Effects {
        self.splash.unwrap_or(self.drink)
    }
}

impl Part for Potion {
    const NAME: &'static str = "potion";

    fn review(&self, review: &mut Review<'_>) {
        if self.splash.is_none_or(Effects::is_empty) {
            review.needs_effects("drink", self.drink);
        }
    }
}

/// `quaff @0`
#[derive(Deserialize)]
pub(super) struct Quaff {
    /// The tag of potions.
    tag: TagName,
}

impl Verb for Quaff {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        let potions = first_of_each(senses, |it| it.has(&self.tag) && !pays_for_recall(senses, it));
        potions.map(|slot| vec![slot.into()]).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Slot(slot)] = args else {
            return Err(Rejection::refused("Say which potion to drink, as in: do quaff @0"));
        };
        let item = senses.item(*slot).ok_or(Rejection::NoSuchItem)?;
        if pays_for_recall(senses, item) {
            Err(Rejection::refused("To drink that, say how many turns to go back, as in: recall 5"))
        } else if item.has(&self.tag) {
            Ok(())
        } else {
            Err(Rejection::refused("You cannot drink that."))
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let (item, kind) = held(cx, who, args)?;
        cx.emit(Drank { who, item, kind });
        if cx.destroy(item)?
            && let Some(potion) = cx.part::<Potion>(item)
        {
            cx.apply(potion.drink, Target::thing(cx.thing(who)?).by(who).with(item))?;
        }
        Ok(TURN)
    }

    fn review(&self, review: &mut Review<'_>) {
        let content = review.content();
        for it in content.prototypes() {
            let has = |tag: &str| it.sheet().has(tag);
            // Recall is drunk by its own action, and an unidentified potion is only a disguise.
            let is_special = Roles::of(content).unidentified.is_on(it.sheet())
                || content.recall_cost().is_some_and(has);
            match (has(&self.tag), it.part::<Potion>()) {
                (true, None) if !is_special => {
                    review.warn_of(it, "is a potion that does nothing; give it a potion.drink")
                }
                (false, Some(_)) => {
                    review.warn_of(it, format!("cannot be drunk without the tag {}", self.tag))
                }
                _ => {}
            }
        }
    }

    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        for item in forecaster.content().prototypes() {
            if let Some(potion) = item.part::<Potion>() {
                let usage = Usage::new(0, forecaster.of(potion.drink));
                hints.kind(item.kind()).uses.insert(name.into(), usage);
            }
        }
    }
}

/// For a missile's landing: the potion that it carries breaks, and splashes whoever it struck.
#[derive(Deserialize)]
pub(super) struct Shatter {}

impl Effect for Shatter {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(item) = target.with else { return Ok(()) };
        let Some(potion) = cx.part::<Potion>(item) else { return Ok(()) };
        let kind = cx.thing(item)?.kind().into();
        cx.emit(Shattered { item, kind, at: target.at, splashed: target.who });
        if cx.destroy(item)? {
            cx.apply(potion.splash(), target)?;
        }
        Ok(())
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        // That depends on the potion, so the verb that throws it says.
        Vec::new()
    }
}
