//! What gear and tools can do, and the verb that does it.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};
use undelve_core::content::{
    Class, Effects, Hints, OptionalStat, OptionalTag, Part, Review, TagName, Usage,
};
use undelve_core::{
    Arg, Context, Fact, Fault, Forecaster, Interests, Memory, Name, NameMap, Rejection, Senses,
    Sighting, Slot, Subsystem, TURN, Target, Thing, ThingId, Verb, Witness, is_default,
};

use super::super::events::Used;
use super::aim::{self, Aim};
use super::held;

/// An attack that costs no more coins than this is one for every day.
const CHEAP: u16 = 2;

/// What a piece of gear or a tool does: a fact on its sighting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Abilities {
    /// What it does by being worn, as a sentence. Empty for a tool that is not worn.
    pub passive: Name,
    /// What using it does, as a sentence.
    pub active: Name,
    /// The coins that each use costs.
    pub cost: i32,
    /// How far a use can be aimed; 0 if it is not aimed.
    pub range: u32,
    /// A rough rank among the gear for its slot: higher is better.
    pub worth: i32,
    /// The turns until whoever holds it can use it again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ready_in: u32,
}

impl Fact for Abilities {
    const NAME: &'static str = "abilities";
}

/// Says what gear's `grants`, `triggers` and `resists` come to.
#[derive(Debug, Deserialize)]
pub(super) struct Passive {
    text: Name,
    #[serde(default)]
    worth: i32,
}

impl Part for Passive {
    const NAME: &'static str = "passive";

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![("passive", self.text.to_string())]
    }
}

/// What using an item does. Gear has to be worn.
#[derive(Debug, Deserialize)]
pub(super) struct Active {
    text: Name,
    #[serde(default)]
    cost: u16,
    /// Without one, the effects fall on the user.
    aim: Option<Aim>,
    effects: Effects,
    /// The tag of something that must be in the pack for it to be of any use.
    needs: Option<TagName>,
    /// Whether one use is the end of the item.
    #[serde(default)]
    once: bool,
    /// The turns after a use before the next, of any item of its kind.
    #[serde(default)]
    rest: u16,
}

/// On a creature: the turn from which it can use each kind of item again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Resting(NameMap<Name, u64>);

impl Memory for Resting {
    const NAME: &'static str = "resting-abilities";
}

fn ready_in(resting: Option<&Resting>, kind: &str, turn: u64) -> u32 {
    let ready = resting.and_then(|it| it.0.get(kind)).copied().unwrap_or(0);
    ready.saturating_sub(turn).try_into().unwrap_or(u32::MAX)
}

fn turns(count: u32) -> String {
    format!("{count} {}", if count == 1 { "turn" } else { "turns" })
}

impl Part for Active {
    const NAME: &'static str = "active";

    fn notes(&self) -> Vec<(&'static str, String)> {
        let mut notes = vec![("active", self.text.to_string())];
        notes.extend((self.cost > 0).then(|| ("cost", coins(self.cost.into()))));
        notes.extend((self.rest > 0).then(|| ("rest", turns(self.rest.into()))));
        notes.extend(self.aim.map(|aim| ("range", aim.range().to_string())));
        notes
    }

    fn review(&self, review: &mut Review<'_>) {
        review.needs_effects("effects", self.effects);
    }
}

fn coins(count: i32) -> String {
    format!("{count} {}", if count == 1 { "coin" } else { "coins" })
}

/// Puts [`Abilities`] on sightings.
#[derive(Deserialize)]
pub(super) struct Labels {}

impl Subsystem for Labels {
    fn interests(&self) -> Interests {
        Interests::new().sighting(Class::Item).only_facts()
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        // The catalogue describes what others wear, and labels would double each creature's size.
        if thing.is_worn() && thing.holder().is_some_and(|it| it.id() != witness.thing().id()) {
            return;
        }
        let (passive, active) = (thing.part::<Passive>(), thing.part::<Active>());
        // What poses as another kind must not be given away by its label.
        if (passive.is_some() || active.is_some()) && sighting.kind() == thing.kind() {
            sighting.add_fact(Abilities {
                passive: passive.map(|it| it.text.clone()).unwrap_or_default(),
                active: active.map(|it| it.text.clone()).unwrap_or_default(),
                cost: active.map_or(0, |it| it.cost.into()),
                range: active.and_then(|it| it.aim).map_or(0, Aim::range),
                worth: passive.map_or(0, |it| it.worth),
                ready_in: active.map_or(0, |_| {
                    ready_in(witness.thing().memory(), thing.kind(), witness.world().turn())
                }),
            });
        }
    }

    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        for item in forecaster.content().prototypes() {
            if let Some(Passive { worth, .. }) = item.part() {
                hints.kind(item.kind()).rank = *worth;
            }
        }
    }
}

/// `use @0`, or `use @0 x,y,z` if the ability is aimed.
#[derive(Deserialize)]
pub(super) struct Use {
    /// The stat that costs are paid from.
    #[serde(default)]
    purse: OptionalStat,
    /// What is offered without being worn has this tag; anything is, unless it is set.
    #[serde(default)]
    tool: OptionalTag,
}

impl Use {
    /// An item's active ability, if its holder could use it now, wherever it were aimed.
    fn usable<'a>(&self, senses: &Senses<'a>, slot: Slot) -> Result<&'a Active, Rejection> {
        let item = senses.item(slot).ok_or(Rejection::NoSuchItem)?;
        let active = senses.content().prototype(item.kind()).and_then(|it| it.part::<Active>());
        let active = active.ok_or_else(|| Rejection::refused("That has no ability to use."))?;
        let (cost, purse) =
            (active.cost.into(), self.purse.get().map_or(0, |stat| senses.stat(stat)));
        if item.slot().is_some() && !item.is_worn() {
            Err(Rejection::refused("You must wear or wield that first."))
        } else if let wait @ 1.. = ready_in(senses.memory(), item.kind(), senses.turn()) {
            Err(Rejection::refused(format!("That is ready again in {}.", turns(wait))))
        } else if purse < cost {
            Err(Rejection::refused(format!(
                "That costs {}, and you have {purse}.",
                self.price(cost)
            )))
        } else if let Some(tag) = &active.needs
            && !senses.pack().iter().any(|it| it.has(tag))
        {
            Err(Rejection::refused(format!("You have nothing {tag} to use that on.")))
        } else {
            Ok(active)
        }
    }

    /// "3 coins", "1 coin" or "3 mana".
    fn price(&self, cost: i32) -> String {
        let unit = self.purse.get().map_or("", |stat| stat.as_str());
        format!("{cost} {}", unit.strip_suffix('s').filter(|_| cost == 1).unwrap_or(unit))
    }
}

impl Verb for Use {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        let foes = LazyCell::new(|| aim::foes(senses));
        let ready = |it: &Sighting| it.is_worn() || self.tool.get().is_none_or(|tag| it.has(tag));
        let offer = |slot: Slot| match self.usable(senses, slot).ok()?.aim {
            Some(aim) => Some(vec![slot.into(), aim.best(senses, &foes)?.into()]),
            None => Some(vec![slot.into()]),
        };
        super::first_of_each(senses, ready).filter_map(offer).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Slot(slot), rest @ ..] = args else {
            return Err(Rejection::refused("Say which item to use, as in: do use @0"));
        };
        match (self.usable(senses, *slot)?.aim, rest) {
            (None, []) => Ok(()),
            (Some(aim), [Arg::Square(at)]) => aim.check(senses, *at),
            (None, _) => Err(Rejection::refused("That is not aimed.")),
            (Some(_), _) => Err(Rejection::refused("Say which square to aim that at.")),
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let (item, kind) = held(cx, who, args)?;
        let Some(active) = cx.part::<Active>(item) else { return Ok(TURN) };
        let target = match args.last() {
            Some(Arg::Square(at)) => Target::square(cx.world(), *at),
            _ => Target::thing(cx.thing(who)?),
        };
        let cost = active.cost.into();
        if active.rest > 0 {
            let (turn, mut resting) = (
                cx.world().turn(),
                cx.thing(who)?.memory::<Resting>().cloned().unwrap_or_default(),
            );
            resting.0.retain(|_, ready| *ready > turn);
            resting.0.insert(kind.clone(), turn + 1 + u64::from(active.rest));
            cx.edit(who)?.remember(resting);
        }
        cx.emit(Used { who, item, kind, cost });
        if let Some(purse) = self.purse.get() {
            cx.edit(who)?.adjust(purse, -cost)?;
        }
        if !active.once || cx.destroy(item)? {
            cx.apply(active.effects, target.by(who).with(item))?;
        }
        Ok(TURN)
    }

    fn review(&self, review: &mut Review<'_>) {
        for item in review.content().prototypes().filter(|_| self.purse.get().is_none()) {
            if item.part::<Active>().is_some_and(|it| it.cost > 0) {
                review.warn_of(item, "has a cost, but the verb that uses it names no purse");
            }
        }
    }

    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        for item in forecaster.content().prototypes() {
            if let Some(Active { aim, effects, cost, once, .. }) = item.part() {
                let usage = Usage::new(aim.map_or(0, Aim::range), forecaster.of(*effects));
                hints
                    .kind(item.kind())
                    .uses
                    .insert(name.into(), usage.cheap(*cost <= CHEAP && !once));
            }
        }
    }
}
