//! One writer to a file, and any number of readers.
//!
//! A lock on Windows shuts readers out too, and a log is watched and searched while it is played. So
//! there the file is opened in a way that refuses other writers instead.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::ops::Deref;
use std::path::Path;

use crate::error::ErrorKind;

/// A file that no one else can write to.
#[derive(Debug)]
pub(crate) struct Locked(File);

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

/// Closing is not enough: a child process that is starting shares the file, and so the lock.
impl Drop for Locked {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

/// Opens a file that no one is writing to, and keeps writers out until it is dropped.
pub(crate) fn open(path: &Path, options: &mut OpenOptions) -> Result<Locked, ErrorKind> {
    const SHARING_VIOLATION: Option<i32> = Some(32);
    match sharing(options).open(path) {
        Err(error) if cfg!(windows) && error.raw_os_error() == SHARING_VIOLATION => {
            Err(ErrorKind::Locked)
        }
        opened => hold(opened?),
    }
}

/// The first half of [`open`].
pub(crate) fn sharing(options: &mut OpenOptions) -> &mut OpenOptions {
    #[cfg(windows)]
    {
        const READERS_AND_RENAMES: u32 = 0x1 | 0x4;
        std::os::windows::fs::OpenOptionsExt::share_mode(options, READERS_AND_RENAMES);
    }
    options
}

/// The second half: the exclusive lock, on file systems that have one.
pub(crate) fn hold(file: File) -> Result<Locked, ErrorKind> {
    match if cfg!(windows) { Ok(()) } else { file.try_lock() } {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::Locked),
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
            Err(error.into())
        }
        _ => Ok(Locked(file)),
    }
}
