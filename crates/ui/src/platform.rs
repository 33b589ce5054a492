//! What a frontend hands in: storage, the date and chance.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use undelve_core::game::Difficulty;
use undelve_core::{Game, GameState};
use undelve_replay::{LoadedRules, Log, Opening, Recorder, Reopened, Sink};

use crate::error::{Error, Result};

/// Storage, the date and chance. Paths are only names here, so they need not be those of files.
#[expect(clippy::missing_errors_doc, reason = "each fails when the storage does, and says why")]
pub trait Platform {
    /// Today in UTC, as `2031-04-09`.
    fn today(&self) -> String;

    /// A number that differs from one call to the next, and from run to run.
    fn random(&self) -> u64;

    /// Where the player's logs and results are kept.
    fn data(&self) -> &Path;

    /// Where the player's settings and keys are kept.
    fn config(&self) -> &Path;

    /// The name by which a path can be found again in a later run.
    fn absolute(&self, path: &Path) -> PathBuf;

    /// This path if nothing is there, or else a free one like it.
    fn unused(&self, path: &Path) -> PathBuf;

    /// What a folder holds, last changed first, each with the date of that change.
    fn list(&self, folder: &Path) -> Vec<(String, PathBuf)>;

    /// A small text; `None` if nothing is there.
    fn read(&self, path: &Path) -> Result<Option<String>>;

    /// Replaces a text, whole or not at all.
    fn write(&self, path: &Path, text: &str) -> Result<()>;

    /// Gives what is stored another name.
    fn rename(&self, from: &Path, to: &Path) -> Result<()>;

    /// Keeps other runs from changing a folder until the result is dropped, as far as that can be done.
    fn lock(&self, folder: &Path) -> Box<dyn Any>;

    /// A game's rules at a difficulty, changed by any folder of content.
    fn rules(
        &self,
        game: &Game,
        content: Option<&Path>,
        difficulty: Option<&Difficulty>,
    ) -> Result<LoadedRules>;

    /// Starts a log where nothing is yet.
    fn create_log(&self, path: &Path, start: &GameState) -> Result<Recorder<Box<dyn Sink>>>;

    /// Opens a log to play on in it.
    fn reopen_log(&self, path: &Path, game: &Game) -> Result<Reopened<Box<dyn Sink>>>;

    /// Begins to read a log.
    fn open_log(&self, path: &Path, game: &Game) -> Result<Opening>;

    /// Reads a log at once.
    fn read_log(&self, path: &Path, game: &Game) -> Result<Log> {
        Ok(self.open_log(path, game)?.finish()?)
    }

    /// Stores a whole log where nothing is yet.
    fn save_log(&self, path: &Path, log: &Log) -> Result<()>;
}

/// A platform that holds nothing and stores nothing, for a [`Session`](crate::session::Session) that keeps
/// its own game. The settings and keys are the defaults.
#[derive(Clone, Copy, Debug)]
pub struct NoStorage;

fn refused<T>() -> Result<T> {
    Err(Error::new("nothing is stored here"))
}

impl Platform for NoStorage {
    fn today(&self) -> String {
        "1970-01-01".into()
    }

    fn random(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn data(&self) -> &Path {
        Path::new("")
    }

    fn config(&self) -> &Path {
        Path::new("")
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn unused(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn list(&self, _: &Path) -> Vec<(String, PathBuf)> {
        Vec::new()
    }

    fn read(&self, _: &Path) -> Result<Option<String>> {
        Ok(None)
    }

    fn write(&self, _: &Path, _: &str) -> Result<()> {
        refused()
    }

    fn rename(&self, _: &Path, _: &Path) -> Result<()> {
        refused()
    }

    fn lock(&self, _: &Path) -> Box<dyn Any> {
        Box::new(())
    }

    fn rules(&self, _: &Game, _: Option<&Path>, _: Option<&Difficulty>) -> Result<LoadedRules> {
        refused()
    }

    fn create_log(&self, _: &Path, _: &GameState) -> Result<Recorder<Box<dyn Sink>>> {
        refused()
    }

    fn reopen_log(&self, _: &Path, _: &Game) -> Result<Reopened<Box<dyn Sink>>> {
        refused()
    }

    fn open_log(&self, _: &Path, _: &Game) -> Result<Opening> {
        refused()
    }

    fn save_log(&self, _: &Path, _: &Log) -> Result<()> {
        refused()
    }
}
