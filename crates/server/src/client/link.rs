//! What passes between a client and whatever keeps its connection.

use std::fmt::Debug;
use std::time::Duration;

use undelve_core::{Action, Catalogue, HeroId, View};

use crate::protocol::{Chat, Farewell, Status, ToServer, Token, Watch};

/// The way from a [`Client`](crate::Client) to its [`Session`](crate::Session), which may be on
/// another thread.
pub trait Link: Debug + Send {
    /// Passes a command to [`Session::command`](crate::Session::command).
    fn command(&self, command: Command);

    /// The session's next event. A link that cannot wait need not use any of the `timeout`.
    ///
    /// # Errors
    /// The session has ended.
    fn poll(&self, timeout: Duration) -> Result<Option<Event>, Farewell>;
}

/// Something that a [`Client`](crate::Client) asks of its [`Session`](crate::Session).
#[derive(Debug)]
pub struct Command(pub(super) Order);

#[derive(Debug)]
pub(super) enum Order {
    /// With the timeline that it is meant for, unless no view has been seen yet.
    Act(Action, Option<u64>),
    Send(ToServer),
}

/// Something that a [`Client`](crate::Client) learned. All its text is safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The server has given the client a place. It comes first, and once;
    /// `Client::connect` waits for it and does not pass it on.
    #[non_exhaustive]
    Welcome {
        /// The player's hero, and the token to store; none for a spectator.
        seat: Option<(HeroId, Token)>,
        /// Whether layers can be followed.
        whole_map: bool,
        /// Whether the server offers the challenge. If not, the seat can be had back only through
        /// [`Request::trust_unproven`](crate::Request::trust_unproven).
        can_prove: bool,
    },
    /// Part of something long has arrived: the catalogue, or a level.
    #[non_exhaustive]
    Loading {
        /// The parts so far.
        received: usize,
        /// All the parts.
        of: usize,
    },
    /// What help is made from. It comes before the first view.
    Catalogue(Catalogue),
    /// The view after a step, anyone's, or after a change of whom the client watches.
    #[non_exhaustive]
    View {
        /// The whole view.
        view: Box<View>,
        /// Whose it is.
        watch: Watch,
        /// How many actions the server's log holds.
        step: u64,
        /// False if this step was shown before, so that its notices are old.
        news: bool,
    },
    /// The answer to a look back.
    #[non_exhaustive]
    Past {
        /// How many turns before the latest view.
        turns: u32,
        /// What the watched hero saw then, if history still holds it.
        view: Option<Box<View>>,
    },
    /// The oldest unanswered action is on the server's disk. Its view came first.
    Done(Action),
    /// The oldest unanswered action was not taken, for this reason.
    Rejected(Action, String),
    /// Who is waited for, or the vote, has changed.
    Status(Status),
    /// Someone spoke, perhaps this client.
    Chat(Chat),
    /// A sentence from the server, such as why it would not pass on a line of chat.
    Note(String),
    /// The connection broke, for this reason. The client is trying to get it back.
    Disconnected(String),
    /// The connection is back. A whole view follows.
    Reconnected,
}
