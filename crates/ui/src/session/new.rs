//! The choices that make a new game.

use std::path::PathBuf;

use undelve_core::game::Difficulty;
use undelve_core::{GameState, Ruleset, Setup};
use undelve_replay::{LoadedRules, Recorder, Sink};

use super::solo::Solo;
use crate::error::{Error, Result};
use crate::home::Terms;
use crate::screen::Ui;

/// A game that is about to begin. What is left out is taken from the settings, or drawn by chance.
#[derive(Clone, Debug, Default)]
pub struct NewGame {
    /// The world's seed.
    pub seed: Option<u64>,
    /// Whether the seed is today's.
    pub daily: bool,
    /// The starting gear, as a player would name it.
    pub gear: Option<String>,
    /// The name of a difficulty.
    pub difficulty: Option<String>,
    /// A folder of changes to the content.
    pub content: Option<PathBuf>,
    /// Where to record it, if not in the home.
    pub log: Option<PathBuf>,
}

impl NewGame {
    /// Whether the world is chosen, so that there is nothing to ask.
    pub fn is_settled(&self) -> bool {
        self.seed.is_some() || self.daily
    }

    /// The content to play, read and checked.
    ///
    /// # Errors
    /// If it cannot be read or has mistakes, or lacks the difficulty or the gear.
    pub fn rules(&self, ui: &Ui) -> Result<LoadedRules> {
        let (content, difficulty) = (self.content.as_deref(), self.difficulty(ui)?);
        let rules = ui.home.platform().rules(&ui.game, content, difficulty)?;
        self.kit(&rules.ruleset).map(|_| rules)
    }

    /// Builds the world and starts its log.
    ///
    /// # Errors
    /// As for [`rules`](Self::rules), or if the world cannot be built or the log written.
    pub fn begin(&self, ui: &mut Ui) -> Result<Solo> {
        let (terms, LoadedRules { ruleset, warnings, .. }) = (self.terms(ui)?, self.rules(ui)?);
        ui.warnings.extend(warnings);
        let mut setup = Setup::seed(terms.seed);
        if let Some(kit) = self.kit(&ruleset)? {
            setup = setup.kit(&kit);
        }
        if terms.carries_over(&ui.game) {
            setup = ui.home.carry_into(&mut ui.warnings, setup);
        }
        let start = GameState::new(&ruleset, setup)?;
        Solo::new(self.record(&start, &terms.seed.to_string(), ui)?).scored(terms)
    }

    /// Starts the log of any first state: where that was chosen, or else in the home under a label.
    ///
    /// # Errors
    /// If something is there, or it cannot be written.
    pub fn record(
        &self,
        start: &GameState,
        label: &str,
        ui: &Ui,
    ) -> Result<Recorder<Box<dyn Sink>>> {
        let path = self.log.clone().unwrap_or_else(|| ui.home.new_log(label));
        ui.home.platform().create_log(&path, start)
    }

    /// A seed alone names the same game for everyone, whatever their settings.
    fn difficulty<'a>(&self, ui: &'a Ui) -> Result<Option<&'a Difficulty>> {
        let set = ui.settings.difficulty.as_ref().filter(|_| !self.is_settled());
        let chosen = self.difficulty.as_ref().or(set).map(|name| ui.game.difficulty(name));
        Ok(chosen.transpose()?.or(ui.game.usual_difficulty()))
    }

    fn terms(&self, ui: &Ui) -> Result<Terms> {
        let (platform, daily) = (ui.home.platform(), self.daily.then(|| ui.home.daily_seed()));
        let carries = ui.settings.carry_over && !self.is_settled();
        Ok(Terms {
            id: Some(format!("{:016x}", platform.random())),
            // Short enough to tell a friend.
            seed: self.seed.or(daily).unwrap_or_else(|| platform.random() % 1_000_000_000),
            difficulty: self.difficulty(ui)?.map(|it| it.name.clone()).unwrap_or_default(),
            daily: self.daily,
            more: ui
                .game
                .carry_over()
                .iter()
                .map(|it| (it.setting.clone(), carries.into()))
                .collect(),
        })
    }

    fn kit(&self, ruleset: &Ruleset) -> Result<Option<String>> {
        let kit = |gear| ruleset.catalogue().kit(gear).map(|it| it.kind.to_string());
        self.gear.as_deref().map(kit).transpose().map_err(Error::new)
    }
}
