//! Going one way, and along any corridor.

use super::super::outlook::Outlook;
use super::super::stop::Stop;
use crate::action::Action;
use crate::geometry::{Direction, Point};
use crate::path::Ground;
use crate::view::Sighting;

/// The way of a runner's next step, which turns with a corridor once the run is `under_way`.
///
/// # Errors
/// What is underfoot or ahead that is worth stopping for.
pub(super) fn heading(
    outlook: &Outlook<'_>,
    mut way: Direction,
    under_way: bool,
) -> Result<Direction, Stop> {
    let (view, here, map) = (outlook.view, outlook.here, outlook.view.map());
    let navigator = outlook.navigator();
    let open = |at: Point| matches!(navigator.ground(at), Ground::Open(_));
    if under_way {
        let stairs = map.terrain(here).filter(|it| it.stairs().is_some());
        let underfoot = view.things_at(here).next().map(Sighting::look);
        if let Some(look) = underfoot.or(stairs.map(|it| it.look())) {
            return Err(Stop::StopsAt(look.definite()));
        }
        let sides = [way.turned(-2), way.turned(2)];
        let back = here.step(way.opposite());
        let walled = |side| !open(back.step(side));
        // A gap after a single obstacle, such as a tree, is no turning.
        let opens = |side| {
            open(here.step(side)) && walled(side) && !open(back.step(way.opposite()).step(side))
        };
        match sides.map(|side| open(here.step(side))) {
            [left, right]
                if left != right && !open(here.step(way)) && sides.into_iter().all(walled) =>
            {
                way = sides[usize::from(right)];
            }
            [true, true] if sides.into_iter().all(walled) => return Err(Stop::OpensOut),
            _ if sides.into_iter().any(opens) => return Err(Stop::OpensOut),
            _ => {}
        }
        if map.terrain(here.step(way)).is_some_and(|it| it.opens_to().is_some()) {
            return Err(Stop::Door);
        }
    }
    let to = here.step(way);
    if let Some(someone) = view.creature_at(to).filter(|it| !outlook.yields(it)) {
        return Err(Stop::InTheWay(someone.look().definite()));
    } else if let Some(foe) = outlook.foe_within(1, to).filter(|_| under_way) {
        return Err(Stop::TooNear(foe.look().definite()));
    } else if open(to) && view.is_legal(&Action::Move(way)) {
        return Ok(way);
    }
    // A diagonal step may be barred by the corner beside it instead.
    let corners = [Point { x: to.x, ..here }, Point { y: to.y, ..here }].into_iter();
    let corner =
        corners.filter(|_| open(to)).find(|at| map.terrain(*at).is_some_and(|it| it.is_solid()));
    Err(view.top(corner.unwrap_or(to)).map_or(Stop::Edge, |it| Stop::StopsAt(it.definite())))
}
