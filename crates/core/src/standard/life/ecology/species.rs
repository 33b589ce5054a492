//! Draws each surface region's species, and fills the region with them.

use serde::Deserialize;
use undelve_core::content::{Content, Part, Prototype, Review, SubsystemName};
use undelve_core::parts::placement;
use undelve_core::parts::worlds::BIOME;
use undelve_core::{Dice, Fault, Feature, Name, Point, WorldBuilder};

use super::{Species, Wildlife, draw_trait};
use crate::standard::{Atlas, Region};

/// `habitat = [..]`: the biomes in which a kind of creature may found a species.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Habitat(Vec<Name>);

impl Part for Habitat {
    const NAME: &'static str = "habitat";

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![("lives in", self.0.iter().map(Name::as_str).collect::<Vec<_>>().join(", "))]
    }

    fn review(&self, review: &mut Review<'_>) {
        review.mark_used();
        review.mention("", &[BIOME]);
    }
}

#[derive(Deserialize)]
pub(super) struct Origin {
    /// The most species in a region.
    species: u8,
    /// The fewest and most traits that a species is given.
    traits: [u8; 2],
    /// The squares of a region for each creature in it.
    squares: u32,
    /// On a layer so large that it would have more creatures than this, they are spread thinner.
    most: u16,
    /// No species that a trait puts on another side is put this near the start.
    clear: u32,
    awakens: SubsystemName,
}

impl Feature for Origin {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (ruleset, layer) = (site.ruleset().clone(), site.layer());
        let atlas = site.world().memory::<Atlas>().cloned().unwrap_or_default();
        let mut wildlife = site.world().memory::<Wildlife>().cloned().unwrap_or_default();
        let regions = || (0..u16::MAX).zip(atlas.regions()).filter(|(_, it)| it.layer() == layer);
        let area = regions().fold(0, |area, (_, it)| it.area().saturating_add(area));
        let each = self.squares.max(area.div_ceil(self.most.max(1).into())).max(1);
        for (place, region) in regions() {
            let population = ((region.area() + each / 2) / each).max(1);
            let first = wildlife.species.len();
            for _ in 0..population.div_ceil(2).min(self.species.into()) {
                let kind = choose_kind(site, ruleset.content(), (place, region), &wildlife);
                let species = kind.map(|kind| {
                    let far = region.squares().filter(|at| self.is_remote(site, kind.kind(), *at));
                    let home =
                        (place, far.take(population as usize).count() == population as usize);
                    self.draw(ruleset.content(), kind, home, &wildlife, site.dice())
                });
                wildlife.species.extend(species);
            }
            let mut squares: Vec<_> = region.squares().collect();
            site.dice().shuffle(&mut squares);
            let own = (0..u16::MAX).zip(&wildlife.species).skip(first);
            for (place, species) in own.cycle().take(population as usize) {
                let Some(at) = self.take_square(site, species, &mut squares) else { continue };
                let born = site.spawn(&species.kind, at)?;
                species.bestow(place, ruleset.content(), &mut site.edit(born)?)?;
            }
        }
        site.remember(wildlife);
        site.awaken(&self.awakens)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("traits");
        review.at_least("squares", 1);
        review.at_least("most", 1);
    }
}

impl Origin {
    fn draw(
        &self,
        content: &Content,
        kind: &Prototype,
        (region, remote): (u16, bool),
        wildlife: &Wildlife,
        dice: &mut Dice,
    ) -> Species {
        let named = |adjective: &str| Name::from(format!("{adjective} {}", kind.look().name()));
        let is_new = |name: Name| wildlife.species.iter().all(|it| it.name != name);
        let (mut name, mut traits, mut side) = (None, Vec::new(), None);
        for _ in 0..dice.roll(self.traits[0].into()..=self.traits[1].into()) {
            let wanted = |it: &super::Heritable| {
                is_new(named(&it.adjective)) && (remote || it.side.is_none())
            };
            let Some((new, heritable)) = draw_trait(content, (kind.kind(), &traits), wanted, dice)
            else {
                break;
            };
            if name.is_none() || heritable.dominant {
                name = Some(named(&heritable.adjective));
            }
            side = side.or(heritable.side.as_deref().cloned());
            traits.push(new);
        }
        let name = name.unwrap_or_else(|| kind.look().name().into());
        Species { name, kind: kind.kind().into(), traits, region, side }
    }

    fn take_square(
        &self,
        site: &WorldBuilder,
        of: &Species,
        squares: &mut Vec<Point>,
    ) -> Option<Point> {
        let fits = |at: &Point| match of.side {
            Some(_) => self.is_remote(site, &of.kind, *at),
            None => placement::hides(site.world(), &of.kind, *at),
        };
        Some(squares.swap_remove(squares.iter().position(fits)?))
    }

    fn is_remote(&self, site: &WorldBuilder, kind: &str, at: Point) -> bool {
        at.distance(site.world().start()) >= self.clear && placement::hides(site.world(), kind, at)
    }
}

/// A kind that can live in a region and is new to it, and if possible new to the world.
fn choose_kind<'a>(
    site: &mut WorldBuilder,
    content: &'a Content,
    (place, region): (u16, &Region),
    wildlife: &Wildlife,
) -> Option<&'a Prototype> {
    let founded =
        |kind: &'a Prototype| wildlife.species.iter().filter(move |it| it.kind == kind.kind());
    let mut kinds: Vec<_> = (content.prototypes())
        .filter(|it| {
            it.part::<Habitat>().is_some_and(|it| it.0.iter().any(|it| it == region.biome()))
        })
        .filter(|it| founded(it).all(|it| it.region != place))
        .filter(|it| region.squares().any(|at| placement::hides(site.world(), it.kind(), at)))
        .collect();
    let fewest = kinds.iter().map(|it| founded(it).count()).min()?;
    kinds.retain(|it| founded(it).count() == fewest);
    site.dice().pick(&kinds).copied()
}
