//! The client's thread: it keeps a place at the server across connections.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::mpsc;
use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep};
use undelve_core::{Action, HeroId, View, harmless};

use super::connection::{Connection, garbled};
use super::{Event, Request};
use crate::limits;
use crate::protocol::{Chat, Farewell, Reason, Received, ToClient, ToServer, Watch};
use crate::token::Token;

const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);

/// What a [`Client`](super::Client) asks of its thread.
#[derive(Debug)]
pub(super) enum Order {
    /// With the timeline that it is meant for, unless no view has been seen yet.
    Act(Action, Option<u64>),
    Ready,
    Follow(Watch),
    LookBack(u32, mpsc::Sender<View>),
    Send(ToServer),
}

/// What the server granted.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub seat: Option<(HeroId, Token)>,
    pub whole_map: bool,
    /// The number of the last action taken from the seat.
    seq: u64,
}

pub(super) struct Link {
    address: String,
    request: Request,
    orders: UnboundedReceiver<Order>,
    events: mpsc::SyncSender<Result<Event, Farewell>>,
    /// Unanswered actions. Only the first is on the wire.
    actions: VecDeque<(Action, Option<u64>)>,
    /// The number that the first was sent under, which it keeps when it is sent again.
    sent_as: Option<u64>,
    last_seq: u64,
    /// The timeline of the first view, which actions submitted before it are meant for.
    first_recalls: Option<u64>,
    ready: bool,
    following: Option<Watch>,
    shown_step: Option<u64>,
    outgoing: VecDeque<ToServer>,
    /// What lasts only as long as one connection.
    current: Current,
}

#[derive(Default)]
struct Current {
    view: Option<View>,
    action_sent: bool,
    /// The server answers in the order of asking.
    looking_back: VecDeque<mpsc::Sender<View>>,
}

impl Link {
    pub fn new(
        address: &str,
        request: Request,
        orders: UnboundedReceiver<Order>,
        events: mpsc::SyncSender<Result<Event, Farewell>>,
    ) -> Self {
        Self {
            address: address.trim().into(),
            request,
            orders,
            events,
            actions: VecDeque::new(),
            sent_as: None,
            last_seq: 0,
            first_recalls: None,
            ready: false,
            following: None,
            shown_step: None,
            outgoing: VecDeque::new(),
            current: Current::default(),
        }
    }

    pub async fn run(mut self, placed: mpsc::Sender<Result<Place, Farewell>>) {
        match self.enter().await {
            Ok((connection, place)) => {
                self.last_seq = place.seq;
                _ = placed.send(Ok(place));
                if let Err(farewell) = self.stay(connection).await {
                    _ = self.events.send(Err(farewell));
                }
            }
            Err(farewell) => _ = placed.send(Err(farewell)),
        }
    }

    /// Gets the first place. Once a seat has been asked for it may have been granted, so from then
    /// on a broken connection is tried again, with the token that came with it.
    async fn enter(&mut self) -> Result<(Connection, Place), Farewell> {
        let (began, mut asked) = (Instant::now(), false);
        loop {
            let had_token = self.request.token.is_some();
            match greet(&self.address, &mut self.request).await {
                Err(why) if why.reason() == Reason::Token && had_token => self.request.token = None,
                Err(why) if may_pass(&why) && began.elapsed() < self.request.patience => {
                    asked |= !had_token && self.request.token.is_some();
                    if !asked {
                        return Err(why);
                    }
                    sleep(FIRST_RETRY).await;
                }
                result => return result,
            }
        }
    }

    /// Returns `Ok` when the client has been dropped.
    async fn stay(&mut self, mut connection: Connection) -> Result<(), Farewell> {
        loop {
            match self.converse(&mut connection).await {
                Ok(()) => break,
                Err(why) if may_pass(&why) => self.tell(Event::Disconnected(why.to_string())),
                Err(why) => return Err(why),
            }
            drop(connection);
            self.current = Current::default();
            let Some(regained) = self.reconnect().await? else { return Ok(()) };
            connection = regained;
            self.outgoing.extend(self.following.map(ToServer::Follow));
            self.outgoing.extend(self.ready.then_some(ToServer::Ready {}));
            self.tell(Event::Reconnected);
        }
        connection.close().await;
        Ok(())
    }

    /// Gives none if the client is dropped meanwhile.
    async fn reconnect(&mut self) -> Result<Option<Connection>, Farewell> {
        let (address, mut request) = (self.address.clone(), self.request.clone());
        let mut trying = pin!(async move {
            let (began, mut pause) = (Instant::now(), FIRST_RETRY);
            loop {
                sleep(pause).await;
                match greet(&address, &mut request).await {
                    Err(why) if may_pass(&why) && began.elapsed() < request.patience => {}
                    result => return result,
                }
                pause = SLOWEST_RETRY.min(pause * 2);
            }
        });
        loop {
            tokio::select! {
                result = &mut trying => {
                    let (connection, place) = result?;
                    self.last_seq = self.last_seq.max(place.seq);
                    return Ok(Some(connection));
                }
                order = self.orders.recv() => match order {
                    None => return Ok(None),
                    // A past view is wanted now or not at all, and the vote may be another by then.
                    Some(Order::LookBack(..) | Order::Send(ToServer::Vote { .. })) => {}
                    Some(order) => self.take(order),
                },
            }
        }
    }

    async fn converse(&mut self, connection: &mut Connection) -> Result<(), Farewell> {
        loop {
            while let Some(message) = self.outgoing.pop_front().or_else(|| self.next_action()) {
                if let Err(why) = connection.send(&message).await {
                    self.outgoing.clear();
                    return Err(last_words(connection).await.unwrap_or(why));
                }
            }
            tokio::select! {
                received = connection.receive() => match received? {
                    Received::Whole(message) => self.hear(*message)?,
                    Received::Partly { number, of } => {
                        self.tell(Event::Loading { received: number, of });
                    }
                    Received::Unknown => {}
                },
                order = self.orders.recv() => match order {
                    Some(order) => self.take(order),
                    None => return Ok(()),
                },
            }
        }
    }

    fn take(&mut self, order: Order) {
        match order {
            Order::Act(action, recalls) => self.actions.push_back((action, recalls)),
            Order::Ready => {
                // Asking again before the answer would pass teammates for no new action.
                if !self.ready && !self.current.view.as_ref().is_some_and(View::is_due) {
                    self.ready = true;
                    self.outgoing.push_back(ToServer::Ready {});
                }
            }
            Order::Follow(watch) => {
                self.following = Some(watch);
                self.outgoing.push_back(ToServer::Follow(watch));
            }
            Order::LookBack(turns, reply) => {
                self.current.looking_back.push_back(reply);
                self.outgoing.push_back(ToServer::LookBack { turns });
            }
            Order::Send(message) => self.outgoing.push_back(message),
        }
    }

    fn next_action(&mut self) -> Option<ToServer> {
        let (action, recalls) = self.actions.front().filter(|_| !self.current.action_sent)?;
        let recalls = recalls.or(self.first_recalls).or((!self.request.plays).then_some(0))?;
        // One character too many gets a rejection, without the risk of an oversized message.
        let action = action.to_string().chars().take(limits::ACTION + 1).collect();
        self.current.action_sent = true;
        let seq = *self.sent_as.get_or_insert(self.last_seq.saturating_add(1));
        self.last_seq = self.last_seq.max(seq);
        Some(ToServer::Act { seq, recalls, action })
    }

    fn hear(&mut self, message: ToClient) -> Result<(), Farewell> {
        let plain = |text: String| harmless(&text).into_owned();
        let event = match message {
            ToClient::Catalogue(catalogue) => Some(Event::Catalogue(catalogue)),
            ToClient::View { step, watch, changes } => {
                let view = match &self.current.view {
                    Some(view) => view.updated(&changes),
                    None => View::try_from(changes),
                };
                let view = view.map_err(garbled)?;
                let earlier = self.current.view.replace(view.clone());
                let recalled = earlier.is_some_and(|it| it.recalls() != view.recalls());
                self.first_recalls.get_or_insert(view.recalls());
                self.ready &= !view.is_due() && !recalled;
                let news = self.shown_step.replace(step) != Some(step);
                Some(Event::View { view: view.into(), watch, step, news })
            }
            ToClient::Past { changes, .. } => {
                let reply = self.current.looking_back.pop_front();
                if let (Some(reply), Some(now), Some(changes)) =
                    (reply, &self.current.view, changes)
                {
                    _ = reply.send(now.updated(&changes).map_err(garbled)?);
                }
                None
            }
            ToClient::Done { seq } => self.answered(seq).map(Event::Done),
            ToClient::Rejected { seq, reason } => {
                self.answered(seq).map(|action| Event::Rejected(action, plain(reason)))
            }
            ToClient::Status(status) => Some(Event::Status(status)),
            ToClient::Chat(Chat { name, hero, text }) => {
                Some(Event::Chat(Chat { name: plain(name), hero, text: plain(text) }))
            }
            ToClient::Note { text } => Some(Event::Note(plain(text))),
            ToClient::Bye(farewell) => return Err(farewell),
            ToClient::Hello { .. } | ToClient::Welcome { .. } | ToClient::Part(_) => {
                return Err(garbled("it came out of turn"));
            }
        };
        if let Some(event) = event {
            self.tell(event);
        }
        Ok(())
    }

    fn answered(&mut self, seq: u64) -> Option<Action> {
        self.sent_as.take_if(|sent| *sent == seq)?;
        self.current.action_sent = false;
        self.actions.pop_front().map(|(action, _)| action)
    }

    /// If the client is gone, its closed orders end the thread.
    fn tell(&self, event: Event) {
        _ = self.events.send(Ok(event));
    }
}

/// Asks for a place. A request that has no token keeps the one that it is offered.
async fn greet(address: &str, request: &mut Request) -> Result<(Connection, Place), Farewell> {
    let mut connection = Connection::open(address).await?;
    let ToClient::Hello { token, .. } = connection.receive_whole().await? else {
        return Err(garbled("it did not say hello"));
    };
    let greeting = request.greeting();
    let token = request.token.get_or_insert(token).clone();
    connection.send(&greeting).await?;
    let ToClient::Welcome { hero, seq, whole_map } = connection.receive_whole().await? else {
        return Err(garbled("it gave no welcome"));
    };
    Ok((connection, Place { seat: hero.map(|hero| (hero, token)), whole_map, seq }))
}

/// Whether it is worth connecting again.
fn may_pass(farewell: &Farewell) -> bool {
    farewell.reason() == Reason::Unreachable
}

/// The farewell that may still wait to be read on a connection that takes no more.
async fn last_words(connection: &mut Connection) -> Option<Farewell> {
    let reading = async {
        loop {
            if let Err(farewell) = connection.receive_whole().await {
                return farewell;
            }
        }
    };
    tokio::time::timeout(limits::LINGER, reading).await.ok()
}
