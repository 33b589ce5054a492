//! The map at one instant, square by square.

mod effects;
mod tile;

use std::sync::Arc;
use std::time::Duration;

use ratatui_core::style::Modifier;
use undelve_core::content::{Colour, Look, Terrain};
use undelve_core::show::palette;
use undelve_core::{Point, Sighting, View};

use crate::shade::Shade;
use crate::theme::{Colours, Theme};
pub(crate) use effects::Effects;
use tile::Lighting;
pub use tile::Tile;

/// The map at one instant. A painter asks for the tiles that it has room for.
#[derive(Clone, Debug)]
pub struct MapPicture {
    /// What is known.
    pub view: Arc<View>,
    /// The square to put in the middle, which also says which layer to show.
    pub centre: Point,
    /// A square that must be in sight, even if the map has to scroll.
    pub follow: Option<Point>,
    pub(crate) theme: Theme,
    /// The time, unless nothing is to move.
    pub(crate) clock: Option<Duration>,
    pub(crate) effects: Effects,
    /// How strongly it is tinted as a view of the past.
    pub(crate) age: Option<f32>,
    pub(crate) ghosts: Vec<Point>,
    /// Where a ghost or an echo is about to go.
    pub(crate) ghost_path: Vec<Point>,
    pub(crate) threatened: Vec<Point>,
    pub(crate) cursor: Option<Point>,
    pub(crate) marks: Vec<(Point, Colour)>,
}

impl MapPicture {
    /// A view with nothing over it. With a clock, water flows and fire glows.
    pub fn new(view: Arc<View>, theme: Theme, clock: Option<Duration>) -> Self {
        let (follow, effects, age, ghosts, ghost_path, threatened, cursor, marks) =
            Default::default();
        let centre = view.position();
        Self {
            view,
            centre,
            follow,
            theme,
            clock,
            effects,
            age,
            ghosts,
            ghost_path,
            threatened,
            cursor,
            marks,
        }
    }

    /// How strongly it is tinted as a view of the past, if it is one.
    pub fn age(&self) -> Option<f32> {
        self.age
    }

    /// The square that is being examined or aimed at.
    pub fn cursor(&self) -> Option<Point> {
        self.cursor
    }

    /// The look of a square, with all that is happening to it.
    pub fn tile(&self, at: Point) -> Tile {
        self.drawn(at, false)
    }

    /// The tiles of a block of squares in reading order, each with what is [on top](View::top) there. For
    /// many squares this is far quicker than asking for each.
    pub fn tiles(
        &self,
        corner: Point,
        [width, height]: [u16; 2],
    ) -> impl Iterator<Item = (Point, Tile, Option<&Look>)> {
        let (view, [width, height]) = (&*self.view, [width, height].map(i32::from));
        let mut is_bare = vec![true; width as usize * height as usize];
        let seen = view.creatures().iter().chain(view.things()).map(Sighting::position);
        let remembered = view.map().fixtures_on(corner.z).map(|(at, _)| at);
        for at in seen.chain(remembered).chain([view.position()]) {
            let (dx, dy) = (at.x.saturating_sub(corner.x), at.y.saturating_sub(corner.y));
            if (0..width).contains(&dx) && (0..height).contains(&dy) {
                is_bare[dy as usize * width as usize + dx as usize] = false;
            }
        }
        let squares =
            (0..height).flat_map(move |dy| (0..width).map(move |dx| corner.offset(dx, dy)));
        squares.zip(is_bare).map(move |(at, is_bare)| {
            let ground = || view.cloud_at(at).map(|it| it.gas).or_else(|| view.map().terrain(at));
            let top = if is_bare { ground().map(Terrain::look) } else { view.top(at) };
            (at, self.drawn(at, is_bare), top)
        })
    }

    fn drawn(&self, at: Point, is_bare: bool) -> Tile {
        let (view, theme) = (&*self.view, self.theme);
        let clock = self.clock.map(|it| (it.as_secs_f64() % 3600.0) as f32);
        let mut tile = Lighting { view, theme, clock }.tile(at, is_bare);
        if self.ghosts.contains(&at) {
            tile = self.with_ghost(tile, at);
        } else if self.ghost_path.contains(&at) {
            match theme.shades() {
                true => tile.bg = tile.bg.mix(palette::TIME, 0.26),
                false => tile.modifier |= Modifier::UNDERLINED,
            }
        }
        if self.threatened.contains(&at) {
            (tile.bg, tile.modifier) = (Colour(200, 20, 20), tile.modifier | Modifier::UNDERLINED);
        }
        if let Some(strength) = self.age.filter(|_| at != view.position() && theme.shades()) {
            let kept = view.creature_at(at).map(|_| tile.fg);
            tile = tile.toned(palette::TIME, strength);
            tile.fg = kept.unwrap_or(tile.fg);
        }
        self.marked(self.effects.apply(tile, at, self.clock.unwrap_or_default(), theme), at)
    }

    /// One colour for a square, for a map too small for glyphs. Underground, it is the open ground that
    /// shows the shape of a level.
    pub fn dot(&self, at: Point) -> Colour {
        let Some(terrain) = self.view.map().terrain(at) else { return palette::NIGHT };
        let strength = match (at.z, terrain.is_solid()) {
            (0, true) => 0.5,
            (0, false) => 0.25,
            (_, true) => 0.0,
            (_, false) => 0.6,
        };
        terrain.look().background().unwrap_or(palette::NIGHT).mix(terrain.look().colour(), strength)
    }

    fn with_ghost(&self, tile: Tile, at: Point) -> Tile {
        let tile = Tile { bg: tile.bg.mix(palette::TIME, 0.22), ..tile };
        let glyph = self.theme.glyph(self.view.me().look());
        let ghost = Tile { glyph, fg: palette::TIME.lit(0.85), modifier: Modifier::ITALIC, ..tile };
        if self.view.creature_at(at).is_none() { ghost } else { tile }
    }

    fn marked(&self, mut tile: Tile, at: Point) -> Tile {
        if self.cursor.is_some_and(|it| it.on_layer(at.z) == at) {
            if self.theme.colours == Colours::None {
                tile.modifier = Modifier::REVERSED | Modifier::UNDERLINED | Modifier::BOLD;
            } else {
                (tile.fg, tile.bg) = (Colour(0, 0, 0), Colour(255, 226, 140));
            }
        } else if let Some((_, colour)) = self.marks.iter().find(|(it, _)| *it == at) {
            if tile.glyph == ' ' {
                (tile.glyph, tile.fg) = ('·', colour.lit(0.7));
            } else if self.theme.shades() {
                tile.fg = tile.fg.mix(palette::BRIGHT, 0.4);
                tile.bg = tile.bg.mix(*colour, 0.36);
            } else {
                (tile.fg, tile.modifier) = (*colour, Modifier::REVERSED);
            }
        }
        tile
    }
}

/// Whether any terrain in sight moves by itself.
pub(crate) fn ripples(view: &View) -> bool {
    let moves =
        |at| view.map().terrain(at).and_then(|it| it.look().extra().get("motion")).is_some();
    view.clouds().next().is_some() || view.map().visible().any(moves)
}

#[cfg(test)]
mod tests {
    use undelve_core::testkit::Scenario;
    use undelve_core::{HeroId, Registry, Ruleset, Sources};

    use super::*;

    #[test]
    fn a_block_of_tiles_is_as_its_squares_are_one_by_one() {
        let content = "creature = { hero = {}, rat = {} }\nitem.coin = {}\nscenery.urn = {}\nterrain.floor = {}";
        let rules = Ruleset::new(&Sources::new().with("game.toml", content), &Registry::new());
        let scene = Scenario::new(&rules.unwrap(), "@.r.\n.$.&").key('r', "rat");
        let state = scene.key('$', "coin").key('&', "urn").start();
        let map =
            MapPicture::new(state.view(HeroId::FIRST).unwrap().into(), Theme::default(), None);
        let tiles: Vec<_> = map.tiles(Point::new(-1, -1, 0), [6, 4]).collect();
        assert_eq!((tiles.len(), tiles[9].2.map(Look::name)), (24, Some("rat")));
        for (at, tile, top) in tiles {
            assert_eq!((tile, top), (map.tile(at), map.view.top(at)), "{at}");
        }
    }
}
