//! What keeps a server from running.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use undelve_core::harmless;

use crate::limits;
use crate::protocol::AddressError;

/// Why a server did not start, or stopped by itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address is not `HOST:PORT`, or is taken.
    #[error("cannot listen on {}: {cause}", harmless(address))]
    #[non_exhaustive]
    Listen {
        /// The address as it was given.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The public address is not `HOST` or `HOST:PORT`.
    #[error(transparent)]
    PublicAddress(#[from] AddressError),
    /// The server can be reached from beyond loopback, and there is no join code.
    #[error("other machines could reach {0}, so it needs a join code")]
    NeedsCode(SocketAddr),
    /// The join code would be too easy to guess.
    #[error("a join code has at least {} characters", limits::SHORTEST_CODE)]
    ShortCode,
    /// No browser would name a page by this origin.
    #[error("no browser sends the origin \"{}\": {cause}", harmless(origin))]
    #[non_exhaustive]
    Origin {
        /// The origin as it was given.
        origin: String,
        /// What to write instead.
        cause: String,
    },
    /// A certificate or its key cannot be read, used or kept.
    #[error("{}: {}", harmless(&file.to_string_lossy()), harmless(cause))]
    #[non_exhaustive]
    Certificate {
        /// The file of the certificate, or of the key.
        file: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The site's folder cannot be read, or holds none.
    #[error("{}: {cause}", harmless(&folder.to_string_lossy()))]
    #[non_exhaustive]
    Site {
        /// The folder.
        folder: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// The note of a seat, written with the action of this number, cannot be read.
    #[error("the log's \"seat\" note at action {0} is damaged; mend it, or host a fork of the log")]
    DamagedNote(usize),
    /// The log cannot be written. All that was acknowledged is in it.
    #[error("the game has stopped, since its log cannot be written: {0}")]
    Log(#[from] undelve_replay::Error),
    /// The system gave no threads, socket or randomness.
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}
