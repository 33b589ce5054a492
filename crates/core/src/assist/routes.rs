//! Routes that cost no health, and getting off ground that would.

use super::outlook::{Hazard, Outlook};
use super::stop::Stop;
use crate::action::Action;
use crate::geometry::Point;
use crate::navigate::{Journey, Navigator};
use crate::path::{self, Ground, Moves};
use crate::view::{Sighting, View};

/// The way that travelling would take to a square, or else to beside it. It enters nothing that is
/// known to hurt, and flies only where flight will last.
pub fn route(view: &View, goal: Point) -> Option<Journey> {
    let outlook = Outlook::new(view);
    outlook.safe_way(&|navigator| outlook.way_to(navigator, goal), &|it| it)
}

/// A search for a journey, with whichever navigator it is given.
pub(super) type Search<'s> = dyn Fn(&Navigator<'_>) -> Option<Journey> + 's;

impl<'a> Outlook<'a> {
    /// A navigator that enters no square that is unfit to stay on.
    pub fn navigator(&self) -> Navigator<'a> {
        let navigator = Navigator::new(self.view).with_body(self.settled).avoiding_harm();
        navigator.avoiding(self.threatened().map(|(at, _)| at).chain(self.endangered()))
    }

    /// What a search finds on foot, or else by a flight that will last. Over a hazard, flight
    /// comes first. `adjust` adds to each navigator.
    pub fn safe_way(
        &self,
        search: &Search<'_>,
        adjust: &dyn Fn(Navigator<'a>) -> Navigator<'a>,
    ) -> Option<Journey> {
        let on_foot = || search(&adjust(self.navigator())).filter(|it| self.is_harmless(it));
        let by_air = || {
            let navigator = self.flies_after(1).then(|| self.navigator().with_body(self.body))?;
            search(&adjust(navigator)).filter(|it| self.is_harmless(it))
        };
        match self.danger(self.here) {
            _ if self.body == self.settled => on_foot(),
            Some(_) => by_air().or_else(on_foot),
            None => on_foot().or_else(by_air),
        }
    }

    /// The way to a square, or to beside it if it is no place to stay.
    pub fn way_to(&self, navigator: &Navigator<'_>, goal: Point) -> Option<Journey> {
        let solid = self.view.map().terrain(goal)?.is_solid();
        let enters = matches!(navigator.ground(goal), Ground::Open(_));
        if enters && (solid || self.danger(goal).is_none()) {
            return navigator.to(goal);
        }
        let beside = |at: Point| at.z == goal.z && at.distance(goal) <= 1;
        navigator.search(|at| beside(at) && self.danger(at).is_none())
    }

    /// Whether the rest of a journey can be made with no harm, and ends where it is safe to stay.
    pub fn is_harmless(&self, journey: &Journey) -> bool {
        let is_door = |at| self.view.map().terrain(at).is_some_and(|it| it.is_solid());
        let (mut actions, mut aloft) = (0, self.danger(self.here).is_some());
        for &at in journey.ahead(self.here) {
            // Opening a door takes an action, on the square before it.
            actions += usize::from(is_door(at));
            if aloft && is_door(at) && !self.flies_after(actions) {
                return false;
            }
            actions += 1;
            aloft = match self.danger(at) {
                None => false,
                Some(Hazard::Ground(_)) if self.flies_after(actions) => true,
                Some(_) => return false,
            };
        }
        !aloft
    }

    /// The shortest way from a square to another that is fit to stay on, through nothing that
    /// hurts someone with the body that the viewer has now.
    pub fn way_to_safety(&self, from: Point) -> Option<Journey> {
        let map = self.view.map();
        let is_gassed = self.view.harmful_gas(from).is_some();
        let wading = map.terrain(from).filter(|it| !self.hurts(it));
        let ground = |at: Point| match (map.terrain(at), self.danger(at)) {
            (Some(terrain), _) if terrain.is_solid() => Ground::Wall,
            (None, _) => Ground::Wall,
            _ if at != self.here && self.view.creature_at(at).is_some() => Ground::Gap,
            (_, None) => Ground::Open(0),
            (_, Some(Hazard::Ground(it))) if self.body.flies || wading == Some(it) => {
                Ground::Open(0)
            }
            (_, Some(Hazard::Spreading(_))) => Ground::Open(0),
            (_, Some(Hazard::Gas(_))) if is_gassed => Ground::Open(0),
            _ => Ground::Gap,
        };
        let fit = |at| at != from && self.danger(at).is_none();
        let route =
            path::nearest(map.size(), from, Moves::new(1, 1, map.diagonals()), ground, fit)?;
        Some(Journey::along(&[from], route.squares()))
    }

    /// The way off the viewer's square, if that is no place to stay.
    ///
    /// # Errors
    /// If every way off would hurt.
    pub fn escape(&self) -> Result<Option<Journey>, Stop> {
        let Some(hazard) = self.danger(self.here) else { return Ok(None) };
        let in_time = |it: &Journey| {
            let between = it.squares().len() - 2;
            between == 0 || !self.body.flies || self.flies_after(between)
        };
        let journey = self.way_to_safety(self.here).filter(in_time);
        journey.map(Some).ok_or_else(|| Stop::Stranded(hazard.definite()))
    }

    /// Whether a neighbour would change places with the viewer.
    pub fn yields(&self, other: &Sighting) -> bool {
        let step = self.here.direction_to(other.position()).map(Action::Move);
        !other.is_foe()
            && !other.sheet().has_any(&self.view.hints().tags.rooted)
            && step.is_some_and(|it| self.view.is_legal(&it))
    }

    /// The first hazard on the way that a search finds for someone who does not mind them.
    pub fn hazard_on_the_way(&self, search: &Search<'_>) -> Option<Hazard<'a>> {
        let journey = search(&Navigator::new(self.view).with_body(self.settled))?;
        journey.ahead(self.here).iter().find_map(|at| self.danger(*at))
    }
}
