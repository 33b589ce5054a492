//! A breadth-first search of a bitset, a whole ring of squares at a time.

use crate::bits::Bits;
use crate::geometry::Point;

/// The goal that [`nearest`](super::nearest) would reach with [`Moves::STEPS`](super::Moves::STEPS),
/// where all but the `open` squares are walls. `from` is not a goal.
pub(crate) fn nearest_in(open: &Bits, from: Point, goals: &Bits) -> Option<Point> {
    let size = open.size();
    if !size.contains(from.on_layer(size.top())) {
        return None;
    }
    // Each has a border of empty words, so that neighbours need no test for the edge.
    let stride = open.per_row() as usize + 2;
    let index = |nth: i32, y: i32| (y + 1) as usize * stride + (nth + 1) as usize;
    let mut ring = vec![0_u64; stride * (size.height() as usize + 2)];
    ring[index(from.x >> 6, from.y)] = 1 << (from.x & 63);
    let (mut reached, mut next) = (ring.clone(), vec![0; ring.len()]);
    for steps in 1.. {
        let mut spread = false;
        for y in (from.y - steps).max(0)..=(from.y + steps).min(size.height() - 1) {
            let (left, right) = (from.x - steps, from.x + steps);
            for nth in left.max(0) >> 6..=right.min(size.width() - 1) >> 6 {
                let here = index(nth, y);
                // The ring's squares in one row, as they are and moved one east and one west.
                let shifted = |at: usize| {
                    [
                        ring[at],
                        ring[at] << 1 | ring[at - 1] >> 63,
                        ring[at] >> 1 | ring[at + 1] << 63,
                    ]
                };
                let [_, eastward, westward] = shifted(here);
                let mut entered = eastward | westward;
                for (row, dy) in [(here - stride, -1), (here + stride, 1)] {
                    let [straight, eastward, westward] = shifted(row);
                    entered |= straight;
                    if eastward | westward != 0 {
                        let beside = |dx| open.row(64 * nth + dx, y);
                        let diagonal = eastward & beside(-1) | westward & beside(1);
                        entered |= diagonal & open.word(nth, y + dy);
                    }
                }
                next[here] = entered & !reached[here];
                if next[here] != 0 {
                    next[here] &= open.word(nth, y);
                    reached[here] |= next[here];
                    spread |= next[here] != 0;
                    let found = next[here] & goals.word(nth, y);
                    if found != 0 {
                        return Some(Point::new(
                            64 * nth + found.trailing_zeros() as i32,
                            y,
                            from.z,
                        ));
                    }
                }
            }
        }
        if !spread {
            break;
        }
        std::mem::swap(&mut ring, &mut next);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::geometry::Size;
    use crate::path::{Ground, Moves, nearest};

    #[test]
    fn it_finds_the_goal_that_the_general_search_does() {
        let (mut dice, mut found) = (Dice::new(1, 0, "rings"), 0);
        for round in 0..600 {
            let size = Size::new([5, 64, 70, 130][round % 4], 7, 1).unwrap();
            let (mut open, mut goals) = (Bits::new(size, false), Bits::new(size, false));
            let from = Point::new(dice.roll(0..=size.width() - 1), dice.roll(0..=6), 0);
            let (walls, rarity) = (dice.roll(0..=35), dice.roll(3..=200));
            for at in size.squares(0) {
                open.set(at, !dice.chance(walls));
                goals.set(at, at != from && dice.roll(1..=rarity) == 1);
            }
            let ground = |at| if open.get(at) { Ground::Open(0) } else { Ground::Wall };
            let route = nearest(size, from, Moves::STEPS, ground, |at| goals.get(at));
            let expected = route.and_then(|it| it.squares().last().copied());
            assert_eq!(nearest_in(&open, from, &goals), expected, "round {round}");
            found += usize::from(expected.is_some());
        }
        assert!((300..590).contains(&found), "{found}");
    }
}
