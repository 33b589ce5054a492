//! Where a command's new file goes.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::console::Console;
use crate::files::{unused_path, write_file};
use crate::{ErrorKind, Existing};

#[derive(clap::Args)]
pub struct Output {
    /// The file to write, or - for standard output [default: a new file beside the log]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

/// A place for a file.
pub struct Destination {
    /// `None` is standard output.
    path: Option<PathBuf>,
    existing: Existing,
}

/// What to do about files of these names. Ask before the work, so that a clash costs no time.
pub fn claim<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, force: bool) -> Result<Existing> {
    for path in paths {
        let free = force || path.symlink_metadata().is_err();
        ensure!(free, "{}: {}; --force replaces it", path.display(), ErrorKind::Exists);
    }
    Ok(if force { Existing::Replace } else { Existing::Keep })
}

impl Output {
    pub fn extension(&self) -> Option<&str> {
        self.output.as_ref()?.extension()?.to_str()
    }

    /// By default, `game.log` and the ending `-fork.log` give `game-fork.log`.
    pub fn destination(
        &self,
        input: &Path,
        ending: &str,
        console: &Console,
    ) -> Result<Destination> {
        let beside = || {
            let mut name = input.file_stem().unwrap_or_default().to_owned();
            name.push(ending);
            if input == "-" { input.into() } else { unused_path(input.with_file_name(name)) }
        };
        let path = Some(self.output.clone().unwrap_or_else(beside)).filter(|path| path != "-");
        ensure!(path.is_some() || !console.is_json(), "with --json, name a file with --output");
        Ok(Destination { existing: claim(&path, self.force)?, path })
    }
}

impl Destination {
    /// Writes the file, and reports it with `json`, to which its name is added, or with `text`.
    pub fn write(
        &self,
        bytes: &[u8],
        mut json: Value,
        text: impl Display,
        console: &Console,
    ) -> Result<()> {
        let Some(path) = &self.path else {
            console.remark(text);
            return console.print_bytes(bytes);
        };
        write_file(path, bytes, self.existing)?;
        json["file"] = path.to_string_lossy().into();
        console.print(&json, format_args!("{text}\nWrote {}", path.display()))
    }
}
