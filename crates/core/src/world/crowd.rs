//! Who stands on each square of a layer that has too many creatures to search through.

use std::sync::Arc;

use crate::geometry::{Point, Size};
use crate::id::ThingId;

/// Versions share the rows in which no one moved.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowd(Vec<Arc<Row>>);

#[derive(Clone, Debug, Default)]
struct Row {
    ids: Vec<Option<ThingId>>,
    /// A bit for each of those that is someone.
    taken: Vec<u64>,
}

impl Crowd {
    #[inline]
    pub fn get(&self, at: Point) -> Option<ThingId> {
        *self.0.get(at.y as usize)?.ids.get(at.x as usize)?
    }

    /// The 64 squares from a column that 64 divides.
    pub fn taken(&self, x: i32, y: i32) -> u64 {
        self.0.get(y as usize).and_then(|row| row.taken.get(x as usize / 64)).map_or(0, |it| *it)
    }

    /// Whoever is on `length` squares eastward from one.
    pub fn in_row(&self, first: Point, length: i32) -> impl Iterator<Item = ThingId> {
        let row = self.0.get(first.y as usize).map_or(&[][..], |row| &row.ids);
        row.iter().skip(first.x as usize).take(length.max(0) as usize).flatten().copied()
    }

    /// Squares outside the largest world are ignored.
    pub fn set(&mut self, at: Point, id: Option<ThingId>) {
        if !Size::MAX.contains(at.on_layer(0)) {
            return;
        }
        let (x, y) = (at.x as usize, at.y as usize);
        self.0.resize_with(self.0.len().max(y + 1), Arc::default);
        let Row { ids, taken } = Arc::make_mut(&mut self.0[y]);
        ids.resize(ids.len().max(x + 1), None);
        taken.resize(ids.len().div_ceil(64), 0);
        ids[x] = id;
        taken[x / 64] = taken[x / 64] & !(1 << (x % 64)) | u64::from(id.is_some()) << (x % 64);
    }

    /// Takes someone off a square, unless another has just taken their place.
    pub fn leave(&mut self, at: Point, id: ThingId) {
        if self.get(at) == Some(id) {
            self.set(at, None);
        }
    }
}
