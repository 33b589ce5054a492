//! What a client asks a server for.

use std::fmt;
use std::time::Duration;

use crate::protocol::Token;

/// The place that a [`Client`](crate::Client) asks for.
#[derive(Clone)]
pub struct Request {
    pub(super) name: String,
    pub(super) plays: bool,
    pub(super) game: Option<String>,
    pub(super) kit: Option<String>,
    pub(super) code: Option<String>,
    /// Each is good for its seat, whatever that is called.
    pub(super) tokens: Vec<Token>,
    /// Each is good only for the seat of this name.
    pub(super) stored_tokens: Vec<Token>,
    pub(super) trusts_unproven: bool,
    pub(super) patience: Duration,
}

impl Request {
    /// A seat for a hero of this name.
    pub fn player(name: &str) -> Self {
        Self { plays: true, ..Self::spectator(name) }
    }

    /// A place to watch from. The name is for chat.
    pub fn spectator(name: &str) -> Self {
        Self {
            name: name.trim().into(),
            plays: false,
            game: None,
            kit: None,
            code: None,
            tokens: Vec::new(),
            stored_tokens: Vec::new(),
            trusts_unproven: false,
            patience: Duration::from_secs(60),
        }
    }

    /// The name of the game that this client shows. A server that names another is sent nothing.
    #[must_use]
    pub fn game(self, game: &str) -> Self {
        Self { game: Some(game.into()), ..self }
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

    /// The token of an earlier client, to have its seat back under whatever name that has. If there
    /// are several, the first that the server proves to know is used. If it knows none, as when it
    /// runs another game, the player takes a new seat.
    #[must_use]
    pub fn token(mut self, token: Token) -> Self {
        self.tokens.push(token);
        self
    }

    /// Every token that the player has, from any game and server. One is used only if the server
    /// proves that it belongs to the seat of this request's name, and learns nothing of the others.
    #[must_use]
    pub fn stored_tokens(mut self, tokens: impl IntoIterator<Item = Token>) -> Self {
        self.stored_tokens.extend(tokens);
        self
    }

    /// Lets a server that offers no challenge, as one of version 0.1.0 does not, have the first
    /// [token](Request::token) as it is. Whatever answers at the address then has it.
    #[must_use]
    pub fn trust_unproven(self) -> Self {
        Self { trusts_unproven: true, ..self }
    }

    /// How long to keep trying to get a broken connection back; a minute unless set.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }
}

/// Leaves out the secrets.
impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut request = f.debug_struct("Request");
        request.field("name", &self.name).field("plays", &self.plays).finish_non_exhaustive()
    }
}
