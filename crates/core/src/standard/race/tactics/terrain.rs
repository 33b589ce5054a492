//! Making the ground and the air fight for a hero.

use undelve_core::assist::Trajectory;
use undelve_core::{Action, Command, Sighting};

use super::Tactician;
use crate::standard::throw;

/// The potions that leave flames or a gas that hurts.
const HAZARDS: [&str; 2] = ["potion-of-poison", FIRE];
const FIRE: &str = "potion-of-fire";
/// Each potion that is worth throwing first, with those that then do far more.
const OPENERS: [(&str, &[&str]); 3] =
    [("potion-of-tar", &HAZARDS), ("potion-of-stupor", &HAZARDS), ("potion-of-sickness", &[FIRE])];
/// A potion is spent on foes who are expected to cost this percentage of the health that is left,
/// divided by how many of them are in the pack.
const WORTH: u64 = 200;

impl Tactician<'_> {
    /// A throw that leaves dangerous foes in flames or gas.
    pub(super) fn use_terrain(&self, enemies: &[&Sighting]) -> Option<Action> {
        let targets: Vec<_> = enemies.iter().copied().filter(|it| !self.is_in_harm(it)).collect();
        let is_ready = |it: &&Sighting| it.has("rooted") || it.has("helpless") || it.is("sickened");
        let openers = OPENERS.iter().filter(|(_, then)| then.iter().any(|it| self.held(it) > 0));
        let opening = || self.best_throw(openers.map(|it| it.0), &targets);
        (!targets.iter().any(is_ready))
            .then(opening)
            .flatten()
            .or_else(|| self.best_throw(HAZARDS.into_iter(), &targets))
    }

    /// Whether a foe stands in what hurts, and so is better left there.
    pub(super) fn is_in_harm(&self, foe: &Sighting) -> bool {
        self.view.passing_harm(foe.position()).is_some()
    }

    /// Whether a throw is one that only [`Tactician::use_terrain`] makes.
    pub(super) fn is_for_terrain(&self, throw: &Command, potion: &Sighting) -> bool {
        let changes_ground =
            || Trajectory::of(self.view, throw).is_some_and(|it| !it.area.is_empty());
        self.character.heroic && HAZARDS.contains(&potion.kind()) && changes_ground()
    }

    /// How many of a potion are worth brewing for this, if it is of any use.
    pub(super) fn wanted_for_terrain(potion: &str) -> Option<usize> {
        let opens = OPENERS.iter().any(|it| it.0 == potion);
        HAZARDS.contains(&potion).then_some(6).or(opens.then_some(2))
    }

    /// The throw of one of some potions whose area has the most peril in it, if that is enough.
    fn best_throw(
        &self,
        kinds: impl Iterator<Item = &'static str> + Clone,
        foes: &[&Sighting],
    ) -> Option<Action> {
        let least = WORTH.checked_div(HAZARDS.map(|it| self.held(it) as u64).iter().sum())?;
        if foes.iter().map(|it| self.peril(it)).sum::<u64>() < least {
            return None;
        }
        let is_wanted = |item: &Sighting| kinds.clone().any(|kind| kind == item.kind());
        let slots = self.offered("throw", "attack").filter(|(_, it)| is_wanted(it));
        // A foe in reach is caught by a throw that lands beside it.
        let around = foes
            .iter()
            .flat_map(|it| it.position().neighbours().into_iter().chain([it.position()]));
        let aims: Vec<_> = around.filter(|at| self.view.map().is_in_line(*at)).collect();
        let aims = || aims.iter().copied().filter(|at| at.distance(self.here()) >= 2);
        let throws = slots
            .filter_map(|(it, _)| it.slot())
            .flat_map(|slot| aims().map(move |at| throw(slot, at)));
        let worth = |action: Action| {
            let Action::Do(command) = &action else { return None };
            let course = Trajectory::of(self.view, command)?;
            let is_safe =
                course.warning(self.view).is_none() && !course.area.contains(&self.here());
            let caught = foes.iter().filter(|it| course.area.contains(&it.position()));
            let peril = caught.map(|it| self.peril(it)).sum::<u64>();
            let is_direct = foes.iter().any(|it| Some(it.position()) == command.aim());
            (is_safe && peril >= least).then_some(((peril, is_direct), action))
        };
        throws.filter_map(worth).max_by_key(|it| it.0).map(|it| it.1)
    }
}
