//! Choosing and checking the square that a command is aimed at.

use serde::Deserialize;
use undelve_core::content::Footing;
use undelve_core::{Direction, Point, Rejection, Senses, sight};

/// What something may be aimed at, and how many squares away.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Aim {
    /// Another creature, to shoot at.
    Creature(u8),
    /// Another creature, with nothing solid in between.
    Reach(u8),
    /// Any square. The best is a foe's.
    Square(u8),
    /// Free ground. The best is toward a foe.
    Ground(u8),
    /// Free ground. The best is away from foes.
    Refuge(u8),
}

impl Aim {
    pub fn range(self) -> u32 {
        let (Self::Creature(it)
        | Self::Reach(it)
        | Self::Square(it)
        | Self::Ground(it)
        | Self::Refuge(it)) = self;
        it.into()
    }

    pub fn check(self, senses: &Senses<'_>, at: Point) -> Result<(), Rejection> {
        match self.flaw(senses, at) {
            Some(flaw) => Err(Rejection::refused(flaw)),
            None => Ok(()),
        }
    }

    /// The aim to offer, given where the foes in sight are, nearest first.
    pub fn best(self, senses: &Senses<'_>, foes: &[Point]) -> Option<Point> {
        let from = senses.position();
        let fits = |at: &Point| self.flaw(senses, *at).is_none();
        let mut beside = from.neighbours().into_iter().filter(fits);
        match (self, foes.first()) {
            (Self::Creature(_) | Self::Reach(_), _) => foes.iter().copied().find(fits),
            (Self::Square(_), _) => foes.iter().copied().find(fits).or_else(|| beside.next()),
            (Self::Ground(_), Some(foe)) => beside.min_by_key(|at| at.manhattan(*foe)),
            (Self::Refuge(range), Some(_)) => {
                let rays = Direction::ALL.into_iter().flat_map(|way| {
                    let ray = std::iter::successors(Some(from), move |at| Some(at.step(way)));
                    ray.skip(1).take(range.into()).take_while(|at| senses.has_in_line(*at))
                });
                rays.filter(fits).max_by_key(|at| foes.iter().map(|foe| foe.distance(*at)).min())
            }
            (Self::Ground(_) | Self::Refuge(_), None) => beside.next(),
        }
    }

    fn flaw(self, senses: &Senses<'_>, at: Point) -> Option<&'static str> {
        let from = senses.position();
        let footing = |at| senses.terrain(at).map_or(Footing::Solid, |it| it.footing());
        // Only what flies can cross between layers.
        let flies = matches!(self, Self::Square(_) | Self::Creature(_));
        if at == from {
            Some("Aim at another square than your own.")
        } else if from.distance(at) > self.range() || (at.z != from.z && !flies) {
            Some("That is out of range.")
        } else if !senses.has_in_line(at) || footing(at) == Footing::Solid {
            Some("You have no clear line to that square.")
        } else if !flies && !is_unbarred(senses, at) {
            Some("Something is in the way.")
        } else {
            match (self, senses.glimpse_at(at)) {
                (Self::Creature(_) | Self::Reach(_), None) => Some("There is no one there."),
                (Self::Ground(_) | Self::Refuge(_), Some(_)) => Some("Someone is in the way."),
                (Self::Ground(_) | Self::Refuge(_), _) if footing(at) != Footing::Firm => {
                    Some("There is no firm ground there.")
                }
                _ => None,
            }
        }
    }
}

/// Whether an arm or a body could get there: not through a gate, nor round a wall's corner.
fn is_unbarred(senses: &Senses<'_>, to: Point) -> bool {
    let from = senses.position();
    let clear = |at| senses.terrain(at).is_some_and(|it| !it.is_solid());
    let corners = [Point::new(from.x, to.y, to.z), Point::new(to.x, from.y, to.z)];
    if from.distance(to) == 1 {
        corners.into_iter().all(clear)
    } else {
        sight::sees(from, to, clear)
    }
}

/// Where the foes in sight are, nearest first.
pub(super) fn foes(senses: &Senses<'_>) -> Vec<Point> {
    senses.glimpses().into_iter().filter(|it| it.foe).map(|it| it.at).collect()
}
