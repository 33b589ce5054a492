//! The game in words: sheets for creatures, items and squares, from a view and the catalogue alone.

mod alchemy;
mod creature;
mod deed;
mod entry;
mod square;

use undelve_core::content::{Entry, Look, Stairs};
use undelve_core::standard::{Leaderboard, Standing, Whereabouts};
use undelve_core::{Catalogue, Point, Sighting, View};

use crate::draw::{Line, Theme, text};
use alchemy::recipes_of;
pub use alchemy::{ingredients, learned};
pub use creature::{conditions, signed};
pub use deed::{aim_of, verb_of};
pub use entry::{entry, kit};

/// Puts what a view shows into words.
#[derive(Clone, Copy, Debug)]
pub struct Describer<'a> {
    /// What is known.
    pub view: &'a View,
    /// Help for the content.
    pub catalogue: &'a Catalogue,
    /// For glyphs.
    pub theme: Theme,
}

impl<'a> Describer<'a> {
    /// The help for a thing, as it appears to be.
    pub fn entry_of(&self, thing: &Sighting) -> Option<&'a Entry> {
        self.catalogue.get(thing.class().section(), thing.kind())
    }

    /// A glyph and a capitalised name.
    pub fn badge(&self, look: &Look) -> Line {
        text::badge(look, text::capital(look.name()), self.theme)
    }

    /// A glyph and "a sword" or "3 potions of healing".
    pub fn counted(&self, look: &Look, count: usize) -> Line {
        text::badge(look, look.counted(count), self.theme)
    }

    /// The name of the place where the viewer is.
    pub fn place(&self) -> String {
        let here = self.view.fact::<Whereabouts>();
        here.map_or_else(|| layer_name(self.view.position().z), |it| it.name.to_string())
    }
}

/// "Surface" or "Depth 3".
pub fn layer_name(layer: i32) -> String {
    if layer == 0 { "Surface".into() } else { format!("Depth {layer}") }
}

/// The name for a row of the leaderboard.
pub fn contender(standing: &Standing, view: &View) -> String {
    if standing.own && view.party().len() == 1 {
        "You".into()
    } else {
        text::capital(&standing.name)
    }
}

/// The viewer's fame in percent, in a game that has any.
pub fn fame(view: &View) -> Option<u32> {
    Some(view.fact::<Leaderboard>()?.own_fame())
}

/// The deepest layer that the viewer has been to, as far as the map can tell.
pub fn deepest(view: &View) -> i32 {
    let map = view.map();
    let found = |z: &i32| stairs(view, *z, Stairs::Up).any(|at| map.is_discovered(at));
    (0..map.size().layers()).rfind(found).unwrap_or(0).max(view.position().z)
}

/// The known stairs of one kind on a layer.
pub fn stairs(view: &View, layer: i32, way: Stairs) -> impl Iterator<Item = Point> {
    let leads =
        move |at: &Point| view.map().terrain(*at).is_some_and(|it| it.stairs() == Some(way));
    view.map().size().squares(layer).filter(leads)
}

/// The compass point nearest to the way from one square to another: "north-east".
pub fn bearing(from: Point, to: Point) -> &'static str {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let east = if dx.abs() * 2 > dy.abs() { dx.signum() } else { 0 };
    let south = if dy.abs() * 2 > dx.abs() { dy.signum() } else { 0 };
    const NAMES: [[&str; 3]; 3] = [
        ["north-west", "north", "north-east"],
        ["west", "here", "east"],
        ["south-west", "south", "south-east"],
    ];
    NAMES[(south + 1) as usize][(east + 1) as usize]
}
