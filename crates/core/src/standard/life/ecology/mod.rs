//! Natural selection on the surface: each region's species, and a birth for every death.

mod births;
mod species;

use serde::{Deserialize, Serialize};
use undelve_core::content::{ConditionName, Content, Look, Part, Review};
use undelve_core::{Dice, Fault, Memory, Name, Registry, ThingMut, is_default};

pub use births::Born;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<species::Origin>("species")
        .subsystem::<births::Births>("births")
        .part::<species::Habitat>()
        .part::<Heritable>()
        .memory::<Wildlife>()
        .memory::<Native>()
        .memory::<births::Tally>()
        .event::<Born>()
}

/// The species that this world's surface was given: a memory on the world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wildlife {
    species: Vec<Species>,
}

impl Memory for Wildlife {
    const NAME: &'static str = "wildlife";
}

impl Wildlife {
    /// Every species, region by region.
    pub fn species(&self) -> &[Species] {
        &self.species
    }

    /// The species that a creature was born into, if it is wild.
    pub fn species_of(&self, creature: undelve_core::Thing<'_>) -> Option<&Species> {
        self.species.get(usize::from(creature.memory::<Native>()?.0))
    }
}

/// A kind of creature with the traits that it has in one region of one world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Species {
    name: Name,
    kind: Name,
    traits: Vec<Name>,
    region: u16,
    /// The side that it is on, if not its kind's.
    #[serde(default, skip_serializing_if = "is_default")]
    side: Option<Name>,
}

impl Species {
    /// What it is called, such as "thorny hare".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its prototype.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The traits that it has besides its prototype's.
    pub fn traits(&self) -> &[Name] {
        &self.traits
    }

    /// Its region's place in the [`Atlas`](crate::standard::Atlas).
    pub fn region(&self) -> usize {
        self.region.into()
    }

    /// Makes a new creature of its kind one of the species.
    fn bestow(&self, place: u16, content: &Content, born: &mut ThingMut<'_>) -> Result<(), Fault> {
        for condition in &self.traits {
            born.add_condition(condition, None)?;
        }
        if let Some(side) = &self.side {
            born.set_side(side)?;
        }
        born.set_look(self.look(content)?).set_health(i32::MAX).remember(Native(place));
        Ok(())
    }

    fn look(&self, content: &Content) -> Result<Look, Fault> {
        let prototype = content.prototype(&self.kind);
        Ok(prototype.ok_or_else(|| Fault::new("a species has no kind"))?.look().named(&self.name))
    }
}

/// A creature's species, by its place in the [`Wildlife`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Native(u16);

impl Memory for Native {
    const NAME: &'static str = "native";
}

/// `heritable = { .. }`, on a trait that a species may be given.
#[derive(Debug, Deserialize)]
struct Heritable {
    /// For the name of a species that has it.
    adjective: Name,
    weight: u16,
    /// Traits that no species has along with it.
    #[serde(default)]
    clashes: Vec<ConditionName>,
    /// Whether it names the species even if it was not the first trait drawn.
    #[serde(default)]
    dominant: bool,
    /// The side that it puts a species on. A big monster's extra trait is never one of these.
    side: Option<undelve_core::content::SideName>,
}

impl Part for Heritable {
    const NAME: &'static str = "heritable";

    fn review(&self, review: &mut Review<'_>) {
        review.mark_used();
    }
}

/// A trait that is `wanted`, and that goes with a kind's own traits and with `others`.
fn draw_trait<'a>(
    content: &'a Content,
    (kind, others): (&str, &[Name]),
    wanted: impl Fn(&Heritable) -> bool,
    dice: &mut Dice,
) -> Option<(Name, &'a Heritable)> {
    let inborn = content.prototype(kind)?.conditions().iter().map(|it| &**it);
    let held: Vec<_> = inborn.chain(others).filter_map(|it| content.condition(it)).collect();
    let shuns = |it: &Heritable, other: &str| it.clashes.iter().any(|it| **it == other);
    let choices: Vec<_> = (content.conditions())
        .filter_map(|it| Some((it.kind(), it.part::<Heritable>().filter(|it| wanted(it))?)))
        .filter(|(new, heritable)| {
            !held.iter().any(|old| {
                old.kind() == *new
                    || shuns(heritable, old.kind())
                    || old.part().is_some_and(|old| shuns(old, new))
            })
        })
        .collect();
    dice.pick_weighted(&choices, |(_, it)| it.weight.into()).map(|(new, it)| ((*new).into(), *it))
}
