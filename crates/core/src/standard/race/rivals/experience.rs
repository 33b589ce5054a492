//! Carrying what rivals learned from one game to the next.

use serde::{Deserialize, Serialize};
use undelve_core::{GameState, Memory, Name, NameMap, Setup};

use super::super::tactics::Lessons;

/// What each rival has learned of traits, to store between games in any serde format.
///
/// ```
/// use undelve_core::standard::{self, Experience};
/// use undelve_core::{GameState, Setup};
///
/// let first = GameState::new(&standard::ruleset(), Setup::seed(1))?;
/// let experience = Experience::of(&first);
/// let second = GameState::new(&standard::ruleset(), experience.teach(Setup::seed(2)))?;
/// assert_eq!(Experience::of(&second), experience);
/// # Ok::<(), undelve_core::BuildError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Experience {
    /// By the key of each rival's prototype.
    rivals: NameMap<Name, Lessons>,
}

impl Memory for Experience {
    const NAME: &'static str = "experience";
}

impl Experience {
    /// All that the rivals of a game know by now, including what they began it with.
    pub fn of(game: &GameState) -> Self {
        let contenders = game.world().contenders();
        let taught = contenders.filter_map(|it| Some((it.kind().into(), it.memory().cloned()?)));
        Self { rivals: taught.collect() }
    }

    /// Takes in a later game's. Rivals who were not in that game forget nothing.
    pub fn update(&mut self, later: Self) {
        let all = self.rivals.iter().chain(later.rivals.iter());
        self.rivals = all.map(|(rival, lessons)| (rival.clone(), lessons.clone())).collect();
    }

    /// A setup whose rivals begin with this. It is then part of the game's start, and of its log.
    #[must_use]
    pub fn teach(&self, setup: Setup) -> Setup {
        if self.rivals.is_empty() { setup } else { setup.remember(self.clone()) }
    }

    /// The keys of the traits that a rival, named by its key in the content, keeps away from.
    pub fn feared_by(&self, rival: &str) -> impl Iterator<Item = &str> {
        self.lessons(rival).into_iter().flat_map(Lessons::feared)
    }

    /// The keys of the traits that a rival takes for easy prey.
    pub fn sought_by(&self, rival: &str) -> impl Iterator<Item = &str> {
        self.lessons(rival).into_iter().flat_map(Lessons::sought)
    }

    pub(super) fn lessons(&self, rival: &str) -> Option<&Lessons> {
        self.rivals.get(rival)
    }
}
