//! Getting in the way of whoever has the Stone.

use undelve_core::Point;
use undelve_core::content::Stairs;

use super::super::pursuit::Chase;
use super::agenda::{Plan, Purpose};
use super::{Tactician, Temper};

/// How near a landing to lie in wait, and for how many turns between two looks around.
const NEAR: u32 = 2;
const WAIT: u64 = 15;
/// How many steps to take toward the bearer before listening again.
const HASTE: usize = 6;

impl Tactician<'_> {
    /// Makes for the bearer on this layer, or else for the nearest landing that they have yet to come to.
    pub(super) fn ambush(&self) -> Option<Plan> {
        let wanted = self.character.temper != Temper::Peaceful && !self.is_homeward();
        let (Chase { landings, bearer }, here) =
            (self.view.fact().filter(|_| wanted)?, self.here());
        let go = |journey| Plan::Go(Purpose::Ambush, journey);
        if let Some(journey) = bearer.and_then(|at| self.navigator().to(at)) {
            let soon = journey.squares().get(HASTE).and_then(|at| self.navigator().to(*at));
            return Some(go(soon.unwrap_or(journey)));
        }
        let landing = landings.into_iter().min_by_key(|at| at.z.abs_diff(here.z))?;
        let is_near = |at: Point| at.z == landing.z && (1..=NEAR).contains(&at.distance(landing));
        match landing.z.cmp(&here.z) {
            _ if is_near(here) => Some(Plan::Camp(self.turn() + WAIT)),
            std::cmp::Ordering::Equal => {
                self.navigator().nearest(is_near).map(go).or_else(|| self.explore())
            }
            std::cmp::Ordering::Less => self.go_by(Stairs::Up),
            std::cmp::Ordering::Greater => self.go_by(Stairs::Down),
        }
    }
}
