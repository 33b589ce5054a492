//! A place at the server that served the page, over the page's socket.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use undelve_server::{Channel, Client, Event, Farewell, Output, Reason, Request, Session, Token};
use undelve_ui::session::Party;
use undelve_ui::{Result, Ui};

use super::host::Host;

/// Every token that this browser has been given, one to a line.
const SEATS: &str = "seats";

pub struct Connection {
    host: Host,
    session: Arc<Mutex<Session>>,
    /// The client, until it has a place.
    joining: Option<Client>,
}

impl Connection {
    pub fn new(host: Host, request: Request, ui: &Ui) -> Self {
        let stored = host.read(SEATS).unwrap_or_default();
        let request = request.game(ui.game.name()).stored_tokens(stored.lines().map(Token::from));
        let session = Arc::new(Mutex::new(Session::new(request)));
        Self { host, joining: Some(Client::new(session.clone())), session }
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A page is not told which certificate its socket has, and leaves that to the browser.
    pub fn opened(&self, now: Duration) {
        self.session().opened(
            Channel::Unknown,
            self.host.random(32).try_into().unwrap_or_default(),
            now,
        );
    }

    pub fn received(&self, frame: &str) {
        self.session().received(frame);
    }

    pub fn closed(&self, now: Duration) {
        self.session()
            .closed(Farewell::new(Reason::Unreachable, "No server answers at this address."), now);
    }

    /// Whether any screen or handshake still has a use for it.
    pub fn is_used(&self) -> bool {
        Arc::strong_count(&self.session) > 1
    }

    /// Does what the session asks of the socket, and gives the game once there is a place in it.
    pub fn advance(&mut self, now: Duration) -> Result<Option<Party>> {
        self.session().tick(now);
        loop {
            let output = self.session().next_output();
            match output {
                Some(Output::Connect) => self.host.connect(),
                Some(Output::Send(frame)) => self.host.send(&frame),
                Some(Output::Close) => self.host.disconnect(),
                None => break,
            }
        }
        let Some(mut client) = self.joining.take() else { return Ok(None) };
        if !matches!(client.poll(Duration::ZERO)?, Some(Event::Welcome { .. })) {
            self.joining = Some(client);
            return Ok(None);
        }
        let stored = self.host.read(SEATS).unwrap_or_default();
        if let Some(new) = client.token().filter(|it| stored.lines().all(|old| old != it.as_str()))
        {
            self.host.write(SEATS, &format!("{}\n{stored}", new.as_str()));
        }
        Ok(Some(Party::new(client, None)))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.host.disconnect();
    }
}
