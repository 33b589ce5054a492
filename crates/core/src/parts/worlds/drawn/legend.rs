//! What the symbols of a drawn map stand for, and how its levers are linked.

use std::collections::BTreeMap;

use serde::Deserialize;
use undelve_core::content::{Class, Content, KindName, Prototype, Review, TableName, TerrainName};
use undelve_core::{Fault, Name, Point, ThingId};

use super::super::atlas::PURPOSE;
use super::super::machinery::{Lever, Link, Linkage, Plate, Speech};
use super::super::tools::{Site, Span, named, review_draws, roll};
use super::Drawing;
use super::placement::ENTRANCE;

/// The symbols that need no entry.
const BUILT_IN: &str = "#.+<>@?";
const START: char = '@';

#[derive(Default, Deserialize)]
pub(super) struct Legend(BTreeMap<char, Meaning>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meaning {
    /// That of `.` unless set.
    terrain: Option<TerrainName>,
    kinds: Vec<KindName>,
    /// Items inside the first of the kinds.
    holds: Vec<KindName>,
    table: Option<TableName>,
    /// Its squares are one group of announcers.
    says: Option<Name>,
    /// Its squares are part of a chamber with this purpose.
    purpose: Option<Name>,
    /// For a lever or a plate: the symbols of the squares that it works.
    works: String,
    /// For a lever: the symbols of other levers, and by how many positions it turns each.
    drags: BTreeMap<char, Span>,
    /// For a lever: how many positions it has been turned already.
    turned: Span,
    /// It is not drawn, but put on the level's floor about this far from the map.
    away: Option<Span>,
}

type Squares = BTreeMap<char, Vec<Point>>;

impl Legend {
    /// For one under the key `legend`.
    pub fn review(&self, review: &mut Review<'_>) {
        ["legend.*.turned", "legend.*.away", "legend.*.drags.*"]
            .into_iter()
            .for_each(|key| review.ascending(key));
        review.of_class("legend.*.holds", Class::Item);
        for (symbol, meaning) in &self.0 {
            meaning.purpose.iter().for_each(|purpose| review.declare(PURPOSE, purpose));
            meaning.table.iter().for_each(|table| review_draws(review, "legend", table));
            if meaning.kinds.is_empty() && !meaning.holds.is_empty() {
                review.warn(
                    "legend",
                    format!("{symbol:?} has no kinds, so what it holds is ignored"),
                );
            }
        }
    }

    pub fn check(&self, content: &Content, drawing: &Drawing) -> Result<(), Fault> {
        let is_known = |symbol: &char| self.0.contains_key(symbol) || BUILT_IN.contains(*symbol);
        if let Some((at, symbol)) = drawing.iter().find(|(_, symbol)| !is_known(symbol)) {
            let (row, column) = (at.y + 1, at.x + 1);
            return Err(Fault::new(format!(
                "{symbol:?} in row {row}, column {column} is not in the legend"
            )));
        }
        let is_lever = |symbol: &char| {
            let kinds = self.0.get(symbol).into_iter().flat_map(|meaning| &meaning.kinds);
            kinds.filter_map(|kind| content.prototype(kind)).any(can_be_linked)
        };
        for (symbol, Meaning { works, drags, .. }) in &self.0 {
            let cause = if !(is_lever(symbol) || works.is_empty() && drags.is_empty()) {
                "is linked to something, but is no lever".into()
            } else if let Some(other) = works.chars().find(|other| !is_known(other)) {
                format!("works {other:?}, which is not in the legend")
            } else if let Some(other) = drags.keys().find(|it| *it <= symbol || !is_lever(it)) {
                // With no circle of dragging, setting the levers in order always solves them.
                format!(
                    "drags {other:?}, but may only drag levers whose symbols sort after its own"
                )
            } else {
                continue;
            };
            return Err(Fault::new(format!("{symbol:?} {cause}")));
        }
        Ok(())
    }

    pub fn outliers(&self) -> impl Iterator<Item = (char, Span)> {
        self.0.iter().filter_map(|(symbol, meaning)| Some((*symbol, meaning.away?)))
    }

    /// `None` for a symbol that keeps the terrain it finds.
    pub fn terrain(&self, site: &Site<'_>, symbol: char) -> Result<Option<TerrainName>, Fault> {
        let (meaning, roles) = (self.0.get(&symbol), site.roles());
        if let Some(terrain) = meaning.and_then(|it| it.terrain.clone()) {
            return Ok(Some(terrain));
        }
        match symbol {
            _ if symbol == ENTRANCE || meaning.is_some_and(|it| it.away.is_some()) => Ok(None),
            '#' => site.wall().map(Some),
            '.' => site.floor().map(Some),
            '+' => named(roles.door.as_ref(), "door").map(Some),
            '<' => named(roles.stairs_up.as_ref(), "stairs_up").map(Some),
            '>' => named(roles.stairs_down.as_ref(), "stairs_down").map(Some),
            _ => self.terrain(site, '.'),
        }
    }

    pub fn build(&self, site: &mut Site<'_>, squares: &Squares) -> Result<(), Fault> {
        let mut levers = BTreeMap::new();
        let mut chambers = BTreeMap::<_, Vec<Point>>::new();
        for (&symbol, squares) in squares {
            if let Some(terrain) = self.terrain(site, symbol)? {
                site.fill(squares.iter().copied(), &terrain)?;
            }
            if symbol == START {
                squares.iter().try_for_each(|at| site.set_start(*at))?;
            }
            let Some(meaning) = self.0.get(&symbol) else { continue };
            levers.insert(symbol, meaning.furnish(site, squares)?);
            if let Some(purpose) = &meaning.purpose {
                chambers.entry(purpose).or_default().extend(squares);
            }
        }
        chambers.into_iter().for_each(|(purpose, squares)| site.add_chambers(purpose, [squares]));
        self.link(site, squares, &levers)
    }

    fn link(
        &self,
        site: &mut Site<'_>,
        squares: &Squares,
        levers: &BTreeMap<char, Vec<ThingId>>,
    ) -> Result<(), Fault> {
        let levers_of = |symbol: &char| levers.get(symbol).into_iter().flatten().copied();
        let link = |worked: char| {
            let working = self.0.iter().filter(|(_, meaning)| meaning.works.contains(worked));
            let levers = working.flat_map(|(symbol, _)| levers_of(symbol)).collect();
            Some(Link { squares: squares.get(&worked)?.clone(), levers })
        };
        for (symbol, meaning) in &self.0 {
            for lever in levers_of(symbol) {
                let links = meaning.works.chars().filter_map(link).collect();
                let mut drags = Vec::new();
                for (other, by) in &meaning.drags {
                    drags.extend(levers_of(other).map(|id| (id, roll(site.dice(), *by) as u8)));
                }
                drags.retain(|(_, by)| *by > 0);
                site.edit(lever)?.remember(Linkage { links, drags });
            }
        }
        Ok(())
    }
}

fn can_be_linked(kind: &Prototype) -> bool {
    kind.part::<Lever>().is_some() || kind.part().is_some_and(Plate::is_set)
}

impl Meaning {
    /// Puts its things on each square, and gives the levers among them.
    fn furnish(&self, site: &mut Site<'_>, squares: &[Point]) -> Result<Vec<ThingId>, Fault> {
        let ruleset = site.ruleset().clone();
        let (mut levers, mut group) = (Vec::new(), None);
        for &at in squares {
            for (place, kind) in self.kinds.iter().enumerate() {
                let turned = roll(site.dice(), self.turned) as u8;
                let thing = site.spawn(Lever::turned(ruleset.content(), kind, turned), at)?;
                levers.extend(can_be_linked(site.world().get(thing)?.prototype()).then_some(thing));
                for item in self.holds.iter().filter(|_| place == 0) {
                    site.spawn_in(item, thing)?;
                }
            }
            if let Some(table) = &self.table {
                site.spawn_from(table, at.z, at)?;
            }
            if let Some(text) = self.says.clone() {
                let kind = named(site.roles().announcer.as_ref(), "announcer")?;
                let announcer = site.spawn(&kind, at)?;
                let group = *group.get_or_insert(announcer);
                site.edit(announcer)?.remember(Speech { group, text });
            }
        }
        Ok(levers)
    }
}
