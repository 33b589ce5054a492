//! Keeping out of flames and gas, and putting foes in them.

use undelve_core::assist::Trajectory;
use undelve_core::{Action, Command, Direction, Point, Sighting};

use super::Tactician;

/// How far to run for clear air.
const DASH: u32 = 8;

impl Tactician<'_> {
    /// A step toward the nearest square that does not hurt, or into water when on fire.
    pub(super) fn get_clear(&self) -> Option<Action> {
        let is_wet = |at| self.view.map().terrain(at).is_some_and(|it| it.has("wet"));
        let is_free = |at| self.view.creature_at(at).is_none() && self.is_clear(at);
        if self.view.me().has("alight") {
            let is_relief =
                |way: &Direction| is_wet(self.here().step(*way)) && is_free(self.here().step(*way));
            let mut steps = Direction::ALL.into_iter().filter(is_relief).map(Action::Move);
            if let Some(step) = steps.find(|it| self.view.is_legal(it)) {
                return Some(step);
            }
        }
        self.view.passing_harm(self.here())?;
        let others = self.view.creatures().iter().map(Sighting::position);
        self.if_legal(
            self.navigator().avoiding(others).within(DASH).nearest(is_free)?.follow(self.view)?,
        )
    }

    /// Whether an action steps into what is better waited out.
    pub(super) fn is_rash(&self, action: &Action) -> bool {
        let Action::Move(way) = action else { return false };
        let to = self.here().step(*way);
        self.is_clear(self.here()) && !self.is_clear(to) && self.view.creature_at(to).is_none()
    }

    /// Whether what a throw does to the ground and the air stays clear of the thrower.
    pub(super) fn spares_thrower(&self, throw: &Command) -> bool {
        let area = Trajectory::of(self.view, throw).map(|it| it.area).unwrap_or_default();
        area.iter().all(|at| at.distance(self.here()) > 1)
    }

    /// Whether a throw would make the ground or the air hurt two foes or more.
    pub(super) fn catches_a_crowd(&self, throw: &Command, enemies: &[&Sighting]) -> bool {
        let area = Trajectory::of(self.view, throw).map(|it| it.area).unwrap_or_default();
        enemies.iter().filter(|it| area.contains(&it.position())).count() >= 2
    }

    fn is_clear(&self, at: Point) -> bool {
        self.view.passing_harm(at).is_none()
    }
}
