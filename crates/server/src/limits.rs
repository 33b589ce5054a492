//! The limits that a server keeps to, and holds its clients to.

use std::time::Duration;

/// Characters in the name of a player or a spectator.
pub const NAME: usize = 32;
/// Characters in a line of chat.
pub const CHAT: usize = 240;
/// Characters in the text of an action.
pub(crate) const ACTION: usize = 256;
/// Characters that a join code has at least.
pub(crate) const SHORTEST_CODE: usize = 8;

/// Bytes in a message from a client.
pub(crate) const REQUEST: usize = 4 << 10;
/// Bytes in a WebSocket message from the server. Anything longer is sent in parts.
pub(crate) const FRAME: usize = 16 << 10;
/// Bytes in a message that a client puts together from parts.
pub(crate) const ASSEMBLED: usize = 64 << 20;
/// Bytes that may wait to be sent to one client.
pub(crate) const BACKLOG: usize = 2 << 20;
/// Events that may wait for a client to be polled. Beyond that it stops reading, and catches up
/// from a whole view if the server has dropped it meanwhile.
pub(crate) const UNREAD_EVENTS: usize = 4096;

/// Open connections of any kind, if the system lets a process open that many files.
pub(crate) const CONNECTIONS: usize = 320;
/// Open files that connections leave to the log and the rest of the process.
pub(crate) const OTHER_FILES: usize = 32;

/// Spectators at once. The other connections are left for players and for handshakes.
pub(crate) const fn spectators(connections: usize) -> usize {
    connections * 4 / 5
}

/// What a connection may spend each second. Most messages cost 1.
pub(crate) const RATE: u32 = 500;
/// The seconds of unspent [`RATE`] that a connection can save up.
pub(crate) const BURST: Duration = Duration::from_secs(5);

/// From connecting to having asked for a place.
pub(crate) const HANDSHAKE: Duration = Duration::from_secs(5);
/// How much longer a server with a site keeps a connection, for a slow download of the game.
#[cfg(feature = "host")]
pub(crate) const DOWNLOAD: Duration = Duration::from_secs(55);
/// Between the server's pings.
pub(crate) const PING: Duration = Duration::from_secs(5);
/// Without a sign of life, after which either side gives a connection up.
pub(crate) const SILENCE: Duration = Duration::from_secs(20);
/// For last words to get through before a connection is closed.
pub(crate) const LINGER: Duration = Duration::from_secs(2);
/// For the other players to come back to a restarted server, once the first has.
pub(crate) const GRACE: Duration = Duration::from_secs(10);
