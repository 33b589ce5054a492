//! Players of the standard game, who know only their [`View`].

use undelve_core::bot::Bot;
use undelve_core::{Action, Game, Outcome, View};

use super::rewinding::{Wounds, make_way};
use super::tactics::{Agenda, Character, Tactician, Temper};

/// Explores, uses all that it finds, rests, and runs from a losing fight.
const CAREFUL: Character = Character {
    surveys: 300,
    explores: 250,
    stays: 0,
    rests_below: 70,
    flees_below: 35,
    hunts: 2,
    daring: 90,
    share: u32::MAX,
    temper: Temper::Covetous,
    heroic: true,
};

/// Dives, fights everything, and takes nothing but the Stone.
const RECKLESS: Character = Character {
    surveys: 0,
    explores: 0,
    stays: 0,
    rests_below: 0,
    flees_below: 0,
    hunts: 10,
    daring: u32::MAX,
    share: 0,
    temper: Temper::Quarrelsome,
    heroic: false,
};

/// How long after the turn of an undone death the careful bot takes extra care.
const HAUNTED: u64 = 20;

/// A new bot: `careful`, `reckless`, `random` or `idle`. The seed is for those that roll dice of their
/// own.
pub fn bot(name: &str, seed: u64) -> Option<Box<dyn Bot + Send>> {
    super::super::game().bot(name, seed)
}

pub(in super::super) fn with_bots(game: Game) -> Game {
    game.with_bot("careful", |_| Racer::new(CAREFUL)).with_bot("reckless", |_| Racer::new(RECKLESS))
}

struct Racer {
    character: Character,
    agenda: Agenda,
    recalls: u64,
    /// The turn of the last death that was recalled.
    died: Option<u64>,
    wounds: Wounds,
}

impl Racer {
    fn new(character: Character) -> Self {
        Self {
            character,
            agenda: Agenda::default(),
            recalls: 0,
            died: None,
            wounds: Wounds::default(),
        }
    }

    /// Forty turns are seldom enough to stop a rival, so only a death is taken back.
    fn face_doom(&mut self, view: &View) -> Action {
        if self.character.heroic && view.me().health() == 0 && view.recall_reach() > 0 {
            self.died = Some(view.turn());
            return Action::Recall(view.recall_reach());
        }
        Action::Resign
    }
}

impl Bot for Racer {
    fn choose(&mut self, view: &View) -> Action {
        if matches!(view.outcome(), Outcome::Doomed(_)) {
            return self.face_doom(view);
        }
        if std::mem::replace(&mut self.recalls, view.recalls()) != view.recalls() {
            self.agenda.start_afresh(view.position().z, view.turn());
            // The dice came back too, and doing just the same would end just the same.
            return make_way(view).unwrap_or(Action::Wait);
        } else if let Some(rewind) = self.wounds.rewind(view).filter(|_| self.character.heroic) {
            return rewind;
        }
        let character = match self.died {
            Some(turn) if view.turn() <= turn + HAUNTED => &Character {
                rests_below: 95,
                flees_below: 55,
                hunts: 0,
                daring: 40,
                ..self.character
            },
            _ => &self.character,
        };
        Tactician::new(view, character, &mut self.agenda).decide()
    }
}
