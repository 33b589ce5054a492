//! What a client asks a server for.

use std::time::Duration;

use crate::protocol::{Greeting, VERSION};
use crate::token::Token;

/// The place that a [`Client`](crate::Client) asks for.
#[derive(Clone, Debug)]
pub struct Request {
    name: String,
    pub(super) plays: bool,
    kit: Option<String>,
    code: Option<String>,
    pub(super) token: Option<Token>,
    pub(super) patience: Duration,
}

impl Request {
    /// A seat for a hero of this name.
    pub fn player(name: &str) -> Self {
        Self { plays: true, ..Self::spectator(name) }
    }

    /// A place to watch from. The name is for chat.
    pub fn spectator(name: &str) -> Self {
        let patience = Duration::from_secs(60);
        Self { name: name.into(), plays: false, kit: None, code: None, token: None, patience }
    }

    /// Another kit than the usual one, for a new hero.
    #[must_use]
    pub fn kit(self, kit: &str) -> Self {
        Self { kit: Some(kit.into()), ..self }
    }

    /// The server's join code.
    #[must_use]
    pub fn code(self, code: &str) -> Self {
        Self { code: Some(code.into()), ..self }
    }

    /// The token of an earlier client, to have its seat back. If the server does not know it, as
    /// when it runs another game, the player takes a new seat.
    #[must_use]
    pub fn token(self, token: Token) -> Self {
        Self { token: Some(token), ..self }
    }

    /// How long to keep trying to get a broken connection back; a minute unless set.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub(super) fn greeting(&self) -> Greeting {
        let (version, Self { name, kit, code, token, .. }) = (VERSION, self.clone());
        match token {
            _ if !self.plays => Greeting::Spectate { version, code, name },
            Some(token) => Greeting::Resume { version, code, token },
            None => Greeting::Join { version, code, name, kit },
        }
    }
}
