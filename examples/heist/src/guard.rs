//! Guards walk their rounds, and go to look at whatever they see or hear.

use serde::{Deserialize, Serialize};
use undelve_core::{Action, Direction, Memory, Mind, Point, Senses, Strategy};

#[derive(Deserialize)]
pub struct Rounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    Walking(Direction),
    Searching(Point),
}

impl Memory for Duty {
    const NAME: &'static str = "duty";
}

impl Strategy for Rounds {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let seen = senses.nearest_contender().map(|thief| Duty::Searching(thief.at));
        let duty = seen.or(senses.memory().copied());
        let way = match duty {
            Some(Duty::Searching(goal)) => toward(senses, goal),
            Some(Duty::Walking(way)) if senses.can_step(way) => Some(way),
            _ => None,
        };
        if let Some((duty, way)) = duty.zip(way) {
            mind.remember(duty);
            return Action::Move(way);
        }
        // Turning takes a moment, which is the thief's chance.
        let way = Direction::North.turned(2 * mind.dice().roll(0..=3));
        mind.remember(Duty::Walking(way));
        Action::Wait
    }
}

fn toward(senses: &Senses<'_>, goal: Point) -> Option<Direction> {
    let here = senses.position();
    let left = senses.moves_between(here, goal)?;
    senses
        .steps()
        .find(|way| senses.moves_between(here.step(*way), goal).is_some_and(|it| it < left))
}
