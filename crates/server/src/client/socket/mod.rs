//! A thread that drives a session over a real socket.

mod connection;
mod tls;

use std::fmt::Display;
use std::future::pending;
use std::pin::Pin;
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep_until};

use connection::Connection;

use super::link::{Command, Event, Link};
use super::session::{Output, Session};
use crate::limits;
use crate::protocol::{Address, Farewell, Hex, Reason};

type Events = mpsc::SyncSender<Result<Event, Farewell>>;

#[derive(Debug)]
pub(super) struct Thread {
    // The fields drop in this order: closing both channels is what ends the thread.
    commands: UnboundedSender<Command>,
    events: mpsc::Receiver<Result<Event, Farewell>>,
    _thread: Joined,
}

impl Thread {
    pub fn spawn(address: &str, session: Session) -> Result<Self, Farewell> {
        let address = (address.parse::<Address>())
            .map_err(|why| Farewell::new(Reason::Unreachable, format!("{why}.")))?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let (commands, commanded) = unbounded_channel();
        let (told, events) = mpsc::sync_channel(limits::UNREAD_EVENTS);
        let thread = std::thread::Builder::new().name("undelve client".into()).spawn(move || {
            runtime.block_on(drive(session, &address, commanded, &told));
            // A name that is still being looked up must not keep the caller waiting.
            runtime.shutdown_background();
        });
        Ok(Self { commands, events, _thread: Joined(Some(thread.map_err(failed)?)) })
    }
}

impl Link for Thread {
    fn command(&self, command: Command) {
        _ = self.commands.send(command);
    }

    fn poll(&self, timeout: Duration) -> Result<Option<Event>, Farewell> {
        match self.events.recv_timeout(timeout) {
            Ok(received) => received.map(Some),
            Err(mpsc::RecvTimeoutError::Timeout) => Ok(None),
            Err(mpsc::RecvTimeoutError::Disconnected) => Err(failed("its thread has ended")),
        }
    }
}

enum Socket<'a> {
    Closed,
    Opening(Pin<Box<dyn Future<Output = Result<Connection, Farewell>> + 'a>>),
    Open(Box<Connection>),
}

impl Socket<'_> {
    /// Waits for something to tell the session. Nothing is lost if this is cancelled.
    async fn report(&mut self, session: &mut Session, start: Instant) -> Result<(), Farewell> {
        match self {
            Self::Closed => pending().await,
            Self::Opening(opening) => {
                let (connection, nonce) = (opening.await?, Hex::random().map_err(failed)?);
                session.opened(connection.channel, nonce.0, start.elapsed());
                *self = Self::Open(connection.into());
            }
            Self::Open(connection) => session.received(&connection.receive().await?),
        }
        Ok(())
    }

    async fn close(&mut self) {
        if let Self::Open(connection) = std::mem::replace(self, Self::Closed) {
            connection.close().await;
        }
    }
}

/// Returns when the session has ended, or the client has been dropped.
async fn drive(
    mut session: Session,
    address: &Address,
    mut commands: UnboundedReceiver<Command>,
    events: &Events,
) {
    let (mut socket, start) = (Socket::Closed, Instant::now());
    loop {
        // If the client is gone, its closed commands end the loop.
        while let Some(event) = session.next_event().transpose() {
            let is_last = event.is_err();
            _ = events.send(event);
            if is_last {
                return socket.close().await;
            }
        }
        while let Some(output) = session.next_output() {
            match (output, &mut socket) {
                (Output::Connect, _) => {
                    socket = Socket::Opening(Box::pin(Connection::open(address)))
                }
                (Output::Send(frame), Socket::Open(connection)) => connection.send(frame).await,
                (Output::Send(_), _) => {}
                (Output::Close, _) => socket.close().await,
            }
        }
        let deadline = session.deadline();
        tokio::select! {
            reported = socket.report(&mut session, start) => if let Err(why) = reported {
                socket = Socket::Closed;
                session.closed(why, start.elapsed());
            },
            command = commands.recv() => match command {
                Some(command) => session.command(command),
                None => return socket.close().await,
            },
            () = sleep_until(start + deadline.unwrap_or_default()), if deadline.is_some() => {
                session.tick(start.elapsed());
            }
        }
    }
}

fn failed(why: impl Display) -> Farewell {
    Farewell::new(Reason::Failed, format!("The client cannot run: {why}."))
}

/// Waits for a thread when dropped, so that last words are sent before a program exits.
#[derive(Debug)]
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}
