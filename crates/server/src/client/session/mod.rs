//! The client's side of the protocol, with no socket, thread or clock.

mod handshake;
mod play;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;

use handshake::{Applicant, Handshake, Place, Progress};
use play::Play;

use super::link::{Command, Event, Link};
use super::request::Request;
use crate::limits;
use crate::protocol::{Assembler, Channel, Farewell, Hex, Reason, Received};

const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(1);

/// Gets a place at a server and keeps it across connections, over any WebSocket.
///
/// Tell it what the socket does and what time it is, from any fixed start. After each such call,
/// and after the [`Client`](crate::Client) has been used, do all that [`Session::next_output`] asks.
///
/// ```
/// use std::sync::{Arc, Mutex};
/// use std::time::Duration;
/// use undelve_server::{Channel, Client, Output, Request, Session};
///
/// let shared = Arc::new(Mutex::new(Session::new(Request::spectator("Cy"))));
/// let mut client = Client::new(shared.clone());
/// # let random_bytes = [7; 32];
/// {
///     let mut session = shared.lock().unwrap();
///     assert_eq!(session.next_output(), Some(Output::Connect));
///     session.opened(Channel::Unknown, random_bytes, Duration::ZERO);
///     session.received(r#"{"hello":{"version":1,"token":"aa"}}"#);
///     assert!(matches!(session.next_output(), Some(Output::Send(_))));
///     session.received(r#"{"welcome":{"hero":null,"seq":0,"whole_map":true}}"#);
/// }
/// while client.poll(Duration::ZERO)?.is_some() {}
/// assert!(client.may_see_whole_map());
/// # Ok::<(), undelve_server::Farewell>(())
/// ```
#[derive(Debug)]
pub struct Session {
    applicant: Applicant,
    play: Play,
    phase: Phase,
    assembler: Assembler,
    /// Since when there has been no place, and the pause before the next try.
    retrying: Option<(Duration, Duration)>,
    outputs: VecDeque<Output>,
    events: VecDeque<Event>,
}

/// What a [`Session`] needs done to its socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Open one, and then call [`Session::opened`] or [`Session::closed`].
    Connect,
    /// Send this text frame.
    Send(String),
    /// Close it, and report nothing more of it.
    Close,
}

#[derive(Debug)]
enum Phase {
    Paused { until: Duration },
    Connecting,
    Greeting { handshake: Handshake, deadline: Duration },
    Playing,
    Ended(Farewell),
}

impl Session {
    /// Its first output asks for a connection.
    pub fn new(request: Request) -> Self {
        Self {
            applicant: Applicant::new(request),
            play: Play::default(),
            phase: Phase::Connecting,
            assembler: Assembler::default(),
            retrying: None,
            outputs: [Output::Connect].into(),
            events: VecDeque::new(),
        }
    }

    /// The socket is open. `nonce` has to be new each time, from a cryptographic source.
    pub fn opened(&mut self, channel: Channel, nonce: [u8; 32], now: Duration) {
        if matches!(self.phase, Phase::Connecting) {
            let handshake = Handshake::Hello { channel, nonce: Hex(nonce) };
            self.phase = Phase::Greeting { handshake, deadline: now + limits::SILENCE };
            self.assembler = Assembler::default();
        }
    }

    /// A text frame has come.
    pub fn received(&mut self, frame: &str) {
        if matches!(self.phase, Phase::Greeting { .. } | Phase::Playing)
            && let Err(farewell) = self.read(frame)
        {
            self.outputs.push_back(Output::Close);
            self.play.disconnect();
            self.phase = Phase::Ended(farewell);
        }
    }

    /// The socket has closed or fallen silent, or did not open. For [`Reason::Unreachable`] another
    /// is tried, if there may be a place to get back; any other reason ends the session.
    pub fn closed(&mut self, why: Farewell, now: Duration) {
        let was_playing = match self.phase {
            Phase::Paused { .. } | Phase::Ended(_) => return,
            Phase::Connecting | Phase::Greeting { .. } => false,
            Phase::Playing => true,
        };
        self.outputs.clear();
        self.play.disconnect();
        let (since, pause) = self.retrying.unwrap_or((now, FIRST_RETRY));
        let patient = was_playing || now.saturating_sub(since) < self.applicant.request.patience;
        if why.reason() != Reason::Unreachable || !self.applicant.may_have_place() || !patient {
            self.phase = Phase::Ended(why);
            return;
        }
        self.events.extend(was_playing.then(|| Event::Disconnected(why.to_string())));
        self.retrying = Some((since, SLOWEST_RETRY.min(pause * 2)));
        self.phase = Phase::Paused { until: now + pause };
    }

    /// When [`Session::tick`] next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        match self.phase {
            Phase::Paused { until: deadline } | Phase::Greeting { deadline, .. } => Some(deadline),
            Phase::Connecting | Phase::Playing | Phase::Ended(_) => None,
        }
    }

    /// Time has passed. It may be called early.
    pub fn tick(&mut self, now: Duration) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        if matches!(self.phase, Phase::Paused { .. }) {
            return self.connect();
        }
        self.closed(Farewell::new(Reason::Unreachable, "The server gave no welcome."), now);
        self.outputs.push_back(Output::Close);
    }

    /// Takes what the client asks.
    pub fn command(&mut self, command: Command) {
        self.events.extend(self.play.take(command.0));
    }

    /// The next thing to do to the socket.
    pub fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front().or_else(|| self.play.next_message().as_ref().map(send))
    }

    /// The next thing for the client to learn.
    ///
    /// # Errors
    /// The session has ended, and all its events have been taken.
    pub fn next_event(&mut self) -> Result<Option<Event>, Farewell> {
        match (self.events.pop_front(), &self.phase) {
            (None, Phase::Ended(farewell)) => Err(farewell.clone()),
            (event, _) => Ok(event),
        }
    }

    fn read(&mut self, frame: &str) -> Result<(), Farewell> {
        match (self.assembler.read(frame).map_err(Farewell::garbled)?, &mut self.phase) {
            (Received::Whole(message), Phase::Greeting { handshake, .. }) => {
                match self.applicant.hear(handshake, *message)? {
                    Progress::Send(greeting, next) => {
                        *handshake = next;
                        self.outputs.push_back(send(&greeting));
                    }
                    Progress::StartOver => {
                        self.outputs.push_back(Output::Close);
                        self.connect();
                    }
                    Progress::Placed(place) => self.enter(place),
                }
            }
            (Received::Whole(message), _) => self.events.extend(self.play.hear(*message)?),
            (Received::Partly { number, of }, Phase::Playing) => {
                self.events.push_back(Event::Loading { received: number, of });
            }
            (Received::Partly { .. } | Received::Unknown, _) => {}
        }
        Ok(())
    }

    fn connect(&mut self) {
        self.phase = Phase::Connecting;
        self.outputs.push_back(Output::Connect);
    }

    fn enter(&mut self, Place { seat, whole_map, can_prove, seq, is_first }: Place) {
        (self.phase, self.retrying) = (Phase::Playing, None);
        self.play.connect(seq, seat.is_some());
        self.events.push_back(match is_first {
            true => Event::Welcome { seat, whole_map, can_prove },
            false => Event::Reconnected,
        });
    }
}

/// For a session that is driven on the client's own thread. It never waits.
impl Link for Arc<Mutex<Session>> {
    fn command(&self, command: Command) {
        self.lock().unwrap_or_else(PoisonError::into_inner).command(command);
    }

    fn poll(&self, _: Duration) -> Result<Option<Event>, Farewell> {
        self.lock().unwrap_or_else(PoisonError::into_inner).next_event()
    }
}

fn send(message: &impl Serialize) -> Output {
    Output::Send(serde_json::to_string(message).expect("messages have only text for keys"))
}
