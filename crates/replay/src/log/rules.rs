//! What a log is read with.

use undelve_core::{Game, Registry, Ruleset};

/// The game that a log is read with. A [`Registry`] opens any log that has `start`. A [`Ruleset`] or
/// a [`Game`] also opens typed logs, which start from their seed under its content.
pub trait Rules {
    /// The code that a log's own content is bound to.
    fn registry(&self) -> &Registry;

    /// The rules of a log without `start`.
    ///
    /// # Errors
    ///
    /// With the reason, if there are none.
    fn typed_ruleset(&self) -> Result<Ruleset, String>;

    /// The code for the log of another game, if that is only TOML.
    fn toml_games(&self) -> Option<&Registry> {
        None
    }
}

impl Rules for Registry {
    fn registry(&self) -> &Registry {
        self
    }

    fn typed_ruleset(&self) -> Result<Ruleset, String> {
        Err("a log without \"start\" needs a ruleset".into())
    }
}

impl Rules for Ruleset {
    fn registry(&self) -> &Registry {
        self.registry()
    }

    fn typed_ruleset(&self) -> Result<Ruleset, String> {
        Ok(self.clone())
    }
}

impl Rules for Game {
    fn registry(&self) -> &Registry {
        self.registry()
    }

    fn typed_ruleset(&self) -> Result<Ruleset, String> {
        self.ruleset().map_err(|error| error.to_string())
    }

    fn toml_games(&self) -> Option<&Registry> {
        self.toml_games()
    }
}

impl<R: Rules> Rules for &R {
    fn registry(&self) -> &Registry {
        R::registry(self)
    }

    fn typed_ruleset(&self) -> Result<Ruleset, String> {
        R::typed_ruleset(self)
    }

    fn toml_games(&self) -> Option<&Registry> {
        R::toml_games(self)
    }
}
