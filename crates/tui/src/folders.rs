//! A game's files, in the system's folders.

use std::any::Any;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use undelve_core::game::Difficulty;
use undelve_core::{Game, GameState};
use undelve_replay::command::shell_word;
use undelve_replay::files::{portable_name, read_text, unused_path, write_file};
use undelve_replay::{
    ErrorKind, Existing, LoadedRules, Log, Opening, Recorder, Reopened, Sink, load_rules,
};
use undelve_ui::{Error, Platform, Result};

/// Far more than any of the player's small files needs.
const LARGEST: u64 = 16 << 20;

/// One game's data and configuration folders.
#[derive(Clone, Debug)]
pub struct Folders {
    command: String,
    data: PathBuf,
    config: PathBuf,
}

impl Folders {
    /// The system's usual folders for a game, unless `UNDELVE_HOME` is set. The game of that name has
    /// all of that, and any other has a folder in its `games`. So has a game that is only TOML, whose
    /// name may come from a stranger's log and must not choose another program's folder.
    ///
    /// # Errors
    /// If the user has no home folder.
    pub fn find(game: &Game) -> Result<Self> {
        let own = Path::new("games").join(portable_name(game.name()));
        if let Some(home) = std::env::var_os("UNDELVE_HOME").filter(|it| !it.is_empty()) {
            let home = PathBuf::from(home);
            return Ok(Self::at(
                if game.name() == "undelve" { home } else { home.join(own) },
                game,
            ));
        }
        let dirs = directories::ProjectDirs::from("", "", &portable_name(game.command()))
            .ok_or_else(|| Error::new("there is no home folder; set UNDELVE_HOME"))?;
        let within = |dir: &Path| game.host().map_or(dir.into(), |_| dir.join(&own));
        Ok(Self { config: within(dirs.config_dir()), ..Self::at(within(dirs.data_dir()), game) })
    }

    /// Everything in one folder.
    pub fn at(folder: impl Into<PathBuf>, game: &Game) -> Self {
        let folder = folder.into();
        let data = std::path::absolute(&folder).unwrap_or(folder);
        Self { command: game.command().into(), config: data.clone(), data }
    }

    /// The error of a new game whose log would replace another.
    pub(crate) fn taken(&self, log: &Path) -> Error {
        Error::new(format!(
            "{} exists, and a new game never overwrites a log\nGo on with it with: {}",
            log.display(),
            self.command("resume", log),
        ))
    }

    /// A command of this game on a log, as it would be typed.
    pub(crate) fn command(&self, subcommand: &str, log: &Path) -> String {
        let is_like_an_option = log.as_os_str().as_encoded_bytes().starts_with(b"-");
        let log = if is_like_an_option { &Path::new(".").join(log) } else { log };
        format!("{} {subcommand} {}", shell_word(&self.command), shell_word(log))
    }
}

/// The day of a moment in UTC.
fn date_of(moment: SystemTime) -> String {
    let last = SystemTime::UNIX_EPOCH + Duration::from_secs(253_402_300_799);
    let stamp = humantime::format_rfc3339_seconds(moment.clamp(SystemTime::UNIX_EPOCH, last));
    stamp.to_string().chars().take(10).collect()
}

impl Platform for Folders {
    fn today(&self) -> String {
        date_of(SystemTime::now())
    }

    fn random(&self) -> u64 {
        RandomState::new().hash_one(0)
    }

    fn data(&self) -> &Path {
        &self.data
    }

    fn config(&self) -> &Path {
        &self.config
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.into())
    }

    fn unused(&self, path: &Path) -> PathBuf {
        unused_path(path)
    }

    fn list(&self, folder: &Path) -> Vec<(String, PathBuf)> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
        let mut dated: Vec<_> =
            paths.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it))).collect();
        dated.sort_by(|a, b| b.cmp(a));
        dated.into_iter().map(|(changed, path)| (date_of(changed), path)).collect()
    }

    fn read(&self, path: &Path) -> Result<Option<String>> {
        match path.metadata() {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
            Ok(file) if !file.is_file() => Err(Error::new("it is not a plain file")),
            Ok(file) if file.len() > LARGEST => Err(Error::new("it is too large")),
            _ => read_text(path).map(Some).map_err(|error| Error::new(error.kind())),
        }
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        Ok(write_file(path, text.as_bytes(), Existing::Replace)?)
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        Ok(fs::rename(from, to)?)
    }

    /// Where there can be no lock, a change is still worth saving.
    fn lock(&self, folder: &Path) -> Box<dyn Any> {
        let open = |()| {
            File::options().write(true).create(true).truncate(false).open(folder.join(".lock"))
        };
        Box::new(fs::create_dir_all(folder).and_then(open).inspect(|file| _ = file.lock()))
    }

    fn rules(
        &self,
        game: &Game,
        content: Option<&Path>,
        difficulty: Option<&Difficulty>,
    ) -> Result<LoadedRules> {
        Ok(load_rules(game, content, difficulty)?)
    }

    fn create_log(&self, path: &Path, start: &GameState) -> Result<Recorder<Box<dyn Sink>>> {
        Recorder::create(path, start).map(Recorder::boxed).map_err(|error| match error.kind() {
            ErrorKind::Exists => self.taken(path),
            _ => Error::new(format!("the log cannot be written: {error}")),
        })
    }

    fn reopen_log(&self, path: &Path, game: &Game) -> Result<Reopened<Box<dyn Sink>>> {
        if path == "-" {
            return Err(Error::new(
                "a game cannot go on in standard input; save it to a file first",
            ));
        }
        Ok(Reopened::new(path, game)?.boxed())
    }

    fn open_log(&self, path: &Path, game: &Game) -> Result<Opening> {
        Ok(Opening::read(path, game)?)
    }

    fn save_log(&self, path: &Path, log: &Log) -> Result<()> {
        Ok(log.save(path, Existing::Keep)?)
    }
}
