//! Content from a folder of TOML files.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use undelve_core::content::ContentError;
use undelve_core::game::Difficulty;
use undelve_core::{Game, Ruleset, Sources};

use crate::error::Error;
use crate::files::{portable_name, read_text};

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

/// What [`load_rules`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedRules {
    /// The rules of a new game.
    pub ruleset: Ruleset,
    /// What to tell the folder's author. Each is safe to show.
    pub warnings: Vec<String>,
}

/// A game's content, changed by the files of a folder if one is given, and then by a difficulty.
///
/// A link to a folder may lead anywhere. So if the content works only without the linked folders, they
/// are left out with a warning.
///
/// # Errors
///
/// If the folder cannot be read or holds no `.toml` file, or the content has mistakes.
pub fn load_rules(
    game: &Game,
    folder: Option<&Path>,
    difficulty: Option<&Difficulty>,
) -> Result<LoadedRules, ContentDirError> {
    let Some(folder) = folder else {
        let ruleset = game.ruleset_of(game.sources().clone(), difficulty)?;
        let warnings = game.host().map(|_| ruleset.warnings()).unwrap_or_default();
        return Ok(LoadedRules {
            ruleset,
            warnings: warnings.iter().map(ToString::to_string).collect(),
        });
    };
    let load = |links| -> Result<_, ContentDirError> {
        let sources = read_folder(game.sources().clone(), folder, links)?;
        let ruleset = game.ruleset_of(sources, difficulty)?;
        let warnings = ruleset.warnings().iter().map(ToString::to_string).collect();
        Ok(LoadedRules { ruleset, warnings })
    };
    load(Links::Follow).or_else(|error| {
        let Ok(mut loaded) = load(Links::Skip) else { return Err(error) };
        loaded.warnings.push(format!("the linked folders are left out: {error}"));
        Ok(loaded)
    })
}

/// The game that is a folder of TOML files, for the commands of a [host](Game::with_toml_games) to
/// play. It is named after the folder, unless its `[game]` has a name.
///
/// # Errors
///
/// If the folder cannot be read or holds no `.toml` file, the content has mistakes, or the game has its
/// host's name.
pub fn load_game(host: &Game, folder: &Path) -> Result<Game, ContentDirError> {
    let sources = read_sources(Sources::new(), folder)?;
    let whole = folder.canonicalize().map_err(|error| Error::new(folder, error))?;
    let game = host.toml_game(&whole.file_name().unwrap_or_default().to_string_lossy(), sources)?;
    // Some file systems would give both one data folder, and its logs would pass for the host's.
    if game.name().to_lowercase() == host.name().to_lowercase() {
        let cause =
            format!("the name {:?} is taken; set another as `name` under [game]", game.name());
        return Err(Error::new(folder, io::Error::other(cause)).into());
    }
    Ok(game)
}

/// Adds the `.toml` files in a folder and below it, skipping hidden ones.
///
/// Versions of the files of `base` come first, and backups before the file that they were made from,
/// so that no copy undoes a change. The rest follow in order of path.
///
/// # Errors
///
/// If the folder or one of those files cannot be read, or there are none.
pub fn read_sources(base: Sources, folder: impl AsRef<Path>) -> Result<Sources, Error> {
    read_folder(base, folder.as_ref(), Links::Follow)
}

/// The name in a folder of one of a game's own files, which the game may have called anything.
pub(crate) fn exported_name(source: &str) -> String {
    let stem = source.strip_suffix(".toml").unwrap_or(source);
    portable_name(&format!("{}.toml", stem.trim_start_matches(['.', '/'])))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Links {
    Follow,
    Skip,
}

fn read_folder(base: Sources, folder: &Path, links: Links) -> Result<Sources, Error> {
    let paths = find_toml(folder, links)?;
    if paths.is_empty() {
        return Err(Error::new(folder, io::Error::other("the folder holds no .toml file")));
    }
    let read = |path| Ok(ContentFile { text: read_text(&path)?, path });
    let files = paths.into_iter().map(read).collect::<Result<Vec<_>, Error>>()?;
    let mut ordered: Vec<_> = files.iter().collect();
    ordered.sort_by_cached_key(|file| (file.rank(&base, &files), &file.path));
    Ok(ordered.into_iter().fold(base, |all, it| all.with(&it.path.to_string_lossy(), &it.text)))
}

fn find_toml(root: &Path, links: Links) -> Result<Vec<PathBuf>, Error> {
    let real = |path: &Path| path.canonicalize().map_err(|error| Error::new(path, error));
    let (real_root, mut seen) = (real(root)?, BTreeSet::new());
    let (mut folders, mut paths) = (VecDeque::from([root.to_owned()]), Vec::new());
    while let Some(folder) = folders.pop_front() {
        // A link may form a loop, or lead to a folder that holds this one among others.
        let target = real(&folder)?;
        if (target != real_root && real_root.starts_with(&target)) || !seen.insert(target) {
            continue;
        }
        let entries = fs::read_dir(&folder).and_then(|it| it.map(|it| Ok(it?.path())).collect());
        let entries: BTreeSet<_> = entries.map_err(|error| Error::new(&folder, error))?;
        for path in entries {
            if path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".")) {
                continue;
            }
            match (path.is_dir(), path.is_symlink(), links) {
                // Links come last, so that a folder is read under its own name if it has one.
                (true, false, _) => folders.push_front(path),
                (true, true, Links::Follow) => folders.push_back(path),
                (false, ..)
                    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) =>
                {
                    paths.push(path);
                }
                _ => {}
            }
        }
    }
    Ok(paths)
}

struct ContentFile {
    path: PathBuf,
    text: String,
}

/// When a file applies, earliest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The same as one of the game's own files, of which this is the index.
    Unchanged(usize),
    /// A changed version of one of those. The one with its name that is least deep has the last word.
    Version {
        of: usize,
        has_its_name: bool,
        depth: Reverse<usize>,
    },
    Other,
}

impl ContentFile {
    fn rank(&self, base: &Sources, folder: &[Self]) -> Rank {
        if let Some(index) = base.files().position(|(_, text)| self.is_same_as(text)) {
            return Rank::Unchanged(index);
        }
        let is_backup = |(name, text): (&str, &str)| {
            folder.iter().any(|it| it.is_named(name) && !it.is_same_as(text))
                && self.repeats_most_of(text)
        };
        let named = base.files().position(|(name, _)| self.is_named(name));
        let depth = Reverse(self.path.components().count());
        let original = named.or_else(|| base.files().position(is_backup));
        original.map_or(Rank::Other, |of| Rank::Version {
            of,
            has_its_name: named.is_some(),
            depth,
        })
    }

    fn is_named(&self, name: &str) -> bool {
        self.path.file_name() == Some(exported_name(name).as_ref())
    }

    fn is_same_as(&self, text: &str) -> bool {
        self.text.lines().eq(text.lines())
    }

    fn repeats_most_of(&self, text: &str) -> bool {
        let [mine, theirs] = [&*self.text, text].map(|it| it.lines().collect::<BTreeSet<_>>());
        2 * mine.intersection(&theirs).count() > theirs.len()
    }
}
