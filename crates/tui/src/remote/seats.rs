//! The files that hold the tokens of seats, one in each.
//!
//! A file's name and folder say nothing of its game: a server proves which token is its own.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use undelve_replay::files::{portable_name, read_text, unused_path};
use undelve_server::{Token, limits};

/// Far more bytes than a token needs.
const LARGEST: u64 = 256;

/// A token on the disk.
pub struct Stored {
    pub path: PathBuf,
    pub token: Token,
}

impl Stored {
    /// Those in a folder, and in the folders within it.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let files = entries(folder).flat_map(|entry| entries(&entry).chain([entry]));
        files.filter_map(Self::at).collect()
    }

    /// Whether another game on this machine is playing it.
    pub fn is_in_use(&self) -> bool {
        // A network share gives this kind of lock only to a writer.
        let file = File::options().write(true).open(&self.path);
        file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }

    /// Until this process ends, if the file can be locked at all.
    pub fn mark_in_use(path: &Path) {
        std::mem::forget(File::open(path).inspect(|file| _ = file.try_lock_shared()));
    }

    fn at(path: PathBuf) -> Option<Self> {
        Some(Self { token: read_token(&path).ok()??, path })
    }
}

/// Where a token is to be kept. It is opened before connecting, so that no seat is taken whose token
/// would be lost, and it is removed again if it stays empty.
pub struct SeatFile {
    path: PathBuf,
    file: File,
    token: Option<Token>,
    /// The tokens of other games that this file has held.
    set_aside: Vec<Stored>,
}

impl SeatFile {
    /// A new file in a folder, named after a hero.
    pub fn create(folder: &Path, hero: &str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let name: String = hero.trim().chars().take(limits::NAME).collect();
        let (path, file) = create_beside(&folder.join(portable_name(&format!("{name}.seat"))))?;
        Ok(Self { path, file, token: None, set_aside: Vec::new() })
    }

    /// A file of the player's choice, which need not exist yet.
    pub fn open(path: &Path) -> io::Result<Self> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let token = if path.exists() { read_token(path)? } else { None };
        let file = private().create(true).open(path)?;
        let set_aside = if token.is_some() { set_aside_from(path) } else { Vec::new() };
        Ok(Self { path: path.into(), file, token, set_aside })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its own, and then those that it has held before.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.token.iter().chain(self.set_aside.iter().map(|it| &it.token))
    }

    /// Gives the file to which another token was moved, whose game may go on later.
    pub fn keep(&mut self, token: &Token) -> io::Result<Option<PathBuf>> {
        let aside = match &self.token {
            Some(old) if old.as_str() == token.as_str() => return Ok(None),
            Some(old) => Some(self.put_aside(old)?),
            None => None,
        };
        write_token(&self.file, token).map(|()| aside)
    }

    fn put_aside(&self, token: &Token) -> io::Result<PathBuf> {
        if let Some(known) = self.set_aside.iter().find(|it| it.token.as_str() == token.as_str()) {
            return Ok(known.path.clone());
        }
        let (path, file) = create_beside(&self.path)?;
        write_token(&file, token).map(|()| path)
    }
}

impl Drop for SeatFile {
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// For `my.seat`, those in `my-2.seat`, `my-3.seat` and so on.
fn set_aside_from(path: &Path) -> Vec<Stored> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_numbered = |other: &PathBuf| {
        let number = stem(other).strip_prefix(&(stem(path) + "-")).map(str::parse::<u64>);
        other.extension() == path.extension() && matches!(number, Some(Ok(_)))
    };
    let path = std::path::absolute(path).unwrap_or_default();
    path.parent().into_iter().flat_map(entries).filter(is_numbered).filter_map(Stored::at).collect()
}

/// None if the file is blank.
fn read_token(path: &Path) -> io::Result<Option<Token>> {
    let about = path.metadata()?;
    let text = (about.is_file() && about.len() <= LARGEST).then(|| read_text(path));
    let text = text.transpose().map_err(|why| io::Error::other(why.kind().to_string()))?;
    match text.as_deref().map(str::trim) {
        Some("") => Ok(None),
        Some(text) if text.bytes().all(|it| it.is_ascii_hexdigit()) => Ok(Some(text.into())),
        _ => Err(io::Error::other("it holds something else")),
    }
}

/// One small write goes over any old token, so that a link to the file stays one.
fn write_token(mut file: &File, token: &Token) -> io::Result<()> {
    let line = format!("{}\n", token.as_str());
    file.write_all(line.as_bytes())?;
    file.set_len(line.len() as u64)?;
    file.sync_all()
}

/// A new file, with a number added to this name if it is taken.
fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    loop {
        let path = unused_path(path);
        match private().create_new(true).open(&path) {
            Err(why) if why.kind() == io::ErrorKind::AlreadyExists => {}
            opened => return Ok((path, opened?)),
        }
    }
}

/// A file that these options make is for its owner's eyes alone.
fn private() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_legal_file_within_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        for hero in ["Con", "aux", "NUL.x", "com1", "../é", "a:b?", "Con", &"🦀".repeat(99)] {
            let mut file = SeatFile::create(folder.path(), hero).unwrap();
            file.keep(&"aa".into()).unwrap();
            assert_eq!(file.path().parent(), Some(folder.path()));
            let name = file.path().file_name().unwrap().to_str().unwrap().to_lowercase();
            assert!(!["con", "aux", "nul", "com1"].contains(&name.split('.').next().unwrap()));
            assert!(!name.contains([':', '?']), "{name}");
        }
        drop(SeatFile::create(folder.path(), "Refused"));
        assert_eq!((Stored::all_in(folder.path()).len(), entries(folder.path()).count()), (8, 8));
    }

    #[test]
    fn the_token_of_an_earlier_game_is_kept_and_other_files_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for token in ["aa", "aa", "bb", "aa", "bb"] {
            SeatFile::open(&path("Ann.seat")).unwrap().keep(&token.into()).unwrap();
        }
        assert_eq!(fs::read_to_string(path("Ann.seat")).unwrap(), "bb\n");
        assert_eq!(fs::read_to_string(path("Ann-2.seat")).unwrap(), "aa\n");
        assert_eq!(entries(folder.path()).count(), 3);

        fs::write(path("notes"), "my notes").unwrap();
        assert!(SeatFile::open(&path("notes")).is_err());
        assert_eq!(fs::read_to_string(path("notes")).unwrap(), "my notes");
    }

    #[test]
    fn a_token_is_read_as_an_editor_saves_it() {
        let folder = tempfile::tempdir().unwrap();
        for bytes in [&b"\xef\xbb\xbfab\r\n"[..], b"\xff\xfea\0b\0\r\0\n\0", b" ab"] {
            fs::write(folder.path().join("seat"), bytes).unwrap();
            assert_eq!(Stored::all_in(folder.path())[0].token.as_str(), "ab");
        }
    }
}
