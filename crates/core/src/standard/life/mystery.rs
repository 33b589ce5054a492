//! A mysterious creature hides its other traits from each contender until they see them at work.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Class, Condition, ConditionName, Content, Footing, Part, TagName};
use undelve_core::event::{Afflicted, Healed, Hit, Manner, Missed, Moved};
use undelve_core::parts::{Invoked, Power};
use undelve_core::{
    Context, Event, Fault, Happening, Interests, Ledger, Memory, Name, NameMap, PlainSteps, Scene,
};
use undelve_core::{Sighting, Subsystem, Thing, ThingId, Witness};

use super::tag;
use crate::standard::{Sidestepped, Triggered};

/// `shows = [..]`, on a trait: what its bearer has to be seen doing.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Shows(Vec<Occasion>);

impl Part for Shows {
    const NAME: &'static str = "shows";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Occasion {
    /// It strikes at someone, well or badly.
    Attacking,
    /// It lands a blow.
    Hitting,
    /// A blow lands on it.
    Struck,
    /// A blow misses it.
    Missed,
    Stepping,
    /// It moves where no one could walk.
    Crossing,
    Healing,
    /// It flies into a rage, for its own sake or its kin's.
    Enraged,
}

/// The traits that one contender has seen at work, by the true name of the species.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lore(NameMap<Name, BTreeSet<Name>>);

impl Memory for Lore {
    const NAME: &'static str = "creature-lore";
}

/// Each hero's lore. It is in the ledger, since what a hero learned outlasts a recall.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct HeroesLore(Vec<(undelve_core::HeroId, Lore)>);

impl Memory for HeroesLore {
    const NAME: &'static str = "heroes-creature-lore";
}

/// A contender saw a hidden trait at work, and knows it of that species from now on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unmasked {
    /// The contender.
    pub who: ThingId,
    /// What the species is called.
    pub species: Name,
    /// The trait's key.
    pub condition: Name,
    /// The trait's name.
    pub name: Name,
}

impl Happening for Unmasked {
    const KIND: &'static str = "unmasked";
    const FIELDS: Option<&[&str]> = Some(&["who", "species", "condition", "name"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).private().gossip()
    }
}

#[derive(Deserialize)]
pub(super) struct Mystery {
    /// The trait that hides the others.
    condition: ConditionName,
    /// The tag of the conditions that it hides.
    hides: TagName,
}

impl Subsystem for Mystery {
    fn interests(&self) -> Interests {
        let blows = Interests::new().event::<Hit>().event::<Missed>().event::<Sidestepped>();
        blows
            .event::<Moved>()
            .event::<Healed>()
            .event::<Afflicted>()
            .event::<Invoked>()
            .event::<Triggered>()
            .sighting(Class::Creature)
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if event.witnesses(cx.world()).next().is_none() {
            return Ok(());
        }
        let (first, second) = occasions(cx, event);
        for (who, occasions) in first.into_iter().chain(second) {
            let shown = |it: &Shows| it.0.iter().any(|it| occasions.contains(it));
            self.reveal(cx, event, who, |it| it.part().is_some_and(shown))?;
        }
        if let Some(Invoked { who, power, .. }) = event.get() {
            let used = |it: &Power| it.name == *power;
            self.reveal(cx, event, *who, |it| it.part().is_some_and(used))
        } else if let Some(Triggered { who, source, .. }) = event.get() {
            self.reveal(cx, event, *who, |it| source == it.kind())
        } else if let Some(Sidestepped { defender, source, .. }) = event.get() {
            self.reveal(cx, event, *defender, |it| source == it.kind())
        } else {
            Ok(())
        }
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        let me = witness.thing();
        if thing.is(&self.condition) && thing.id() != me.id() {
            let known = lore(witness.ledger(), me).and_then(|it| it.0.get(thing.look().name()));
            let is_known = |it: &Condition| known.is_some_and(|known| known.contains(it.kind()));
            sighting.hide_conditions(thing, |it| self.hides(it) && !is_known(it));
        }
    }
}

impl Mystery {
    fn hides(&self, condition: &Condition) -> bool {
        condition.has(&self.hides) && *self.condition != condition.kind()
    }

    fn reveal(
        &self,
        cx: &mut Context<'_>,
        event: &Event,
        creature: ThingId,
        at_work: impl Fn(&Condition) -> bool,
    ) -> Result<(), Fault> {
        let world = cx.world();
        let Some(creature) = world.thing(creature).filter(|it| it.is(&self.condition)) else {
            return Ok(());
        };
        let (species, mut news) = (Name::from(creature.look().name()), Vec::new());
        for witness in event.witnesses(world).filter_map(|id| world.thing(id)) {
            let known = lore(cx.ledger(), witness).and_then(|it| it.0.get(&species));
            let new = |it: &&Condition| known.is_none_or(|known| !known.contains(it.kind()));
            let seen = creature.conditions().filter(|_| witness.notices(creature));
            news.extend(seen.filter(|it| self.hides(it) && at_work(it)).filter(new).map(|it| {
                let (condition, name) = (it.kind().into(), it.look().name().into());
                Unmasked { who: witness.id(), species: species.clone(), condition, name }
            }));
        }
        news.into_iter().try_for_each(|news| learn(cx, news))
    }
}

type Sight = Option<(ThingId, &'static [Occasion])>;

/// What the one or two creatures in an event were seen doing.
fn occasions(cx: &Context<'_>, event: &Event) -> (Sight, Sight) {
    use Occasion as O;
    let seen = |who: Option<ThingId>, occasions: &'static [O]| who.map(|who| (who, occasions));
    if let Some(it) = event.get::<Moved>() {
        let occasions: &[O] = match (it.manner, cx.terrain(it.to).footing()) {
            (Manner::Step, Footing::Firm) => &[O::Stepping],
            (Manner::Step, _) => &[O::Stepping, O::Crossing],
            _ => &[],
        };
        (seen(Some(it.who), occasions), None)
    } else if let Some(it) = event.get::<Hit>() {
        (seen(it.attacker, &[O::Attacking, O::Hitting]), seen(Some(it.defender), &[O::Struck]))
    } else if let Some(it) = event.get::<Missed>() {
        (seen(it.attacker, &[O::Attacking]), seen(Some(it.defender), &[O::Missed]))
    } else if let Some(it) = event.get::<Afflicted>() {
        let rage = cx.content().condition(&it.condition).map(Condition::grants);
        let rage = rage.is_some_and(|it| it.has(tag::RAGING) || it.has(tag::FEUDING));
        (seen(rage.then_some(it.who), &[O::Enraged]), None)
    } else {
        let healed = event.get::<Healed>().map(|it| it.who);
        (seen(healed, &[O::Healing]), None)
    }
}

fn lore<'a>(ledger: &'a Ledger, contender: Thing<'a>) -> Option<&'a Lore> {
    let Some(hero) = contender.hero() else { return contender.memory() };
    ledger.memory::<HeroesLore>()?.0.iter().find(|it| it.0 == hero).map(|it| &it.1)
}

fn learn(cx: &mut Context<'_>, news: Unmasked) -> Result<(), Fault> {
    let contender = cx.thing(news.who)?;
    let mut lore = lore(cx.ledger(), contender).cloned().unwrap_or_default();
    lore.0.get_or_default(news.species.clone()).insert(news.condition.clone());
    if let Some(hero) = contender.hero() {
        let mut all = cx.ledger().memory::<HeroesLore>().cloned().unwrap_or_default();
        all.0.retain(|it| it.0 != hero);
        all.0.push((hero, lore));
        cx.learn(all);
    } else {
        cx.edit(news.who)?.remember(lore);
    }
    cx.emit(news);
    Ok(())
}
