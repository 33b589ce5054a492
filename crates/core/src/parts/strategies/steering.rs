//! A step towards or away from a square, for a strategy of one's own.

use undelve_core::content::{Footing, Terrain, tag};
use undelve_core::path::{Distances, Ground, Moves};
use undelve_core::sight::MAX_RADIUS;
use undelve_core::{Action, Dice, Point, Senses};

use super::ways::Ways;

/// A way round is looked for this far from the creature, which is well beyond any sight.
const REACH: u32 = 2 * MAX_RADIUS;

/// A step along a shortest way to a square on the creature's layer, round walls and round whoever
/// blocks it, at any distance in sight. The dice choose among equally good steps.
///
/// `None` if it is there already, knows no way, or has no free step that loses no ground.
pub fn step_towards(senses: &Senses<'_>, dice: &mut Dice, goal: Point) -> Option<Action> {
    let (here, moves) = (senses.position(), moves_to(senses, goal)?);
    let now = moves(here).filter(|moves| *moves > 0)?;
    let cost = |way| {
        let to = here.step(way);
        Some((moves(to).filter(|then| *then <= now)?, to.manhattan(goal)))
    };
    allowed(senses).cheapest(cost).step(dice)
}

/// The step that puts most moves between the creature and a square on its layer, at any distance in
/// sight. The dice choose among equally good steps. `None` if no step gains ground.
pub fn step_away(senses: &Senses<'_>, dice: &mut Dice, threat: Point) -> Option<Action> {
    let (here, moves) = (senses.position(), moves_to(senses, threat)?);
    // Where no way leads to the threat, all squares are alike but for their distance.
    let safety = |at: Point| (moves(at).unwrap_or(u64::MAX), at.manhattan(threat));
    let gain = |way| Some(safety(here.step(way))).filter(|then| *then > safety(here));
    allowed(senses).cheapest(|way| gain(way).map(std::cmp::Reverse)).step(dice)
}

/// The free steps that the game does not refuse.
fn allowed(senses: &Senses<'_>) -> Ways {
    Ways::open(senses).filter(|way| senses.check(&Action::Move(way)).is_ok())
}

/// How many moves the creature would need to a goal, from its own square and those around it.
fn moves_to<'a>(senses: &'a Senses<'_>, goal: Point) -> Option<impl Fn(Point) -> Option<u64> + 'a> {
    let here = senses.position();
    let ground = |at: Point| match senses.terrain(at).filter(|_| at.distance(here) <= REACH) {
        Some(terrain) if at == here || can_cross(senses, terrain) => Ground::Open(0),
        Some(terrain) if !terrain.is_solid() => Ground::Gap,
        _ => Ground::Wall,
    };
    let steps = Moves::new(1, 1, senses.content().diagonals());
    // The flow field that chasers share is far quicker, but does not reach as far.
    let is_near = || senses.moves_between(here, goal).is_some_and(|moves| moves < 20);
    (goal.z == here.z).then(|| {
        let far = (!is_near()).then(|| Distances::new(senses.size(), [goal], steps, ground));
        move |at| match &far {
            Some(distances) => distances.get(at),
            None => senses.moves_between(at, goal).map(u64::from),
        }
    })
}

fn can_cross(senses: &Senses<'_>, terrain: &Terrain) -> bool {
    let (flies, aquatic) = (senses.has(tag::FLIER), senses.has(tag::AQUATIC));
    match terrain.footing() {
        Footing::Solid => {
            terrain.opens_to().is_some() && terrain.key().is_none() && senses.has(tag::HANDS)
        }
        Footing::Firm => flies || !aquatic,
        Footing::Water => flies || aquatic || senses.has(tag::SWIMMER),
        _ => flies,
    }
}
