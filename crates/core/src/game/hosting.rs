//! Games that are only TOML, which another game's commands play.

use std::sync::Arc;

use super::Game;
use crate::content::{ContentError, Sources};
use crate::extend::{Registry, Ruleset};

/// Games that are only TOML.
impl Game {
    /// The behaviours of those that its commands also play.
    pub fn toml_games(&self) -> Option<&Registry> {
        self.toml_games.as_ref()
    }

    /// The game whose commands play it, if it is one.
    pub fn host(&self) -> Option<&str> {
        self.host.as_deref()
    }

    /// What its commands are called: its name, or its host's.
    pub fn command(&self) -> &str {
        self.host().unwrap_or(&self.name)
    }

    /// One for its commands to play. It has `name` unless its `[game]` gives another.
    ///
    /// # Errors
    /// If the content has mistakes.
    pub fn toml_game(&self, name: &str, sources: Sources) -> Result<Self, ContentError> {
        let ruleset = Ruleset::new(&sources, &self.toml_games.clone().unwrap_or_default())?;
        let name = ruleset.content().showing.name.as_deref().unwrap_or(name);
        Ok(self.hosting(Self::bare(name, ruleset.registry().clone(), sources).with_switches()))
    }

    /// The game that some rules belong to, such as a log's: this one, unless they are those of a TOML
    /// game that it hosts, which is then rebuilt from them.
    #[must_use]
    pub fn of_rules(&self, ruleset: &Ruleset) -> Self {
        let other = ruleset.registry().name().filter(|name| *name != self.name);
        let Some(name) = other.filter(|_| self.toml_games.is_some()) else { return self.clone() };
        let text = toml::to_string(&ruleset.content().tree).unwrap_or_default();
        let game =
            Self::bare(name, ruleset.registry().clone(), Sources::new().with("game.toml", &text));
        self.hosting(Self { ruleset: Arc::new(Ok(ruleset.clone()).into()), ..game })
    }

    fn hosting(&self, game: Self) -> Self {
        Self { host: Some(self.command().into()), toml_games: self.toml_games.clone(), ..game }
            .declared()
    }
}
