//! The messages on the wire. Each is a JSON object whose one key names its kind.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use undelve_core::{Action, Catalogue, Changes, HeroId, harmless};

use super::challenge::{Channel, Proof};
use super::farewell::Farewell;
use super::hex::Hex;
use super::token::Token;

/// The version of the wire. A version can gain fields, which all readers skip if they do not know
/// them, and kinds of message from the server, which clients skip likewise.
pub(crate) const VERSION: u32 = 1;

/// What a client says before it has a place: a challenge if it likes, and then one of the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Greeting {
    Join {
        version: u32,
        code: Option<String>,
        name: String,
        kit: Option<String>,
    },
    Challenge {
        version: u32,
        code: Option<String>,
        nonce: Hex,
        channel: Channel,
    },
    /// The name and the kit are what a `Join` would have asked for.
    Claim {
        version: u32,
        code: Option<String>,
        answer: Hex,
        name: Option<String>,
        kit: Option<String>,
    },
    Resume {
        version: u32,
        code: Option<String>,
        token: Token,
    },
    Spectate {
        version: u32,
        code: Option<String>,
        name: String,
    },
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
        game: Option<String>,
        /// Offers the challenge.
        nonce: Option<Hex>,
    },
    Proofs(Vec<Proof>),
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
    pub(super) const KINDS: [&str; 13] = [
        "hello",
        "proofs",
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
    pub(super) fn decode(text: &str) -> Result<Option<Self>, String> {
        serde_json::from_str(text).map(Some).or_else(|why| {
            let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
            let is_later = keys.len() == 1 && Self::KINDS.iter().all(|it| !keys.contains_key(*it));
            if is_later { Ok(None) } else { Err(why.to_string()) }
        })
    }
}

/// A stretch of a message's JSON text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    /// From 1.
    pub number: usize,
    pub of: usize,
    pub text: String,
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
