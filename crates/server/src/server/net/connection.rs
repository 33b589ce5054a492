//! One client's WebSocket, from its hello to its close.

use std::future::pending;
use std::time::Instant;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::time::{interval_at, sleep, timeout, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::game_loop::Input;
use super::outbox::{self, Queue};
use super::rate::RateLimit;
use crate::limits;
use crate::protocol::{Channel, Farewell, Greeting, Hex, Reason, ToServer, Token};
use crate::server::host::{Arrival, ConnectionId, Packet};
use crate::stream::Stream;

type Socket<'a> = WebSocketStream<&'a mut Box<dyn Stream>>;

/// Why no more is read from a client, and what it should be told.
struct Ended(CloseCode, Option<Farewell>);

const TOO_SLOW: Ended = Ended(CloseCode::Policy, None);

/// `deadline` is for having asked for a place.
pub(super) async fn serve(
    mut stream: Box<dyn Stream>,
    channel: Channel,
    id: ConnectionId,
    deadline: Instant,
    inputs: &mpsc::Sender<Input>,
) {
    let arrival = match (Hex::random(), Hex::random()) {
        (Ok(token), Ok(nonce)) => Arrival::new(Token::from_bits(token), nonce, channel),
        (Err(why), _) | (_, Err(why)) => return tracing::error!("no randomness: {why}"),
    };
    let config = WebSocketConfig::default()
        .read_buffer_size(limits::REQUEST)
        .max_message_size(Some(limits::REQUEST))
        .max_frame_size(Some(limits::REQUEST))
        .write_buffer_size(limits::FRAME)
        .max_write_buffer_size(limits::BACKLOG);
    let socket = WebSocketStream::from_raw_socket(&mut stream, Role::Server, Some(config)).await;
    converse(socket, arrival, id, deadline, inputs).await;
    _ = timeout(limits::LINGER, hang_up(stream)).await;
}

async fn converse(
    socket: Socket<'_>,
    arrival: Arrival,
    id: ConnectionId,
    deadline: Instant,
    inputs: &mpsc::Sender<Input>,
) {
    let ((sink, stream), now) = (socket.split(), Instant::now());
    let mut reader = Reader { stream, rate: RateLimit::new(now), ponged: now };
    let (outbox, queue, dismissed) = outbox::open();
    let close_code = queue.close_code.clone();
    let reading = async {
        _ = inputs.send(Input::Opened(id, arrival, outbox)).await;
        let Err(Ended(code, farewell)) = reader.read_all(id, deadline, inputs).await;
        _ = close_code.set(code);
        _ = inputs.send(Input::Gone(id, farewell)).await;
        pending::<()>().await;
    };
    let lingering = async {
        _ = dismissed.await;
        sleep(limits::LINGER).await;
    };
    tokio::select! {
        () = reading => {}
        () = write_all(sink, queue) => {}
        () = lingering => {}
    }
    _ = inputs.send(Input::Gone(id, None)).await;
}

struct Reader<'a> {
    stream: SplitStream<Socket<'a>>,
    rate: RateLimit,
    /// Only a pong shows that the client reads what it is sent.
    ponged: Instant,
}

impl Reader<'_> {
    async fn read_all(
        &mut self,
        id: ConnectionId,
        deadline: Instant,
        inputs: &mpsc::Sender<Input>,
    ) -> Result<std::convert::Infallible, Ended> {
        let mut has_asked = false;
        while !has_asked {
            let greeting =
                timeout_at(deadline.into(), self.next(|_| 1)).await.or(Err(TOO_SLOW))??;
            has_asked = !matches!(greeting, Greeting::Challenge { .. });
            _ = inputs.send(Input::Greeted(id, greeting)).await;
        }
        loop {
            let message = self.next(ToServer::cost).await?;
            _ = inputs.send(Input::Said(id, message)).await;
        }
    }

    async fn next<T: DeserializeOwned>(&mut self, cost: impl Fn(&T) -> u32) -> Result<T, Ended> {
        loop {
            let deadline = self.ponged + limits::SILENCE;
            let next = timeout_at(deadline.into(), self.stream.next()).await;
            let message = match next.ok().filter(|_| Instant::now() < deadline).ok_or(TOO_SLOW)? {
                Some(Ok(Message::Text(text))) => {
                    Some(serde_json::from_str(&text).map_err(unreadable)?)
                }
                Some(Ok(Message::Pong(_))) => {
                    self.ponged = Instant::now();
                    None
                }
                Some(Ok(Message::Ping(_))) => None,
                other => return Err(ended_by(other)),
            };
            let delay = self.rate.spend(message.as_ref().map_or(1, &cost), Instant::now());
            if !delay.is_zero() {
                sleep(delay).await;
            }
            if let Some(message) = message {
                return Ok(message);
            }
        }
    }
}

fn malformed(code: CloseCode, why: impl Into<String>) -> Ended {
    Ended(code, Some(Farewell::new(Reason::Malformed, why)))
}

fn unreadable(why: serde_json::Error) -> Ended {
    let why: String = undelve_core::harmless(&why.to_string()).chars().take(200).collect();
    malformed(CloseCode::Policy, format!("The server cannot read that message: {why}."))
}

fn ended_by(received: Option<Result<Message, Error>>) -> Ended {
    let not_text = "A message is JSON in a text frame.";
    match received {
        Some(Ok(Message::Binary(_))) => malformed(CloseCode::Unsupported, not_text),
        Some(Err(Error::Utf8(_))) => malformed(CloseCode::Invalid, not_text),
        Some(Err(Error::Capacity(_))) => {
            malformed(CloseCode::Size, format!("A message has at most {} bytes.", limits::REQUEST))
        }
        Some(Err(_)) => Ended(CloseCode::Protocol, None),
        Some(Ok(_)) | None => Ended(CloseCode::Normal, None),
    }
}

/// Returns when the game has dropped the outbox. Failures are left for the reader to find.
async fn write_all(mut sink: SplitSink<Socket<'_>, Message>, mut queue: Queue) {
    let mut pings = interval_at((Instant::now() + limits::PING).into(), limits::PING);
    loop {
        let written = tokio::select! {
            packet = queue.next() => match packet {
                Some(packet) => write(&mut sink, &packet, queue.is_empty()).await,
                None => break,
            },
            _ = pings.tick() => sink.send(Message::Ping(Default::default())).await,
        };
        if written.is_err() {
            while queue.next().await.is_some() {}
        }
    }
    // An outbox that is dropped without a reason belongs to a client that did not keep up.
    let code = *queue.close_code.get().unwrap_or(&TOO_SLOW.0);
    _ = sink.send(Message::Close(Some(CloseFrame { code, reason: Default::default() }))).await;
    // If the client closed first, this is what sends the answer.
    _ = sink.close().await;
}

async fn write(
    sink: &mut SplitSink<Socket<'_>, Message>,
    packet: &Packet,
    flush: bool,
) -> Result<(), Error> {
    for frame in packet.frames() {
        sink.feed(Message::Text(frame.clone())).await?;
    }
    if flush { sink.flush().await } else { Ok(()) }
}

/// Reads on until the client has closed too: a socket that is closed with unread data is reset,
/// which can lose the farewell.
async fn hang_up(mut stream: Box<dyn Stream>) {
    _ = stream.shutdown().await;
    _ = tokio::io::copy(&mut stream.take(limits::BACKLOG as u64), &mut tokio::io::sink()).await;
}
