//! The single moves that strategies are made of.

use undelve_core::{Action, Dice, Direction, Glimpse, Point, Senses};

use super::ways::{Ways, is_safe};
use crate::parts::roles::Roles;
use crate::parts::time::Lure;

/// Where the nearest contender is, unless they are a friend, on safe ground, or not yet noticed. An
/// echo that is as near is taken for one.
pub(super) fn quarry(senses: &Senses<'_>) -> Option<Point> {
    let seen = senses.nearest_contender().filter(|it| !it.friend).map(|it| it.at);
    let range = |at: Point| at.distance(senses.position());
    let lure = senses.memory::<Lure>().map(|it| it.0);
    let at = lure.filter(|lure| seen.is_none_or(|seen| range(*lure) <= range(seen))).or(seen)?;
    (!is_safe(senses, at) && !Roles::of(senses.content()).unaware.is_on(senses)).then_some(at)
}

/// Where the nearest beast of another kind is, among those within a Manhattan range of a square.
pub(super) fn prey(senses: &Senses<'_>, centre: Point, range: u32) -> Option<Point> {
    let wanted = |it: &Glimpse| it.at.manhattan(centre) <= range && is_prey(senses, it);
    let furthest = range.saturating_add(centre.distance(senses.position()));
    senses.nearest_within(furthest, wanted).map(|it| it.at)
}

/// A step to any free square. In the wild, that may be a bump into another kind, which is an attack.
pub(super) fn wander(senses: &Senses<'_>, dice: &mut Dice) -> Action {
    let roles = Roles::of(senses.content());
    let (open, wild) = (Ways::open(senses), roles.wild.is_on(senses) && !roles.meek.is_on(senses));
    let bumps = |way: Direction| {
        let at = senses.position().step(way);
        wild && senses.glimpse_at(at).is_some_and(|it| is_prey(senses, &it))
            && attack(senses, at).is_some()
    };
    match open.or(bumps).pick(dice) {
        Some(way) if open.has(way) => Action::Move(way),
        Some(way) => Action::Attack(way),
        None => Action::Wait,
    }
}

/// A blow at a neighbour, unless it is out of reach or round a corner.
pub(super) fn attack(senses: &Senses<'_>, target: Point) -> Option<Action> {
    let here = senses.position();
    let way = here.direction_to(target).filter(|way| here.step(*way) == target)?;
    Some(Action::Attack(way)).filter(|action| senses.check(action).is_ok())
}

/// A step along a shortest way round walls, or round whoever blocks it. `None` if there is no such
/// step.
pub(super) fn advance(senses: &Senses<'_>, dice: &mut Dice, goal: Point) -> Option<Action> {
    let here = senses.position();
    let now = (senses.moves_between(here, goal)?, here.manhattan(goal));
    let cost = |way| {
        let to = here.step(way);
        let then = (senses.moves_between(to, goal)?, to.manhattan(goal));
        (then.0 <= now.0).then_some(then)
    };
    Ways::open(senses).cheapest(cost).step(dice)
}

/// A step to any square further from a threat.
pub(super) fn retreat(senses: &Senses<'_>, dice: &mut Dice, threat: Point) -> Option<Action> {
    Ways::open(senses).retreating(senses.position(), threat).step(dice)
}

/// The step that gains most ground on a threat.
pub(super) fn flee(senses: &Senses<'_>, dice: &mut Dice, threat: Point) -> Option<Action> {
    let here = senses.position();
    let away = Ways::open(senses).retreating(here, threat);
    away.cheapest(|way| Some(std::cmp::Reverse(here.step(way).distance(threat)))).step(dice)
}

/// A step to another square at the same range.
pub(super) fn hover(senses: &Senses<'_>, dice: &mut Dice, target: Point) -> Option<Action> {
    Ways::open(senses).hovering(senses.position(), target).step(dice)
}

fn is_prey(senses: &Senses<'_>, other: &Glimpse) -> bool {
    // The wild are all on one side, and fight among themselves all the same.
    let roles = Roles::of(senses.content());
    let spared = other.kin || other.contender || (other.friend && !roles.wild.is_on(senses));
    !spared && !is_safe(senses, other.at)
}
