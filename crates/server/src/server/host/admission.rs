//! Who is let in, and what they are told first.

use std::time::Instant;

use undelve_core::{HeroId, harmless};
use undelve_replay::Error;

use super::{ConnectionId, Host, Output, Participant};
use crate::limits;
use crate::protocol::{
    Challenge, Channel, Farewell, Greeting, Hex, Reason, ToClient, Token, VERSION,
};

/// A connection that has no place yet.
pub(crate) struct Arrival {
    /// The token of the seat that it may ask for.
    offered: Token,
    nonce: Hex,
    channel: Channel,
    challenge: Option<Challenge>,
}

impl Arrival {
    /// The token and the nonce are random.
    pub fn new(offered: Token, nonce: Hex, channel: Channel) -> Self {
        Self { offered, nonce, channel, challenge: None }
    }
}

/// Why a greeting came to nothing.
enum Failure {
    Refused(Farewell),
    Log(Error),
}

impl From<Farewell> for Failure {
    fn from(farewell: Farewell) -> Self {
        Self::Refused(farewell)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Log(error)
    }
}

impl Host {
    /// Says hello on a new connection.
    pub fn open(&mut self, id: ConnectionId, arrival: Arrival) {
        let (token, nonce) = (arrival.offered.clone(), Some(arrival.nonce));
        self.send(id, ToClient::Hello { version: VERSION, token, game: self.party.game(), nonce });
        self.arrivals.insert(id, arrival);
    }

    /// Answers a connection that has no place yet.
    pub fn greet(
        &mut self,
        id: ConnectionId,
        greeting: &Greeting,
        now: Instant,
    ) -> Result<(), Error> {
        let Some(arrival) = self.arrivals.remove(&id) else { return Ok(()) };
        match self.admit(id, arrival, greeting, now) {
            Ok(()) => {}
            Err(Failure::Log(error)) => return Err(error),
            Err(Failure::Refused(farewell)) => {
                tracing::debug!("refused a client: {farewell}");
                self.close(id, Some(farewell));
                self.publish();
            }
        }
        Ok(())
    }

    fn admit(
        &mut self,
        id: ConnectionId,
        arrival: Arrival,
        greeting: &Greeting,
        now: Instant,
    ) -> Result<(), Failure> {
        self.check(greeting)?;
        let (hero, name, kit) = match greeting {
            Greeting::Challenge { nonce, channel, .. } => {
                return Ok(self.prove(id, arrival, *nonce, *channel)?);
            }
            Greeting::Spectate { name, .. } => return Ok(self.admit_spectator(id, name)?),
            Greeting::Join { name, kit, .. } => {
                let known = kit.as_deref().map(|typed| self.catalogue.kit(typed)).transpose();
                let known = known.map_err(|why| refused(why + "."))?.map(|it| it.kind.as_str());
                let joined = self.party.join(valid_name(name)?, known, arrival.offered.hash())?;
                (joined.map_err(refused)?, None, kit.as_deref())
            }
            Greeting::Claim { answer, name, kit, .. } => {
                let is_answered = |hero, hash| {
                    let name = self.party.name(hero);
                    arrival.challenge.is_some_and(|it| it.is_answered(*answer, name, hash))
                };
                (self.seat_where(is_answered)?, name.as_deref(), kit.as_deref())
            }
            Greeting::Resume { token, .. } => {
                (self.seat_where(|_, hash| hash == token.hash())?, None, None)
            }
        };
        self.party.connect(hero, now)?.map_err(refused)?;
        self.welcome_player(id, hero);
        self.report_ungranted(id, hero, name, kit);
        Ok(())
    }

    /// What every greeting has to get right.
    fn check(&self, greeting: &Greeting) -> Result<(), Farewell> {
        let (Greeting::Join { version, code, .. }
        | Greeting::Challenge { version, code, .. }
        | Greeting::Claim { version, code, .. }
        | Greeting::Resume { version, code, .. }
        | Greeting::Spectate { version, code, .. }) = greeting;
        if *version != VERSION {
            let text = format!(
                "The server speaks version {VERSION} of the wire, and the client {version}."
            );
            return Err(Farewell::new(Reason::Version, text));
        }
        match (self.code, code) {
            (Some(_), None) => Err(Farewell::new(Reason::Code, "This game needs a join code.")),
            (Some(own), Some(given)) if own != Hex::sha256(given.trim()) => {
                Err(Farewell::new(Reason::Code, "That is not this game's join code."))
            }
            _ => Ok(()),
        }
    }

    /// Every seat gets a proof, so the client need not say which tokens it has.
    fn prove(
        &mut self,
        id: ConnectionId,
        arrival: Arrival,
        client_nonce: Hex,
        channel: Channel,
    ) -> Result<(), Farewell> {
        if arrival.challenge.is_some() {
            return Err(Farewell::new(Reason::Malformed, "A connection has one challenge."));
        }
        if channel.is_relayed_to(arrival.channel) {
            let text = "Something between you and the server reads this connection. \
                        Use the invitation that the server printed.";
            return Err(Farewell::new(Reason::Certificate, text));
        }
        let challenge = Challenge { server_nonce: arrival.nonce, client_nonce, channel };
        let prove = |(hero, hash)| challenge.prove(self.party.name(hero), hash);
        let proofs = self.party.token_hashes().map(prove).collect();
        self.send(id, ToClient::Proofs(proofs));
        self.arrivals.insert(id, Arrival { challenge: Some(challenge), ..arrival });
        Ok(())
    }

    /// Every seat is tried, so the time taken tells nothing.
    fn seat_where(&self, fits: impl Fn(HeroId, Hex) -> bool) -> Result<HeroId, Farewell> {
        let fitting = self.party.token_hashes().filter(|(hero, hash)| fits(*hero, *hash));
        let none = || Farewell::new(Reason::Token, "You have no seat in this game.");
        fitting.last().map(|(hero, _)| hero).ok_or_else(none)
    }

    fn admit_spectator(&mut self, id: ConnectionId, name: &str) -> Result<(), Farewell> {
        let name = valid_name(name)?;
        if self.participants.values().filter(|it| it.hero.is_none()).count() >= self.most_spectators
        {
            return Err(refused("There is no room for another spectator.".into()));
        }
        tracing::debug!("{name} watches");
        self.welcome(id, name.into(), None);
        Ok(())
    }

    fn welcome_player(&mut self, id: ConnectionId, hero: HeroId) {
        if let Some(earlier) = self.player(hero) {
            let text = "Your seat was taken up from another connection.";
            self.close(earlier, Some(Farewell::new(Reason::Replaced, text)));
        }
        let name = self.party.name(hero).to_owned();
        tracing::info!("{} plays {hero}", harmless(&name));
        self.welcome(id, name, Some(hero));
        if let Some(item) = self.recall_item_underfoot(hero) {
            self.note(id, format!("At your feet lies {item}, for the whole party."));
        }
    }

    fn welcome(&mut self, id: ConnectionId, name: String, hero: Option<HeroId>) {
        let seq = hero.map_or(0, |hero| self.party.seq(hero));
        self.send(id, ToClient::Welcome { hero, seq, whole_map: self.whole_map && hero.is_none() });
        self.outputs.push(Output::Send(id, self.catalogue_packet.clone()));
        self.send(id, ToClient::Status(self.status.clone()));
        self.participants.insert(id, Participant { name, hero, follows: None, shown: None });
        self.publish();
        self.show(Some(id));
    }

    /// A hero who was in the game already keeps their name and kit, whatever was asked for.
    fn report_ungranted(
        &mut self,
        id: ConnectionId,
        hero: HeroId,
        name: Option<&str>,
        kit: Option<&str>,
    ) {
        let own_name = self.party.name(hero).to_owned();
        let own_kit = self.party.state().ledger().seat(hero).and_then(|seat| seat.kit());
        let is_own =
            |typed: &str| self.catalogue.kit(typed).is_ok_and(|it| Some(&*it.kind) == own_kit);
        if kit.is_some_and(|typed| !is_own(typed)) {
            let text = "is in the game already, and so does not get the gear that you asked for.";
            self.note(id, format!("{own_name} {text}"));
        }
        if name.is_some_and(|name| name.to_lowercase() != own_name.to_lowercase()) {
            self.note(id, format!("You play {own_name}, whose seat this is."));
        }
    }

    /// The first hero stands on what [`new_game`](crate::new_game) left, and so cannot see it.
    fn recall_item_underfoot(&self, hero: HeroId) -> Option<String> {
        let state = self.party.state();
        let (view, tag) = (state.view(hero)?, state.ruleset().content().recall_cost()?);
        view.underfoot().find(|it| it.has(tag)).map(|it| it.look().counted(1))
    }
}

fn refused(why: String) -> Farewell {
    Farewell::new(Reason::Refused, why)
}

fn valid_name(name: &str) -> Result<&str, Farewell> {
    let name = name.trim();
    let fits = (1..=limits::NAME).contains(&name.chars().count()) && harmless(name) == name;
    let rule = || refused(format!("A name has 1 to {} printable characters.", limits::NAME));
    fits.then_some(name).ok_or_else(rule)
}
