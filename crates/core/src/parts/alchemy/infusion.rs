//! Gear that a potion has been worked into, which then does a little of what the potion does.

use serde::{Deserialize, Serialize};
use undelve_core::attempt::{Afflict, Harm, Heal};
use undelve_core::content::{Class, Content, Review, SlotName, TagName};
use undelve_core::event::{Hit, Manner, Moved};
use undelve_core::{
    Attempt, Context, Event, Fact, Fault, Interests, Memory, Name, NameMap, PlainSteps, Point,
    Recall, Sighting, Subsystem, Target, Thing, ThingId, Witness,
};

use crate::parts::elements::{Exposure, Leak};
use crate::parts::events::Imparted;
use crate::parts::items::Potion;

/// When infused gear acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Moment {
    /// Its wearer's blow or shot lands.
    OnHit,
    /// A blow or a shot lands on its wearer.
    WhenHit,
    /// Its wearer takes a step.
    OnStep,
}

/// A fact on the sighting of gear that is infused, or could be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Infusion {
    /// When it acts.
    pub moment: Moment,
    /// The kind of potion in it, if there is one.
    pub potion: Option<Name>,
}

impl Fact for Infusion {
    const NAME: &'static str = "infusion";
}

/// On gear.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Essence {
    pub kind: Name,
    /// The potion and the catalyst that went into it.
    pub from: [ThingId; 2],
    /// The turn from which it can act again.
    pub ready: u64,
}

impl Memory for Essence {
    const NAME: &'static str = "essence";
}

/// On a wearer, only while their gear's effects apply, so that those can be weakened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Imparting {
    is_helpful: bool,
    is_fighting: bool,
    /// Gas from a blow would drift back over the wearer, so only a step lets any out.
    is_stepping: bool,
}

impl Memory for Imparting {
    const NAME: &'static str = "imparting";
}

#[derive(Deserialize)]
pub(super) struct Infusions {
    /// When the gear of each slot acts.
    slots: NameMap<SlotName, Moment>,
    /// The tags of potions that act on the wearer, as if drunk. Others act as if thrown.
    helpful: Vec<TagName>,
    /// The turns before a piece acts on a creature again.
    rest: u32,
    /// The percent that is left of a potion's harm.
    harm: u8,
    /// The percent that is left of its healing, its conditions' turns and its gas.
    potency: u8,
    /// The elements that a step brings to the ground even with no foe in sight.
    #[serde(default)]
    quiet: Vec<Name>,
    /// The elements that take a whole potion, which gear never brings.
    #[serde(default)]
    withheld: Vec<Name>,
}

/// A share of an amount, rounded up.
fn share(amount: u32, percent: u8) -> u32 {
    amount.saturating_mul(percent.into()).div_ceil(100)
}

impl Subsystem for Infusions {
    fn interests(&self) -> Interests {
        let body = Interests::new().attempt::<Harm>().attempt::<Heal>().attempt::<Afflict>();
        let ground = body.attempt::<Exposure>().attempt::<Leak>();
        ground.event::<Hit>().event::<Moved>().sighting(Class::Item).only_facts().recalls()
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(&Moved { who, from, manner: Manner::Step, .. }) = event.get() {
            self.set_off(cx, who, Moment::OnStep, None, Some(from))?;
        } else if let Some(&Hit { attacker: Some(attacker), defender, .. }) = event.get() {
            self.set_off(cx, defender, Moment::WhenHit, Some(attacker), None)?;
            self.set_off(cx, attacker, Moment::OnHit, Some(defender), None)?;
        }
        Ok(())
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let imparting =
            |by: Option<ThingId>| Some((by?, *cx.world().thing(by?)?.memory::<Imparting>()?));
        let weakened = |amount: i32, percent| share(amount.unsigned_abs(), percent).cast_signed();
        let mut allowed = true;
        if let Some(Harm { who, amount, cause, .. }) = attempt.get() {
            if let Some((wearer, it)) = imparting(cause.by) {
                (*amount, allowed) =
                    (weakened(*amount, self.harm), it.is_fighting && *who != wearer);
            }
        } else if let Some(Heal { amount, cause, .. }) = attempt.get() {
            if imparting(cause.by).is_some() {
                *amount = weakened(*amount, self.potency);
            }
        } else if let Some(Afflict { who, turns, source, .. }) = attempt.get() {
            if let Some((wearer, it)) = imparting(*source) {
                *turns = Some(turns.map_or(self.rest, |turns| share(turns, self.potency)));
                allowed = it.is_fighting && it.is_helpful == (*who == wearer);
            }
        } else if let Some(Exposure { squares, element, by }) = attempt.get() {
            if let Some((wearer, it)) = imparting(*by) {
                let own = cx.thing(wearer)?.position();
                squares.retain(|at| *at != own);
                allowed = (it.is_fighting || self.quiet.contains(element))
                    && !self.withheld.contains(element);
            }
        } else if let Some(Leak { gas, by, .. }) = attempt.get()
            && let Some((_, it)) = imparting(*by)
        {
            let volume = share(gas.volume.get().into(), self.potency);
            gas.volume =
                u16::try_from(volume).ok().and_then(|it| it.try_into().ok()).unwrap_or(gas.volume);
            allowed = it.is_fighting && it.is_stepping;
        }
        if !allowed {
            attempt.cancel();
        }
        Ok(())
    }

    /// Gear that keeps its infusion through a recall does not give back what went into it.
    fn recall(&self, recall: &mut Recall<'_>) {
        let erased = recall.erased();
        for essence in
            recall.kept().into_iter().filter_map(|id| erased.thing(id)?.memory::<Essence>())
        {
            essence.from.into_iter().for_each(|item| recall.spend(item));
        }
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        let is_held = || thing.bearer().is_some_and(|it| it.id() == witness.thing().id());
        if sighting.slot().is_some()
            && witness.thing().hero().is_some()
            && (thing.holder().is_none() || is_held())
            && let Some(moment) = self.moment_of(thing)
        {
            sighting.add_fact(Infusion {
                moment,
                potion: thing.memory::<Essence>().map(|it| it.kind.clone()),
            });
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("harm");
        review.percent("potency");
        // Otherwise two potions that strike could set each other off for ever.
        review.at_least("rest", 1);
    }
}

impl Infusions {
    fn moment_of(&self, gear: Thing<'_>) -> Option<Moment> {
        let slot = gear.prototype().slot()?;
        self.slots.get(slot).copied()
    }

    /// `foe` is the other party to a blow, and `left` the square that a step came from.
    fn set_off(
        &self,
        cx: &mut Context<'_>,
        who: ThingId,
        moment: Moment,
        foe: Option<ThingId>,
        left: Option<Point>,
    ) -> Result<(), Fault> {
        let Some(me) = cx.living(who) else { return Ok(()) };
        let mut due = Vec::new();
        for item in me.gear() {
            if let Some(essence) = item.memory::<Essence>()
                && self.moment_of(item) == Some(moment)
            {
                due.push((item.id(), essence.clone()));
            }
        }
        for (item, essence) in due {
            let kind = cx.content().prototype(&essence.kind);
            let Some((kind, potion)) = kind.and_then(|it| Some((it, it.part::<Potion>()?))) else {
                continue;
            };
            let Some(me) = cx.living(who) else { break };
            let is_helpful = self.helpful.iter().any(|tag| kind.sheet().has(tag));
            let is_fighting = essence.ready <= cx.world().turn()
                && (foe.is_some() || cx.senses(who)?.nearest_foe().is_some());
            let other = foe.and_then(|it| cx.living(it)).map(Target::thing);
            let (effects, target) = match left {
                _ if is_helpful && is_fighting => (potion.drink(), Target::thing(me)),
                Some(at) => (potion.splash(), Target::square(cx.world(), at)),
                None => match other.filter(|_| is_fighting) {
                    Some(other) => (potion.splash(), other),
                    None => continue,
                },
            };
            let is_helpful = is_helpful && is_fighting;
            cx.edit(who)?.remember(Imparting {
                is_helpful,
                is_fighting,
                is_stepping: left.is_some(),
            });
            let apply = |cx: &mut Context<'_>| cx.apply(effects, target.by(who).with(item));
            let result = if is_fighting {
                let ready = cx.world().turn() + u64::from(self.rest.max(1));
                cx.edit(item)?.remember(Essence { ready, ..essence });
                cx.emit_before(Imparted { who, item }, apply)
            } else {
                apply(cx)
            };
            cx.edit(who)?.forget::<Imparting>();
            result?;
        }
        Ok(())
    }
}
