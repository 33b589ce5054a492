//! Reading within a limit, and writing files whole or not at all.

mod lock;
mod sync;

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub(crate) use lock::{Lock, Locked};
pub(crate) use sync::sync;

use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::text;

/// What to do when a file's name is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Leave it, and fail with [`ErrorKind::Exists`].
    Keep,
    /// Replace it, unless a game is writing to it. Its permissions stay, and so does a link to it.
    Replace,
}

/// Writes a file whole or not at all, making its folder if need be.
///
/// # Errors
///
/// If the name is taken and is to be kept, a game is writing to that file, or the system refuses.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<(), Error> {
    let path = path.as_ref();
    create(path, bytes, existing, Lock::Shared, None)
        .map(drop)
        .map_err(|kind| Error::new(path, kind))
}

/// Reads a text file as editors and shells save it: in UTF-8, or in UTF-16 with a byte-order mark,
/// and with any line ends, which all become `\n`.
///
/// # Errors
///
/// If it cannot be read, is larger than a log may be, or is in another encoding.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let path = path.as_ref();
    let bytes = File::open(path).map_err(ErrorKind::Io).and_then(|it| read_file(&it));
    let bytes = bytes.map_err(|kind| Error::new(path, kind))?;
    let mut whole = String::new();
    for line in text::lines(&text::decode(&bytes)) {
        let refused =
            |why: &str| Error::new(path, ErrorKind::Syntax(why.into())).at(line.at.number);
        whole += text::utf8(line.bytes).map_err(refused)?;
        whole.extend(line.ended.then_some('\n'));
    }
    Ok(whole)
}

/// This path if nothing is there, or else the first free one of `name-2.ext`, `name-3.ext`, ….
pub fn unused_path(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let numbered = (2_u64..).map(|number| with_suffix(path, &number.to_string()));
    let mut candidates = [path.into()].into_iter().chain(numbered);
    candidates.find(|it| it.symlink_metadata().is_err()).unwrap_or_default()
}

/// Any text as a file name that every system takes. What one would refuse or misread is written as
/// `%` and its code, so different texts give different names, though perhaps only in case.
///
/// ```
/// use undelve_replay::files::portable_name;
///
/// assert_eq!(portable_name("Zoë 2.log"), "Zoë 2.log");
/// assert_eq!(portable_name("a/b?."), "a%2Fb%3F%2E");
/// assert_eq!(portable_name("Aux.log"), "%41ux.log");
/// ```
pub fn portable_name(text: &str) -> String {
    let stem = text.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_device = matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it));
    let spell = |(index, letter): (usize, char)| {
        let refused = letter.is_ascii_control()
            || r#"<>:"/\|?*%"#.contains(letter)
            || (index == 0 && is_device)
            || (index + 1 == text.len() && matches!(letter, '.' | ' '));
        if refused { format!("%{:02X}", u32::from(letter)) } else { letter.into() }
    };
    if text.is_empty() { "%".into() } else { text.char_indices().map(spell).collect() }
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
pub(crate) fn create(
    path: &Path,
    bytes: &[u8],
    existing: Existing,
    lock: Lock,
    permissions: Option<Permissions>,
) -> Result<Locked, ErrorKind> {
    let (path, replaced) = match (path.symlink_metadata(), existing) {
        (Err(_), _) => (path.to_owned(), None),
        (Ok(_), Existing::Replace) if path.is_file() => {
            (path.canonicalize()?, Some(Locked::open(path, Lock::Shared)?))
        }
        (Ok(_), _) => return Err(ErrorKind::Exists),
    };
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let open = |path: &Path| lock::options(true).create_new(true).open(path);
    let (file, draft) = tempfile::Builder::new().make_in(folder, open)?.into_parts();
    let file = Locked::hold(file, lock)?;
    let inherited = replaced.as_ref().map(|it| it.metadata()).transpose()?;
    if let Some(permissions) = inherited.map(|it| it.permissions()).or(permissions) {
        // Some file systems have none to set.
        _ = file.set_permissions(permissions);
    }
    (&*file).write_all(bytes)?;
    sync(&file)?;
    // Windows will not rename over a file that is open.
    let _replaced = replaced.filter(|_| !cfg!(windows));
    let named = match existing {
        Existing::Keep => draft.persist_noclobber(&path),
        Existing::Replace => draft.persist(&path),
    };
    named.map_err(|failure| match failure.error.kind() {
        io::ErrorKind::AlreadyExists => ErrorKind::Exists,
        _ => failure.error.into(),
    })?;
    // This makes the name outlast a power cut, where the system lets a folder be synced.
    _ = File::open(folder).and_then(|folder| sync(&folder));
    Ok(file)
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
