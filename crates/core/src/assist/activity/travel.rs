//! Going to a known square, or to the nearest stairs and through them.

use super::super::memory::PlayerMemory;
use super::super::outlook::Outlook;
use super::super::routes::Search;
use super::super::stop::Stop;
use super::walk::Walk;
use crate::action::Action;
use crate::content::Stairs;
use crate::event::{Happening, Thwarted};
use crate::geometry::Point;
use crate::navigate::Navigator;
use crate::view::Role;

/// `from` is where the viewer was before the last action, if there has been one.
pub(super) fn to_square(
    outlook: &Outlook<'_>,
    walk: &mut Walk,
    memory: &PlayerMemory,
    goal: Point,
    from: Option<Point>,
) -> Result<Action, Stop> {
    let (view, here) = (outlook.view, outlook.here);
    let beside = goal.z == here.z && goal.distance(here) == 1;
    if let Some(someone) = view.creature_at(goal).filter(|_| beside) {
        return Err(Stop::Reached(someone.look().definite()));
    }
    let search = |navigator: &Navigator<'_>| outlook.way_to(navigator, goal);
    step(outlook, walk, memory, &search, from)?.ok_or_else(|| {
        match outlook.safe_way(&search, &|it| it) {
            Some(_) if from.is_some() => Stop::Arrived,
            Some(_) if here == goal => Stop::AlreadyThere,
            Some(_) => Stop::StopsAt(view.top(goal).map(|it| it.definite()).unwrap_or_default()),
            None => no_way(outlook, &search),
        }
    })
}

pub(super) fn by_stairs(
    outlook: &Outlook<'_>,
    walk: &mut Walk,
    memory: &PlayerMemory,
    way: Stairs,
    from: Option<Point>,
) -> Result<Action, Stop> {
    let (here, map) = (outlook.here, outlook.view.map());
    let leads = |at| {
        map.terrain(at).is_some_and(|it| it.stairs() == Some(way))
            && map.size().contains(way.from(at))
    };
    if from.is_some_and(|from| from.z != here.z) {
        return Err(Stop::Climbed);
    } else if leads(here) && from == Some(here) {
        return Err(Stop::StairsBlocked);
    } else if leads(here) {
        return Ok(if way == Stairs::Up { Action::Ascend } else { Action::Descend });
    }
    let search = |navigator: &Navigator<'_>| navigator.nearest(leads);
    step(outlook, walk, memory, &search, from)?.ok_or_else(|| {
        let known = map.size().squares(here.z).any(leads);
        match () {
            () if known => no_way(outlook, &search),
            () if way == Stairs::Down && here.z > 0 && here.z == map.size().bottom() => {
                Stop::Lowest
            }
            () => Stop::NoStairs(way),
        }
    })
}

/// The next action toward what a search finds. On a hazard, with no way on, it is a step toward
/// safe ground.
fn step(
    outlook: &Outlook<'_>,
    walk: &mut Walk,
    memory: &PlayerMemory,
    search: &Search<'_>,
    from: Option<Point>,
) -> Result<Option<Action>, Stop> {
    let mut notices = outlook.view.notices().iter().filter(|_| from.is_some());
    if notices.any(|it| it.kind() == Thwarted::KIND && it.role() == Role::Actor) {
        return Err(Stop::StairsBlocked);
    }
    let safe = outlook.danger(outlook.here).is_none();
    if let Some(action) = safe.then(|| walk.put_back(outlook, memory)).flatten() {
        return Ok(Some(action));
    }
    walk.flies = true;
    match walk.next(outlook, memory, search) {
        Ok(Some(Action::Wait) | None) | Err(_) if !safe => {
            walk.forget();
            Ok(outlook.escape()?.and_then(|it| it.follow(outlook.view)))
        }
        next => next,
    }
}

fn no_way(outlook: &Outlook<'_>, search: &Search<'_>) -> Stop {
    outlook.hazard_on_the_way(search).map_or(Stop::NoWay, |it| Stop::WayCrosses(it.indefinite()))
}
