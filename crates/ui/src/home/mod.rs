//! The player's own files: logs, settings, keys, results, and what a game carries over.
//!
//! Trouble with any of them but a log is a warning, and the game goes on.

mod results;
mod settings;
mod store;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Map, Value, json};
use undelve_core::{Game, GameState, Setup};

use crate::input::Keymap;
use crate::platform::Platform;
use results::Results;
pub use results::{Finish, Terms};
pub use settings::{Setting, Settings};
use store::{FORMAT, Store};

/// One game's files.
#[derive(Clone)]
pub struct Home {
    game: Arc<Game>,
    platform: Rc<dyn Platform>,
}

impl Home {
    /// A game's files on a platform.
    pub fn new(game: Arc<Game>, platform: Rc<dyn Platform>) -> Self {
        Self { game, platform }
    }

    /// Where they are kept.
    pub fn platform(&self) -> &dyn Platform {
        &*self.platform
    }

    /// Today's date as a number, such as 20310409.
    pub fn daily_seed(&self) -> u64 {
        self.platform.today().replace('-', "").parse().unwrap_or_default()
    }

    /// A path for a new log, named after today and a label, that nothing has yet.
    pub fn new_log(&self, label: &str) -> PathBuf {
        self.platform
            .unused(&self.data("logs").join(format!("{}-{label}.log", self.platform.today())))
    }

    /// The logs in the home, latest first, with the day on which each was last played.
    pub fn logs(&self) -> Vec<(String, PathBuf)> {
        let mut logs = self.platform.list(&self.data("logs"));
        logs.retain(|(_, path)| path.extension().is_some_and(|it| it == "log"));
        logs
    }

    /// The log that was last played, wherever it is; if that is gone, the latest in the home.
    pub fn last_log(&self) -> Option<PathBuf> {
        let noted = self.platform.read(&self.data("last-log")).ok().flatten().map(PathBuf::from);
        let is_there = |log: &PathBuf| self.platform.unused(log) != *log;
        noted.filter(is_there).or_else(|| Some(self.logs().into_iter().next()?.1))
    }

    /// Notes the log that is being played.
    pub fn set_last_log(&self, warnings: &mut Vec<String>, log: &Path) {
        let log = self.platform.absolute(log);
        if let Err(error) = self.platform.write(&self.data("last-log"), &log.to_string_lossy()) {
            warnings.push(format!("To resume this game, name its log, since {error}."));
        }
    }

    /// Whether a log is one that this player has played, as far as can be told.
    pub(crate) fn owns(&self, log: &Path) -> bool {
        let log = self.platform.absolute(log);
        log.starts_with(self.data("logs")) || self.last_log() == Some(log)
    }

    /// Where the player remaps keys.
    pub fn keys_file(&self) -> PathBuf {
        self.platform.config().join("keys.toml")
    }

    /// The player's keys. The game never writes that file, so a faulty one stays where it is.
    pub fn keymap(&self, warnings: &mut Vec<String>) -> Keymap {
        let (path, usual) = (self.keys_file(), Keymap::new(&self.game, warnings));
        let (text, mut skipped) =
            (self.platform.read(&path).map_err(|it| it.to_string()), Vec::new());
        let keymap = text.and_then(|text| usual.changed(&text.unwrap_or_default(), &mut skipped));
        warnings.extend(skipped.iter().map(|cause| format!("{}: {cause}.", path.display())));
        keymap.unwrap_or_else(|cause| {
            warnings.push(format!("{}: {cause}. The usual keys apply.", path.display()));
            usual
        })
    }

    /// The stored settings.
    pub fn settings(&self, warnings: &mut Vec<String>) -> Settings {
        let store = self.settings_store();
        let parse = |text: Option<&str>| Settings::parse(text.unwrap_or_default(), &self.game);
        let (settings, unknown) = store.load(warnings, parse).unwrap_or_default();
        let path = store.path.display();
        warnings.extend(unknown.iter().map(|key| format!("{path}: there is no setting {key:?}.")));
        settings
    }

    /// Stores one setting, since the others in force may be for this run only.
    pub fn store_setting(&self, warnings: &mut Vec<String>, settings: &Settings, setting: Setting) {
        let rewrite = |text: Option<&str>| settings.rewrite(setting, text, &self.game).map(Some);
        self.settings_store().change(warnings, rewrite);
    }

    /// The finished games, oldest first.
    pub fn results(&self, warnings: &mut Vec<String>) -> Vec<Finish> {
        let games = self.store("results.json").load(warnings, Results::parse).map(|it| it.games);
        games.into_iter().flatten().map(|it| Finish { log: self.data(it.log), ..it }).collect()
    }

    /// Adds a finished game, unless it is there. Says whether it was new, or `None` if it is not kept.
    pub fn add_result(&self, warnings: &mut Vec<String>, finish: Finish) -> Option<bool> {
        // A log in the home is named from there, so that the home can be moved.
        let log = self.platform.absolute(&finish.log);
        let log = log.strip_prefix(self.platform.data()).unwrap_or(&log).to_string_lossy();
        let (finish, is_new) =
            (Finish { log: (*log).into(), ..finish }, std::cell::Cell::new(true));
        let kept = self.store("results.json").change(warnings, |text| {
            let mut results = Results::parse(text)?;
            is_new.set(!results.games.iter().any(|it| it.is_same_game(&finish)));
            results.games.push(finish.clone());
            is_new.get().then(|| written(&results)).transpose()
        });
        kept.then_some(is_new.get())
    }

    /// A setup that begins with what earlier games left.
    pub fn carry_into(&self, warnings: &mut Vec<String>, setup: Setup) -> Setup {
        let Some(carry) = self.game.carry_over() else { return setup };
        let begun = self.store(&format!("{}.json", carry.file)).load(warnings, |text| {
            carry.begin(&object(text)?.into(), setup.clone()).map_err(|why| why.to_string())
        });
        begun.unwrap_or(setup)
    }

    /// Keeps what a finished game leaves. Keys that the game does not know stay.
    pub fn carry_from(&self, warnings: &mut Vec<String>, end: &GameState) {
        let Some(carry) = self.game.carry_over() else { return };
        self.store(&format!("{}.json", carry.file)).change(warnings, |text| {
            let mut kept = object(text)?;
            let left = carry.end(&kept.clone().into(), end).map_err(|why| why.to_string())?;
            kept.entry("format").or_insert(json!(FORMAT));
            kept.extend(left.as_object().cloned().unwrap_or_default());
            written(&kept).map(Some)
        });
    }

    fn data(&self, name: impl AsRef<Path>) -> PathBuf {
        self.platform.data().join(name)
    }

    fn store(&self, file: &str) -> Store<'_> {
        Store { platform: self.platform(), path: self.data(file) }
    }

    fn settings_store(&self) -> Store<'_> {
        Store { platform: self.platform(), path: self.platform.config().join("settings.toml") }
    }
}

fn object(text: Option<&str>) -> Result<Map<String, Value>, String> {
    serde_json::from_str(text.unwrap_or("{}")).map_err(|why| why.to_string())
}

fn written(value: &impl serde::Serialize) -> Result<String, String> {
    serde_json::to_string_pretty(value).map(|it| it + "\n").map_err(|why| why.to_string())
}
