//! Who stands on each square of a layer that has too many creatures to search through.

use std::sync::Arc;

use crate::geometry::{Point, Size};
use crate::id::ThingId;

/// Versions share the rows in which no one moved.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowd(Vec<Arc<Row>>);

/// It lists only those who are there, so that a move in a wide world copies little.
#[derive(Clone, Debug, Default)]
struct Row {
    /// Each with their column, from the west.
    standing: Vec<(i32, ThingId)>,
    /// A bit for each of those columns.
    taken: [u64; (Size::MAX.width() as usize).div_ceil(64)],
}

impl Crowd {
    #[inline]
    pub fn get(&self, at: Point) -> Option<ThingId> {
        let is_taken = self.taken(at.x, at.y) >> (at.x & 63) & 1 == 1;
        is_taken.then(|| self.in_row(at, 1).next())?
    }

    /// The 64 squares from a column that 64 divides.
    #[inline]
    pub fn taken(&self, x: i32, y: i32) -> u64 {
        self.0.get(y as usize).and_then(|row| row.taken.get(x as usize / 64)).map_or(0, |it| *it)
    }

    /// Whoever is on `length` squares eastward from one.
    #[inline]
    pub fn in_row(&self, first: Point, length: i32) -> impl Iterator<Item = ThingId> {
        let row = self.0.get(first.y as usize).map_or(&[][..], |row| &row.standing);
        let onward = row[row.partition_point(|(x, _)| *x < first.x)..].iter();
        onward.take_while(move |(x, _)| *x - first.x < length).map(|(_, id)| *id)
    }

    /// Squares outside the largest world are ignored.
    pub fn set(&mut self, at: Point, id: Option<ThingId>) {
        if !Size::MAX.contains(at.on_layer(0)) {
            return;
        }
        let (x, y) = (at.x as usize, at.y as usize);
        self.0.resize_with(self.0.len().max(y + 1), Arc::default);
        let Row { standing, taken } = Arc::make_mut(&mut self.0[y]);
        match (standing.binary_search_by_key(&at.x, |(x, _)| *x), id) {
            (Ok(place), Some(id)) => standing[place].1 = id,
            (Ok(place), None) => _ = standing.remove(place),
            (Err(place), Some(id)) => standing.insert(place, (at.x, id)),
            (Err(_), None) => {}
        }
        taken[x / 64] = taken[x / 64] & !(1 << (x % 64)) | u64::from(id.is_some()) << (x % 64);
    }

    /// Takes someone off a square, unless another has just taken their place.
    pub fn leave(&mut self, at: Point, id: ThingId) {
        if self.get(at) == Some(id) {
            self.set(at, None);
        }
    }
}
