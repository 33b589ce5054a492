//! Finding the file in which a log's game went on.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::with_suffix;
use crate::log::{Log, Rules};

/// The suffix of the copy of a typed or re-encoded log.
pub(super) const SEALED: &str = "sealed";
/// The suffix of the copy of a log that was changed during play.
pub(super) const CONTINUED: &str = "continued";
/// The key of a sealed copy's note of how many actions it began with.
pub(super) const COPIED_AT: &str = "copied-at";

/// Of the copies beside a log that hold its game, the one that has come furthest.
pub(super) fn furthest_copy(log: &Log, rules: &impl Rules) -> Option<PathBuf> {
    let read = |path| Log::read(path, rules).ok().filter(|copy| goes_on_from(copy, log));
    let continued = copies(log.file(), CONTINUED).into_iter().filter_map(read);
    // A log that can be added to has a sealed copy only because someone asked for one.
    let sealed = if log.whole.is_none() { copies(log.file(), SEALED) } else { Vec::new() };
    let sealed = sealed.into_iter().filter_map(read).filter(|copy| was_copied_at(copy, log.len()));
    continued.chain(sealed).max_by_key(Log::len).map(|copy| copy.file().into())
}

/// `name-suffix.ext`, `name-suffix-2.ext` and so on, of those that are there.
fn copies(path: &Path, suffix: &str) -> Vec<PathBuf> {
    let first = with_suffix(path, suffix);
    let folder = path.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
    let is_copy = |other: &PathBuf| {
        let stem = other.file_stem().unwrap_or_default().to_string_lossy();
        let number = stem.rsplit('-').next().filter(|it| it.parse::<u64>().is_ok());
        *other == number.map_or_else(|| first.clone(), |number| with_suffix(&first, number))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let others = entries.map(|entry| path.with_file_name(entry.file_name()));
    let mut copies: Vec<_> = others.filter(is_copy).filter(|it| it.is_file()).collect();
    copies.sort();
    copies
}

fn goes_on_from(copy: &Log, log: &Log) -> bool {
    // A typed log starts under today's content, and its copy under that of its day.
    let same_start = match log.is_sealed() {
        true => copy.start() == log.start(),
        false => copy.start().world().seed() == log.start().world().seed(),
    };
    same_start && copy.is_sealed() && copy.actions().take(log.len()).eq(log.actions())
}

/// Whoever has since cut actions from the original wants to go on from there. A copy without the note
/// cannot tell.
fn was_copied_at(copy: &Log, actions: usize) -> bool {
    let note = copy.notes().filter(|(_, note)| note.key() == COPIED_AT).last();
    note.is_none_or(|(_, note)| note.value().ok() == Some(actions))
}
