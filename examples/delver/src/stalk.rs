use serde::Deserialize;
use undelve_core::parts::{step_away, step_towards};
use undelve_core::{Action, Mind, Senses, Strategy};

/// Keeps its distance from a foe until that foe is weak, or has it cornered.
#[derive(Deserialize)]
pub struct Stalk {
    distance: u32,
    /// A percentage of full health.
    weak_below: i32,
}

impl Strategy for Stalk {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let Some(foe) = senses.creatures().iter().find(|it| it.is_foe()) else {
            return Action::Wait;
        };
        let (here, there) = (senses.position(), foe.position());
        let weak = 100 * foe.health() < self.weak_below * foe.max_health();
        let bite = here.direction_to(there).filter(|_| here.distance(there) == 1);
        let bite = bite.map(Action::Attack).filter(|it| senses.check(it).is_ok());
        let action = match here.distance(there) {
            gap if weak || gap > self.distance => bite.or(step_towards(senses, mind.dice(), there)),
            gap if gap < self.distance => step_away(senses, mind.dice(), there).or(bite),
            _ => None,
        };
        action.unwrap_or(Action::Wait)
    }
}
