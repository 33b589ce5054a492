//! Asking for a place on a new connection, which is where it is settled who gets a token.

use undelve_core::HeroId;

use crate::client::request::Request;
use crate::protocol::{
    Challenge, Channel, Farewell, Greeting, Hex, Reason, ToClient, Token, VERSION,
};

/// A request, and how far it has got on all its connections.
#[derive(Debug)]
pub(super) struct Applicant {
    pub request: Request,
    standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    New,
    /// A new seat has been asked for, and may have been granted.
    Asked,
    /// It has had a place, and will take no other seat.
    Placed,
}

/// What one connection waits for.
#[derive(Debug)]
pub(super) enum Handshake {
    Hello { channel: Channel, nonce: Hex },
    Proofs { challenge: Challenge, offered: Token },
    Welcome { token: Option<Token>, can_prove: bool, revealed: bool },
}

pub(super) enum Progress {
    Send(Greeting, Handshake),
    /// The server has closed this connection, and another may do better.
    StartOver,
    Placed(Place),
}

/// What the server granted.
pub(super) struct Place {
    pub seat: Option<(HeroId, Token)>,
    pub whole_map: bool,
    pub can_prove: bool,
    /// The number of the last action taken from the seat.
    pub seq: u64,
    pub is_first: bool,
}

impl Applicant {
    pub fn new(request: Request) -> Self {
        Self { request, standing: Standing::New }
    }

    /// Whether the server may hold a place that giving up would abandon.
    pub fn may_have_place(&self) -> bool {
        self.standing != Standing::New
    }

    pub fn hear(&mut self, handshake: &Handshake, message: ToClient) -> Result<Progress, Farewell> {
        match (handshake, message) {
            (
                &Handshake::Hello { channel, nonce: client_nonce },
                ToClient::Hello { token, game, nonce, .. },
            ) => {
                self.check_game(game)?;
                let challenge = |server_nonce| Challenge { server_nonce, client_nonce, channel };
                self.greet(token, nonce.map(challenge))
            }
            (Handshake::Proofs { challenge, offered }, ToClient::Proofs(proofs)) => {
                let Request { name, tokens, stored_tokens, .. } = &self.request;
                let named = proofs.iter().find(|it| it.name.to_lowercase() == name.to_lowercase());
                let given =
                    tokens.iter().flat_map(|token| proofs.iter().map(move |it| (it, token)));
                let stored = stored_tokens.iter().filter_map(|token| Some((named?, token)));
                let mut pairs = given.chain(stored);
                match pairs.find_map(|(proof, it)| Some((challenge.answer(proof, it)?, it))) {
                    Some((answer, token)) => Ok(self.claim(answer, token)),
                    None if self.standing == Standing::Placed => {
                        let text = "The server at that address now runs a game without your seat.";
                        Err(Farewell::new(Reason::Token, text))
                    }
                    None => self.join(offered.clone(), true),
                }
            }
            (
                Handshake::Welcome { token, can_prove, .. },
                ToClient::Welcome { hero, seq, whole_map },
            ) => {
                let is_first = self.standing != Standing::Placed;
                self.standing = Standing::Placed;
                self.request.tokens = token.iter().cloned().collect();
                self.request.stored_tokens.clear();
                let (seat, can_prove) = (hero.zip(token.clone()), *can_prove);
                Ok(Progress::Placed(Place { seat, whole_map, can_prove, seq, is_first }))
            }
            (handshake, ToClient::Bye(farewell)) => self.refused(handshake, farewell),
            _ => Err(Farewell::garbled("it came out of turn")),
        }
    }

    fn check_game(&self, theirs: Option<String>) -> Result<(), Farewell> {
        match (theirs, &self.request.game) {
            (Some(theirs), Some(ours)) if theirs != *ours => {
                let text =
                    format!("That server runs the game \"{theirs}\", and this is \"{ours}\".");
                Err(Farewell::new(Reason::Game, text))
            }
            _ => Ok(()),
        }
    }

    fn greet(
        &mut self,
        offered: Token,
        challenge: Option<Challenge>,
    ) -> Result<Progress, Farewell> {
        let (request, can_prove) = (&mut self.request, challenge.is_some());
        // What answers here later without the challenge is not this server.
        request.trusts_unproven &= !can_prove;
        let (version, code) = (VERSION, request.code.clone());
        let has_tokens = !request.tokens.is_empty() || !request.stored_tokens.is_empty();
        match (challenge, request.tokens.first()) {
            _ if !request.plays => Ok(Progress::Send(
                Greeting::Spectate { version, code, name: request.name.clone() },
                Handshake::Welcome { token: None, can_prove, revealed: false },
            )),
            (Some(challenge @ Challenge { client_nonce: nonce, channel, .. }), _) if has_tokens => {
                let greeting = Greeting::Challenge { version, code, nonce, channel };
                Ok(Progress::Send(greeting, Handshake::Proofs { challenge, offered }))
            }
            (None, Some(token)) if request.trusts_unproven => Ok(Progress::Send(
                Greeting::Resume { version, code, token: token.clone() },
                Handshake::Welcome { token: Some(token.clone()), can_prove, revealed: true },
            )),
            _ if self.standing == Standing::Placed => Err(unproven("The connection broke.")),
            _ => self.join(offered, can_prove),
        }
    }

    fn claim(&self, answer: Hex, token: &Token) -> Progress {
        let Request { code, name, kit, .. } = &self.request;
        // What the server has to say of the name and the kit, it need say only once.
        let first = self.standing != Standing::Placed;
        let (name, kit) = (first.then(|| name.clone()), kit.clone().filter(|_| first));
        Progress::Send(
            Greeting::Claim { version: VERSION, code: code.clone(), answer, name, kit },
            Handshake::Welcome { token: Some(token.clone()), can_prove: true, revealed: false },
        )
    }

    /// The offered token is kept from now on, in case the welcome is lost.
    fn join(&mut self, offered: Token, can_prove: bool) -> Result<Progress, Farewell> {
        let digits = offered.as_str().as_bytes();
        if !(1..=64).contains(&digits.len()) || !digits.iter().all(u8::is_ascii_hexdigit) {
            return Err(Farewell::garbled("its token is not hexadecimal"));
        }
        self.standing = Standing::Asked;
        self.request.tokens.insert(0, offered.clone());
        let Request { code, name, kit, .. } = &self.request;
        let (code, name, kit) = (code.clone(), name.clone(), kit.clone());
        Ok(Progress::Send(
            Greeting::Join { version: VERSION, code, name, kit },
            Handshake::Welcome { token: Some(offered), can_prove, revealed: false },
        ))
    }

    fn refused(&mut self, handshake: &Handshake, farewell: Farewell) -> Result<Progress, Farewell> {
        let Request { tokens, stored_tokens, .. } = &mut self.request;
        // One of the tokens is the one that this connection offered.
        let withheld = tokens.len() + stored_tokens.len() > 1;
        match (handshake, farewell.reason()) {
            (Handshake::Welcome { revealed: true, .. }, Reason::Token)
                if self.standing != Standing::Placed =>
            {
                tokens.clear();
                Ok(Progress::StartOver)
            }
            (Handshake::Welcome { can_prove: false, revealed: false, .. }, Reason::Refused)
                if self.request.plays && withheld =>
            {
                Err(unproven(&farewell.to_string()))
            }
            _ => Err(farewell),
        }
    }
}

fn unproven(what_happened: &str) -> Farewell {
    let why = "The server is too old to prove that it holds your seat, so it was sent no token.";
    Farewell::new(Reason::Unproven, format!("{what_happened} {why}"))
}
