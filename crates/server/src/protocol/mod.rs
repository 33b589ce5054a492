//! The messages on the wire. Each is a JSON object whose one key names its kind.

mod parts;

use std::collections::BTreeMap;
use std::fmt;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use undelve_core::{Action, Catalogue, Changes, HeroId, harmless};

pub(crate) use parts::{Assembler, Packet, Part, Received};

use crate::token::Token;

/// The version of the wire. A version can gain fields, which all readers skip if they do not know
/// them, and kinds of message from the server, which clients skip likewise.
pub(crate) const VERSION: u32 = 1;

/// A client's first message.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Greeting {
    Join { version: u32, code: Option<String>, name: String, kit: Option<String> },
    Resume { version: u32, code: Option<String>, token: Token },
    Spectate { version: u32, code: Option<String>, name: String },
}

/// Any later message from a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToServer {
    /// The action stays text here, so that a misspelt one is rejected like any other.
    Act {
        seq: u64,
        recalls: u64,
        action: String,
    },
    Ready {},
    Vote {
        id: u64,
        agree: bool,
    },
    Chat {
        text: String,
    },
    Follow(Watch),
    LookBack {
        turns: u32,
    },
}

impl ToServer {
    /// Its share of a connection's rate, by the work that it makes for the server or for others.
    pub fn cost(&self) -> u32 {
        match self {
            Self::Act { .. } | Self::Ready {} | Self::Vote { .. } => 1,
            Self::LookBack { .. } => 5,
            Self::Follow(_) => 100,
            Self::Chat { .. } => 250,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToClient {
    /// The token comes before the seat, so no crash can leave a seat whose token no one has. The
    /// version is the latest that the server speaks; it may also take a client of an earlier one.
    Hello {
        version: u32,
        token: Token,
    },
    Welcome {
        hero: Option<HeroId>,
        seq: u64,
        whole_map: bool,
    },
    Catalogue(Catalogue),
    View {
        step: u64,
        watch: Watch,
        changes: Changes,
    },
    Past {
        turns: u32,
        changes: Option<Changes>,
    },
    Done {
        seq: u64,
    },
    Rejected {
        seq: u64,
        reason: String,
    },
    Status(Status),
    Chat(Chat),
    Note {
        text: String,
    },
    Part(Part),
    Bye(Farewell),
}

impl ToClient {
    const KINDS: [&str; 12] = [
        "hello",
        "welcome",
        "catalogue",
        "view",
        "past",
        "done",
        "rejected",
        "status",
        "chat",
        "note",
        "part",
        "bye",
    ];

    /// `None` for a kind of message that a later release has added.
    fn decode(text: &str) -> Result<Option<Self>, String> {
        serde_json::from_str(text).map(Some).or_else(|why| {
            let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
            let is_later = keys.len() == 1 && Self::KINDS.iter().all(|it| !keys.contains_key(*it));
            if is_later { Ok(None) } else { Err(why.to_string()) }
        })
    }
}

/// Whose view a client is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Watch {
    /// What a hero knows.
    Hero(HeroId),
    /// The whole map, with everything on this layer, if the host allows it.
    Layer(i32),
}

/// What holds the game up, if anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Status {
    /// The heroes in danger whom a teammate has to wait for.
    pub waiting_for: Vec<HeroId>,
    /// The open vote. The game stands still until it is settled.
    pub vote: Option<Vote>,
}

/// A proposal that everyone present has to agree to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vote {
    /// Tells it from earlier votes, so that a late answer is not taken for an answer to this one.
    pub id: u64,
    /// Who proposed it.
    pub by: HeroId,
    /// [`Action::Recall`] or [`Action::Resign`].
    pub action: Action,
    /// Who has yet to answer.
    pub undecided: Vec<HeroId>,
}

/// A line of chat. It displays as plain text, with its sender.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chat {
    /// The sender's name.
    pub name: String,
    /// The sender's seat; none for a spectator.
    pub hero: Option<HeroId>,
    /// What was said.
    pub text: String,
}

impl fmt::Display for Chat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = if self.hero.is_some() { "" } else { " (watching)" };
        write!(f, "{}{role}: {}", harmless(&self.name), harmless(&self.text))
    }
}

/// Why a connection ended, or never began. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", harmless(text))]
pub struct Farewell {
    reason: Reason,
    text: String,
}

impl Farewell {
    pub(crate) fn new(reason: Reason, text: impl Into<String>) -> Self {
        Self { reason, text: text.into() }
    }

    /// The kind of cause.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// The kinds of [`Farewell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The two sides speak different versions of the wire.
    Version,
    /// The join code is missing or wrong.
    Code,
    /// The token belongs to no seat of this game.
    Token,
    /// There is no place under that name or with that kit, or no place at all.
    Refused,
    /// A message could not be understood, or was too long.
    Malformed,
    /// The same seat was taken up from another connection.
    Replaced,
    /// The host stopped the server.
    Stopped,
    /// The server cannot go on: its disk is full, say.
    Failed,
    /// No server answers. This is the client's own finding, and is never sent.
    Unreachable,
    /// A reason that this version does not know.
    #[serde(other)]
    Other,
}
