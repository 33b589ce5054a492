//! The transport: a listening socket, a task for each connection, and the loop that runs the game.

mod outbox;
mod rate;

mod game_loop;
mod http;

mod connection;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, Semaphore, mpsc};
use tokio::time::{sleep, timeout, timeout_at};

pub(super) use self::http::Endpoint;
use game_loop::Input;

use super::error::ServerError;
use super::host::{ConnectionId, Host};
use crate::limits;

/// Messages that may wait for the game. Beyond that, connections are not read.
const WAITING_INPUTS: usize = 1024;
/// Enough for a party, however few files there may be.
const FEWEST_CONNECTIONS: usize = 20;

/// How many connections there is room for, once the limit on open files has been raised if need be.
pub(super) fn make_room() -> io::Result<usize> {
    let files = rlimit::increase_nofile_limit((limits::CONNECTIONS + limits::OTHER_FILES) as u64)?;
    let room = usize::try_from(files).unwrap_or(usize::MAX).saturating_sub(limits::OTHER_FILES);
    let connections = room.clamp(FEWEST_CONNECTIONS, limits::CONNECTIONS);
    if connections < limits::CONNECTIONS {
        let spectators = limits::spectators(connections);
        tracing::warn!("the limit of {files} open files leaves room for {spectators} spectators");
    }
    Ok(connections)
}

/// Blocks until the game is stopped, or cannot go on.
pub(super) fn serve(
    listener: std::net::TcpListener,
    endpoint: Endpoint,
    connections: usize,
    host: Host,
    stop: &Notify,
) -> Result<(), ServerError> {
    listener.set_nonblocking(true)?;
    // The game and its disk have this thread to themselves; sockets are the runtime's workers'.
    tokio::runtime::Builder::new_multi_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        let (inputs, received) = mpsc::channel(WAITING_INPUTS);
        let places = Arc::new(Semaphore::new(connections));
        let accepting = tokio::spawn(accept(listener, endpoint.into(), places.clone(), inputs));
        let result = game_loop::run(host, received, stop).await;
        accepting.abort();
        _ = timeout(limits::LINGER, places.acquire_many(connections as u32)).await;
        Ok(result?)
    })
}

async fn accept(
    listener: TcpListener,
    endpoint: Arc<Endpoint>,
    places: Arc<Semaphore>,
    inputs: mpsc::Sender<Input>,
) {
    for id in (0..).map(ConnectionId) {
        match (listener.accept().await, places.clone().try_acquire_owned()) {
            (Ok((tcp, _)), Ok(place)) => {
                let serving = serve_socket(tcp, id, endpoint.clone(), inputs.clone());
                tokio::spawn(async move {
                    serving.await;
                    drop(place);
                });
            }
            (Ok((_, peer)), Err(_)) => tracing::debug!("turned {peer} away: too many connections"),
            // Most likely the system is out of files, until some connection closes.
            (Err(why), _) => {
                tracing::warn!("cannot accept a connection: {why}");
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

async fn serve_socket(
    tcp: TcpStream,
    id: ConnectionId,
    endpoint: Arc<Endpoint>,
    inputs: mpsc::Sender<Input>,
) {
    let deadline = Instant::now() + limits::HANDSHAKE;
    let download = endpoint.site.as_ref().map(|_| limits::DOWNLOAD).unwrap_or_default();
    match timeout_at((deadline + download).into(), endpoint.upgrade(tcp)).await {
        Ok(Ok(Some((stream, channel)))) => {
            connection::serve(stream, channel, id, deadline, &inputs).await;
        }
        Ok(Err(why)) => tracing::debug!("a handshake failed: {why}"),
        Ok(Ok(None)) | Err(_) => {}
    }
}
