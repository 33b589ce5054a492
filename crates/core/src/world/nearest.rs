//! The closest square that something fits on.

use super::World;
use crate::bits::Bits;
use crate::content::Footing;
use crate::geometry::Point;
use crate::path::{self, Ground, Moves};

impl World {
    /// The closest square that `fits`, on the same layer: the square itself, or else the first
    /// reached without passing through anything solid, or else the closest of all.
    pub fn nearest(&self, to: Point, fits: impl Fn(Point) -> bool) -> Option<Point> {
        self.nearest_fitting(to, &fits)
    }

    fn nearest_fitting(&self, to: Point, fits: &dyn Fn(Point) -> bool) -> Option<Point> {
        let size = self.size();
        self.layer(to.z)?;
        if size.contains(to) && fits(to) {
            return Some(to);
        }
        let ground = |at| if self.terrain(at).is_solid() { Ground::Wall } else { Ground::Open(0) };
        let reached = path::nearest(size, to, Moves::STEPS, ground, fits);
        (reached.and_then(|route| route.squares().last().copied()))
            .or_else(|| size.squares(to.z).filter(|at| fits(*at)).min_by_key(|at| at.manhattan(to)))
    }

    /// What [`World::nearest`] gives for a [vacant](World::is_vacant) square whose footing `suits`.
    /// It reads 64 squares at a time, so stays quick in a crowd.
    pub fn nearest_vacant(&self, to: Point, suits: impl Fn(Footing) -> bool) -> Option<Point> {
        let layer = self.layer(to.z)?;
        if self.is_vacant(to) && suits(self.terrain(to).footing()) {
            return Some(to);
        }
        let mut free = Bits::from_rows(self.size(), |x, y| layer.masks.footed(&suits, x, y));
        layer.actors.clear_from(&mut free);
        free.squares(to.z).next()?;
        path::nearest_in(layer.masks.open(), to, &free)
            .or_else(|| free.squares(to.z).min_by_key(|at| at.manhattan(to)))
    }
}
