//! Goes for the nearest foe in sight.

use serde::Deserialize;
use undelve_core::{Action, Mind, Senses, Strategy};

#[derive(Deserialize)]
pub(super) struct Chase;

impl Strategy for Chase {
    fn choose(&self, senses: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        let here = senses.position();
        let Some(foe) = senses.nearest_contender().filter(|it| it.foe) else { return Action::Wait };
        let closer = |way: &_| senses.moves_between(here.step(*way), foe.at).unwrap_or(u32::MAX);
        let way = match senses.moves_between(here, foe.at) {
            Some(1) => here.direction_to(foe.at),
            _ => senses.steps().min_by_key(closer),
        };
        way.map_or(Action::Wait, Action::Move)
    }
}
