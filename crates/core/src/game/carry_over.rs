//! What a game carries from each run to the next.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::state::GameState;
use crate::worldgen::Setup;

type Begin = dyn Fn(&Value, Setup) -> serde_json::Result<Setup> + Send + Sync;
type End = dyn Fn(&Value, &GameState) -> serde_json::Result<Value> + Send + Sync;

/// Something that is kept at the end of each run and goes into the start of the next, if the player has
/// turned that on. A chosen or daily seed plays without it, so that friends get the same game.
#[derive(Clone)]
#[non_exhaustive]
pub struct CarryOver {
    /// The name of its file among the player's, less `.json`.
    pub file: String,
    /// The key of its switch in the settings.
    pub setting: String,
    /// What the settings screen says of it.
    pub help: String,
    begin: Arc<Begin>,
    end: Arc<End>,
}

impl CarryOver {
    /// Keeps a `T`, which must be a struct that can be read from an empty object. `begin` puts it into
    /// a new game's setup, and `end` adds a finished game to it.
    pub fn new<T: Serialize + DeserializeOwned + 'static>(
        (file, setting): (&str, &str),
        help: &str,
        begin: fn(&T, Setup) -> Setup,
        end: fn(&mut T, &GameState),
    ) -> Self {
        Self {
            file: file.into(),
            setting: setting.into(),
            help: help.into(),
            begin: Arc::new(move |kept, setup| Ok(begin(&T::deserialize(kept)?, setup))),
            end: Arc::new(move |kept, state| {
                let mut kept = T::deserialize(kept)?;
                end(&mut kept, state);
                serde_json::to_value(kept)
            }),
        }
    }

    /// A setup that begins with what was kept.
    ///
    /// # Errors
    /// If that is not what this game keeps.
    pub fn begin(&self, kept: &Value, setup: Setup) -> serde_json::Result<Setup> {
        (self.begin)(kept, setup)
    }

    /// What to keep after a finished game.
    ///
    /// # Errors
    /// If what was kept before is not what this game keeps.
    pub fn end(&self, kept: &Value, state: &GameState) -> serde_json::Result<Value> {
        (self.end)(kept, state)
    }
}

impl fmt::Debug for CarryOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CarryOver").field(&self.file).finish()
    }
}
