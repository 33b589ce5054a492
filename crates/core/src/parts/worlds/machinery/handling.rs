//! Reaching for scenery: which square a verb means.

use undelve_core::{Arg, Direction, Point, Rejection, Senses};

/// The arguments for each square in reach where something has a tag.
pub(super) fn offer(senses: &Senses<'_>, tag: &str) -> Vec<Vec<Arg>> {
    let here = senses.position();
    let args = |at| here.direction_to(at).map(Arg::from).into_iter().collect();
    in_reach(senses, tag).map(args).collect()
}

/// The square that a verb's arguments mean: the one in their direction, or with none, the first in
/// reach, starting underfoot. `missing` is said if nothing there has the tag.
pub(super) fn square_meant(
    senses: &Senses<'_>,
    args: &[Arg],
    tag: &str,
    missing: &str,
) -> Result<Point, Rejection> {
    let wanted = match args {
        [] => None,
        [Arg::Direction(way)] => Some(senses.position().step(*way)),
        _ => return Err(Rejection::refused("Give one direction, or none.")),
    };
    if !senses.has(undelve_core::content::tag::HANDS) {
        return Err(Rejection::refused("That takes hands."));
    }
    let found = in_reach(senses, tag).find(|at| wanted.is_none_or(|wanted| wanted == *at));
    found.ok_or_else(|| Rejection::refused(missing))
}

fn in_reach<'a>(senses: &'a Senses<'_>, tag: &'a str) -> impl Iterator<Item = Point> + 'a {
    let here = senses.position();
    let squares = [here].into_iter().chain(Direction::ALL.map(|way| here.step(way)));
    squares.filter(move |at| senses.things_at(*at).any(|it| it.has(tag)))
}
