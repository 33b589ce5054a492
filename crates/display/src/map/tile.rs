//! How one square looks: its glyph, and its colours in the light, in memory and in foresight.

use std::f32::consts::TAU;

use ratatui_core::style::Modifier;
use undelve_core::assist::is_dying;
use undelve_core::content::{Class, Colour, FULL_LIGHT, Footing, Look, Terrain};
use undelve_core::show::palette;
use undelve_core::{Cloud, Point, Seen, View};

use crate::shade::Shade;
use crate::theme::{Colours, Theme};

const MEMORY: Colour = Colour(112, 124, 176);
const LAMPLIGHT: Colour = Colour(255, 190, 110);
const GLOOM: Colour = Colour(150, 150, 160);
/// The brightest level of light that is drawn dim where there are no shades.
const DIM_LIGHT: u8 = 2;
/// The volume at which gas hides the ground.
const THICK: f32 = 25.0;
const FORESIGHT: Colour = Colour(176, 116, 220);

/// A square as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// One cell wide.
    pub glyph: char,
    /// The glyph's colour.
    pub fg: Colour,
    /// The colour behind it.
    pub bg: Colour,
    /// What stands in for colour where there is too little.
    pub modifier: Modifier,
    /// Whether it would look different a moment later.
    pub(super) lively: bool,
}

/// All that a square's look depends on, besides where it is.
pub struct Lighting<'a> {
    /// What is known.
    pub view: &'a View,
    /// What the terminal can show.
    pub theme: Theme,
    /// The time in seconds, if things are to move.
    pub clock: Option<f32>,
}

impl Tile {
    /// What is drawn where nothing is known.
    pub const BLANK: Self = Self {
        glyph: ' ',
        fg: palette::TEXT,
        bg: palette::NIGHT,
        modifier: Modifier::empty(),
        lively: false,
    };

    /// Drained of its own colours and given another, at some strength.
    #[must_use]
    pub fn toned(self, tone: Colour, strength: f32) -> Self {
        let fg = self.fg.mix(tone.lit(0.35 + self.fg.brightness()), strength);
        let bg = self.bg.mix(tone.lit(self.bg.brightness() * 1.3), strength);
        Self { fg, bg, ..self }
    }

    /// Darker below 1.
    #[must_use]
    pub fn lit(self, light: f32) -> Self {
        Self {
            fg: palette::NIGHT.mix(self.fg, light),
            bg: palette::NIGHT.mix(self.bg, light),
            ..self
        }
    }

    /// With another glyph on the same ground.
    #[must_use]
    pub fn showing(self, glyph: char, fg: Colour) -> Self {
        let bg =
            if fg.brightness() - self.bg.brightness() < 0.35 { self.bg.lit(0.5) } else { self.bg };
        Self { glyph, fg, bg, modifier: Modifier::empty(), ..self }
    }
}

impl Lighting<'_> {
    /// The look of a square. One that is known to be bare is not searched for creatures and things.
    pub fn tile(&self, at: Point, is_bare: bool) -> Tile {
        let map = self.view.map();
        let overhead = |tile| if is_bare { tile } else { self.overhead(at, tile) };
        let Some((terrain, seen)) = map.terrain(at).and_then(|it| Some((it, map.seen(at)?))) else {
            return overhead(Tile::BLANK);
        };
        let mut tile = self.ground(at, terrain, seen == Seen::Visible);
        if terrain.footing() == Footing::Drop {
            tile = self.depths(at.below(), tile);
        }
        if let Some(level) = map.light(at) {
            tile = self.at_level(level, tile);
        } else if seen == Seen::Visible && self.theme.shades() {
            tile = self.in_light(at, tile);
        }
        let cloud = self.view.cloud_at(at);
        if let Some(cloud) = cloud {
            tile = self.in_cloud(cloud, terrain, tile);
        }
        let is_ground = |look: &Look| {
            [Some(terrain), cloud.map(|it| it.gas)]
                .iter()
                .flatten()
                .any(|it| std::ptr::eq(look, it.look()))
        };
        let top = if is_bare { None } else { self.view.top(at).filter(|it| !is_ground(it)) };
        if let Some(look) = top {
            tile = self.thing(at, look, tile);
        }
        let me = self.view.me();
        if at == me.position() && me.health() <= 0 && me.max_health() > 0 {
            tile =
                Tile { glyph: me.look().glyph(), fg: palette::BAD, bg: Colour(70, 0, 0), ..tile };
        }
        let landmark = top.is_some() || terrain.stairs().is_some() || terrain.opens_to().is_some();
        overhead(self.out_of_sight(tile, seen, landmark))
    }

    fn ground(&self, at: Point, terrain: &Terrain, moving: bool) -> Tile {
        let (look, extra) = (terrain.look(), terrain.look().extra());
        let motion = extra.get("motion").and_then(|it| it.as_str());
        let clock = self.clock.filter(|_| moving && motion.is_some());
        let (time, x, y, grain) = (clock.unwrap_or(0.0), at.x as f32, at.y as f32, noise(at, 0));
        let beat = if motion == Some("flicker") { (time * 6.0 + grain) as u32 } else { 0 };
        let pick = |count: usize, salt: u32| (noise(at, salt + 16 * beat) * count as f32) as usize;

        let glyphs = extra.get("glyphs").and_then(|it| it.as_str()).unwrap_or_default();
        let glyph = glyphs.chars().nth(pick(glyphs.chars().count(), 1));
        let glyph = glyph.filter(|c| *c != look.glyph() && self.theme.fits(*c));
        let colours = extra.get("colours").and_then(|it| it.as_array());
        let colour = colours.and_then(|all| all.get(pick(all.len(), 2))?.as_str()?.parse().ok());
        let colour: Colour = colour.unwrap_or(look.colour());

        let wave = |phase: f32| (phase * TAU).sin();
        let (pen, ground) = match motion {
            _ if !self.theme.shades() => (0.0, 0.0),
            Some("flow") => {
                let swell = wave(x * 0.13 + y * 0.21 - time * 0.35 + grain * 0.35);
                (swell * 0.28, swell * 0.14)
            }
            Some("glow") => {
                let heat = wave(grain + time * (0.25 + noise(at, 3) * 0.5));
                (heat * 0.15, heat * 0.25)
            }
            Some("flicker") => {
                let heat = wave(grain + time * (1.1 + noise(at, 3)));
                (heat * 0.12, heat * 0.3)
            }
            Some("billow") => {
                let roll = wave(x * 0.17 - y * 0.11 + time * 0.4 + grain * 0.6);
                (roll * 0.25, roll * 0.2)
            }
            Some("sway") => (wave(x * 0.07 - y * 0.04 - time * 0.22 + grain * 0.2) * 0.18, 0.0),
            _ => ((grain - 0.5) * 0.3, (noise(at, 4) - 0.5) * 0.24),
        };
        let modifier = match terrain.footing() {
            _ if self.theme.colours != Colours::None => Modifier::empty(),
            Footing::Hazard => Modifier::REVERSED,
            _ if motion == Some("flicker") => Modifier::REVERSED,
            Footing::Water => Modifier::UNDERLINED,
            _ => Modifier::empty(),
        };
        let bare = look.colour().lit(0.17);
        // Of sixteen colours, a ground is worth spending only on what cannot be walked on.
        let fluid = matches!(terrain.footing(), Footing::Water | Footing::Hazard)
            || motion == Some("flicker");
        let ground = if !self.theme.shades() && !fluid { -1.0 } else { ground };
        Tile {
            glyph: glyph.unwrap_or_else(|| self.theme.glyph(look)),
            fg: colour.lit(1.0 + pen),
            bg: look.background().unwrap_or(bare).lit(1.0 + ground),
            modifier,
            lively: clock.is_some() && self.theme.shades(),
        }
    }

    /// Gas tints a square by how thick it is. Its glyph gives way to stairs, doors and what hurts.
    fn in_cloud(&self, cloud: Cloud<'_>, terrain: &Terrain, under: Tile) -> Tile {
        let gas = self.ground(cloud.at, cloud.gas, true);
        let thickness = (f32::from(cloud.volume) / THICK).sqrt().clamp(0.3, 0.9);
        let is_landmark = terrain.stairs().is_some()
            || terrain.closes_to().is_some()
            || terrain.footing() != Footing::Firm
            || self.view.passing_harm(cloud.at) == Some(terrain);
        let bg = if self.theme.shades() { under.bg.mix(gas.bg, thickness) } else { under.bg };
        match is_landmark {
            true => Tile { bg, modifier: under.modifier | Modifier::ITALIC, ..under },
            false => Tile { bg, fg: gas.fg.lit(0.6 + thickness / 2.0), ..gas },
        }
    }

    /// The layer below shows dimly through a drop. Bare ground there keeps the drop's own glyph, so
    /// that it is never taken for a floor.
    fn depths(&self, below: Point, drop: Tile) -> Tile {
        let Some(terrain) = self.view.map().terrain(below) else { return drop };
        let ground = self.ground(below, terrain, false).toned(MEMORY, 0.5).lit(0.4);
        let top = self.view.top(below).filter(|it| !std::ptr::eq(*it, terrain.look()));
        let (glyph, fg) = match top {
            Some(look) => (self.theme.glyph(look), palette::legible(look.colour()).lit(0.7)),
            None if !self.theme.shades() => return drop,
            None => (drop.glyph, drop.fg.mix(ground.fg, 0.5)),
        };
        let modifier = if top.is_some() { Modifier::ITALIC } else { Modifier::empty() };
        Tile { glyph, fg, bg: ground.bg.mix(drop.bg, 0.4), modifier, lively: false }
    }

    /// Someone on the layer above, seen up through a drop.
    fn overhead(&self, at: Point, tile: Tile) -> Tile {
        match self.view.creature_at(at.above()).filter(|_| self.view.creature_at(at).is_none()) {
            Some(it) => {
                let tile = self.thing(at.above(), it.look(), tile);
                Tile { modifier: tile.modifier | Modifier::ITALIC | Modifier::UNDERLINED, ..tile }
            }
            None => tile,
        }
    }

    /// In a game with light, the ground is warm near a source and grey where none reaches. Things keep
    /// their own colours, so that the dark never hides what the rules show.
    fn at_level(&self, level: u8, tile: Tile) -> Tile {
        if !self.theme.shades() {
            let dim = if level <= DIM_LIGHT { Modifier::DIM } else { Modifier::empty() };
            return Tile { modifier: tile.modifier | dim, ..tile };
        }
        let share = f32::from(level) / f32::from(FULL_LIGHT);
        let (tile, light) = (tile.toned(GLOOM, 0.6 * (1.0 - share).powi(2)), 0.72 + 0.55 * share);
        let bg = tile.bg.lit(light).mix(LAMPLIGHT, 0.16 * share * share);
        Tile { fg: tile.fg.lit(light), bg, ..tile }
    }

    /// In any other game, the viewer's lamp is warm underground, and fades with distance.
    fn in_light(&self, at: Point, tile: Tile) -> Tile {
        let (me, sight) = (self.view.position(), self.view.me().stat("sight"));
        if sight <= 0 {
            return tile;
        }
        let far = ((at.x - me.x) as f32).hypot((at.y - me.y) as f32) / sight as f32;
        let (dusk, warmth) = if at.z == 0 { (0.15, 0.0) } else { (0.36, 0.07) };
        let light = if tile.lively { 1.0 } else { 1.12 - dusk * far.min(1.1) };
        let bg = tile.bg.lit(light).mix(LAMPLIGHT, warmth * (1.0 - far));
        Tile { fg: tile.fg.lit(light), bg, ..tile }
    }

    fn thing(&self, at: Point, look: &Look, ground: Tile) -> Tile {
        let mut tile = ground.showing(self.theme.glyph(look), palette::legible(look.colour()));
        tile.bg = look.background().unwrap_or(tile.bg);
        let creature = self.view.creature_at(at);
        let loose = || self.view.things_at(at).any(|it| it.class() <= Class::Item);
        if creature.is_some() || loose() {
            (tile.bg, tile.modifier) =
                (tile.bg.lit(if creature.is_some() { 0.45 } else { 0.8 }), Modifier::BOLD);
        }
        match creature {
            // Others may have the same glyph, so the viewer is the one on a light ground.
            Some(it) if at == self.view.position() => match self.theme.colours {
                Colours::None => tile.modifier |= Modifier::REVERSED,
                _ if is_dying(it) => (tile.fg, tile.bg) = (palette::BRIGHT, Colour(200, 30, 30)),
                _ => (tile.fg, tile.bg) = (Colour(0, 0, 0), Colour(226, 222, 210)),
            },
            Some(it) if it.is_foe() && !self.theme.shades() => {
                tile.modifier |= Modifier::UNDERLINED
            }
            Some(it) if it.is_foe() => tile.bg = tile.bg.mix(Colour(130, 8, 12), 0.65),
            _ => {}
        }

        tile
    }

    /// Stairs, doors and apparatus keep more of their colour, so that they can be found again.
    fn out_of_sight(&self, tile: Tile, seen: Seen, landmark: bool) -> Tile {
        let (tone, basic, modifier) = match seen {
            Seen::Visible => return tile,
            Seen::Foreseen => (FORESIGHT, Colour(140, 0, 140), Modifier::DIM | Modifier::ITALIC),
            _ => (MEMORY, Colour(90, 90, 90), Modifier::DIM),
        };
        match self.theme.colours {
            Colours::None => Tile { modifier: tile.modifier | modifier, ..tile },
            Colours::Basic if landmark => Tile { fg: tile.fg.lit(0.7), bg: palette::NIGHT, ..tile },
            Colours::Basic => Tile { fg: basic, bg: palette::NIGHT, ..tile },
            _ if landmark => Tile { fg: tile.fg.lit(0.9), ..tile.toned(tone, 0.6).lit(0.6) },
            _ => tile.toned(tone, 0.6).lit(0.66),
        }
    }
}

/// A number in `0..1` that belongs to a square, so that it keeps its look from frame to frame.
pub fn noise(at: Point, salt: u32) -> f32 {
    let mix = |hash: u32, n: u32| {
        let hash = (hash ^ n).wrapping_mul(0x9e37_79b1);
        (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca6b) ^ (hash >> 11)
    };
    let hash = [at.x as u32, at.y as u32, at.z as u32, salt].into_iter().fold(0x2545_f491, mix);
    (hash >> 8) as f32 / (1 << 24) as f32
}

#[cfg(test)]
mod tests {
    use undelve_core::testkit::Scenario;
    use undelve_core::{HeroId, Registry, Ruleset, Sources};

    use super::*;

    #[test]
    fn the_ground_is_brighter_toward_a_light_and_dim_in_the_dark_even_without_colour() {
        let content =
            "light.terrain.lamp = 4\ncreature.hero = {}\nterrain = { floor = {}, lamp = {} }";
        let rules = Ruleset::new(&Sources::new().with("game.toml", content), &Registry::new());
        let state = Scenario::new(&rules.unwrap(), "@.......*").key('*', "lamp").start();
        let view = &state.view(HeroId::FIRST).unwrap();
        let tile = |colours, x| {
            let theme = Theme { colours, ..Theme::default() };
            Lighting { view, theme, clock: None }.tile(Point::new(x, 0, 0), false)
        };
        let brightness = [1, 5, 7].map(|x| tile(Colours::True, x).bg.brightness());
        assert!(brightness.is_sorted_by(|a, b| a < b), "{brightness:?}");
        assert_eq!(tile(Colours::True, 3), Tile::BLANK);
        assert_eq!(
            [1, 7].map(|x| tile(Colours::None, x).modifier),
            [Modifier::DIM, Modifier::empty()]
        );
    }
}
