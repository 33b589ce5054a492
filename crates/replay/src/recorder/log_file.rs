//! A log in a file, which other programs may remove, replace or add to at any time.

use std::fs::{File, Metadata, Permissions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt};

use super::copies::{CONTINUED, SEALED};
use super::sink::{Continuation, Relocation, RelocationCause, Sink};
use crate::error::ErrorKind;
use crate::files::{self, Existing, Lock, Locked, unused_path, with_suffix};
use crate::log::Extent;
use crate::{limits, text};

/// The [`Sink`] of a log in a file. It keeps other recorders out.
///
/// Locks do not stop editors and sync tools, so it also keeps the text, and looks at the file around
/// each write. A file that is gone is written again. One whose comments alone have changed is taken as
/// it is. Any other is left alone, and the game goes on in `NAME-continued.log`.
pub struct LogFile {
    /// As it was named.
    path: PathBuf,
    /// The same, whatever becomes of the working folder.
    absolute: PathBuf,
    file: Locked,
    /// What the file should hold.
    text: Vec<u8>,
    extent: Extent,
    /// How the file looked when it last held that.
    stamp: Stamp,
    relocations: Vec<Relocation>,
}

/// What shows that a file has changed, without reading it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    identity: Identity,
    bytes: u64,
    modified: Option<SystemTime>,
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = Option<SystemTime>;

impl Stamp {
    fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        #[cfg(not(unix))]
        let identity = file.created().ok();
        Self { identity, bytes: file.len(), modified: file.modified().ok() }
    }
}

impl LogFile {
    /// A new file, where there is none.
    pub(super) fn create(
        path: &Path,
        text: &[u8],
        permissions: Option<Permissions>,
    ) -> Result<Self, ErrorKind> {
        let file = files::create(path, text, Existing::Keep, Lock::Exclusive, permissions)?;
        let stamp = Stamp::of(&file.metadata()?);
        Self::new(path, file, text.into(), stamp)
    }

    /// A file that is there, and that has been locked.
    pub(super) fn read(path: &Path, file: Locked) -> Result<Self, ErrorKind> {
        let stamp = Stamp::of(&file.metadata()?);
        let text = files::read_file(&file)?;
        Self::new(path, file, text, stamp)
    }

    fn new(path: &Path, file: Locked, text: Vec<u8>, stamp: Stamp) -> Result<Self, ErrorKind> {
        let (absolute, extent) = (std::path::absolute(path)?, Extent::of(&text)?);
        Ok(Self { path: path.into(), absolute, file, text, extent, stamp, relocations: Vec::new() })
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn came_from(&mut self, from: &Path, cause: RelocationCause) {
        self.relocations.push(Relocation { from: from.into(), to: self.path.clone(), cause });
    }

    fn stamp_now(&self) -> Option<Stamp> {
        self.absolute.metadata().ok().filter(Metadata::is_file).as_ref().map(Stamp::of)
    }

    fn is_untouched(&self) -> bool {
        self.stamp_now() == Some(self.stamp)
    }

    /// Sees to it that the file under the log's name holds the text.
    fn restore(&mut self) -> Result<(), ErrorKind> {
        if self.adopt().is_some() {
            return Ok(());
        }
        let is_gone = self.absolute.symlink_metadata().is_err();
        let cause = if is_gone { RelocationCause::Removed } else { RelocationCause::Changed };
        let permissions = self.file.metadata().ok().map(|it| it.permissions());
        let beside = unused_path(with_suffix(&self.absolute, CONTINUED));
        if is_gone && self.move_to(&self.absolute.clone(), permissions.clone(), cause).is_ok() {
            return Ok(());
        }
        // The folder itself may be gone for good, with its disk.
        self.move_to(&beside, permissions, cause).or_else(|error| {
            let elsewhere = env::temp_dir().join(beside.file_name().unwrap_or_default());
            self.move_to(&unused_path(elsewhere), private(), cause).map_err(|_| error)
        })
    }

    /// Goes on in the file that now has the log's name, if it is the same log.
    fn adopt(&mut self) -> Option<()> {
        let stamp = self.stamp_now()?;
        let found = files::read_file(&File::open(&self.absolute).ok()?).ok()?;
        if found != self.text && !differs_only_in_comments(&found, &self.text) {
            return None;
        }
        let extent = Extent::of(&found).ok()?;
        if stamp.identity != self.stamp.identity {
            // Some file systems renumber a file, and then our own lock would be in the way.
            _ = self.file.unlock();
            self.file = Locked::open(&self.absolute, Lock::Exclusive).ok()?;
        }
        (self.text, self.extent, self.stamp) = (found, extent, stamp);
        Some(())
    }

    fn move_to(
        &mut self,
        to: &Path,
        permissions: Option<Permissions>,
        cause: RelocationCause,
    ) -> Result<(), ErrorKind> {
        let mut moved = Self::create(to, &self.text, permissions)?;
        if to.parent() == self.absolute.parent() {
            moved.path = self.path.with_file_name(to.file_name().unwrap_or_default());
        }
        moved.relocations = std::mem::take(&mut self.relocations);
        moved.came_from(&self.path, cause);
        *self = moved;
        Ok(())
    }

    fn try_append(&mut self, lines: &[u8]) -> Result<(), ErrorKind> {
        if !self.is_untouched() {
            self.restore()?;
        }
        let (before, after) = (self.extent, self.extent.plus(lines)?);
        let mut file = &*self.file;
        if let Err(error) = file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(lines)) {
            // If this fails too, the next write finds the file changed.
            _ = file.set_len(before.bytes as u64);
            return Err(error.into());
        }
        self.text.extend(lines);
        self.extent = after;
        // The file may have been changed during the write.
        let fits =
            |it: &Stamp| it.identity == self.stamp.identity && it.bytes == after.bytes as u64;
        match self.stamp_now().filter(fits) {
            Some(stamp) => self.stamp = stamp,
            None => self.restore().inspect_err(|_| {
                self.text.truncate(before.bytes);
                self.extent = before;
            })?,
        }
        Ok(())
    }

    fn try_resume(&mut self, how: Continuation<'_>) -> Result<(), ErrorKind> {
        match how {
            Continuation::Keep(bytes) if bytes >= self.text.len() => Ok(()),
            Continuation::Keep(bytes) => {
                if self.is_untouched() {
                    self.file.set_len(bytes as u64)?;
                }
                self.text.truncate(bytes);
                self.extent = Extent::of(&self.text)?;
                self.restore()
            }
            Continuation::Copy(text) => {
                self.text = text.into();
                let copy = unused_path(with_suffix(&self.absolute, SEALED));
                self.move_to(&copy, None, RelocationCause::Copied)
            }
        }
    }
}

impl Sink for LogFile {
    fn path(&self) -> &Path {
        &self.path
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        self.try_append(lines.as_bytes()).map_err(into_io)
    }

    fn resume(&mut self, how: Continuation<'_>) -> io::Result<()> {
        self.try_resume(how).map_err(into_io)
    }

    fn sync(&mut self) -> io::Result<()> {
        if !self.is_untouched() {
            self.restore().map_err(into_io)?;
        }
        files::sync(&self.file)
    }

    /// An edit can leave a file's size and time as they were, so this reads it.
    fn finish(&mut self) -> io::Result<()> {
        self.restore().map_err(into_io)?;
        files::sync(&self.file)
    }

    fn take_relocations(&mut self) -> Vec<Relocation> {
        std::mem::take(&mut self.relocations)
    }
}

impl fmt::Debug for LogFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LogFile").field(&self.path).finish()
    }
}

/// Whether a text that was found is still the same log, and fit to be added to.
fn differs_only_in_comments(found: &[u8], ours: &[u8]) -> bool {
    fn code(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text::lines(text)
            .map(|line| line.split_comment().0.trim_ascii())
            .filter(|it| !it.is_empty())
    }
    let fits = |line: text::Line<'_>| {
        line.bytes.len() <= limits::LINE_BYTES || line.split_comment().0 == line.bytes.trim_ascii()
    };
    found.ends_with(b"\n")
        && !found.contains(&b'\r')
        && text::lines(found).all(fits)
        && code(found).eq(code(ours))
}

/// For a folder that other users can read.
fn private() -> Option<Permissions> {
    #[cfg(unix)]
    return Some(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    #[cfg(not(unix))]
    None
}

fn into_io(kind: ErrorKind) -> io::Error {
    match kind {
        ErrorKind::Io(error) => error,
        other => io::Error::other(other),
    }
}
