//! The squares that a tactic allows, and, apart from that, the random pick among them.

use std::cell::Cell;

use undelve_core::{Action, Dice, Direction, Point, Senses};

use crate::parts::elements::{is_shunned, shuns};
use crate::parts::roles::Roles;

/// A set of the eight directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ways(u8);

impl Ways {
    const ALL: Self = Self(u8::MAX);

    /// The steps that a creature can take without entering safe ground, or what it shuns.
    pub fn open(senses: &Senses<'_>) -> Self {
        let (safe, here) = (&Roles::of(senses.content()).safe, senses.position());
        let has_hazard = Cell::new(senses.has_gas_near());
        let ways = Self::of(senses.steps_onto(|terrain| {
            has_hazard.set(has_hazard.get() || shuns(senses, terrain));
            !safe.is_on(terrain)
        }));
        // One who is in the thick of it has to go through more.
        match has_hazard.get() && !is_shunned(senses, here) {
            true => ways.filter(|way| !is_shunned(senses, here.step(way))),
            false => ways,
        }
    }

    /// Those that lead to a square nearer the target.
    pub fn approaching(self, from: Point, target: Point) -> Self {
        self.filter(|way| from.step(way).manhattan(target) < from.manhattan(target))
    }

    /// Those that lead to a square as far from the target as this one.
    pub fn hovering(self, from: Point, target: Point) -> Self {
        self.filter(|way| from.step(way).manhattan(target) == from.manhattan(target))
    }

    /// Those that lead to a square further from the target.
    pub fn retreating(self, from: Point, target: Point) -> Self {
        self.filter(|way| from.step(way).manhattan(target) > from.manhattan(target))
    }

    /// Those that tie for the least cost. One with no cost is left out.
    pub fn cheapest<T: Ord + Copy>(self, cost: impl Fn(Direction) -> Option<T>) -> Self {
        let costs = Direction::ALL.map(|way| if self.has(way) { cost(way) } else { None });
        let least = costs.into_iter().flatten().min();
        self.filter(|way| least.is_some() && costs[way as usize] == least)
    }

    /// These, and any others that are wanted.
    pub fn or(self, wanted: impl Fn(Direction) -> bool) -> Self {
        Self::ALL.filter(|way| self.has(way) || wanted(way))
    }

    pub fn filter(self, keep: impl Fn(Direction) -> bool) -> Self {
        Self::of(self.iter().filter(|way| keep(*way)))
    }

    pub fn has(self, way: Direction) -> bool {
        self.0 >> way as u8 & 1 == 1
    }

    /// One of them, each as likely as the next. With fewer than two, nothing is rolled.
    pub fn pick(self, dice: &mut Dice) -> Option<Direction> {
        let last = self.0.count_ones().checked_sub(1)?.cast_signed();
        self.iter().nth(if last == 0 { 0 } else { dice.roll(0..=last) as usize })
    }

    /// A step in one of them.
    pub fn step(self, dice: &mut Dice) -> Option<Action> {
        self.pick(dice).map(Action::Move)
    }

    fn of(ways: impl Iterator<Item = Direction>) -> Self {
        Self(ways.fold(0, |bits, way| bits | 1 << way as u8))
    }

    fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |way| self.has(*way))
    }
}

#[inline]
pub(super) fn is_safe(senses: &Senses<'_>, at: Point) -> bool {
    senses.terrain(at).is_some_and(|it| Roles::of(senses.content()).safe.is_on(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(ways: Ways) -> String {
        ways.iter().map(|way| way.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn candidates_need_no_dice() {
        let (target, east) = (Point::new(0, 0, 0), Point::new(3, 0, 0));
        assert_eq!(words(Ways::ALL.approaching(east, target)), "w");
        assert_eq!(words(Ways::ALL.hovering(east, target)), "sw nw");
        assert_eq!(words(Ways::ALL.retreating(east, target)), "n ne e se s");
        assert_eq!(Ways::ALL.retreating(target, target), Ways::ALL);
        assert_eq!(words(Ways::ALL.cheapest(|way| Some(way.delta().0))), "sw w nw");
        assert_eq!(words(Ways::ALL.cheapest(|_| None::<u32>)), "");
    }

    #[test]
    fn the_pick_is_even_and_needs_no_map() {
        let (ways, mut dice) = (Ways::ALL.filter(Direction::is_diagonal), Dice::new(1, 0, "test"));
        let mut counts = [0; 8];
        for _ in 0..4000 {
            counts[ways.pick(&mut dice).unwrap() as usize] += 1;
        }
        for way in Direction::ALL {
            let expected = if way.is_diagonal() { 900..1100 } else { 0..1 };
            assert!(expected.contains(&counts[way as usize]), "{counts:?}");
        }
        assert_eq!(Ways(0).pick(&mut dice), None);
    }
}
