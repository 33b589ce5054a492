//! One writer to a file, and any number of readers.
//!
//! A lock on Windows shuts readers out too, and a log is watched and searched while it is played. So
//! there the file is opened in a way that refuses other writers instead.

use std::fs::{File, OpenOptions, TryLockError};
use std::ops::Deref;
use std::path::Path;

use crate::error::ErrorKind;

/// A file that no other recorder can write to.
#[derive(Debug)]
pub(crate) struct Locked(File);

/// The kind of lock. NFS gives an exclusive one only on a file that is open for writing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lock {
    Shared,
    Exclusive,
}

impl Locked {
    /// Opens a file that no one is writing to: for reading, or under an exclusive lock for appending
    /// too.
    pub fn open(path: &Path, lock: Lock) -> Result<Self, ErrorKind> {
        const SHARING_VIOLATION: Option<i32> = Some(32);
        match options(lock == Lock::Exclusive).open(path) {
            Err(error) if cfg!(windows) && error.raw_os_error() == SHARING_VIOLATION => {
                Err(ErrorKind::Locked)
            }
            opened => Self::hold(opened?, lock),
        }
    }

    /// Locks a file that was opened with [`options`].
    pub(super) fn hold(file: File, lock: Lock) -> Result<Self, ErrorKind> {
        let locked = match lock {
            _ if cfg!(windows) => Ok(()),
            Lock::Shared => file.try_lock_shared(),
            Lock::Exclusive => file.try_lock(),
        };
        // Any other error is from a file system without locks, such as NFS without its lock service.
        match locked {
            Err(TryLockError::WouldBlock) => Err(ErrorKind::Locked),
            _ => Ok(Self(file)),
        }
    }
}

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

pub(super) fn options(write: bool) -> OpenOptions {
    let mut options = File::options();
    // Appending never overwrites what another program has just added. Windows has no such program,
    // and would not let a file that is opened so be cut short.
    options.read(true).write(write).append(write && !cfg!(windows));
    #[cfg(windows)]
    {
        const READERS_AND_RENAMES: u32 = 0x1 | 0x4;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, READERS_AND_RENAMES);
    }
    options
}
