//! How brightly squares are lit, in a game that has light.
//!
//! No light is stored in the world. It is worked out from its sources for the squares that someone
//! looks at, so only contenders' sight has to be renewed when a source changes.

use super::{Spot, Thing, World};
use crate::bits::Bits;
use crate::content::{FULL_LIGHT, Light};
use crate::geometry::Point;
use crate::id::ThingId;
use crate::sight::{self, Field, MAX_RADIUS};

/// A thing or a square that shines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LightSource {
    pub at: Point,
    /// As for sight, the squares at this distance are just beyond it.
    pub radius: u32,
}

impl LightSource {
    /// From [`FULL_LIGHT`] at the source down to 2 at its rim, if nothing is in the way.
    #[inline]
    fn level_at(self, at: Point) -> u8 {
        if !self.at.within(at, self.radius) {
            return 0;
        }
        let (dx, dy) = (self.at.x.abs_diff(at.x), self.at.y.abs_diff(at.y));
        let fall = u32::from(FULL_LIGHT - 1);
        FULL_LIGHT - ((fall * fall * (dx * dx + dy * dy)).isqrt() / self.radius) as u8
    }

    /// Whether it could light anything within `reach` moves of a square.
    pub fn reaches(self, centre: Point, reach: u32) -> bool {
        self.at.distance(centre) < reach + self.radius
    }
}

/// The light on the squares around an observer, on their layer.
pub(super) struct Illumination {
    origin: Point,
    reach: i32,
    levels: Vec<u8>,
}

impl Illumination {
    #[inline]
    pub fn level(&self, at: Point) -> u8 {
        self.place(at).map_or(0, |place| self.levels[place])
    }

    #[inline]
    fn brighten(&mut self, at: Point, level: u8) {
        if let Some(place) = self.place(at) {
            self.levels[place] = self.levels[place].max(level);
        }
    }

    #[inline]
    fn place(&self, at: Point) -> Option<usize> {
        let (x, y) = (at.x - self.origin.x + self.reach, at.y - self.origin.y + self.reach);
        let side = 2 * self.reach + 1;
        ((0..side).contains(&x) && (0..side).contains(&y)).then(|| (y * side + x) as usize)
    }
}

impl World {
    /// How brightly a square is lit, from 0 to [`FULL_LIGHT`], which it always is in a game that has
    /// no `[light]`.
    pub fn light_at(&self, at: Point) -> u8 {
        let Some(light) = self.light_on(at.z) else { return FULL_LIGHT };
        self.light_from(light, &self.light_sources(light, at, 0), at)
    }

    /// The same, given the sources on that layer.
    pub(super) fn light_from(&self, light: &Light, sources: &[LightSource], at: Point) -> u8 {
        let reaching =
            sources.iter().filter(|it| it.level_at(at) > 0 && self.is_shone_on(at, **it));
        reaching.map(|it| it.level_at(at)).fold(light.ambient_on(at.z), u8::max)
    }

    /// The content's light, unless a layer has daylight.
    #[inline]
    pub(crate) fn light_on(&self, z: i32) -> Option<&Light> {
        self.content.light.as_deref().filter(|it| it.ambient_on(z) < FULL_LIGHT)
    }

    /// [`World::light_at`] for all that is in a field. What blocks sight is lit only as brightly as the
    /// open squares of `line` beside it, so that a wall shows no light that is behind it.
    pub(super) fn illuminate(
        &self,
        light: &Light,
        origin: Point,
        reach: u32,
        [line, visible]: [&Field; 2],
        clear: &Bits,
    ) -> Illumination {
        let side = 2 * reach as usize + 1;
        let levels = vec![light.ambient_on(origin.z); side * side];
        let mut lit = Illumination { origin, reach: reach as i32, levels };
        let mut open = Illumination { levels: vec![0; side * side], ..lit };
        for source in self.light_sources(light, origin, reach) {
            let shine = |at| {
                let (level, is_clear) = (source.level_at(at), clear.get(at));
                if is_clear || at == source.at {
                    lit.brighten(at, level);
                }
                if is_clear && line.contains(at) {
                    open.brighten(at, level);
                }
            };
            // Nothing comes between a source and its neighbours.
            if source.radius <= 2 {
                visible.each_near(source.at, source.radius - 1, shine);
            } else if visible.has_any_near(source.at, source.radius - 1) {
                Field::in_line_of(source.at, source.radius, clear).each_shared(visible, shine);
            }
        }
        visible.each_outside(clear, |at| {
            let beside = at.neighbours().into_iter().map(|at| open.level(at));
            lit.brighten(at, beside.fold(0, u8::max));
        });
        lit
    }

    /// What a thing lights, where it is now.
    #[inline]
    pub(crate) fn light_of(&self, id: ThingId) -> Option<LightSource> {
        self.content.light.as_ref()?;
        let thing = self.thing(id)?;
        let (Spot::Standing(z) | Spot::Lying(Point { z, .. })) = thing.record.own.spot else {
            return None;
        };
        thing.shine(self.light_on(z)?)
    }

    /// Those on a square's layer that could light anything within `reach` moves of it.
    pub(super) fn light_sources(
        &self,
        light: &Light,
        centre: Point,
        reach: u32,
    ) -> Vec<LightSource> {
        let layer = self.layer(centre.z).filter(|_| light.ambient_on(centre.z) < FULL_LIGHT);
        let Some(layer) = layer else { return Vec::new() };
        let mut sources = Vec::with_capacity(64);
        let ids = layer.actors.iter().map(|it| it.id).chain(layer.lying.iter().map(|it| it.id));
        ids.for_each(|id| sources.extend(self.thing(id).and_then(|it| it.shine(light))));
        layer.masks.glowing().each_near(centre, reach + light.widest_terrain(), |at| {
            sources.push(LightSource { at, radius: self.terrain(at).glow.into() });
        });
        sources.retain(|it| it.reaches(centre, reach));
        sources
    }

    fn is_shone_on(&self, at: Point, source: LightSource) -> bool {
        let clear = self.layer(at.z).map(|layer| layer.masks.clear());
        at.distance(source.at) <= 1
            || clear.is_some_and(|clear| sight::sees(source.at, at, |p| clear.get(p)))
    }
}

impl Thing<'_> {
    /// Whether, from a square, it needs no light to see another that is in its line of sight.
    #[inline]
    pub(super) fn sees_unlit(&self, light: &Light, from: Point) -> impl Fn(Point) -> bool + use<> {
        let radius = light.night_sight.of(self.sheet()).max(0).unsigned_abs();
        move |at| from.distance(at) <= 1 || from.within(at, radius)
    }

    /// What is held shines only through its wearer's stat. Put down, it gives that light by itself.
    #[inline]
    fn shine(&self, Light { stat, .. }: &Light) -> Option<LightSource> {
        let radius = match self.record.own.spot {
            Spot::Standing(_) => stat.of(self.sheet()),
            Spot::Lying(_) => stat.of(self.sheet()).max(stat.of(self.prototype().grants())),
            Spot::Carried(_) | Spot::Worn(_) | Spot::Away(_) => 0,
        };
        let radius = u32::try_from(radius).ok().filter(|radius| *radius > 0)?.min(MAX_RADIUS);
        Some(LightSource { at: self.position(), radius })
    }
}
