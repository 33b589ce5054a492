//! What a client with a place asks and hears, and what of that outlasts a connection.

use std::collections::VecDeque;

use undelve_core::{Action, View, harmless};

use crate::client::link::{Event, Order};
use crate::limits;
use crate::protocol::{Chat, Farewell, ToClient, ToServer, Watch};

#[derive(Debug, Default)]
pub(super) struct Play {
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
    /// Chat and the like, which wait for a connection.
    unsent: VecDeque<ToServer>,
    connection: Option<Connection>,
}

/// What lasts only as long as one connection.
#[derive(Debug, Default)]
struct Connection {
    view: Option<View>,
    action_sent: bool,
}

impl Play {
    /// `seq` is that of the last action which the server took from the seat.
    pub fn connect(&mut self, seq: u64, plays: bool) {
        self.last_seq = self.last_seq.max(seq);
        self.connection = Some(Connection::default());
        self.unsent.extend(self.following.map(ToServer::Follow));
        self.unsent.extend(self.ready.then_some(ToServer::Ready {}));
        // A spectator may never get a view, and is still owed the rejection of an action.
        self.first_recalls = self.first_recalls.or((!plays).then_some(0));
    }

    pub fn disconnect(&mut self) {
        self.connection = None;
    }

    /// Gives an event if the order is answered at once.
    pub fn take(&mut self, order: Order) -> Option<Event> {
        let message = match order {
            Order::Act(action, recalls) => {
                self.actions.push_back((action, recalls));
                return None;
            }
            Order::Send(message) => message,
        };
        let is_due = |it: &Connection| it.view.as_ref().is_some_and(View::is_due);
        match message {
            // Asking again before the answer would pass teammates for no new action.
            ToServer::Ready {} if self.ready || self.connection.as_ref().is_some_and(is_due) => {
                return None;
            }
            ToServer::Ready {} => self.ready = true,
            ToServer::Follow(watch) => self.following = Some(watch),
            _ => {}
        }
        match message {
            _ if self.connection.is_some() => self.unsent.push_back(message),
            ToServer::Chat { .. } => self.unsent.push_back(message),
            ToServer::LookBack { turns } => return Some(Event::Past { turns, view: None }),
            // A vote may be another by then, and `connect` repeats the rest.
            _ => {}
        }
        None
    }

    pub fn next_message(&mut self) -> Option<ToServer> {
        let connection = self.connection.as_mut()?;
        if let Some(message) = self.unsent.pop_front() {
            return Some(message);
        }
        let (action, recalls) = self.actions.front().filter(|_| !connection.action_sent)?;
        let recalls = recalls.or(self.first_recalls)?;
        // One character too many gets a rejection, without the risk of an oversized message.
        let action = action.to_string().chars().take(limits::ACTION + 1).collect();
        connection.action_sent = true;
        let seq = *self.sent_as.get_or_insert(self.last_seq.saturating_add(1));
        self.last_seq = self.last_seq.max(seq);
        Some(ToServer::Act { seq, recalls, action })
    }

    pub fn hear(&mut self, message: ToClient) -> Result<Option<Event>, Farewell> {
        let Some(connection) = &mut self.connection else { return Ok(None) };
        let plain = |text: String| harmless(&text).into_owned();
        Ok(match message {
            ToClient::Catalogue(catalogue) => Some(Event::Catalogue(catalogue)),
            ToClient::View { step, watch, changes } => {
                let view = match &connection.view {
                    Some(view) => view.updated(&changes),
                    None => View::try_from(changes),
                };
                let view = view.map_err(Farewell::garbled)?;
                let earlier = connection.view.replace(view.clone());
                let recalled = earlier.is_some_and(|it| it.recalls() != view.recalls());
                self.first_recalls.get_or_insert(view.recalls());
                self.ready &= !view.is_due() && !recalled;
                let news = self.shown_step.replace(step) != Some(step);
                Some(Event::View { view: view.into(), watch, step, news })
            }
            ToClient::Past { turns, changes } => {
                let view = connection.view.as_ref().zip(changes).map(|(now, it)| now.updated(&it));
                let view = view.transpose().map_err(Farewell::garbled)?.map(Box::new);
                Some(Event::Past { turns, view })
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
            ToClient::Hello { .. }
            | ToClient::Proofs(_)
            | ToClient::Welcome { .. }
            | ToClient::Part(_) => return Err(Farewell::garbled("it came out of turn")),
        })
    }

    fn answered(&mut self, seq: u64) -> Option<Action> {
        self.sent_as.take_if(|sent| *sent == seq)?;
        self.connection.as_mut()?.action_sent = false;
        self.actions.pop_front().map(|(action, _)| action)
    }
}
