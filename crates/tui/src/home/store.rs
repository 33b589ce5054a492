//! The files that the game both reads and replaces.
//!
//! One that is damaged is set aside, and one of a later format is left alone. Neither is overwritten.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use undelve_replay::Existing;
use undelve_replay::files::{read_text, unused_path, write_file};

use crate::Result;
use crate::error::line_at;

/// Far more than any of these files needs.
const LARGEST: u64 = 16 << 20;

/// What a file holds. It has a [`Format`], and keeps the keys that it does not know.
pub trait Stored: Serialize + DeserializeOwned + Default {
    /// Its extension says whether it is TOML or JSON.
    const FILE: &str;
}

/// It is raised only if an earlier release would misread the file, and not for a new key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Format(u64);

impl Default for Format {
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Deserialize)]
struct Header {
    format: Format,
}

pub fn path<T: Stored>(folder: &Path) -> PathBuf {
    folder.join(T::FILE)
}

/// `None` if there is a file that can be neither read nor set aside, and so must be left alone.
pub fn load<T: Stored>(folder: &Path, warnings: &mut Vec<String>) -> Option<T> {
    let path = &path::<T>(folder);
    let is_later = |text| parse(path, text).is_ok_and(|it: Header| it.format > Format::default());
    let text = read(path);
    let cause = match &text {
        Ok(None) => return Some(T::default()),
        Ok(Some(text)) if is_later(text) => {
            let fate = "so it is neither read nor changed";
            warnings.push(format!("{} is in a later release's format, {fate}.", path.display()));
            return None;
        }
        Ok(Some(text)) => match parse(path, text) {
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

/// Reads a file, changes it, and replaces it whole.
pub fn change<T: Stored>(folder: &Path, warnings: &mut Vec<String>, how: impl FnOnce(&mut T)) {
    // Where there can be no lock, a change is still worth saving.
    let _turn = take_turn(folder);
    let Some(mut value) = load(folder, warnings) else { return };
    how(&mut value);
    if let Err(error) = write(&path::<T>(folder), &value) {
        warnings.push(format!("Not saved: {error}."));
    }
}

/// A file's text; `None` if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<String>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match path.metadata() {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(file) if file.len() > LARGEST => Err(io::Error::other("it is too large")),
        _ => read_text(path).map(Some).map_err(|error| io::Error::other(error.kind().to_string())),
    }
}

/// Two games that end at once would otherwise each write the results without the other's.
fn take_turn(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file =
        File::options().write(true).create(true).truncate(false).open(folder.join(".lock"))?;
    file.lock().map(|()| file)
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "toml")
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, String> {
    if !is_toml(path) {
        return serde_json::from_str(text).map_err(|error| error.to_string());
    }
    toml::from_str(text)
        .map_err(|it| format!("{} at line {}", it.message(), line_at(text, it.span())))
}

fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = match is_toml(path) {
        true => toml::to_string(value)?,
        false => serde_json::to_string_pretty(value)? + "\n",
    };
    Ok(write_file(path, text.as_bytes(), Existing::Replace)?)
}
