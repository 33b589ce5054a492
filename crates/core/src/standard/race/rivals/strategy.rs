//! A rival's turn. Most are the next step of a plan; only a change of circumstances costs a view.

use serde::Deserialize;
use undelve_core::{Action, Mind, Senses, Strategy};

use super::super::fame::{Leaderboard, Stone};
use super::super::tactics::{Agenda, Character, Tactician, Temper};
use super::feuds::Feud;

/// The turns between two looks at a nearby contender, for a rival who might pick a fight.
const SIZING_UP: u64 = 6;

#[derive(Deserialize)]
pub(super) struct Race {}

impl Strategy for Race {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let Some(character) = senses.part::<Character>() else { return Action::Wait };
        let (agenda, feud) = (senses.memory::<Agenda>(), senses.memory::<Feud>());
        let routine = agenda
            .filter(|_| !may_quarrel(senses, character.temper, feud))
            .and_then(|agenda| agenda.routine(senses, character));
        routine.unwrap_or_else(|| {
            let (view, mut agenda) = (senses.to_view(), agenda.cloned().unwrap_or_default());
            let tactician = Tactician::new(&view, character, &mut agenda);
            let action = tactician.taught(senses.memory()).feuding(feud.map(Feud::with)).decide();
            mind.remember(agenda);
            action
        })
    }
}

/// Whether there is another contender in sight, and a reason to size them up.
fn may_quarrel(senses: &Senses<'_>, temper: Temper, feud: Option<&Feud>) -> bool {
    let looks = temper != Temper::Peaceful && senses.turn().is_multiple_of(SIZING_UP);
    let bullies = temper == Temper::Quarrelsome && senses.position().z > 0;
    let covets =
        || senses.fact().is_some_and(|it: Leaderboard| matches!(it.stone, Stone::Carried(_)));
    (looks || feud.is_some())
        && senses.nearest_contender().is_some()
        && (feud.is_some() || bullies || covets())
}
