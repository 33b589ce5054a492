//! Where a recorder's text goes.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::text::place;

/// The store of one log: a [file](crate::LogFile), a `String`, or a browser's storage, say.
pub trait Sink {
    /// What messages call it.
    fn path(&self) -> &Path;

    /// Adds some whole lines.
    ///
    /// # Errors
    ///
    /// If it cannot store them all. It must then hold none of them.
    fn append(&mut self, lines: &str) -> io::Result<()>;

    /// Makes ready to add to a log that it holds already. This comes before any `append`.
    ///
    /// # Errors
    ///
    /// If it cannot store the change.
    fn resume(&mut self, how: Continuation<'_>) -> io::Result<()>;

    /// Waits until all that was added would outlast a power cut.
    ///
    /// # Errors
    ///
    /// If some of it may not.
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// [`sync`](Sink::sync) for the end of play, when there is time to make sure that nothing else has
    /// changed the log.
    ///
    /// # Errors
    ///
    /// If the log may not be whole.
    fn finish(&mut self) -> io::Result<()> {
        self.sync()
    }

    /// What has become of the log since this was last asked.
    fn take_relocations(&mut self) -> Vec<Relocation> {
        Vec::new()
    }
}

/// How a log that was stored earlier goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Continuation<'a> {
    /// After so many of its bytes. Any more are a torn line, and are to be cut off.
    Keep(usize),
    /// As this text, since the log was typed or re-encoded, and cannot be added to.
    Copy(&'a str),
}

/// A log was written anew, or goes on elsewhere. It prints as a sentence for the player, and is safe
/// to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relocation {
    /// Where it was.
    pub from: PathBuf,
    /// Where it is now, with every action. That may be the same place.
    pub to: PathBuf,
    /// Why.
    pub cause: RelocationCause,
}

/// The cause of a [`Relocation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RelocationCause {
    /// The file was removed or renamed during play.
    Removed,
    /// Another program changed the file during play. It is left as that program made it.
    Changed,
    /// The log was typed or re-encoded, and a copy was made.
    Copied,
    /// The game had gone on in another file before.
    WentOn,
}

impl fmt::Display for Relocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (place(&self.from, None), place(&self.to, None));
        match self.cause {
            RelocationCause::Removed if self.from == self.to => {
                write!(f, "{from} was removed, so the whole game was written there again.")
            }
            RelocationCause::Removed => {
                write!(f, "{from} was removed, so the whole game goes on in {to}.")
            }
            RelocationCause::Changed => {
                write!(f, "Another program changed {from}, so the whole game goes on in {to}.")
            }
            RelocationCause::Copied => {
                write!(f, "{from} was typed or re-encoded, so play goes on in {to}.")
            }
            RelocationCause::WentOn => {
                write!(f, "The game of {from} went on in {to}, so play goes on there.")
            }
        }
    }
}

/// A log in memory.
impl Sink for String {
    fn path(&self) -> &Path {
        Path::new("the log")
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        self.push_str(lines);
        Ok(())
    }

    fn resume(&mut self, how: Continuation<'_>) -> io::Result<()> {
        match how {
            Continuation::Keep(bytes) if self.is_char_boundary(bytes) => self.truncate(bytes),
            Continuation::Keep(_) => {
                return Err(io::Error::other("this is not the text that was read"));
            }
            Continuation::Copy(text) => text.clone_into(self),
        }
        Ok(())
    }
}

impl<S: Sink + ?Sized> Sink for Box<S> {
    fn path(&self) -> &Path {
        S::path(self)
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        S::append(self, lines)
    }

    fn resume(&mut self, how: Continuation<'_>) -> io::Result<()> {
        S::resume(self, how)
    }

    fn sync(&mut self) -> io::Result<()> {
        S::sync(self)
    }

    fn finish(&mut self) -> io::Result<()> {
        S::finish(self)
    }

    fn take_relocations(&mut self) -> Vec<Relocation> {
        S::take_relocations(self)
    }
}

impl fmt::Debug for dyn Sink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sink").field(&self.path()).finish()
    }
}
