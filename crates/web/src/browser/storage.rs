//! A game's files, in the browser's storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use undelve_core::game::Difficulty;
use undelve_core::{Game, GameState};
use undelve_replay::{
    Continuation, LoadedRules, Log, Opening, Recorder, Reopened, Sink, load_rules,
};
use undelve_ui::{Error, Platform, Result};

use super::host::Host;

pub struct Storage(pub Host);

/// A log that this tab plays.
struct Claimed {
    host: Host,
    path: PathBuf,
}

fn name(path: &Path) -> String {
    path.to_string_lossy().into()
}

impl Storage {
    fn claim(&self, path: &Path) -> Claimed {
        self.0.claim(&name(path));
        Claimed { host: self.0.clone(), path: path.into() }
    }

    fn vacant(&self, path: &Path) -> Result<()> {
        self.0
            .changed(&name(path))
            .map_or(Ok(()), |_| Err(Error::new(format!("{} exists", path.display()))))
    }
}

impl Platform for Storage {
    fn today(&self) -> String {
        self.0.today()
    }

    fn random(&self) -> u64 {
        u64::from_le_bytes(self.0.random(8).try_into().unwrap_or_default())
    }

    fn data(&self) -> &Path {
        Path::new("")
    }

    fn config(&self) -> &Path {
        self.data()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn unused(&self, path: &Path) -> PathBuf {
        let (stem, ending) = (name(&path.with_extension("")), path.extension().unwrap_or_default());
        let numbered =
            (2..).map(|n| PathBuf::from(format!("{stem}-{n}")).with_added_extension(ending));
        [path.into()]
            .into_iter()
            .chain(numbered)
            .find(|it| self.vacant(it).is_ok())
            .unwrap_or_default()
    }

    fn list(&self, folder: &Path) -> Vec<(String, PathBuf)> {
        let paths = self.0.paths().into_iter().filter(|it| Path::new(it).parent() == Some(folder));
        paths.filter_map(|it| Some((self.0.changed(&it)?, it.into()))).collect()
    }

    fn read(&self, path: &Path) -> Result<Option<String>> {
        Ok(self.0.read(&name(path)))
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        self.0.write(&name(path), text);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        self.write(to, &self.read(from)?.unwrap_or_default())?;
        self.0.remove(&name(from));
        Ok(())
    }

    /// A change is read and written within one task, which is as near to a lock as storage has.
    fn lock(&self, _: &Path) -> Box<dyn Any> {
        Box::new(())
    }

    fn rules(
        &self,
        game: &Game,
        _: Option<&Path>,
        difficulty: Option<&Difficulty>,
    ) -> Result<LoadedRules> {
        Ok(load_rules(game, None, difficulty)?)
    }

    fn create_log(&self, path: &Path, start: &GameState) -> Result<Recorder<Box<dyn Sink>>> {
        self.vacant(path)?;
        self.write(path, "")?;
        Ok(Recorder::with_sink(self.claim(path), start)?.boxed())
    }

    fn reopen_log(&self, path: &Path, game: &Game) -> Result<Reopened<Box<dyn Sink>>> {
        Ok(Reopened::with_sink(self.read_log(path, game)?, self.claim(path)).boxed())
    }

    fn open_log(&self, path: &Path, game: &Game) -> Result<Opening> {
        let missing = || Error::new(format!("{} is not stored in this browser", path.display()));
        Ok(Opening::new(path, self.read(path)?.ok_or_else(missing)?.as_bytes(), game))
    }

    fn save_log(&self, path: &Path, log: &Log) -> Result<()> {
        self.vacant(path)?;
        self.write(path, &log.to_text()?)
    }
}

impl Sink for Claimed {
    fn path(&self) -> &Path {
        &self.path
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        match self.host.append(&name(&self.path), lines) {
            true => Ok(()),
            false => {
                Err(io::Error::other("this game has been opened in another tab, and goes on there"))
            }
        }
    }

    fn resume(&mut self, how: Continuation<'_>) -> io::Result<()> {
        let stored = self.host.read(&name(&self.path)).unwrap_or_default();
        let mut text = stored.clone();
        text.resume(how)?;
        // This fails if another tab has had the log since it was read.
        self.append("")?;
        if text != stored {
            self.host.write(&name(&self.path), &text);
        }
        Ok(())
    }
}

impl Drop for Claimed {
    fn drop(&mut self) {
        self.host.release(&name(&self.path));
    }
}
