//! Placing the treasures whose finders become famous.

use serde::Deserialize;
use undelve_core::content::{Class, KindName, Review, SubsystemName};
use undelve_core::parts::worlds::{Chambers, PURPOSE};
use undelve_core::{Fault, Feature, Name, Point, WorldBuilder};

use super::super::is_clear;

/// The tag of an item that earns fame when it is first picked up.
pub(in super::super) const TREASURE: &str = "treasure";

/// Puts a treasure on a layer: at a miniboss's feet, or else in a room that suits it.
#[derive(Deserialize)]
pub(super) struct Treasures {
    /// One for each layer in turn, from layer 1.
    kinds: Vec<KindName>,
    /// The purposes of the rooms that are preferred.
    rooms: Vec<Name>,
    awakens: SubsystemName,
}

impl Feature for Treasures {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        site.awaken(&self.awakens)?;
        let layer = site.layer();
        let Some(kind) = usize::try_from(layer - 1).ok().and_then(|nth| self.kinds.get(nth)) else {
            return Ok(());
        };
        let guardians = site.world().creatures_on(layer).filter(|it| it.has("miniboss"));
        let guarded: Vec<_> = guardians.flat_map(|it| it.position().neighbours()).collect();
        let (mut fitting, mut others) = (Vec::new(), Vec::new());
        for chamber in site.note::<Chambers>().0.iter().filter(|it| it.purpose != "vault") {
            let squares = chamber.squares.iter().filter(|at| at.z == layer);
            if self.rooms.contains(&chamber.purpose) { &mut fitting } else { &mut others }
                .extend(squares);
        }
        let (world, dice) = site.world_and_dice();
        let spot = [guarded, fitting, others].into_iter().find_map(|mut squares: Vec<Point>| {
            squares.retain(|at| is_clear(world, *at));
            dice.pick(&squares).copied()
        });
        spot.map_or(Ok(()), |at| site.spawn(kind, at).map(|_| ()))
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("kinds", Class::Item);
        review.mention("rooms", &[PURPOSE]);
    }
}
