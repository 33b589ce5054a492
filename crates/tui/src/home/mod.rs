//! The player's own files: logs, settings, keys, results and what rivals remember.
//!
//! None but a log is ever fatal. A damaged file is reported and set aside, never overwritten.

mod results;
mod settings;

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use undelve_core::standard::Experience;
use undelve_replay::{Existing, read_text, unused_path, write_file};

use crate::input::Keymap;
use crate::{Error, Result};
pub use results::{Finish, Results, Terms};
pub use settings::Settings;

/// Far more than any of these files needs.
const LARGEST: u64 = 16 << 20;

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
        let data = folder.into();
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
        let text = read(&path).map_err(|error| error.to_string());
        text.and_then(|text| Keymap::parse(&text.unwrap_or_default())).unwrap_or_else(|cause| {
            warnings.push(format!("{}: {cause}. The usual keys apply.", path.display()));
            Keymap::default()
        })
    }

    /// The stored settings.
    pub fn settings(&self, warnings: &mut Vec<String>) -> Settings {
        let path = self.config.join("settings.toml");
        let settings: Settings = Format::Toml.load(&path, warnings).unwrap_or_default();
        let unknown = |key| format!("{}: there is no setting {key:?}.", path.display());
        warnings.extend(settings.unknown.keys().map(unknown));
        settings
    }

    /// Changes the stored settings.
    pub fn change_settings(&self, warnings: &mut Vec<String>, change: impl FnOnce(&mut Settings)) {
        Format::Toml.change(&self.config.join("settings.toml"), warnings, change);
    }

    /// The finished games.
    pub fn results(&self, warnings: &mut Vec<String>) -> Results {
        Format::Json.load(&self.data.join("results.json"), warnings).unwrap_or_default()
    }

    /// What the rivals have learned in earlier games.
    pub fn experience(&self, warnings: &mut Vec<String>) -> Experience {
        Format::Json.load(&self.data.join("rivals.json"), warnings).unwrap_or_default()
    }

    /// Stores what the rivals know at the end of a game.
    pub fn set_experience(&self, warnings: &mut Vec<String>, experience: Experience) {
        Format::Json.change(&self.data.join("rivals.json"), warnings, |it| *it = experience);
    }

    /// The folder for the tokens of seats on servers.
    pub fn seats(&self) -> PathBuf {
        self.data.join("seats")
    }

    /// Adds a finished game.
    pub fn add_result(&self, warnings: &mut Vec<String>, finish: Finish) {
        let add = |results: &mut Results| results.games.push(finish);
        Format::Json.change(&self.data.join("results.json"), warnings, add);
    }
}

#[derive(Clone, Copy)]
enum Format {
    Toml,
    Json,
}

impl Format {
    /// `None` if there is a file that can be neither read nor set aside, and so must be left alone.
    fn load<T: DeserializeOwned + Default>(
        self,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Option<T> {
        let cause = match read(path) {
            Ok(None) => return Some(T::default()),
            Ok(Some(text)) => match self.parse(&text) {
                Ok(value) => return Some(value),
                Err(cause) => cause,
            },
            Err(error) => error.to_string(),
        };
        let aside = unused_path(path.with_added_extension("damaged"));
        let moved = fs::rename(path, &aside).is_ok();
        let fate = if moved { format!(" It is now {}.", aside.display()) } else { String::new() };
        warnings.push(format!("{} cannot be read: {cause}.{fate}", path.display()));
        moved.then(T::default)
    }

    fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, String> {
        match self {
            Self::Json => serde_json::from_str(text).map_err(|error| error.to_string()),
            Self::Toml => toml::from_str(text).map_err(|error| {
                let before = text.bytes().take(error.span().map_or(0, |it| it.start));
                let line = before.filter(|it| *it == b'\n').count() + 1;
                format!("{} at line {line}", error.message())
            }),
        }
    }

    fn change<T: Serialize + DeserializeOwned + Default>(
        self,
        path: &Path,
        warnings: &mut Vec<String>,
        change: impl FnOnce(&mut T),
    ) {
        let Some(mut value) = self.load(path, warnings) else { return };
        change(&mut value);
        if let Err(error) = self.store(path, &value) {
            warnings.push(format!("Not saved: {error}."));
        }
    }

    fn store(self, path: &Path, value: &impl Serialize) -> Result<()> {
        let text = match self {
            Self::Toml => toml::to_string(value)?,
            Self::Json => serde_json::to_string_pretty(value)? + "\n",
        };
        Ok(write_file(path, text.as_bytes(), Existing::Replace)?)
    }
}

/// A file's text; `None` if there is no such file.
fn read(path: &Path) -> io::Result<Option<String>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match path.metadata() {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(file) if file.len() > LARGEST => Err(io::Error::other("it is too large")),
        _ => read_text(path).map(Some).map_err(|error| io::Error::other(error.kind().to_string())),
    }
}
