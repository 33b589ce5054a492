//! Amber: what it is thrown on stays as it is through the next recall.

use serde::{Deserialize, Serialize};
use undelve_core::assist::Preserved;
use undelve_core::content::{Class, TagName, Terrain};
use undelve_core::event::Landed;
use undelve_core::{
    Context, Event, Facts, Fault, Interests, Ledger, Memory, Name, Point, Recall, Subsystem, Thing,
    ThingId, Witness, World,
};

use crate::parts::events::Sealed;
use crate::parts::walkable::Linked;

#[derive(Deserialize)]
pub(super) struct Amber {
    /// The tag of the item that is thrown.
    tag: TagName,
    /// The tags of what it does not take on, nor on whatever holds one.
    #[serde(default)]
    spares: Vec<TagName>,
    /// The tags of terrain that it takes on, besides doors and what levers move.
    #[serde(default)]
    terrain: Vec<TagName>,
}

/// On the world. A seal lasts until its amber is spent, which the ledger says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seals(Vec<Seal>);

impl Memory for Seals {
    const NAME: &'static str = "amber";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Seal {
    amber: ThingId,
    /// Without one, it is on the terrain.
    thing: Option<ThingId>,
    name: Name,
    /// Where a hero last saw it.
    at: Point,
}

fn seals<'a>(world: &'a World, ledger: &'a Ledger) -> impl Iterator<Item = &'a Seal> {
    let all = world.memory::<Seals>().into_iter().flat_map(|it| &it.0);
    all.filter(|seal| ledger.spent().all(|it| it != seal.amber))
}

impl Subsystem for Amber {
    fn interests(&self) -> Interests {
        Interests::new().event::<Landed>().recalls().every(1)
    }

    /// Amber that meets nothing to take on falls to the ground, like anything else.
    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some(&Landed { cargo: Some(amber), shooter, at, .. }) = event.get() else {
            return Ok(());
        };
        let world = cx.world();
        if !world.thing(amber).is_some_and(|it| it.has(&self.tag)) {
            return Ok(());
        }
        let lying = world.lying_at(at).filter(|it| it.class() != Class::Missile);
        let is_plain = |it: &Thing<'_>| !it.has(undelve_core::content::tag::INVISIBLE);
        let thing =
            world.creature_at(at).or_else(|| lying.filter(is_plain).min_by_key(Thing::class));
        let (thing, name) = match thing.filter(|it| self.takes_on(*it)) {
            // Its true name could give away a potion that no one has identified.
            Some(it) if it.class() == Class::Item => (Some(it.id()), "an item".into()),
            Some(it) => (Some(it.id()), it.look().definite()),
            None if self.takes_on_terrain(world.terrain(at)) => {
                (None, world.terrain(at).look().definite())
            }
            None => return Ok(()),
        };
        let seal = Seal { amber, thing, name: name.into(), at };
        let all = Seals(seals(world, cx.ledger()).cloned().chain([seal]).collect());
        cx.emit(Sealed { who: shooter, thing, terrain: cx.terrain(at).look().definite(), at });
        cx.remember(all);
        cx.destroy(amber).map(drop)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let world = cx.world();
        let is_seen = |it: &Thing<'_>| {
            let bearer = it.bearer().unwrap_or(*it);
            world.contenders().any(|me| me.hero().is_some() && (me == bearer || me.notices(bearer)))
        };
        let followed = seals(world, cx.ledger()).map(|seal| {
            let seen = seal.thing.and_then(|it| world.thing(it)).filter(is_seen);
            Seal { at: seen.map_or(seal.at, |it| it.position()), ..seal.clone() }
        });
        let followed = Seals(followed.collect());
        if world.memory::<Seals>().is_some() {
            cx.remember(followed);
        }
        Ok(())
    }

    fn recall(&self, recall: &mut Recall<'_>) {
        let worlds = [recall.earlier(), recall.erased()];
        for seal in seals(recall.erased(), recall.ledger()).cloned().collect::<Vec<_>>() {
            recall.spend(seal.amber);
            match seal.thing {
                // It may have come by something spared since it was sealed.
                Some(id)
                    if worlds.iter().filter_map(|it| it.thing(id)).all(|it| self.takes_on(it)) =>
                {
                    recall.keep(id)
                }
                None if self.takes_on_terrain(recall.erased().terrain(seal.at)) => {
                    recall.keep_terrain(seal.at)
                }
                _ => {}
            }
        }
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let all: Vec<_> =
            seals(witness.world(), witness.ledger()).map(|it| (it.name.clone(), it.at)).collect();
        if witness.thing().hero().is_some() && !all.is_empty() {
            facts.add(Preserved(all));
        }
    }
}

impl Amber {
    fn takes_on(&self, thing: Thing<'_>) -> bool {
        !thing.is_contender() && !self.spares.iter().any(|tag| thing.has(tag) || thing.holds(tag))
    }

    /// Other terrain may be in the middle of a change, such as burning, that only its own time ends.
    fn takes_on_terrain(&self, terrain: &Terrain) -> bool {
        terrain.opens_to().or(terrain.closes_to()).is_some()
            || terrain.part::<Linked>().is_some()
            || self.terrain.iter().any(|tag| terrain.has(tag))
    }
}
