//! Tells heroes where they are, and keeps the names of where they have been.

use serde::{Deserialize, Serialize};
use undelve_core::{
    Context, Fact, Facts, Fault, Happening, Interests, Memory, Name, Point, Scene, Subsystem,
    Thing, ThingId, Witness,
};

use undelve_core::parts::worlds::Atlas;

/// The region that the viewer is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Whereabouts {
    /// What it is called, with any article.
    pub name: Name,
    /// What sort of place it is.
    pub biome: Name,
}

impl Fact for Whereabouts {
    const NAME: &'static str = "whereabouts";
}

/// The regions that a hero has set foot in, in that order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownRegions(pub Vec<KnownRegion>);

impl Fact for KnownRegions {
    const NAME: &'static str = "known-regions";
}

/// A region, for a label on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownRegion {
    /// What it is called, with any article.
    pub name: Name,
    /// What sort of place it is.
    pub biome: Name,
    /// Its middle, once that has been seen; until then, where it was entered.
    pub at: Point,
}

/// A hero set foot in a region for the first time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entered {
    /// The hero.
    pub who: ThingId,
    /// The region's name.
    pub name: Name,
    /// Its biome, and the variant of the wording.
    pub biome: Name,
}

impl Happening for Entered {
    const KIND: &'static str = "entered";
    const FIELDS: Option<&[&str]> = Some(&["who", "name", "biome"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).private().variant(&self.biome).gossip()
    }
}

/// On a hero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Visits(Vec<Visit>);

impl Memory for Visits {
    const NAME: &'static str = "visits";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Visit {
    /// Its place in the atlas.
    region: usize,
    entry: Point,
    middle: Point,
}

#[derive(Deserialize)]
pub(super) struct Places;

impl Subsystem for Places {
    fn interests(&self) -> Interests {
        Interests::new().every(1)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(atlas) = cx.world().memory::<Atlas>() else { return Ok(()) };
        let heroes = cx.world().contenders().filter(|it| it.hero().is_some() && it.is_standing());
        let news: Vec<_> = heroes.filter_map(|hero| first_visit(atlas, hero)).collect();
        for (visits, entered) in news {
            cx.edit(entered.who)?.remember(visits);
            cx.emit(entered);
        }
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let (me, Some(atlas)) = (witness.thing(), witness.world().memory::<Atlas>()) else {
            return;
        };
        if let Some(region) = atlas.region_at(me.position()) {
            facts.add(Whereabouts { name: region.name().into(), biome: region.biome().into() });
        }
        let known = |visit: &Visit| {
            let region = atlas.regions().get(visit.region)?;
            let at = if me.has_discovered(visit.middle) { visit.middle } else { visit.entry };
            Some(KnownRegion { name: region.name().into(), biome: region.biome().into(), at })
        };
        if let Some(Visits(visits)) = me.memory() {
            facts.add(KnownRegions(visits.iter().filter_map(known).collect()));
        }
    }
}

fn first_visit(atlas: &Atlas, hero: Thing<'_>) -> Option<(Visits, Entered)> {
    let (entry, before) = (hero.position(), hero.memory().map_or(&[][..], |Visits(visits)| visits));
    let index =
        atlas.index_at(entry).filter(|index| before.iter().all(|it| it.region != *index))?;
    let region = &atlas.regions()[index];
    let visit = Visit { region: index, entry, middle: region.middle()? };
    let entered =
        Entered { who: hero.id(), name: region.name().into(), biome: region.biome().into() };
    Some((Visits([before, &[visit]].concat()), entered))
}
