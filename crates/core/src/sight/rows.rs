//! [`cast`](super::cast) for small circles, a row of squares at a time.

use std::ops::RangeInclusive;

use super::field::{REACH, take_run};
use super::shadowcast::half_chord;

/// Slopes have this many binary places.
const PLACES: u32 = 24;
const ONE: i32 = 1 << PLACES;
/// Far more than a slope's rounding comes to, and far less than a ray can miss a line by, so that
/// every comparison comes out as it would with fractions.
const SLACK: i32 = ONE >> 12;

/// [`half_chord`] by radius and depth, with -1 for none.
const HALF_CHORDS: [[i8; 32]; 32] = {
    let (mut table, mut cell) = ([[-1; 32]; 32], 0);
    while cell < 32 * 32 {
        if let Some(half) = half_chord(cell as u32 / 32, cell as i64 % 32) {
            table[cell / 32][cell % 32] = half as i8;
        }
        cell += 1;
    }
    table
};

/// A wedge of light between two slopes, which meets its next row at `depth`.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    depth: i32,
    start: i32,
    end: i32,
}

/// Lights one quadrant. Each row is a word whose middle is bit [`REACH`].
#[inline]
pub(super) fn cast_rows(
    radius: u32,
    waiting: &mut Vec<Beam>,
    clear: impl Fn(i32, RangeInclusive<i32>) -> u64,
    mut visit: impl FnMut(i32, u64),
) {
    let (chords, from) = (&HALF_CHORDS[radius as usize], |across| u64::MAX << (across + REACH));
    let mut next = Some(Beam { depth: 1, start: -ONE, end: ONE });
    while let Some(Beam { depth, start, end }) = next.take().or_else(|| waiting.pop()) {
        let limit = i32::from(chords[depth as usize % 32]);
        if limit < 0 {
            continue;
        }
        let (low, high) = (start * depth, end * depth);
        let first = ((low + ONE / 2 + SLACK) >> PLACES).max(-limit);
        let last = ((high + ONE / 2 - SLACK) >> PLACES).min(limit);
        let touched = from(first) & !from(last + 1);
        let centred = from((low + ONE - SLACK) >> PLACES) & !from(((high + SLACK) >> PLACES) + 1);
        let mut gaps = touched & clear(depth, first..=last);
        visit(depth, touched & (!gaps | centred));
        // The ray that passes half a square before the centre of one.
        let before = |across: i32| (2 * across - 1) * (ONE / 2) / depth;
        while let Some((left, length)) = take_run(&mut gaps) {
            let start = if left == first { start } else { before(left) };
            let end = if left + length > last { end } else { before(left + length) };
            if let Some(beam) = next.replace(Beam { depth: depth + 1, start, end }) {
                waiting.push(beam);
            }
        }
    }
}
