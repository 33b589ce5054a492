//! The game in words: sheets for creatures, items and squares, from a view and the catalogue alone.

mod action;
mod creature;
mod entry;
mod square;

use undelve_core::content::{Entry, Look, Stairs};
use undelve_core::show::{Line, capital, count, layer_name, words};
use undelve_core::{Catalogue, Game, Point, Sighting, View};

pub use action::{aim_of, verb_of};
pub use entry::{entry, kit};

/// Puts what a view shows into words.
#[derive(Clone, Copy, Debug)]
pub struct Describer<'a> {
    /// What is known.
    pub view: &'a View,
    /// Help for the content.
    pub catalogue: &'a Catalogue,
    /// The game, for its own words.
    pub game: &'a Game,
}

impl<'a> Describer<'a> {
    /// The help for a thing, as it appears to be.
    pub fn entry_of(&self, thing: &Sighting) -> Option<&'a Entry> {
        self.catalogue.get(thing.class().section(), thing.kind())
    }

    /// The name of the place where the viewer is.
    pub fn place(&self) -> String {
        self.game.presenter().place(self.view).unwrap_or_else(|| self.layer(self.view.position().z))
    }

    /// The name of a layer. A game that names no places need not begin on a surface, and may have
    /// only the one layer.
    pub fn layer(&self, layer: i32) -> String {
        if self.game.presenter().place(self.view).is_some() {
            layer_name(layer)
        } else if self.view.map().size().layers() > 1 {
            format!("Depth {layer}")
        } else {
            self.game.display_name()
        }
    }

    /// What the content says of an ending, or else its name.
    pub fn ending(&self, name: &str) -> String {
        let told = self.catalogue.get("ending", name).filter(|it| !it.description.is_empty());
        told.map_or_else(|| capital(&words(name)) + ".", |it| it.description.clone())
    }

    /// The viewer's score with its unit and name, in a game that has one.
    pub fn score(&self) -> Option<String> {
        self.game.score().map(|it| it.told(it.of(self.view)))
    }
}

/// A glyph and a capitalised name.
pub fn badge(look: &Look) -> Line {
    Line::badge(look, capital(look.name()))
}

/// A glyph and "a sword" or "3 potions of healing".
pub fn counted(look: &Look, count: usize) -> Line {
    Line::badge(look, look.counted(count))
}

/// The deepest layer that the viewer has been to, as far as the map can tell.
pub fn deepest(view: &View) -> i32 {
    let map = view.map();
    let found = |z: &i32| stairs(view, *z, Stairs::Up).any(|at| map.is_discovered(at));
    map.size().depths().rfind(found).unwrap_or(0).max(view.position().z)
}

/// The known stairs of one kind on a layer.
pub fn stairs(view: &View, layer: i32, way: Stairs) -> impl Iterator<Item = Point> {
    view.map().squares_of(layer, |it| it.stairs() == Some(way)).into_iter()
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

/// "2 squares east", or "3 squares north-east (2 north, 3 east)" when no straight line leads there.
pub fn distance_and_bearing(from: Point, to: Point) -> String {
    let level = ["on the level above, ", "", "on the level below, "]
        [((to.z - from.z).signum() + 1) as usize];
    let to = to.on_layer(from.z);
    let (across, down) = (to.x.abs_diff(from.x), to.y.abs_diff(from.y));
    let way = format!("{level}{} {}", count(across.max(down), "square"), bearing(from, to));
    match (across, down) {
        (0, 0) => format!("{level}here"),
        _ if across == 0 || down == 0 || across == down => way,
        _ => {
            let [plumb, abreast] = [Point { x: from.x, ..to }, Point { y: from.y, ..to }];
            format!("{way} ({down} {}, {across} {})", bearing(from, plumb), bearing(from, abreast))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_exact_enough_to_walk_to() {
        let to = |x, y, z| distance_and_bearing(Point::new(10, 10, 1), Point::new(x, y, z));
        assert_eq!(to(10, 10, 1), "here");
        assert_eq!(to(9, 11, 1), "1 square south-west");
        assert_eq!(to(13, 8, 1), "3 squares north-east (2 north, 3 east)");
        assert_eq!(to(10, 14, 2), "on the level below, 4 squares south");
    }
}
