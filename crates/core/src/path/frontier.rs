//! The squares that a search has yet to explore, sorted only as finely as it needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Bands kept as plain lists. Ordinary steps land in these, and so never touch the heap.
const NEAR: u64 = 8;

/// A queue that hands out items a band of priorities at a time, lowest first.
pub(super) struct Frontier<T> {
    /// A priority shifted right by this is its band.
    shift: u32,
    band: u64,
    near: [Vec<T>; NEAR as usize],
    far: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Copy + Ord> Frontier<T> {
    /// An empty queue whose bands are at most `width` wide.
    pub(super) fn new(width: u64) -> Self {
        let shift = width.checked_ilog2().unwrap_or(0);
        let near = std::array::from_fn(|_| Vec::with_capacity(32));
        Self { shift, band: 0, near, far: BinaryHeap::new() }
    }

    /// Adds an item, whose priority must not lie in a band that is already past.
    #[inline(always)]
    pub(super) fn push(&mut self, priority: u64, item: T) {
        let band = priority >> self.shift;
        if band < self.band + NEAR {
            self.near[(band % NEAR) as usize].push(item);
        } else {
            self.far.push(Reverse((band, item)));
        }
    }

    /// Replaces `batch` with the items of the lowest band, and returns where that band starts.
    #[inline]
    pub(super) fn next_batch(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        let near = (self.band..self.band + NEAR)
            .find(|band| !self.near[(band % NEAR) as usize].is_empty());
        let far = self.far.peek().map(|&Reverse((band, _))| band);
        self.band = near.into_iter().chain(far).min()?;
        batch.clear();
        std::mem::swap(batch, &mut self.near[(self.band % NEAR) as usize]);
        while let Some(&Reverse((_, item))) = self.far.peek().filter(|top| top.0.0 == self.band) {
            batch.push(item);
            self.far.pop();
        }
        Some(self.band << self.shift)
    }
}
