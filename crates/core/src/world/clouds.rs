//! Gases, which are terrain that hangs over a square instead of lying on it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use crate::content::{Palette, Terrain};
use crate::geometry::Point;

/// The gas over one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cloud<'a> {
    /// The square.
    pub at: Point,
    /// Its look, tags and effects, and whether it blocks sight.
    pub gas: &'a Terrain,
    /// How much there is of it.
    pub volume: u16,
}

/// A square, the number of its gas, and the volume.
pub(crate) type StoredCloud = (Point, u8, u16);

/// In reading order, one to a square. Most worlds have none, and then a copy costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Clouds(Option<Arc<[StoredCloud]>>);

impl Clouds {
    #[inline]
    pub fn stored(&self) -> &[StoredCloud] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn iter<'a>(&self, palette: &'a Palette) -> impl Iterator<Item = Cloud<'a>> {
        self.stored().iter().filter_map(|it| Self::read(it, palette))
    }

    #[inline]
    pub fn at<'a>(&self, at: Point, palette: &'a Palette) -> Option<Cloud<'a>> {
        let all = self.0.as_deref()?;
        Self::read(&all[all.binary_search_by_key(&at, |it| it.0).ok()?], palette)
    }

    /// Those on a layer, in the rows within `reach` of a square's.
    pub fn near(&self, at: Point, reach: i32) -> &[StoredCloud] {
        let before = |y| self.stored().partition_point(|(it, ..)| (it.z, it.y) < (at.z, y));
        &self.stored()[before(at.y - reach)..before(at.y + reach + 1)]
    }

    fn read<'a>(&(at, gas, volume): &StoredCloud, palette: &'a Palette) -> Option<Cloud<'a>> {
        Some(Cloud { at, gas: palette.terrain(gas)?, volume })
    }
}

impl FromIterator<StoredCloud> for Clouds {
    fn from_iter<I: IntoIterator<Item = StoredCloud>>(clouds: I) -> Self {
        let clouds: Vec<_> = clouds.into_iter().collect();
        Self((!clouds.is_empty()).then(|| clouds.into()))
    }
}

impl World {
    /// All the gas that there is, in reading order.
    pub fn clouds(&self) -> impl Iterator<Item = Cloud<'_>> {
        self.clouds.iter(&self.content.palette)
    }

    /// The gas over a square.
    #[inline]
    pub fn cloud_at(&self, at: Point) -> Option<Cloud<'_>> {
        self.clouds.at(at, &self.content.palette)
    }

    /// Whether these are in reading order, inside the world, and each of some gas.
    pub(crate) fn can_have(&self, clouds: &Clouds) -> bool {
        let fits = |&(at, gas, volume): &StoredCloud| {
            self.size().contains(at) && volume > 0 && self.content.palette.terrain(gas).is_some()
        };
        clouds.stored().is_sorted_by(|a, b| a.0 < b.0) && clouds.stored().iter().all(fits)
    }

    /// Changes the gas and the masks, and no one's knowledge. It returns the squares that have begun
    /// or ceased to block sight.
    pub(crate) fn write_clouds(&mut self, clouds: Clouds) -> Vec<Point> {
        let (content, old) = (self.content.clone(), std::mem::replace(&mut self.clouds, clouds));
        let new = self.clouds.clone();
        let either = old.iter(&content.palette).chain(new.iter(&content.palette));
        let squares = either.filter(|it| it.gas.is_opaque()).map(|it| it.at);
        squares.filter(|at| self.update_masks(*at)).collect()
    }

    pub(super) fn keep_clouds(&mut self, keep: impl Fn(Point) -> bool) {
        self.write_clouds(self.clouds.stored().iter().copied().filter(|it| keep(it.0)).collect());
    }
}
