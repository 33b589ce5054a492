//! One bit for each square of a layer, readable 64 squares at a time.

use crate::geometry::{Point, Size};

/// A set of squares on one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    size: Size,
    /// Each row starts a new word, and its bits past the last column stay zero.
    words: Box<[u64]>,
}

impl Bits {
    /// Every square of a layer of `size`, or none.
    pub(crate) fn new(size: Size, filled: bool) -> Self {
        let word = |x: i32| if filled { u64::MAX >> (x + 64 - size.width()).max(0) } else { 0 };
        let row = (0..size.width()).step_by(64).map(word);
        // Which layers the world holds is nothing to one of them, and must not make two unequal.
        Self {
            size: size.with_top(0),
            words: (0..size.height()).flat_map(|_| row.clone()).collect(),
        }
    }

    /// `row` gives 64 squares at a time, as [`Self::row`] does.
    pub(crate) fn from_rows(size: Size, row: impl Fn(i32, i32) -> u64) -> Self {
        let mut bits = Self::new(size, true);
        bits.retain(row);
        bits
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Keeps the squares that `row` has too. It is only asked for columns that 64 divides.
    pub(crate) fn retain(&mut self, row: impl Fn(i32, i32) -> u64) {
        let per_row = self.per_row() as usize;
        for (y, words) in (0..).zip(self.words.chunks_mut(per_row)) {
            (0..).zip(words).for_each(|(nth, word)| *word &= row(64 * nth, y));
        }
    }

    /// The set as squares of a layer, in reading order.
    pub(crate) fn squares(&self, z: i32) -> impl Iterator<Item = Point> {
        let per_row = self.per_row();
        (0..).zip(&self.words).filter(|(_, word)| **word != 0).flat_map(move |(nth, &word)| {
            let first = Point::new(nth % per_row * 64, nth / per_row, z);
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| first.offset(bit, 0))
        })
    }

    /// Shows those at most `reach` moves from a square, in reading order.
    pub(crate) fn each_near(&self, centre: Point, reach: u32, mut show: impl FnMut(Point)) {
        let span = |middle: i32, end: i32| {
            middle.saturating_sub_unsigned(reach).max(0)
                ..middle.saturating_add_unsigned(reach + 1).min(end)
        };
        let across = span(centre.x, self.size.width());
        for y in span(centre.y, self.size.height()) {
            for nth in across.start >> 6..(across.end + 63) >> 6 {
                let mut word = self.word(nth, y);
                while word != 0 {
                    let x = nth * 64 + word.trailing_zeros().cast_signed();
                    word &= word - 1;
                    if across.contains(&x) {
                        show(Point { x, y, ..centre });
                    }
                }
            }
        }
    }

    /// Whether a square is in the set, whatever its layer. Squares outside are not.
    #[inline]
    pub(crate) fn get(&self, at: Point) -> bool {
        self.word(at.x >> 6, at.y) >> (at.x & 63) & 1 == 1
    }

    /// Adds or removes a square, whatever its layer. Squares outside are ignored.
    pub(crate) fn set(&mut self, at: Point, value: bool) {
        if let Some(index) = self.index(at.x >> 6, at.y).filter(|_| at.x < self.size.width()) {
            let word = &mut self.words[index];
            *word = *word & !(1 << (at.x & 63)) | u64::from(value) << (at.x & 63);
        }
    }

    /// The same for `length` squares eastward from one.
    #[inline]
    pub(crate) fn fill(&mut self, first: Point, length: i32, value: bool) {
        let (mut x, end) = (first.x.max(0), first.offset(length, 0).x.min(self.size.width()));
        while let Some(index) = self.index(x >> 6, first.y).filter(|_| x < end) {
            let count = (end - x).min(64 - (x & 63));
            let (word, run) = (&mut self.words[index], u64::MAX >> (64 - count) << (x & 63));
            *word = if value { *word | run } else { *word & !run };
            x += count;
        }
    }

    /// The 64 squares of row `y` from column `x` eastward, lowest bit first. Outside is zero.
    #[inline]
    pub(crate) fn row(&self, x: i32, y: i32) -> u64 {
        self.rows_from(x)(y)
    }

    /// The same for any row, with the column looked at once.
    #[inline]
    pub(crate) fn rows_from(&self, x: i32) -> impl Fn(i32) -> u64 {
        let (per_row, height) = (self.per_row(), self.size.height());
        // A word that is outside reads as a word that is inside, with all of it masked off.
        let column = |nth: i32| if (0..per_row).contains(&nth) { (nth, u64::MAX) } else { (0, 0) };
        let (low, high) = (column(x >> 6), column((x >> 6) + 1));
        move |y| {
            if !(0..height).contains(&y) {
                return 0;
            }
            let word = |(nth, mask): (i32, u64)| self.words[(y * per_row + nth) as usize] & mask;
            ((u128::from(word(high)) << 64 | u128::from(word(low))) >> (x & 63)) as u64
        }
    }

    /// The `nth` 64 squares of a row.
    #[inline]
    pub(crate) fn word(&self, nth: i32, y: i32) -> u64 {
        self.index(nth, y).map_or(0, |index| self.words[index])
    }

    #[inline]
    pub(crate) fn per_row(&self) -> i32 {
        (self.size.width() + 63) >> 6
    }

    #[inline]
    fn index(&self, nth: i32, y: i32) -> Option<usize> {
        let per_row = self.per_row();
        ((0..per_row).contains(&nth) && (0..self.size.height()).contains(&y))
            .then(|| (y * per_row + nth) as usize)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn squares_and_rows_read_back_what_was_set(
            width in prop_oneof![1..140u32, Just(64), Just(128)],
            filled: bool,
            edits in prop::collection::vec((-3..143, -1..3, prop_oneof![Just(1), 0..150], any::<bool>()), 0..60),
        ) {
            let size = Size::new(width, 2, 1).unwrap();
            let (mut bits, mut model) = (Bits::new(size, filled), BTreeMap::new());
            for (x, y, length, value) in edits {
                match length {
                    1 => bits.set(Point::new(x, y, 7), value),
                    _ => bits.fill(Point::new(x, y, 7), length, value),
                }
                model.extend((x..x + length).map(|x| ((x, y), value)));
            }
            let holds = |x, y| {
                size.contains(Point::new(x, y, 0)) && *model.get(&(x, y)).unwrap_or(&filled)
            };
            for (x, y) in (-70..145).flat_map(|x| (-1..3).map(move |y| (x, y))) {
                prop_assert_eq!(bits.get(Point::new(x, y, -1)), holds(x, y));
                let row: u64 = (0..64).map(|n| u64::from(holds(x + n, y)) << n).sum();
                prop_assert_eq!(bits.row(x, y), row);
            }
            for (centre, reach) in [(0, 0), (3, 5), (64, 1), (70, 61)].map(|(x, r)| (Point::new(x, 1, 4), r)) {
                let mut near = Vec::new();
                bits.each_near(centre, reach, |at| near.push(at));
                let within = bits.squares(4).filter(|at| at.distance(centre) <= reach);
                prop_assert_eq!(near, within.collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn far_squares_are_outside() {
        let mut bits = Bits::new(Size::MAX, true);
        for (x, y) in [(i32::MIN, 0), (i32::MAX, 0), (0, i32::MIN), (0, i32::MAX)] {
            bits.set(Point::new(x, y, 0), true);
            assert_eq!((bits.get(Point::new(x, y, 0)), bits.row(x, y)), (false, 0));
        }
    }
}
