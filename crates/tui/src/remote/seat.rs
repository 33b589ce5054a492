//! Taking a seat at a server, and keeping the token that gives it back.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use undelve_replay::files::unused_path;
use undelve_server::{Client, Reason, Request, Token};

use super::{Connection, Join};
use crate::{Error, Result, Ui};

/// How many names are tried for a player who gave none: one for each seat of a party.
const NAMES: usize = 4;
/// Far more than a token needs.
const LARGEST: u64 = 256;

/// The file that holds a seat's token. It is locked while the seat is being played.
pub struct Seat {
    path: PathBuf,
    file: File,
    token: Option<Token>,
    /// Whether another game on this machine has the lock.
    in_use: bool,
    /// The command that leads back here.
    pub way_back: String,
}

/// Joins under the chosen name. With none chosen, a name that is taken gives way to the next.
pub fn take(args: &Join, ui: &Ui) -> Result<Connection> {
    let (address, usual) = (args.guest.address(), args.guest.name());
    let tries = if args.guest.name.is_some() || args.seat.is_some() { 1 } else { NAMES };
    let mut refusal = None;
    for number in 1..=tries {
        let name = if number == 1 { usual.clone() } else { format!("{usual} {number}") };
        let in_home = || ui.home.seats().join(file_name(&address)).join(file_name(&name) + ".seat");
        let path = args.seat.clone().unwrap_or_else(in_home);
        let unusable = |why| Error::new(format!("{} cannot hold your seat: {why}", path.display()));
        let mut seat = Seat::open(&path).map_err(unusable)?;
        if seat.in_use && number < tries {
            continue;
        }
        let mut request = args.guest.with_code(Request::player(&name));
        request = args.gear.iter().fold(request, |it, gear| it.kit(&gear.to_lowercase()));
        request = seat.token.iter().cloned().fold(request, Request::token);
        let client = match Client::connect(&address, request) {
            Ok(client) => client,
            Err(farewell) if farewell.reason() == Reason::Refused => {
                refusal.get_or_insert(farewell);
                continue;
            }
            Err(farewell) => return Err(farewell.into()),
        };
        client.token().map(|token| seat.keep(token)).transpose().map_err(unusable)?;
        seat.way_back = match &args.seat {
            Some(path) => format!("undelve join {address} --seat {path:?}"),
            None => format!("undelve join {address} --name {name:?}"),
        };
        return Ok(Connection::new(client, Some(seat)));
    }
    Err(refusal.map_or_else(|| Error::new("there is no seat to take"), Error::from))
}

impl Seat {
    /// It is opened before connecting, so that no seat is taken whose token could not be kept.
    fn open(path: &Path) -> io::Result<Self> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let (file, mut text) = (private(path)?, String::new());
        let in_use = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // On Windows a seat that is in use cannot be read either.
        (&file)
            .take(LARGEST)
            .read_to_string(&mut text)
            .or_else(|why| if in_use { Ok(0) } else { Err(why) })?;
        if file.metadata()?.len() > LARGEST || !text.trim().bytes().all(|it| it.is_ascii_hexdigit())
        {
            return Err(io::Error::other("it holds something else"));
        }
        let token = (!text.trim().is_empty()).then(|| Token::from(text.as_str()));
        Ok(Self { path: path.into(), file, token, in_use, way_back: String::new() })
    }

    /// The token of another game at the same address is set aside, since that game may go on later.
    fn keep(&mut self, token: &Token) -> io::Result<()> {
        match &self.token {
            Some(old) if old.as_str() == token.as_str() => return Ok(()),
            Some(old) => {
                let mut aside = private(&unused_path(&self.path))?;
                writeln!(aside, "{}", old.as_str()).and_then(|()| aside.sync_all())?;
            }
            None => {}
        }
        // A rename would lose the lock, so one small write goes over the old token instead.
        let line = format!("{}\n", token.as_str());
        self.file.rewind()?;
        self.file.write_all(line.as_bytes())?;
        self.file.set_len(line.len() as u64)?;
        self.file.sync_all()
    }
}

/// A refused attempt leaves no file behind.
impl Drop for Seat {
    fn drop(&mut self) {
        if !self.in_use && self.file.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Opens a file, making it for its owner's eyes alone if it is new.
fn private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

/// Any text as the name of a file within its folder. Different texts get different names.
fn file_name(text: &str) -> String {
    let spell = |(place, c): (usize, char)| match c {
        _ if c.is_alphanumeric() || (c == '.' && place > 0) => c.to_string(),
        _ => format!("_{:x}_", u32::from(c)),
    };
    text.chars().enumerate().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_its_folder() {
        assert_eq!(file_name("127.0.0.1:7460"), "127.0.0.1_3a_7460");
        assert_eq!(file_name("../é"), "_2e_._2f_é");
    }

    #[test]
    fn the_token_of_an_earlier_game_is_kept_and_other_files_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for token in ["aa", "aa", "bb"] {
            Seat::open(&path("Ann.seat")).unwrap().keep(&token.into()).unwrap();
        }
        assert_eq!(fs::read_to_string(path("Ann.seat")).unwrap(), "bb\n");
        assert_eq!(fs::read_to_string(path("Ann-2.seat")).unwrap(), "aa\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

        fs::write(path("notes"), "my notes").unwrap();
        assert!(Seat::open(&path("notes")).is_err());
        assert_eq!(fs::read_to_string(path("notes")).unwrap(), "my notes");
    }
}
