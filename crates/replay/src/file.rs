//! Reading within a limit, and writing files whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind};
use crate::log::limits;

/// What to do when a file's name is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it, and fail with [`ErrorKind::Exists`].
    Keep,
    /// Replace it, unless a game is writing to it.
    Replace,
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<(), Error> {
    let path = path.as_ref();
    create_locked(path, bytes, existing).map(drop).map_err(|kind| Error::new(path, kind))
}

/// This path if nothing is there, or else the first free one of `name-2.ext`, `name-3.ext`, ….
pub fn unused_path(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let numbered = (2_u64..).map(|number| with_suffix(path, &number.to_string()));
    let mut candidates = [path.into()].into_iter().chain(numbered);
    candidates.find(|it| it.symlink_metadata().is_err()).unwrap_or_default()
}

/// `name-suffix.ext`
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// The file is complete, on the disk and locked before it takes its name.
pub(crate) fn create_locked(
    path: &Path,
    bytes: &[u8],
    existing: Existing,
) -> Result<File, ErrorKind> {
    let _replaced = match (path.symlink_metadata(), existing) {
        (Err(_), _) => None,
        (Ok(_), Existing::Replace) if path.is_file() => Some(locked(File::open(path)?)?),
        (Ok(_), _) => return Err(ErrorKind::Exists),
    };
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let open = |path: &Path| File::options().write(true).create_new(true).open(path);
    let (file, draft) = tempfile::Builder::new().make_in(folder, open)?.into_parts();
    let mut file = locked(file)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    let named = match existing {
        Existing::Keep => draft.persist_noclobber(path),
        Existing::Replace => draft.persist(path),
    };
    named.map_err(|failure| match failure.error.kind() {
        io::ErrorKind::AlreadyExists => ErrorKind::Exists,
        _ => failure.error.into(),
    })?;
    // This makes the name outlast a power cut, where the system lets a folder be synced.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(file)
}

/// Takes the exclusive lock, on file systems that have one.
pub(crate) fn locked(file: File) -> Result<File, ErrorKind> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::Locked),
        Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
            Err(error.into())
        }
        _ => Ok(file),
    }
}

pub(crate) fn read_file(file: &File) -> Result<Vec<u8>, ErrorKind> {
    let size = file.metadata()?.len().try_into().unwrap_or(usize::MAX);
    ErrorKind::check_size("the file", size, limits::FILE_BYTES)?;
    read_stream(file)
}

pub(crate) fn read_stream(stream: impl Read) -> Result<Vec<u8>, ErrorKind> {
    let mut bytes = Vec::new();
    stream.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ErrorKind::check_size("the file", bytes.len(), limits::FILE_BYTES).map(|()| bytes)
}
