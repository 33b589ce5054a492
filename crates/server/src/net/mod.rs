//! The transport: a listening socket, a task for each connection, and the loop that runs the game.

mod connection;
mod game;
mod outbox;
mod pace;

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, mpsc};
use tokio::time::{sleep, timeout};
use undelve_core::harmless;
use undelve_replay::{Log, Recorder, Resumed};

use game::Input;

use crate::host::{GuestId, Host};
use crate::limits;
use crate::settings::Settings;
use crate::table::{DamagedNote, Table};

/// Messages that may wait for the game. Beyond that, connections are not read.
const WAITING_INPUTS: usize = 1024;

/// A socket that is ready to serve one game. See the [crate]'s example.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    settings: Settings,
    stopper: Stopper,
}

/// Stops a [`Server`] from another thread.
#[derive(Clone, Debug)]
pub struct Stopper(Arc<Notify>);

impl Stopper {
    /// Has the server say goodbye, close its log and return. Heroes keep their places.
    pub fn stop(&self) {
        self.0.notify_one();
    }
}

/// Why a server did not start, or stopped by itself.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address is not `HOST:PORT`, or is taken.
    #[error("cannot listen on {}: {cause}", harmless(address))]
    #[non_exhaustive]
    Listen {
        /// The address as it was given.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The address is not a loopback address, and there is no join code.
    #[error("other machines could reach {0}, so it needs a join code")]
    NeedsCode(SocketAddr),
    /// The join code would be too easy to guess.
    #[error("a join code has at least {} characters", limits::SHORTEST_CODE)]
    ShortCode,
    /// The note of a seat, written with the action of this number, cannot be read.
    #[error("the log's \"seat\" note at action {0} is damaged; mend it, or host a fork of the log")]
    DamagedNote(usize),
    /// The log cannot be written. All that was acknowledged is in it.
    #[error("the game has stopped, since its log cannot be written: {0}")]
    Log(#[from] undelve_replay::Error),
    /// The system gave no threads or no socket.
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

impl Server {
    /// Listens on `HOST:PORT`; port 0 takes any that is free. Connections wait until a game runs.
    pub fn bind(address: &str, settings: Settings) -> Result<Self, ServerError> {
        let failed = |cause| ServerError::Listen { address: address.into(), cause };
        let candidates: Vec<_> = address.trim().to_socket_addrs().map_err(failed)?.collect();
        check_exposure(&candidates, &settings)?;
        let listener = TcpListener::bind(candidates.as_slice()).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Self { listener, address, settings, stopper: Stopper(Arc::default()) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A way to stop it once it runs.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves a game that no one has played on a server yet, and blocks until it is stopped. Any
    /// hero who is in it goes to the first player who joins under that name.
    ///
    /// It starts a runtime of its own, so in an asynchronous program give it a thread.
    pub fn run(self, log: Recorder) -> Result<(), ServerError> {
        self.serve(log, None)
    }

    /// [`Server::run`] for a log that may have been served before, whose seats stay their players'.
    pub fn resume(self, resumed: Resumed) -> Result<(), ServerError> {
        self.serve(resumed.recorder, Some(resumed.log))
    }

    fn serve(self, mut log: Recorder, earlier: Option<Log>) -> Result<(), ServerError> {
        // A killed server may have written an action that is not yet on the disk.
        log.sync()?;
        let table = Table::new(log, earlier.as_ref(), self.settings.turn_timer)
            .map_err(|DamagedNote(moment)| ServerError::DamagedNote(moment))?;
        drop(earlier);
        let host = Host::new(table, &self.settings);
        self.listener.set_nonblocking(true)?;
        // The game and its disk have this thread to themselves; sockets are the runtime's workers'.
        tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let (inputs, received) = mpsc::channel(WAITING_INPUTS);
            let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
            let origins = self.settings.origins.into();
            let accepting = tokio::spawn(accept(listener, origins, places.clone(), inputs));
            let result = game::run(host, received, &self.stopper.0).await;
            accepting.abort();
            _ = timeout(limits::LINGER, places.acquire_many(limits::CONNECTIONS as u32)).await;
            Ok(result?)
        })
    }
}

fn check_exposure(addresses: &[SocketAddr], settings: &Settings) -> Result<(), ServerError> {
    let exposed = addresses.iter().find(|it| !it.ip().to_canonical().is_loopback());
    match (&settings.code, exposed) {
        (Some(code), _) if code.0.chars().count() < limits::SHORTEST_CODE => {
            Err(ServerError::ShortCode)
        }
        (None, Some(address)) => Err(ServerError::NeedsCode(*address)),
        _ => Ok(()),
    }
}

async fn accept(
    listener: tokio::net::TcpListener,
    origins: Arc<[String]>,
    places: Arc<Semaphore>,
    inputs: mpsc::Sender<Input>,
) {
    for id in (0..).map(GuestId) {
        match (listener.accept().await, places.clone().try_acquire_owned()) {
            (Ok((stream, _)), Ok(place)) => {
                let (origins, inputs) = (origins.clone(), inputs.clone());
                tokio::spawn(async move {
                    connection::serve(stream, id, &origins, &inputs).await;
                    drop(place);
                });
            }
            (Ok((_, peer)), Err(_)) => tracing::debug!("turned {peer} away: too many connections"),
            // Most likely the process is out of files, until some connection closes.
            (Err(why), _) => {
                tracing::warn!("cannot accept a connection: {why}");
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(addresses: &[&str], settings: &Settings) -> Result<(), ServerError> {
        check_exposure(
            &addresses.iter().map(|it| it.parse().unwrap()).collect::<Vec<_>>(),
            settings,
        )
    }

    #[test]
    fn only_loopback_goes_without_a_code() {
        let (open, coded) = (Settings::default(), Settings::default().code("12345678"));
        assert!(
            check(&["127.0.0.1:1", "127.8.9.1:1", "[::1]:1", "[::ffff:127.0.0.1]:1"], &open)
                .is_ok()
        );
        for address in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[::ffff:192.0.2.1]:1"] {
            let both = ["127.0.0.1:1", address];
            assert!(matches!(check(&both, &open), Err(ServerError::NeedsCode(_))), "{address}");
            assert!(check(&both, &coded).is_ok());
        }
    }

    #[test]
    fn a_short_or_blank_code_is_no_code() {
        for code in ["", "1234567", "         "] {
            let result = check(&["0.0.0.0:1"], &Settings::default().code(code));
            assert!(matches!(result, Err(ServerError::ShortCode)));
        }
    }
}
