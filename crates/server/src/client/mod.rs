//! A blocking client, for frontends and bots.

mod connection;
mod link;
mod request;

use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use undelve_core::{Action, Catalogue, HeroId, View};

use link::{Link, Order, Place};
pub use request::Request;

use crate::limits;
use crate::protocol::{Chat, Farewell, Reason, Status, ToServer, Watch};
use crate::token::Token;

/// Events that may wait for [`Client::poll`]. Beyond that the client stops reading, and catches up
/// from a whole view if the server has dropped it meanwhile.
const UNREAD_EVENTS: usize = 4096;

/// A place at a server, as a player or a spectator.
///
/// A thread of its own keeps the connection: it reconnects to the same seat, and resends an action
/// that was not answered, which then applies once. What the accessors say changes only in
/// [`Client::poll`]. Dropping the client leaves the game.
///
/// ```no_run
/// use std::time::Duration;
/// use undelve_core::Action;
/// use undelve_server::{Client, Event, Request};
///
/// let mut client = Client::connect("127.0.0.1:7460", Request::player("Ann"))?;
/// client.act(Action::Wait);
/// while client.unanswered() > 0 {
///     if let Some(Event::View { view, .. }) = client.poll(Duration::from_secs(1))? {
///         println!("turn {}", view.turn());
///     }
/// }
/// # Ok::<(), undelve_server::Farewell>(())
/// ```
#[derive(Debug)]
pub struct Client {
    // The fields drop in this order: closing both channels is what ends the thread.
    orders: UnboundedSender<Order>,
    events: mpsc::Receiver<Result<Event, Farewell>>,
    _thread: Joined,
    place: Place,
    catalogue: Option<Catalogue>,
    view: Option<(View, Watch)>,
    status: Status,
    unanswered: usize,
    connected: bool,
    ended: Option<Farewell>,
}

/// Something that a [`Client`] learned. All its text is safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// Part of something long has arrived: the catalogue, or a level.
    #[non_exhaustive]
    Loading {
        /// The parts so far.
        received: usize,
        /// All the parts.
        of: usize,
    },
    /// What help is made from. It comes before the first view.
    Catalogue(Catalogue),
    /// The view after a step, anyone's, or after a change of whom the client watches.
    #[non_exhaustive]
    View {
        /// The whole view.
        view: Box<View>,
        /// Whose it is.
        watch: Watch,
        /// How many actions the server's log holds.
        step: u64,
        /// False if this step was shown before, so that its notices are old.
        news: bool,
    },
    /// The oldest unanswered action is on the server's disk. Its view came first.
    Done(Action),
    /// The oldest unanswered action was not taken, for this reason.
    Rejected(Action, String),
    /// Who is waited for, or the vote, has changed.
    Status(Status),
    /// Someone spoke, perhaps this client.
    Chat(Chat),
    /// A sentence from the server, such as why it would not pass on a line of chat.
    Note(String),
    /// The connection broke, for this reason. The client is trying to get it back.
    Disconnected(String),
    /// The connection is back. A whole view follows.
    Reconnected,
}

impl Client {
    /// Connects to `HOST:PORT`, and returns once the server has given the client a place. The
    /// catalogue and the first view come later, through [`Client::poll`].
    pub fn connect(address: &str, request: Request) -> Result<Self, Farewell> {
        let failed =
            |why| Farewell::new(Reason::Failed, format!("The client cannot start: {why}."));
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let (orders, ordered) = unbounded_channel();
        let (told, events) = mpsc::sync_channel(UNREAD_EVENTS);
        let (placed, place) = mpsc::channel();
        let link = Link::new(address, request, ordered, told);
        let thread = std::thread::Builder::new().name("undelve client".into()).spawn(move || {
            runtime.block_on(link.run(placed));
            // A name that is still being looked up must not keep the caller waiting.
            runtime.shutdown_background();
        });
        Ok(Self {
            _thread: Joined(Some(thread.map_err(failed)?)),
            place: place.recv().map_err(|_| thread_ended())??,
            orders,
            events,
            catalogue: None,
            view: None,
            status: Status::default(),
            unanswered: 0,
            connected: true,
            ended: None,
        })
    }

    /// The next event, or `None` if there is none within `timeout`. An error is final: the server
    /// has said goodbye, or has been gone for longer than the request's patience.
    pub fn poll(&mut self, timeout: Duration) -> Result<Option<Event>, Farewell> {
        let received = match (&self.ended, self.events.recv_timeout(timeout)) {
            (Some(farewell), _) => Err(farewell.clone()),
            (_, Ok(received)) => received,
            (_, Err(mpsc::RecvTimeoutError::Timeout)) => return Ok(None),
            (_, Err(mpsc::RecvTimeoutError::Disconnected)) => Err(thread_ended()),
        };
        let event = received.inspect_err(|farewell| {
            (self.ended, self.connected) = (Some(farewell.clone()), false);
        })?;
        match &event {
            Event::Catalogue(catalogue) => self.catalogue = Some(catalogue.clone()),
            Event::View { view, watch, .. } => self.view = Some(((**view).clone(), *watch)),
            Event::Done(_) | Event::Rejected(..) => self.unanswered -= 1,
            Event::Status(status) => self.status = status.clone(),
            Event::Disconnected(_) => self.connected = false,
            Event::Reconnected => self.connected = true,
            Event::Loading { .. } | Event::Chat(_) | Event::Note(_) => {}
        }
        Ok(Some(event))
    }

    /// Submits an action, which gets one [`Event::Done`] or [`Event::Rejected`], in order. The
    /// server holds it until the hero is due, and passes teammates who are out of danger to get
    /// there. A recall or a resignation opens a vote, and is answered when that is settled.
    ///
    /// It is meant for the timeline of [`Client::view`], and is dropped if a recall erases that.
    pub fn act(&mut self, action: Action) {
        self.unanswered += 1;
        _ = self.orders.send(Order::Act(action, self.view().map(View::recalls)));
    }

    /// Says that the player has an action to take as soon as the hero is due, so that teammates
    /// who are out of danger are passed. Unlike [`Client::act`], it lets the player see the
    /// creatures' moves and the legal actions first. It does nothing if the hero is due.
    pub fn ready(&self) {
        _ = self.orders.send(Order::Ready);
    }

    /// Answers the vote in [`Client::status`]. A no from its proposer withdraws it.
    pub fn vote(&self, agree: bool) {
        if let Some(vote) = &self.status.vote {
            _ = self.orders.send(Order::Send(ToServer::Vote { id: vote.id, agree }));
        }
    }

    /// Says something to everyone. The server refuses more than [`limits::CHAT`] characters.
    pub fn chat(&self, text: &str) {
        // One character too many gets the refusal, without the risk of an oversized message.
        let text = text.chars().take(limits::CHAT + 1).collect();
        _ = self.orders.send(Order::Send(ToServer::Chat { text }));
    }

    /// Chooses what a spectator sees, or which teammate a fallen hero watches.
    pub fn follow(&self, watch: Watch) {
        _ = self.orders.send(Order::Follow(watch));
    }

    /// What the watched hero saw some turns ago, for choosing how far to recall. It waits for the
    /// server, for two seconds at most.
    pub fn view_at(&self, turns_ago: u32) -> Option<View> {
        let (reply, answer) = mpsc::channel();
        self.orders.send(Order::LookBack(turns_ago, reply)).ok()?;
        answer.recv_timeout(limits::LINGER).ok()
    }

    /// The player's seat; none for a spectator.
    pub fn hero(&self) -> Option<HeroId> {
        self.place.seat.as_ref().map(|(hero, _)| *hero)
    }

    /// What gives this seat back to a later client, through [`Request::token`].
    pub fn token(&self) -> Option<&Token> {
        self.place.seat.as_ref().map(|(_, token)| token)
    }

    /// Whether this client may follow a [`Watch::Layer`].
    pub fn may_see_whole_map(&self) -> bool {
        self.place.whole_map
    }

    /// The catalogue, once it has arrived.
    pub fn catalogue(&self) -> Option<&Catalogue> {
        self.catalogue.as_ref()
    }

    /// The latest view. There is none while the first is loading, or for a spectator with no one
    /// to follow yet.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref().map(|(view, _)| view)
    }

    /// Whose view that is. A fallen hero is shown a teammate's.
    pub fn watching(&self) -> Option<Watch> {
        self.view.as_ref().map(|(_, watch)| *watch)
    }

    /// Whether the game waits for this client's own hero, with no action on its way and no vote.
    pub fn is_due(&self) -> bool {
        self.watching() == self.hero().map(Watch::Hero)
            && self.view().is_some_and(View::is_due)
            && self.unanswered == 0
            && self.status.vote.is_none()
    }

    /// Who is waited for, and the open vote.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// How many submitted actions have had no answer yet.
    pub fn unanswered(&self) -> usize {
        self.unanswered
    }

    /// False from [`Event::Disconnected`] until [`Event::Reconnected`].
    pub fn is_connected(&self) -> bool {
        self.connected
    }
}

fn thread_ended() -> Farewell {
    Farewell::new(Reason::Failed, "The client's connection ended unexpectedly.")
}

/// Waits for a thread when dropped, so that last words are sent before a program exits.
#[derive(Debug)]
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}
