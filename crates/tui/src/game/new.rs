//! The choices that make a new game.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use undelve_core::standard::Difficulty;
use undelve_core::{GameState, Ruleset, Setup};
use undelve_replay::{ErrorKind, Recorder, load_content};

use super::Solo;
use crate::home::{self, Terms};
use crate::{Error, Result, Ui};

/// A game that is about to begin. What is left out is taken from the settings, or drawn by chance.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct NewGame {
    /// Start at once in this world; friends with the same seed get the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start at once in today's world, which is the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "difficulty", "content"])]
    pub daily: bool,
    /// The starting gear, as the title screen lists it
    #[arg(long, value_name = "NAME")]
    pub gear: Option<String>,
    /// easy, normal or hard
    #[arg(long, value_name = "LEVEL")]
    pub difficulty: Option<Difficulty>,
    /// Play with the TOML files in this folder, which need hold only their changes
    #[arg(long, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Record to this file, which must be new
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl NewGame {
    /// Whether the world is chosen, so that there is nothing to ask.
    pub fn is_settled(&self) -> bool {
        self.seed.is_some() || self.daily
    }

    /// The content to play, read and checked.
    pub fn ruleset(&self, ui: &Ui) -> Result<Ruleset> {
        Ok(load_content(self.content.as_deref(), self.difficulty(ui))?)
    }

    /// Fails now, before any question is asked, on what would stop the game from beginning.
    pub fn check(&self, ui: &Ui) -> Result<()> {
        self.kit(&self.ruleset(ui)?)?;
        self.log.as_ref().filter(|it| it.exists()).map_or(Ok(()), |it| Err(taken(it)))
    }

    /// Builds the world and starts its log.
    pub fn begin(&self, ui: &mut Ui) -> Result<Solo> {
        let terms = self.terms(ui);
        let ruleset = self.ruleset(ui)?;
        let mut setup = Setup::seed(terms.seed);
        if let Some(kit) = self.kit(&ruleset)? {
            setup = setup.kit(&kit);
        }
        if terms.rivals_remember {
            setup = ui.home.experience(&mut ui.warnings).teach(setup);
        }
        let start = GameState::new(&ruleset, setup)?;
        Solo::scored(self.record(&start, &terms.seed.to_string(), ui)?, terms)
    }

    /// Starts the log of any first state: in the chosen file, or else in the home under a label.
    pub fn record(&self, start: &GameState, label: &str, ui: &Ui) -> Result<Recorder> {
        let path = self.log.clone().unwrap_or_else(|| ui.home.new_log(label));
        let recorder = Recorder::create(&path, start).map_err(|error| match error.kind() {
            ErrorKind::Exists => taken(&path),
            _ => Error::new(format!("the log cannot be written: {error}")),
        })?;
        ui.home.set_last_log(&path);
        Ok(recorder)
    }

    /// A seed alone names the same game for everyone, whatever their settings.
    fn difficulty(&self, ui: &Ui) -> Difficulty {
        let usual = if self.is_settled() { Difficulty::default() } else { ui.settings.difficulty };
        self.difficulty.unwrap_or(usual)
    }

    fn terms(&self, ui: &Ui) -> Terms {
        let daily = self.daily.then(home::daily_seed);
        // Short enough to tell a friend.
        let chance = || RandomState::new().hash_one(0) % 1_000_000_000;
        Terms {
            seed: self.seed.or(daily).unwrap_or_else(chance),
            difficulty: self.difficulty(ui).to_string(),
            daily: self.daily,
            rivals_remember: ui.settings.rivals_remember && !self.is_settled(),
            ..Terms::default()
        }
    }

    /// The kit that `--gear` names, by its own name or that of something in it alone.
    pub fn kit(&self, ruleset: &Ruleset) -> Result<Option<String>> {
        let Some(gear) = &self.gear else { return Ok(None) };
        let (catalogue, key) = (ruleset.catalogue(), gear.trim().to_lowercase().replace(' ', "-"));
        let holders: Vec<_> =
            catalogue.section("kit").filter(|kit| kit.notes.iter().any(|it| it.1 == key)).collect();
        let named = catalogue.section("kit").find(|kit| kit.kind.to_lowercase() == key);
        match (named, &holders[..]) {
            (Some(kit), _) | (None, &[kit]) => Ok(Some(kit.kind.to_string())),
            _ => {
                let all: Vec<_> = catalogue.section("kit").map(|it| it.kind.as_str()).collect();
                Err(Error::new(format!(
                    "{gear:?} is no starting gear; choose from: {}",
                    all.join(", ")
                )))
            }
        }
    }
}

fn taken(log: &Path) -> Error {
    let log = log.display();
    Error::new(format!(
        "{log} exists, and a new game never overwrites a log\nGo on with it with: undelve resume {log}"
    ))
}
