//! A map drawn in the content, with a legend: the town, the vault, a locked store, a tutorial.

mod legend;
mod placement;

use std::collections::BTreeMap;

use serde::Deserialize;
use undelve_core::content::Review;
use undelve_core::{Fault, Feature, Point, WorldBuilder};

use super::tools::{Naming, Plane, Site, roll};
use legend::Legend;
use placement::Place;

/// Its squares are finished: no later feature digs or builds on them.
#[derive(Deserialize)]
pub(super) struct Drawn {
    /// One is picked. Shared indentation is ignored, and a space leaves its square alone.
    maps: Vec<String>,
    #[serde(default)]
    legend: Legend,
    #[serde(default)]
    place: Place,
    /// The percent chance that it is built; 100 unless set.
    chance: Option<u8>,
    region: Option<Naming>,
}

/// Each square of a map, and its symbol.
type Drawing = Vec<(Point, char)>;

impl Feature for Drawn {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        // Every map is checked, so that a mistake does not wait for a rare seed.
        let maps: Vec<_> = self.maps.iter().map(|text| parse(text, site.layer())).collect();
        maps.iter().try_for_each(|drawing| self.legend.check(site.content(), drawing))?;
        let drawing = site.dice().pick(&maps).ok_or_else(|| Fault::new("it has no maps"))?;
        if self.chance.is_some_and(|chance| !site.dice().chance(chance.into())) {
            return Ok(());
        }
        let Some(drawing) = self.place.position(site, drawing, &self.legend)? else {
            return Ok(());
        };
        let Some(outliers) = self.outliers(site, &drawing) else { return Ok(()) };

        let mut squares = BTreeMap::<char, Vec<Point>>::new();
        for (at, symbol) in drawing.iter().chain(&outliers) {
            squares.entry(*symbol).or_default().push(*at);
        }
        self.legend.build(site, &squares)?;
        site.reserve(squares.into_values().flatten());
        if let Some(region) = &self.region {
            site.name(region, drawing.into_iter().map(|(at, _)| at).collect());
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("chance");
        self.region.iter().for_each(|region| region.review(review));
        self.legend.review(review);
    }
}

impl Drawn {
    /// Squares for the symbols that go elsewhere on the level, such as the key to a locked door.
    /// They are bare floor, which is never behind a lock. `None` if there is none to spare.
    fn outliers(&self, site: &mut Site<'_>, drawing: &Drawing) -> Option<Drawing> {
        let from = drawing.iter().find(|(_, symbol)| *symbol == placement::ENTRANCE);
        let from = from.or(drawing.first())?.0;
        let mut outliers = Drawing::new();
        for (symbol, distance) in self.legend.outliers() {
            let mut floor = site.bare_floor(from.z);
            let taken = drawing.iter().chain(&outliers).map(|(at, _)| *at);
            let taken = Plane::marking(site.size(), taken);
            floor.retain(|at| !taken.get(*at));
            site.dice().shuffle(&mut floor);
            let wanted = roll(site.dice(), distance).unsigned_abs();
            let at = floor.into_iter().min_by_key(|at| at.distance(from).abs_diff(wanted))?;
            outliers.push((at, symbol));
        }
        Some(outliers)
    }
}

fn parse(text: &str, z: i32) -> Drawing {
    let rows = || text.lines().skip_while(|row| row.trim().is_empty());
    let indents = rows().filter_map(|row| row.chars().position(|c| !c.is_whitespace()));
    let indent = indents.min().unwrap_or(0);
    let squares = (0..).zip(rows()).flat_map(|(y, row)| {
        (0..).zip(row.chars().skip(indent)).map(move |(x, symbol)| (Point::new(x, y, z), symbol))
    });
    squares.filter(|(_, symbol)| !symbol.is_whitespace()).collect()
}
