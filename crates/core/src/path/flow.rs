//! The steps to one goal from the squares near it, found a whole row at a time.

use crate::geometry::Point;

/// The most steps that a flow covers, so that a row fits in a word.
const MAX_REACH: usize = 31;

/// The row of the goal in a window that has a spare row at each end.
const MIDDLE: usize = MAX_REACH + 1;

type Window = [u64; 2 * MIDDLE + 1];

/// A bounded distance map under [`Moves::STEPS`](super::Moves::STEPS), for chasers to share.
#[derive(Clone, Debug)]
pub(crate) struct Flow {
    goal: Point,
    /// The squares within `n` steps are the `2n + 1` rows from index `n²`. The goal's column is
    /// bit `MAX_REACH`.
    within: Vec<u64>,
}

impl Flow {
    /// The flow toward `goal`, which need not be open, from up to `reach` steps (at most 31).
    ///
    /// The closures give rows as [`Bits::row`](crate::bits::Bits::row) does: of the squares that
    /// can be entered, and of those that are not walls.
    pub(crate) fn toward(
        goal: Point,
        reach: u32,
        open: impl Fn(i32, i32) -> u64,
        corner_free: impl Fn(i32, i32) -> u64,
    ) -> Self {
        let reach = reach.min(MAX_REACH as u32) as usize;
        let [mut enterable, mut free, mut reached]: [Window; 3] = [[0; _]; 3];
        for row in MIDDLE - reach..=MIDDLE + reach {
            let first = goal.offset(-(MAX_REACH as i32), row as i32 - MIDDLE as i32);
            (enterable[row], free[row]) = (open(first.x, first.y), corner_free(first.x, first.y));
        }
        reached[MIDDLE] = 1 << MAX_REACH;

        let mut within = Vec::with_capacity((reach + 1).pow(2));
        within.push(reached[MIDDLE]);
        for steps in 1..=reach {
            let rows = MIDDLE - steps..MIDDLE + steps + 1;
            within.extend(rows.clone().map(|row| {
                let [above, here, below] = [reached[row - 1], reached[row], reached[row + 1]];
                // A diagonal is a step along a row, then across rows, and both corners are free.
                let east =
                    (above << 1 & free[row - 1] | below << 1 & free[row + 1]) & free[row] << 1;
                let west =
                    (above >> 1 & free[row - 1] | below >> 1 & free[row + 1]) & free[row] >> 1;
                here | enterable[row] & (above | below | here << 1 | here >> 1 | east | west)
            }));
            reached[rows].copy_from_slice(&within[steps * steps..]);
        }
        Self { goal, within }
    }

    /// The most steps that it covers.
    pub(crate) fn reach(&self) -> u32 {
        self.within.len().isqrt() as u32 - 1
    }

    /// The steps from a square to the goal, if it is within reach.
    pub(crate) fn steps(&self, from: Point) -> Option<u32> {
        let least = from.distance(self.goal);
        if from.z != self.goal.z || least > MAX_REACH as u32 {
            return None;
        }
        let (column, dy) = (from.x - self.goal.x + MAX_REACH as i32, from.y - self.goal.y);
        (least as i32..)
            .map_while(|steps| Some((steps, self.within.get((steps * (steps + 1) + dy) as usize)?)))
            .find(|&(_, row)| row >> column & 1 == 1)
            .map(|(steps, _)| steps as u32)
    }
}
