//! Potions look like something else, drawn for each seed, until their kind is learned.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Class, Consequence, OptionalTag, Prototype, Review, TagName};
use undelve_core::event::Began;
use undelve_core::{
    Context, Dice, Effect, Event, Fact, Facts, Fault, Forecaster, Interests, Memory, Name, NameMap,
    Sighting, Subsystem, Target, Thing, ThingId, Witness,
};

use super::super::events::{Analysed, Drank, Identified, Shattered};
use super::lore::{self, Lore};
use crate::parts::roles::Roles;

/// The kinds of potion that someone can tell by sight: a fact in their view.
///
/// A game without identification has no such fact, and hides no potion.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownPotions(Arc<NameMap<Name, Name>>);

impl KnownPotions {
    /// Whether this kind of potion is known.
    pub fn knows(&self, kind: &str) -> bool {
        self.0.contains_key(kind)
    }

    /// Each known kind, and the kind that it used to look like: itself, if it was always known.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(kind, appearance)| (kind.as_str(), appearance.as_str()))
    }
}

impl Fact for KnownPotions {
    const NAME: &'static str = "known-potions";
}

impl Memory for KnownPotions {
    const NAME: &'static str = "known-potions";
}

impl Lore for KnownPotions {
    const PARTY: &'static str = "potions-known-to-heroes";
}

/// The secret: the kind that each unfamiliar potion looks like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Appearances(NameMap<Name, Name>);

impl Memory for Appearances {
    const NAME: &'static str = "appearances";
}

#[derive(Deserialize)]
pub(super) struct Identification {
    /// The tag of potions, and of the appearances that they take.
    tag: TagName,
    /// The tag of those that are known from the start.
    #[serde(default)]
    familiar: OptionalTag,
}

impl Subsystem for Identification {
    fn interests(&self) -> Interests {
        let tasted = Interests::new().event::<Drank>().event::<Shattered>().event::<Analysed>();
        tasted.event::<Began>().sighting(Class::Item)
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(it) = event.get::<Analysed>() {
            return identify(cx, it.who, &it.kind).map(|_| ());
        }
        let drunk = event.get::<Drank>().map(|it| &it.kind);
        let Some(kind) = drunk.or(event.get::<Shattered>().map(|it| &it.kind)) else {
            deal(self, cx);
            return Ok(());
        };
        let witnesses: Vec<_> = event.witnesses(cx.world()).collect();
        witnesses.into_iter().try_for_each(|who| identify(cx, who, kind).map(|_| ()))
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        let world = witness.world();
        if thing.has(&self.tag)
            && let Some(Appearances(all)) = world.memory()
            && let Some(appearance) = all.get(thing.kind())
            && !known(witness).is_some_and(|it| it.knows(thing.kind()))
            && let Some(prototype) = world.content().prototype(appearance)
        {
            sighting.pose_as(prototype);
        }
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        facts.add(known(witness).cloned().unwrap_or_default());
    }

    fn review(&self, review: &mut Review<'_>) {
        let unidentified = &Roles::of(review.content()).unidentified;
        if unidentified.get().is_none() {
            review.warn("", "hides nothing without roles.unidentified");
        }
        for mask in review.content().prototypes().filter(|it| unidentified.is_on(it.sheet())) {
            review.uses("item", mask.kind());
        }
    }
}

fn known<'a>(witness: &Witness<'a>) -> Option<&'a KnownPotions> {
    lore::known(witness.world(), witness.ledger(), witness.thing())
}

/// Deals out the appearances. If there are too few, some kinds share one.
fn deal(Identification { tag, familiar }: &Identification, cx: &mut Context<'_>) {
    let unidentified = &Roles::of(cx.content()).unidentified;
    let potions = cx.content().prototypes().filter(|it| it.sheet().has(tag));
    let (mut masks, kinds): (Vec<_>, Vec<_>) =
        potions.partition(|it| unidentified.is_on(it.sheet()));
    let (familiar, strange): (Vec<_>, Vec<_>) =
        kinds.into_iter().partition(|it| familiar.is_on(it.sheet()) || masks.is_empty());
    Dice::new(cx.world().seed(), 0, "appearances").shuffle(&mut masks);
    let pair = |(kind, mask): (&Prototype, &Prototype)| (kind.kind().into(), mask.kind().into());
    cx.remember(Appearances(
        strange.into_iter().zip(masks.into_iter().cycle()).map(pair).collect(),
    ));
    cx.remember(KnownPotions(Arc::new(familiar.into_iter().map(|it| pair((it, it))).collect())));
}

/// Teaches someone a kind of potion. False if there was nothing to learn.
fn identify(cx: &mut Context<'_>, who: ThingId, kind: &str) -> Result<bool, Fault> {
    let appearance = cx.world().memory::<Appearances>().and_then(|it| it.0.get(kind)).cloned();
    let Some(appearance) = appearance else { return Ok(false) };
    let plural = |kind| cx.content().prototype(kind).map(|it| it.look().plural());
    let words = plural(&appearance).zip(plural(kind)).unwrap_or_default();
    let news = lore::learn(cx, who, |known: &mut KnownPotions| {
        Arc::make_mut(&mut known.0).insert(kind.into(), appearance).is_none()
    })?;
    if news {
        cx.emit(Identified { who, kind: kind.into(), appearance: words.0, truth: words.1 });
    }
    Ok(news)
}

/// Teaches a creature the first strange potion in its pack.
#[derive(Deserialize)]
pub(super) struct Identify {}

impl Effect for Identify {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(me) = target.who.and_then(|who| cx.living(who)) else { return Ok(()) };
        let kinds: Vec<Name> = me.pack().iter().map(|it| it.kind().into()).collect();
        let who = me.id();
        for kind in kinds {
            if identify(cx, who, &kind)? {
                break;
            }
        }
        Ok(())
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}
