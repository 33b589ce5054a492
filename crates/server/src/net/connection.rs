//! One client's socket, from its handshake to its close.

use std::future::pending;
use std::time::Instant;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{interval_at, sleep, timeout, timeout_at};
use tokio_tungstenite::tungstenite::handshake::server::{
    Callback, ErrorResponse, Request, Response,
};
use tokio_tungstenite::tungstenite::http::{StatusCode, header::ORIGIN};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, accept_hdr_async_with_config};

use super::game::Input;
use super::outbox::{self, Queue};
use super::pace::Pace;
use crate::host::GuestId;
use crate::limits;
use crate::protocol::{Farewell, Greeting, Packet, Reason, ToClient, ToServer, VERSION};
use crate::token::Token;

type Socket<'a> = WebSocketStream<&'a mut TcpStream>;

/// The end of a connection, with what the client should be told of it.
type Ended = Option<Farewell>;

pub(super) async fn serve(
    mut stream: TcpStream,
    id: GuestId,
    origins: &[String],
    inputs: &mpsc::Sender<Input>,
) {
    _ = stream.set_nodelay(true);
    if let Ok(Some(greeted)) = timeout(limits::HANDSHAKE, shake_hands(&mut stream, origins)).await {
        converse(greeted, id, inputs).await;
    }
    _ = timeout(limits::LINGER, hang_up(stream)).await;
}

struct Greeted<'a> {
    reader: Reader<'a>,
    sink: SplitSink<Socket<'a>, Message>,
    greeting: Greeting,
    token: Token,
}

async fn shake_hands<'a>(stream: &'a mut TcpStream, origins: &[String]) -> Option<Greeted<'a>> {
    let config = WebSocketConfig::default()
        .read_buffer_size(limits::REQUEST)
        .max_message_size(Some(limits::REQUEST))
        .max_frame_size(Some(limits::REQUEST))
        .write_buffer_size(limits::FRAME)
        .max_write_buffer_size(limits::BACKLOG);
    let socket = accept_hdr_async_with_config(stream, Origins(origins), Some(config)).await;
    let socket = socket.inspect_err(|why| tracing::debug!("a handshake failed: {why}")).ok()?;
    let token = Token::random().inspect_err(|why| tracing::error!("no randomness: {why}")).ok()?;
    let ((mut sink, stream), now) = (socket.split(), Instant::now());
    let mut reader = Reader { stream, pace: Pace::new(now), ponged: now };
    let hello = ToClient::Hello { version: VERSION, token: token.clone() };
    write(&mut sink, &hello.into(), true).await.ok()?;
    match reader.next(|_| 1).await {
        Ok(greeting) => Some(Greeted { reader, sink, greeting, token }),
        Err(ended) => {
            if let Some(farewell) = ended {
                write(&mut sink, &ToClient::Bye(farewell).into(), true).await.ok()?;
            }
            _ = sink.close().await;
            None
        }
    }
}

async fn converse(greeted: Greeted<'_>, id: GuestId, inputs: &mpsc::Sender<Input>) {
    let Greeted { mut reader, sink, greeting, token } = greeted;
    let (outbox, queue, dismissed) = outbox::open();
    let reading = async {
        _ = inputs.send(Input::Arrived(id, greeting, token, outbox)).await;
        let ended = loop {
            match reader.next(ToServer::cost).await {
                Ok(message) => _ = inputs.send(Input::Said(id, message)).await,
                Err(ended) => break ended,
            }
        };
        _ = inputs.send(Input::Gone(id, ended)).await;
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
    pace: Pace,
    /// Only a pong shows that the client reads what it is sent.
    ponged: Instant,
}

impl Reader<'_> {
    async fn next<T: DeserializeOwned>(&mut self, cost: impl Fn(&T) -> u32) -> Result<T, Ended> {
        let malformed = |why: String| Some(Farewell::new(Reason::Malformed, why));
        loop {
            let deadline = self.ponged + limits::SILENCE;
            let next = timeout_at(deadline.into(), self.stream.next()).await;
            let message = match next.ok().flatten().filter(|_| Instant::now() < deadline) {
                Some(Ok(Message::Text(text))) => {
                    Some(serde_json::from_str(&text).map_err(|why| {
                        let why: String =
                            undelve_core::harmless(&why.to_string()).chars().take(200).collect();
                        malformed(format!("The server cannot read that message: {why}."))
                    })?)
                }
                Some(Ok(Message::Pong(_))) => {
                    self.ponged = Instant::now();
                    None
                }
                Some(Ok(Message::Ping(_))) => None,
                Some(Ok(Message::Binary(_)) | Err(Error::Utf8(_))) => {
                    return Err(malformed("A message is JSON in a text frame.".into()));
                }
                Some(Err(Error::Capacity(_))) => {
                    return Err(malformed(format!(
                        "A message has at most {} bytes.",
                        limits::REQUEST
                    )));
                }
                _ => return Err(None),
            };
            let delay = self.pace.spend(message.as_ref().map_or(1, &cost), Instant::now());
            if !delay.is_zero() {
                sleep(delay).await;
            }
            if let Some(message) = message {
                return Ok(message);
            }
        }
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
async fn hang_up(stream: TcpStream) {
    let (reading, writing) = stream.into_split();
    drop(writing);
    let mut unread = limits::BACKLOG;
    while unread > 0 && reading.readable().await.is_ok() {
        match reading.try_read(&mut [0; limits::REQUEST]) {
            Err(why) if why.kind() == std::io::ErrorKind::WouldBlock => {}
            Ok(0) | Err(_) => return,
            Ok(read) => unread = unread.saturating_sub(read),
        }
    }
}

/// Any web page can make a browser connect to loopback, and the browser then names the page's
/// origin. Other programs name none.
struct Origins<'a>(&'a [String]);

impl Callback for Origins<'_> {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let allowed =
            |origin: &[u8]| self.0.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(origin));
        if request.headers().get_all(ORIGIN).iter().all(|origin| allowed(origin.as_bytes())) {
            return Ok(response);
        }
        let mut refusal =
            ErrorResponse::new(Some("The host has not allowed this origin.\n".into()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}
