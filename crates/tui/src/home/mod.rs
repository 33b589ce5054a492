//! The player's own files: logs, settings, keys, results and what rivals remember.
//!
//! Trouble with any of them but a log is a warning, and the game goes on.

mod results;
mod rivals;
mod settings;
mod store;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use undelve_core::standard::Experience;
use undelve_replay::Existing;
use undelve_replay::files::{unused_path, write_file};

use crate::input::Keymap;
use crate::{Error, Result};
use results::Results;
pub use results::{Finish, Terms};
use rivals::Rivals;
pub use settings::Settings;
use store::{change, load, read};

/// The player's data and configuration folders.
#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
}

/// Today in UTC, as `2031-04-09`.
pub fn today() -> String {
    date_of(SystemTime::now())
}

/// Today's date as a number, such as 20310409.
pub fn daily_seed() -> u64 {
    let digits = today().into_bytes().into_iter().filter(u8::is_ascii_digit);
    digits.fold(0, |seed, digit| seed * 10 + u64::from(digit - b'0'))
}

/// The day of a moment in UTC, as `2031-04-09`.
pub fn date_of(moment: SystemTime) -> String {
    let last = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(253_402_300_799);
    let stamp = humantime::format_rfc3339_seconds(moment.clamp(SystemTime::UNIX_EPOCH, last));
    stamp.to_string().chars().take(10).collect()
}

impl Home {
    /// `UNDELVE_HOME` if it is set, or else the system's usual folders.
    pub fn find() -> Result<Self> {
        if let Some(folder) = std::env::var_os("UNDELVE_HOME").filter(|it| !it.is_empty()) {
            return Ok(Self::at(folder));
        }
        let dirs = directories::ProjectDirs::from("", "", "undelve")
            .ok_or_else(|| Error::new("there is no home folder; set UNDELVE_HOME"))?;
        Ok(Self { data: dirs.data_dir().into(), config: dirs.config_dir().into() })
    }

    /// Everything in one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let data = std::path::absolute(&folder).unwrap_or(folder);
        Self { config: data.clone(), data }
    }

    /// A path for a new log, named after today and a label, that no file has yet.
    pub fn new_log(&self, label: &str) -> PathBuf {
        unused_path(self.data.join("logs").join(format!("{}-{label}.log", today())))
    }

    /// The logs in the home with the time that each was last played, latest first.
    pub fn logs(&self) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(self.data.join("logs")).into_iter().flatten().flatten();
        let mut logs: Vec<_> = (entries.map(|it| it.path()))
            .filter(|it| it.extension().is_some_and(|it| it == "log"))
            .filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it)))
            .collect();
        logs.sort_by(|a, b| b.cmp(a));
        logs
    }

    /// The log that was last played, wherever it is.
    pub fn last_log(&self) -> Option<PathBuf> {
        let noted = read(&self.data.join("last-log")).ok().flatten().map(PathBuf::from);
        noted.filter(|it| it.is_file()).or_else(|| Some(self.logs().into_iter().next()?.1))
    }

    /// Notes the log that is being played. If that fails, the latest in the home stands in for it.
    pub fn set_last_log(&self, log: &Path) {
        if let Some(log) = std::path::absolute(log).ok().as_deref().and_then(Path::to_str) {
            _ = write_file(self.data.join("last-log"), log.as_bytes(), Existing::Replace);
        }
    }

    /// Where the player remaps keys.
    pub fn keys_file(&self) -> PathBuf {
        self.config.join("keys.toml")
    }

    /// The player's keys. The game never writes that file, so a faulty one stays where it is.
    pub fn keymap(&self, warnings: &mut Vec<String>) -> Keymap {
        let path = self.keys_file();
        let (text, mut skipped) = (read(&path).map_err(|error| error.to_string()), Vec::new());
        let keymap = text.and_then(|text| Keymap::parse(&text.unwrap_or_default(), &mut skipped));
        warnings.extend(skipped.iter().map(|cause| format!("{}: {cause}.", path.display())));
        keymap.unwrap_or_else(|cause| {
            warnings.push(format!("{}: {cause}. The usual keys apply.", path.display()));
            Keymap::default()
        })
    }

    /// The stored settings.
    pub fn settings(&self, warnings: &mut Vec<String>) -> Settings {
        let settings: Settings = load(&self.config, warnings).unwrap_or_default();
        let path = store::path::<Settings>(&self.config);
        let unknown = |key| format!("{}: there is no setting {key:?}.", path.display());
        warnings.extend(settings.unknown.keys().map(unknown));
        settings
    }

    /// Changes the stored settings.
    pub fn change_settings(&self, warnings: &mut Vec<String>, how: impl FnOnce(&mut Settings)) {
        change(&self.config, warnings, how);
    }

    /// The finished games, oldest first.
    pub fn results(&self, warnings: &mut Vec<String>) -> Vec<Finish> {
        let Results { games, .. } = load(&self.data, warnings).unwrap_or_default();
        games.into_iter().map(|it| Finish { log: self.data.join(it.log), ..it }).collect()
    }

    /// Adds a finished game. A log in the home is named from there, so that the home can be moved.
    pub fn add_result(&self, warnings: &mut Vec<String>, finish: Finish) {
        let log = finish.log.strip_prefix(&self.data).unwrap_or(&finish.log);
        let finish = Finish { log: log.to_string_lossy().into_owned().into(), ..finish };
        change(&self.data, warnings, |it: &mut Results| it.games.push(finish));
    }

    /// What the rivals have learned in earlier games.
    pub fn experience(&self, warnings: &mut Vec<String>) -> Experience {
        load::<Rivals>(&self.data, warnings).unwrap_or_default().experience
    }

    /// Stores what the rivals of a game know at its end. Any others keep what they knew.
    pub fn add_experience(&self, warnings: &mut Vec<String>, experience: Experience) {
        change(&self.data, warnings, |it: &mut Rivals| it.experience.update(experience));
    }

    /// The folder for the tokens of seats on servers.
    pub fn seats(&self) -> PathBuf {
        self.data.join("seats")
    }
}
