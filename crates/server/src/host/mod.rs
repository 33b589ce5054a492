//! What a server says to whom: it admits guests, takes their messages to the table, and tells
//! each what they may know. Like the table, it knows nothing of sockets and reads no clock.

mod door;
mod feed;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use undelve_core::{GameState, HeroId, Outcome, harmless};
use undelve_replay::Error;

use feed::{Feed, Picture};

use crate::limits;
use crate::protocol::{Chat, Farewell, Packet, Status, ToClient, ToServer, Watch};
use crate::settings::Settings;
use crate::table::{News, Table};
use crate::token::Hash;

/// A connection, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GuestId(pub u64);

/// What the transport is to do, in order, once the log is on the disk.
#[derive(Debug)]
pub(crate) enum Mail {
    Send(GuestId, Packet),
    Close(GuestId),
}

pub(crate) struct Host {
    table: Table,
    code: Option<Hash>,
    whole_map: bool,
    catalogue: Packet,
    guests: BTreeMap<GuestId, Guest>,
    feed: Feed,
    status: Status,
    mail: Vec<Mail>,
}

struct Guest {
    name: String,
    /// None for a spectator.
    hero: Option<HeroId>,
    follows: Option<Watch>,
    shown: Option<Arc<Picture>>,
}

impl Host {
    pub fn new(table: Table, settings: &Settings) -> Self {
        Self {
            code: settings.code.as_ref().map(|code| Hash::of(&code.0)),
            whole_map: settings.whole_map,
            catalogue: ToClient::Catalogue(table.state().ruleset().catalogue()).into(),
            guests: BTreeMap::new(),
            feed: Feed::new(table.state().clone(), table.steps()),
            status: table.status(),
            mail: Vec::new(),
            table,
        }
    }

    pub fn table(&mut self) -> &mut Table {
        &mut self.table
    }

    pub fn take_mail(&mut self) -> Vec<Mail> {
        std::mem::take(&mut self.mail)
    }

    /// A guest's message. Whose hero it is for is settled by the connection alone.
    pub fn hear(&mut self, id: GuestId, message: ToServer, now: Instant) -> Result<(), Error> {
        let Some(guest) = self.guests.get(&id) else { return Ok(()) };
        let no_seat = || "A spectator cannot act.".to_owned();
        match (message, guest.hero) {
            (ToServer::Act { seq, recalls, action }, Some(hero)) => {
                self.table.submit(hero, seq, recalls, &action, now)?;
            }
            (ToServer::Ready {}, Some(hero)) => self.table.ready(hero, now)?,
            (ToServer::Vote { id, agree }, Some(hero)) => self.table.vote(hero, id, agree, now)?,
            (ToServer::Act { seq, .. }, None) => {
                self.send(id, ToClient::Rejected { seq, reason: no_seat() });
            }
            (ToServer::Ready {} | ToServer::Vote { .. }, None) => self.note(id, no_seat()),
            (ToServer::Chat { text }, hero) => self.chat(id, guest.name.clone(), hero, text.trim()),
            (ToServer::Follow(watch), _) => self.follow(id, watch),
            (ToServer::LookBack { turns }, _) => {
                let changes = guest.shown.as_ref().and_then(|it| self.feed.look_back(it, turns));
                self.send(id, ToClient::Past { turns, changes });
            }
        }
        self.publish();
        Ok(())
    }

    /// Ends a connection, with last words if there is anyone to hear them.
    pub fn dismiss(
        &mut self,
        id: GuestId,
        farewell: Option<Farewell>,
        now: Instant,
    ) -> Result<(), Error> {
        if let Some(Guest { hero: Some(hero), name, .. }) = self.show_out(id, farewell) {
            tracing::info!("{} has left", harmless(&name));
            self.table.stand(hero, now)?;
            self.publish();
        }
        Ok(())
    }

    /// To be called at the table's deadline.
    pub fn wake(&mut self, now: Instant) -> Result<(), Error> {
        self.table.settle(now).map(|()| self.publish())
    }

    fn show_out(&mut self, id: GuestId, farewell: Option<Farewell>) -> Option<Guest> {
        self.mail.extend(farewell.map(|it| Mail::Send(id, ToClient::Bye(it).into())));
        self.mail.push(Mail::Close(id));
        self.guests.remove(&id)
    }

    fn chat(&mut self, id: GuestId, name: String, hero: Option<HeroId>, text: &str) {
        if !(1..=limits::CHAT).contains(&text.chars().count()) {
            return self.note(id, format!("A line of chat has 1 to {} characters.", limits::CHAT));
        }
        self.broadcast(ToClient::Chat(Chat { name, hero, text: harmless(text).into() }), &[]);
    }

    fn follow(&mut self, id: GuestId, watch: Watch) {
        let (Some(guest), state) = (self.guests.get_mut(&id), self.table.state()) else { return };
        let layers = state.world().size().layers();
        let refusal = match watch {
            _ if guest.hero.is_some_and(|hero| !has_fallen(state, hero)) => {
                "Only spectators and fallen heroes can follow someone else.".into()
            }
            Watch::Layer(_) if !self.whole_map || guest.hero.is_some() => {
                "The host does not let you see the whole map.".into()
            }
            Watch::Layer(z) if !(0..layers).contains(&z) => {
                format!("The layers are numbered from 0 to {}.", layers - 1)
            }
            Watch::Hero(hero) if state.ledger().seat(hero).is_none() => {
                guest.follows = Some(watch);
                format!("There is no {hero} yet.")
            }
            _ => {
                guest.follows = Some(watch);
                return self.show(Some(id));
            }
        };
        self.note(id, refusal);
    }

    /// Tells everyone what has happened at the table.
    fn publish(&mut self) {
        for news in self.table.take_news() {
            match news {
                News::Step(state, step) => {
                    self.feed = Feed::new(state, step);
                    self.show(None);
                }
                News::Answer { hero, seq, result } => {
                    let answer = match result {
                        Ok(()) => ToClient::Done { seq },
                        Err(reason) => ToClient::Rejected { seq, reason },
                    };
                    self.mail.extend(self.player(hero).map(|id| Mail::Send(id, answer.into())));
                }
                News::Note { text, except } => self.broadcast(ToClient::Note { text }, &except),
            }
        }
        let status = self.table.status();
        if status != self.status {
            self.status = status.clone();
            self.broadcast(ToClient::Status(status), &[]);
        }
    }

    /// Brings one guest's picture up to date, or everyone's. Players come first.
    fn show(&mut self, only: Option<GuestId>) {
        let chosen = self.guests.iter_mut().filter(|(id, _)| only.is_none_or(|only| only == **id));
        let (players, spectators): (Vec<_>, Vec<_>) = chosen.partition(|it| it.1.hero.is_some());
        for (id, guest) in players.into_iter().chain(spectators) {
            let watch = guest.watch(self.feed.state(), self.whole_map);
            let packet = watch.and_then(|watch| self.feed.update(&mut guest.shown, watch));
            self.mail.extend(packet.map(|packet| Mail::Send(*id, packet)));
        }
    }

    fn player(&self, hero: HeroId) -> Option<GuestId> {
        self.guests.iter().find(|(_, guest)| guest.hero == Some(hero)).map(|(id, _)| *id)
    }

    fn send(&mut self, id: GuestId, message: ToClient) {
        self.mail.push(Mail::Send(id, message.into()));
    }

    fn note(&mut self, id: GuestId, text: String) {
        self.send(id, ToClient::Note { text });
    }

    fn broadcast(&mut self, message: ToClient, except: &[HeroId]) {
        let packet = Packet::from(message);
        let told =
            self.guests.iter().filter(|(_, it)| !it.hero.is_some_and(|it| except.contains(&it)));
        self.mail.extend(told.map(|(id, _)| Mail::Send(*id, packet.clone())));
    }
}

impl Guest {
    /// Whose view this guest is to have: the one rule on what may leave the server.
    fn watch(&self, state: &GameState, whole_map: bool) -> Option<Watch> {
        let heroes = || state.ledger().seats().map(|(hero, _)| hero);
        let stands = |hero: &HeroId| state.world().hero(*hero).is_some_and(|it| it.is_standing());
        let followed = self.follows.filter(|watch| match watch {
            Watch::Hero(hero) => state.ledger().seat(*hero).is_some(),
            Watch::Layer(_) => true,
        });
        let another = || followed.or_else(|| heroes().find(stands).map(Watch::Hero));
        let Some(hero) = self.hero else {
            let idle = || heroes().next().map(Watch::Hero).or(whole_map.then_some(Watch::Layer(0)));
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
