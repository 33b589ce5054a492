//! A place at a server, for frontends and bots.

mod link;
mod request;

mod session;

#[cfg(feature = "client")]
mod socket;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use undelve_core::{Action, Catalogue, HeroId, View};

use link::Order;
pub use link::{Command, Event, Link};
pub use request::Request;
pub use session::{Output, Session};

use crate::limits;
use crate::protocol::{Farewell, Status, ToServer, Token, Watch};

/// A place at a server, as a player or a spectator.
///
/// Its [`Session`] reconnects to the same seat, and resends an action that was not answered, which
/// then applies once. What the accessors say changes only in [`Client::poll`].
///
/// ```no_run
/// # #[cfg(feature = "client")] {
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
/// # }
/// # Ok::<(), undelve_server::Farewell>(())
/// ```
#[derive(Debug)]
pub struct Client {
    link: Box<dyn Link>,
    /// What came while [`Client::view_at`] waited.
    unread: RefCell<VecDeque<Result<Event, Farewell>>>,
    seat: Option<(HeroId, Token)>,
    whole_map: bool,
    can_prove: bool,
    catalogue: Option<Catalogue>,
    view: Option<(View, Watch)>,
    status: Status,
    unanswered: usize,
    connected: bool,
    ended: Option<Farewell>,
}

impl Client {
    /// Connects to an [`Address`](crate::Address), and returns once the server has given the client
    /// a place. The catalogue and the first view come later, through [`Client::poll`].
    ///
    /// A thread of its own keeps the connection. Dropping the client leaves the game.
    ///
    /// # Errors
    /// No server answers there, its certificate or its game is not the expected one, or it refuses
    /// the request.
    #[cfg(feature = "client")]
    pub fn connect(address: &str, request: Request) -> Result<Self, Farewell> {
        let mut client = Self::new(socket::Thread::spawn(address, Session::new(request))?);
        while !client.connected {
            client.poll(limits::SILENCE)?;
        }
        Ok(client)
    }

    /// A client whose connection someone else keeps, by driving a [`Session`]. It has no place until
    /// [`Client::poll`] has given [`Event::Welcome`].
    pub fn new(link: impl Link + 'static) -> Self {
        Self {
            link: Box::new(link),
            unread: RefCell::default(),
            seat: None,
            whole_map: false,
            can_prove: false,
            catalogue: None,
            view: None,
            status: Status::default(),
            unanswered: 0,
            connected: false,
            ended: None,
        }
    }

    /// The next event, or `None` if there is none within `timeout`.
    ///
    /// # Errors
    /// The server has said goodbye, or has been gone for longer than the request's patience. That
    /// is final.
    pub fn poll(&mut self, timeout: Duration) -> Result<Option<Event>, Farewell> {
        let kept = self.ended.clone().map(Err).or_else(|| self.unread.get_mut().pop_front());
        let Some(received) = kept.or_else(|| self.link.poll(timeout).transpose()) else {
            return Ok(None);
        };
        let event = received.inspect_err(|farewell| {
            (self.ended, self.connected) = (Some(farewell.clone()), false);
        })?;
        match &event {
            Event::Welcome { seat, whole_map, can_prove } => {
                (self.seat, self.whole_map) = (seat.clone(), *whole_map);
                (self.can_prove, self.connected) = (*can_prove, true);
            }
            Event::Catalogue(catalogue) => self.catalogue = Some(catalogue.clone()),
            Event::View { view, watch, .. } => self.view = Some(((**view).clone(), *watch)),
            Event::Done(_) | Event::Rejected(..) => self.unanswered -= 1,
            Event::Status(status) => self.status = status.clone(),
            Event::Disconnected(_) => self.connected = false,
            Event::Reconnected => self.connected = true,
            Event::Loading { .. } | Event::Past { .. } | Event::Chat(_) | Event::Note(_) => {}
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
        self.link.command(Command(Order::Act(action, self.view().map(View::recalls))));
    }

    /// Says that the player has an action to take as soon as the hero is due, so that teammates
    /// who are out of danger are passed. Unlike [`Client::act`], it lets the player see the
    /// creatures' moves and the legal actions first. It does nothing if the hero is due.
    pub fn ready(&self) {
        self.send(ToServer::Ready {});
    }

    /// Answers the vote in [`Client::status`]. A no from its proposer withdraws it.
    pub fn vote(&self, agree: bool) {
        if let Some(vote) = &self.status.vote {
            self.send(ToServer::Vote { id: vote.id, agree });
        }
    }

    /// Says something to everyone. The server refuses more than [`limits::CHAT`] characters.
    pub fn chat(&self, text: &str) {
        // One character too many gets the refusal, without the risk of an oversized message.
        let text = text.chars().take(limits::CHAT + 1).collect();
        self.send(ToServer::Chat { text });
    }

    /// Chooses what a spectator sees, or which teammate a fallen hero watches.
    pub fn follow(&self, watch: Watch) {
        self.send(ToServer::Follow(watch));
    }

    /// Asks what the watched hero saw some turns ago, for choosing how far to recall. The answer is
    /// an [`Event::Past`].
    pub fn look_back(&self, turns_ago: u32) {
        self.send(ToServer::LookBack { turns: turns_ago });
    }

    /// [`Client::look_back`], with a wait for the answer, until the server has been silent for two
    /// seconds. Other events are kept for [`Client::poll`].
    pub fn view_at(&self, turns_ago: u32) -> Option<View> {
        self.look_back(turns_ago);
        let mut unread = self.unread.borrow_mut();
        while unread.len() < limits::UNREAD_EVENTS {
            match self.link.poll(limits::LINGER).transpose()? {
                Ok(Event::Past { turns, view }) if turns == turns_ago => return view.map(|it| *it),
                Ok(event) => unread.push_back(Ok(event)),
                Err(farewell) => {
                    unread.push_back(Err(farewell));
                    break;
                }
            }
        }
        None
    }

    /// The player's seat; none for a spectator.
    pub fn hero(&self) -> Option<HeroId> {
        self.seat.as_ref().map(|(hero, _)| *hero)
    }

    /// What gives this seat back to a later client, through [`Request::token`].
    pub fn token(&self) -> Option<&Token> {
        self.seat.as_ref().map(|(_, token)| token)
    }

    /// Whether the server offers the challenge. If not, the token gives the seat back only through
    /// [`Request::trust_unproven`].
    pub fn server_can_prove(&self) -> bool {
        self.can_prove
    }

    /// Whether this client may follow a [`Watch::Layer`].
    pub fn may_see_whole_map(&self) -> bool {
        self.whole_map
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

    /// False before [`Event::Welcome`], and from [`Event::Disconnected`] until [`Event::Reconnected`].
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    fn send(&self, message: ToServer) {
        self.link.command(Command(Order::Send(message)));
    }
}
