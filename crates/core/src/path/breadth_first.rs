//! Distances where every step costs the same, which need no sorted frontier.

use super::moves::{Corners, Ground, Moves};
use super::search::{Costs, FREE};
use crate::geometry::{Direction, Point, Size};

/// The square is open, and has not been reached.
const NEW: u8 = 1;
/// The square has no corners.
const ROUND: u8 = 2;

impl Costs {
    /// The cost of reaching the nearest of some goals on one layer. `None` if steps differ in cost.
    pub(super) fn if_uniform(
        size: Size,
        goals: &[Point],
        moves: Moves,
        ground: impl Fn(Point) -> Ground,
    ) -> Option<Self> {
        let (step, layer) = (moves.cost(Direction::North), goals.first()?.z);
        if moves.corners != Corners::NoDiagonals && moves.cost(Direction::NorthEast) != step {
            return None;
        }
        let (mut costs, stride) = (Self::whole(size), size.width() as usize + 2);
        let (mut squares, mut extras) = (vec![0; costs.marks.len()], 0);
        for (y, row) in (0..size.height()).zip(squares.chunks_mut(stride).skip(1)) {
            for (x, square) in (0..size.width()).zip(&mut row[1..]) {
                let ground = ground(Point::new(x, y, layer));
                extras |= ground.extra();
                *square = u8::from(ground == Ground::Open(0)) * NEW
                    + u8::from(ground != Ground::Wall) * ROUND;
            }
        }
        if extras != 0 {
            return None;
        }
        let mut queue = vec![0_u32; squares.len() + goals.len()];
        for (place, goal) in queue.iter_mut().zip(goals) {
            *place = costs.index(*goal) as u32;
            squares[*place as usize] = ROUND;
        }
        let (mut ring, mut cost) = (0..goals.len(), 0);
        while !ring.is_empty() {
            let mut end = ring.end;
            for nth in ring.clone() {
                let here = queue[nth] as usize;
                costs.marks[here] = FREE + cost;
                let mut ways = new_neighbours(&squares, here, stride, moves.corners);
                while ways != 0 {
                    let bit = ways.trailing_zeros() as usize / 8;
                    let there = here + bit / 4 * stride + bit % 4 - stride - 1;
                    (squares[there], queue[end]) = (ROUND, there as u32);
                    (ways, end) = (ways & (ways - 1), end + 1);
                }
            }
            (ring, cost) = (ring.end..end, cost + step);
        }
        Some(costs)
    }
}

/// The new squares that a step can reach: a byte for each of the three by three, in rows of four.
#[inline]
fn new_neighbours(squares: &[u8], here: usize, stride: usize, corners: Corners) -> u128 {
    let row = |middle: usize| {
        let [west, centre, east] = squares[middle - 1..][..3] else { return 0 };
        u32::from_le_bytes([west, centre, east, 0])
    };
    let [north, level, south] = [here - stride, here, here + stride].map(row);
    let allowed = |row: u32| match corners {
        Corners::Cut => 0x01_01_01,
        // A diagonal passes the middle of its own row, and the end of the walker's.
        Corners::Respect => 0x00_01_00 | ((level >> 1 & 0x01_00_01) * (row >> 9 & 1)),
        Corners::NoDiagonals => 0x00_01_00,
    };
    u128::from(north & allowed(north))
        | u128::from(level & 0x01_00_01) << 32
        | u128::from(south & allowed(south)) << 64
}
