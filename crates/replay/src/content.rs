//! Content from a folder of TOML files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use undelve_core::Sources;
use undelve_core::content::ContentError;

use crate::error::Error;
use crate::file::read_text;

/// Why a content folder gave no game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContentDirError {
    /// The folder or one of its files cannot be read.
    #[error(transparent)]
    File(#[from] Error),
    /// The content has mistakes, each with its file and line.
    #[error(transparent)]
    Content(#[from] ContentError),
}

/// The standard game, changed by the files of a folder if one is given, and then by a difficulty.
#[cfg(feature = "standard")]
pub fn load_content(
    folder: Option<&Path>,
    difficulty: undelve_core::standard::Difficulty,
) -> Result<undelve_core::Ruleset, ContentDirError> {
    use undelve_core::{Ruleset, standard};

    let mut sources = standard::sources();
    let built_in = sources.files().count();
    if let Some(folder) = folder {
        sources = read_sources(sources, folder)?;
    }
    // Last, or a folder that holds a copy of the whole game would undo it.
    for (name, text) in difficulty.sources().files().skip(built_in) {
        sources = sources.with(name, text);
    }
    Ok(Ruleset::new(&sources, &standard::registry())?)
}

/// Adds the `.toml` files in a folder and below it, skipping hidden ones.
///
/// Those named like a file of `base` come first, in its order, so that an exported copy cannot undo
/// a modder's own files. The rest follow in order of path.
pub fn read_sources(base: Sources, folder: impl AsRef<Path>) -> Result<Sources, Error> {
    let folder = folder.as_ref();
    let mut paths = Vec::new();
    find_toml(folder, &mut paths)?;
    if paths.is_empty() {
        return Err(Error::new(folder, io::Error::other("the folder holds no .toml file")));
    }
    paths.sort_by_cached_key(|path| {
        let original = base.files().position(|(name, _)| path.file_name() == Some(name.as_ref()));
        (original.unwrap_or(usize::MAX), path.clone())
    });
    paths.iter().try_fold(base, |sources, path| {
        Ok(sources.with(&path.to_string_lossy(), &read_text(path)?))
    })
}

fn find_toml(folder: &Path, paths: &mut Vec<PathBuf>) -> Result<(), Error> {
    let unreadable = |error| Error::new(folder, error);
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // Links to folders are not followed, since they can form a loop.
        if entry.file_type().map_err(unreadable)?.is_dir() {
            find_toml(&path, paths)?;
        } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            paths.push(path);
        }
    }
    Ok(())
}
