//! What a server says to whom: it admits players and spectators, passes their messages on, and
//! tells each what they may know. Like [`Party`], it knows nothing of sockets and reads no clock.

mod admission;
mod packet;
#[cfg(test)]
mod tests;
mod views;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use undelve_core::{Catalogue, GameState, HeroId, Outcome, harmless};
use undelve_replay::Error;

pub(crate) use admission::Arrival;
pub(crate) use packet::Packet;
use views::{Shown, Views};

use crate::limits;
use crate::protocol::{Chat, Farewell, Hex, Reason, Status, ToClient, ToServer, Watch};
use crate::server::party::{Party, Update};
use crate::server::settings::Settings;

/// A connection, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ConnectionId(pub u64);

/// What the transport is to do, in order, once the log is on the disk.
#[derive(Debug)]
pub(crate) enum Output {
    Send(ConnectionId, Packet),
    /// With the reason of the farewell that came last, if one did.
    Close(ConnectionId, Option<Reason>),
}

pub(crate) struct Host {
    party: Party,
    code: Option<Hex>,
    whole_map: bool,
    most_spectators: usize,
    catalogue: Catalogue,
    catalogue_packet: Packet,
    /// The connections that have no place yet.
    arrivals: BTreeMap<ConnectionId, Arrival>,
    participants: BTreeMap<ConnectionId, Participant>,
    views: Views,
    status: Status,
    outputs: Vec<Output>,
}

/// A player or a spectator.
struct Participant {
    name: String,
    /// None for a spectator.
    hero: Option<HeroId>,
    follows: Option<Watch>,
    shown: Option<Arc<Shown>>,
}

impl Host {
    pub fn new(party: Party, settings: &Settings, most_spectators: usize) -> Self {
        let catalogue = party.state().ruleset().catalogue();
        Self {
            code: settings.code.as_ref().map(|code| Hex::sha256(&code.0)),
            whole_map: settings.whole_map,
            most_spectators,
            catalogue_packet: ToClient::Catalogue(catalogue.clone()).into(),
            catalogue,
            arrivals: BTreeMap::new(),
            participants: BTreeMap::new(),
            views: Views::new(party.state().clone(), party.steps()),
            status: party.status(),
            outputs: Vec::new(),
            party,
        }
    }

    pub fn party(&mut self) -> &mut Party {
        &mut self.party
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// A participant's message. Whose hero it is for is settled by the connection alone.
    pub fn hear(&mut self, id: ConnectionId, message: ToServer, now: Instant) -> Result<(), Error> {
        let Some(participant) = self.participants.get(&id) else { return Ok(()) };
        let no_seat = || "A spectator cannot act.".to_owned();
        match (message, participant.hero) {
            (ToServer::Act { seq, recalls, action }, Some(hero)) => {
                self.party.submit(hero, seq, recalls, &action, now)?;
            }
            (ToServer::Ready {}, Some(hero)) => self.party.ready(hero, now)?,
            (ToServer::Vote { id, agree }, Some(hero)) => self.party.vote(hero, id, agree, now)?,
            (ToServer::Act { seq, .. }, None) => {
                self.send(id, ToClient::Rejected { seq, reason: no_seat() });
            }
            (ToServer::Ready {} | ToServer::Vote { .. }, None) => self.note(id, no_seat()),
            (ToServer::Chat { text }, hero) => {
                self.chat(id, participant.name.clone(), hero, text.trim())
            }
            (ToServer::Follow(watch), _) => self.follow(id, watch),
            (ToServer::LookBack { turns }, _) => {
                let changes =
                    participant.shown.as_ref().and_then(|it| self.views.look_back(it, turns));
                self.send(id, ToClient::Past { turns, changes });
            }
        }
        self.publish();
        Ok(())
    }

    /// Ends a connection, with last words if there is anyone to hear them.
    pub fn dismiss(
        &mut self,
        id: ConnectionId,
        farewell: Option<Farewell>,
        now: Instant,
    ) -> Result<(), Error> {
        if let Some(Participant { hero: Some(hero), name, .. }) = self.close(id, farewell) {
            tracing::info!("{} has left", harmless(&name));
            self.party.disconnect(hero, now)?;
            self.publish();
        }
        Ok(())
    }

    /// To be called at the party's deadline.
    pub fn wake(&mut self, now: Instant) -> Result<(), Error> {
        self.party.settle(now).map(|()| self.publish())
    }

    fn close(&mut self, id: ConnectionId, farewell: Option<Farewell>) -> Option<Participant> {
        let reason = farewell.as_ref().map(Farewell::reason);
        self.outputs.extend(farewell.map(|it| Output::Send(id, ToClient::Bye(it).into())));
        self.outputs.push(Output::Close(id, reason));
        self.arrivals.remove(&id);
        self.participants.remove(&id)
    }

    fn chat(&mut self, id: ConnectionId, name: String, hero: Option<HeroId>, text: &str) {
        if !(1..=limits::CHAT).contains(&text.chars().count()) {
            return self.note(id, format!("A line of chat has 1 to {} characters.", limits::CHAT));
        }
        self.broadcast(ToClient::Chat(Chat { name, hero, text: harmless(text).into() }), &[]);
    }

    fn follow(&mut self, id: ConnectionId, watch: Watch) {
        let (Some(participant), state) = (self.participants.get_mut(&id), self.party.state())
        else {
            return;
        };
        let size = state.world().size();
        let refusal = match watch {
            _ if participant.hero.is_some_and(|hero| !has_fallen(state, hero)) => {
                "Only spectators and fallen heroes can follow someone else.".into()
            }
            Watch::Layer(_) if !self.whole_map || participant.hero.is_some() => {
                "The host does not let you see the whole map.".into()
            }
            Watch::Layer(z) if !size.depths().contains(&z) => {
                format!("The layers are numbered from {} to {}.", size.top(), size.bottom())
            }
            Watch::Hero(hero) if state.ledger().seat(hero).is_none() => {
                participant.follows = Some(watch);
                format!("There is no {hero} yet.")
            }
            _ => {
                participant.follows = Some(watch);
                return self.show(Some(id));
            }
        };
        self.note(id, refusal);
    }

    /// Tells everyone what has happened in the game.
    fn publish(&mut self) {
        for update in self.party.take_updates() {
            match update {
                Update::Step(state, step) => {
                    self.views = Views::new(state, step);
                    self.show(None);
                }
                Update::Answer { hero, seq, result } => {
                    let answer = match result {
                        Ok(()) => ToClient::Done { seq },
                        Err(reason) => ToClient::Rejected { seq, reason },
                    };
                    self.outputs
                        .extend(self.player(hero).map(|id| Output::Send(id, answer.into())));
                }
                Update::Note { text, except } => self.broadcast(ToClient::Note { text }, &except),
            }
        }
        let status = self.party.status();
        if status != self.status {
            self.status = status.clone();
            self.broadcast(ToClient::Status(status), &[]);
        }
    }

    /// Brings one participant's view up to date, or everyone's. Players come first.
    fn show(&mut self, only: Option<ConnectionId>) {
        let chosen =
            self.participants.iter_mut().filter(|(id, _)| only.is_none_or(|only| only == **id));
        let (players, spectators): (Vec<_>, Vec<_>) = chosen.partition(|it| it.1.hero.is_some());
        for (id, participant) in players.into_iter().chain(spectators) {
            let watch = participant.watch(self.views.state(), self.whole_map);
            let packet = watch.and_then(|watch| self.views.update(&mut participant.shown, watch));
            self.outputs.extend(packet.map(|packet| Output::Send(*id, packet)));
        }
    }

    fn player(&self, hero: HeroId) -> Option<ConnectionId> {
        self.participants
            .iter()
            .find(|(_, participant)| participant.hero == Some(hero))
            .map(|(id, _)| *id)
    }

    fn send(&mut self, id: ConnectionId, message: ToClient) {
        self.outputs.push(Output::Send(id, message.into()));
    }

    fn note(&mut self, id: ConnectionId, text: String) {
        self.send(id, ToClient::Note { text });
    }

    fn broadcast(&mut self, message: ToClient, except: &[HeroId]) {
        let packet = Packet::from(message);
        let told = self
            .participants
            .iter()
            .filter(|(_, it)| !it.hero.is_some_and(|it| except.contains(&it)));
        self.outputs.extend(told.map(|(id, _)| Output::Send(*id, packet.clone())));
    }
}

impl Participant {
    /// Whose view this participant is to have: the one rule on what may leave the server.
    fn watch(&self, state: &GameState, whole_map: bool) -> Option<Watch> {
        let heroes = || state.ledger().seats().map(|(hero, _)| hero);
        let stands = |hero: &HeroId| state.world().hero(*hero).is_some_and(|it| it.is_standing());
        let followed = self.follows.filter(|watch| match watch {
            Watch::Hero(hero) => state.ledger().seat(*hero).is_some(),
            Watch::Layer(z) => state.world().size().depths().contains(z),
        });
        let another = || followed.or_else(|| heroes().find(stands).map(Watch::Hero));
        let Some(hero) = self.hero else {
            let idle = || {
                heroes()
                    .next()
                    .map(Watch::Hero)
                    .or(whole_map.then_some(Watch::Layer(state.world().size().top())))
            };
            return another().or_else(idle);
        };
        // A hero sees their own death before they watch someone else.
        let was_alive = self.shown.as_ref().is_some_and(|it| it.shows_alive(hero));
        let watches = has_fallen(state, hero) && !was_alive;
        watches.then(another).flatten().or(Some(Watch::Hero(hero)))
    }
}

/// Whether a hero is dead in a game that others play on.
fn has_fallen(state: &GameState, hero: HeroId) -> bool {
    *state.outcome() == Outcome::Playing
        && state.world().hero(hero).is_some_and(|it| it.health() <= 0)
}
