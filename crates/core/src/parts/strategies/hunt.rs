//! Going after a contender: in sight, then to where they were last seen, then by the stairs there.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Review, Stairs, stat};
use undelve_core::{Action, Memory, Mind, Point, Senses};

use super::ways::is_safe;
use super::{Habit, tactics};
use crate::parts::powers;

/// The chance each turn that a hunter whose way is blocked gives up on someone it cannot see.
const IMPATIENCE: i32 = 15;
/// How near its quarry a pack gathers, and circles until it has.
const CIRCLE: u32 = 4;

/// Where a creature last saw whom it is hunting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail(pub Option<Point>);

impl Memory for Trail {
    const NAME: &'static str = "trail";
}

impl Trail {
    pub(super) fn of(senses: &Senses<'_>) -> Option<Point> {
        senses.memory::<Self>()?.0
    }

    pub(super) fn keep(senses: &Senses<'_>, mind: &mut Mind<'_>, last_seen: Option<Point>) {
        if Self::of(senses) != last_seen {
            mind.remember(Self(last_seen));
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Aggressive {
    /// Beyond this it takes no notice.
    range: u32,
    /// Whether it keeps still, instead of wandering.
    #[serde(default)]
    lurks: bool,
    /// The chance that it wanders in the middle of a hunt.
    #[serde(default)]
    erratic: i32,
    /// It runs while its health is under this percentage.
    #[serde(default)]
    flees_below: i32,
    /// It circles until this many of its kin have come up.
    #[serde(default)]
    pack: u8,
}

impl Habit for Aggressive {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        self.gather(senses, mind).unwrap_or_else(|| self.provoked(senses, mind, self.range))
    }

    fn provoked(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Action {
        if self.erratic > 0 && mind.dice().chance(self.erratic) {
            return tactics::wander(senses, mind.dice());
        }
        let action = self.save_itself(senses, mind).or_else(|| hunt(senses, mind, range));
        action.unwrap_or_else(|| match self.lurks {
            true => Action::Wait,
            false => tactics::wander(senses, mind.dice()),
        })
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("erratic");
        review.percent("flees_below");
    }
}

impl Aggressive {
    fn save_itself(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Option<Action> {
        let least = || i64::from(senses.stat(stat::HEALTH)) * i64::from(self.flees_below);
        if self.flees_below <= 0 || i64::from(senses.health()) * 100 >= least() {
            return None;
        }
        Trail::keep(senses, mind, None);
        tactics::flee(senses, mind.dice(), tactics::quarry(senses)?)
    }

    fn gather(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Option<Action> {
        let target = (self.pack > 0).then(|| tactics::quarry(senses))??;
        let near = |at: Point| at.manhattan(target) <= CIRCLE;
        let kin = || senses.glimpses().iter().filter(|it| it.kin && near(it.at)).count();
        let here = senses.position();
        let waits = near(here) && here.distance(target) > 1 && kin() < self.pack.into();
        waits.then(|| tactics::hover(senses, mind.dice(), target).unwrap_or(Action::Wait))
    }
}

/// `None` if there is no one within `range`, and no trail.
pub(super) fn hunt(senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Option<Action> {
    match spot(senses, mind, range) {
        Some(target) => Some(engage(senses, mind, target).unwrap_or(Action::Wait)),
        None => track(senses, mind),
    }
}

/// The contender within `range`, whose square it then remembers.
pub(super) fn spot(senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Option<Point> {
    let target = tactics::quarry(senses).filter(|at| senses.position().manhattan(*at) <= range)?;
    Trail::keep(senses, mind, Some(target));
    Some(target)
}

/// A power, a blow, or a step toward a target in sight.
pub(super) fn engage(senses: &Senses<'_>, mind: &mut Mind<'_>, target: Point) -> Option<Action> {
    (powers::against(senses, target))
        .or_else(|| tactics::attack(senses, target))
        .or_else(|| make_for(senses, mind, target))
}

/// A step along the trail, which it forgets at the end.
pub(super) fn track(senses: &Senses<'_>, mind: &mut Mind<'_>) -> Option<Action> {
    let (here, last_seen) = (senses.position(), Trail::of(senses)?);
    if here == last_seen {
        Trail::keep(senses, mind, None);
        return climb(senses);
    }
    let taken = here.distance(last_seen) <= 1 && senses.glimpse_at(last_seen).is_some();
    let action = if taken { None } else { make_for(senses, mind, last_seen) };
    action.or_else(|| {
        let waits =
            senses.moves_between(here, last_seen).is_some() && !mind.dice().chance(IMPATIENCE);
        if !waits {
            Trail::keep(senses, mind, None);
        }
        waits.then_some(Action::Wait)
    })
}

/// A step toward a square. One on another layer is reached by the nearest stairs that lead there.
fn make_for(senses: &Senses<'_>, mind: &mut Mind<'_>, goal: Point) -> Option<Action> {
    let here = senses.position();
    if goal.z == here.z {
        return tactics::advance(senses, mind.dice(), goal);
    }
    let way = if goal.z < here.z { Stairs::Up } else { Stairs::Down };
    let reach = super::RANGE.cast_signed();
    let around =
        (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| here.offset(dx, dy)));
    let stairs = around.filter(|at| senses.terrain(*at).is_some_and(|it| it.stairs() == Some(way)));
    match stairs.min_by_key(|at| at.manhattan(here))? {
        stairs if stairs == here => climb(senses),
        stairs => tactics::advance(senses, mind.dice(), stairs),
    }
}

fn climb(senses: &Senses<'_>) -> Option<Action> {
    let stairs = senses.terrain(senses.position())?.stairs()?;
    let action = if stairs == Stairs::Up { Action::Ascend } else { Action::Descend };
    (!is_safe(senses, stairs.from(senses.position()))).then_some(action)
}
