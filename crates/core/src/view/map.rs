//! The terrain and scenery that someone knows.

use std::fmt;
use std::sync::Arc;

use super::InSight;
use crate::content::{Fixture, Palette, Terrain};
use crate::geometry::{Point, Size};
use crate::grid::Grid;
use crate::scenery::Scenery;

/// What a contender knows of every layer.
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    pub(crate) palette: Arc<Palette>,
    pub(crate) known: Grid,
    pub(crate) foreseen: Grid,
    pub(crate) scenery: Scenery,
    pub(crate) sight: InSight,
}

/// How a square is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seen {
    /// It is in sight.
    Visible,
    /// It was seen earlier, and is shown as it was then.
    Remembered,
    /// It was seen only in time that a recall has erased.
    Foreseen,
}

impl Map {
    pub(crate) fn blank(palette: Arc<Palette>, size: Size) -> Self {
        let known = Grid::filled(size, 0);
        let (scenery, sight) = Default::default();
        Self { palette, foreseen: known.clone(), known, scenery, sight }
    }

    /// The size of the world.
    pub fn size(&self) -> Size {
        self.known.size()
    }

    /// Which diagonal steps and blows the game has.
    pub fn diagonals(&self) -> crate::path::Corners {
        self.palette.diagonals
    }

    /// What a square is known to be made of, by sight, memory or foresight.
    #[inline]
    pub fn terrain(&self, at: Point) -> Option<&Terrain> {
        self.palette.terrain(self.number(at))
    }

    #[inline]
    fn number(&self, at: Point) -> u8 {
        match self.known.get(at) {
            0 => self.foreseen.get(at),
            known => known,
        }
    }

    /// The squares of a layer whose known [terrain](Map::terrain) is `wanted`, in reading order. For
    /// rare terrain, such as stairs, it is far quicker than asking about each square.
    pub fn squares_of(&self, layer: i32, wanted: impl Fn(&Terrain) -> bool) -> Vec<Point> {
        let is_wanted = |number: &u8| self.palette.terrain(*number).is_some_and(&wanted);
        let mut squares = Vec::new();
        for number in (1..=self.palette.last_terrain()).filter(is_wanted) {
            self.known.find(layer, number, |at| squares.push(at));
            self.foreseen.find(layer, number, |at| {
                squares.extend((!self.is_discovered(at)).then_some(at));
            });
        }
        squares.sort_unstable();
        squares
    }

    /// What a square is likely to be by now: out of sight, flames have burnt out and thin ice has
    /// melted.
    #[inline]
    pub fn likely_terrain(&self, at: Point) -> Option<&Terrain> {
        self.palette.terrain(self.likely_number(at))
    }

    #[inline]
    pub(crate) fn likely_number(&self, at: Point) -> u8 {
        let known = self.number(at);
        let later = self.palette.terrain(known).and_then(|it| it.settles);
        later.filter(|_| !self.is_visible(at)).unwrap_or(known)
    }

    /// How a square is known, if it is.
    pub fn seen(&self, at: Point) -> Option<Seen> {
        if self.is_visible(at) {
            Some(Seen::Visible)
        } else if self.is_discovered(at) {
            Some(Seen::Remembered)
        } else {
            (self.foreseen.get(at) != 0).then_some(Seen::Foreseen)
        }
    }

    /// Whether a square has been seen in this timeline.
    #[inline]
    pub fn is_discovered(&self, at: Point) -> bool {
        self.known.get(at) != 0
    }

    /// Whether a square is undiscovered, or next to one that is.
    #[inline]
    pub fn is_frontier(&self, at: Point) -> bool {
        let new = |at: Point| !self.is_discovered(at) && self.size().contains(at);
        new(at) || (self.known.around(at).contains(&0) && at.neighbours().into_iter().any(new))
    }

    /// Whether a square is in sight.
    #[inline]
    pub fn is_visible(&self, at: Point) -> bool {
        self.sight.is_visible(at)
    }

    /// Whether a square is in true line of sight, as aiming requires.
    pub fn is_in_line(&self, at: Point) -> bool {
        self.sight.is_in_line(at)
    }

    /// How brightly a square in sight is lit, from 0 to [`FULL_LIGHT`](crate::content::FULL_LIGHT).
    /// `None` for any other square, by daylight, and in a game that has no light.
    pub fn light(&self, at: Point) -> Option<u8> {
        self.sight.light(at)
    }

    /// The squares in sight, in reading order.
    pub fn visible(&self) -> impl Iterator<Item = Point> {
        self.sight.listed().visible.squares()
    }

    /// The traps and scenery last seen on a square.
    pub fn fixtures_at(&self, at: Point) -> impl Iterator<Item = &Fixture> {
        self.scenery.at(at).filter_map(|kind| self.palette.fixtures.get(&kind))
    }

    /// The known traps and scenery of one layer, in reading order.
    pub fn fixtures_on(&self, layer: i32) -> impl Iterator<Item = (Point, &Fixture)> {
        let kinds = self.scenery.on(layer).iter();
        kinds.filter_map(|(at, kind)| Some((*at, self.palette.fixtures.get(kind)?)))
    }

    /// All known traps and scenery, in reading order.
    pub fn fixtures(&self) -> impl Iterator<Item = (Point, &Fixture)> {
        self.scenery.iter().filter_map(|(at, kind)| Some((*at, self.palette.fixtures.get(kind)?)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |grid: &Grid| grid.changes_from(&Grid::filled(self.size(), 0)).len();
        f.debug_struct("Map")
            .field("discovered", &count(&self.known))
            .field("foreseen", &count(&self.foreseen))
            .field("visible", &self.visible().count())
            .field("fixtures", &self.scenery.iter().count())
            .finish()
    }
}
