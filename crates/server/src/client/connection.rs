//! One WebSocket to a server, read as messages.

use std::fmt::Display;

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::limits;
use crate::protocol::{Assembler, Farewell, Reason, Received, ToClient};

pub(super) struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    assembler: Assembler,
    heard: Instant,
}

impl Connection {
    pub async fn open(address: &str) -> Result<Self, Farewell> {
        let url = if address.contains("://") { address.into() } else { format!("ws://{address}") };
        let config = WebSocketConfig::default()
            .read_buffer_size(limits::FRAME)
            .max_message_size(Some(limits::FRAME))
            .max_frame_size(Some(limits::FRAME));
        let unreachable = |why: &dyn Display| {
            Farewell::new(Reason::Unreachable, format!("No server answers at {address}: {why}."))
        };
        let opening = connect_async_with_config(url, Some(config), true);
        let opened = timeout(limits::HANDSHAKE, opening).await;
        let (socket, _) =
            opened.map_err(|_| unreachable(&"timed out"))?.map_err(|why| unreachable(&why))?;
        Ok(Self { socket, assembler: Assembler::default(), heard: Instant::now() })
    }

    pub async fn send(&mut self, message: &impl Serialize) -> Result<(), Farewell> {
        let text = serde_json::to_string(message).map_err(broken)?;
        let sent = timeout(limits::SILENCE, self.socket.send(Message::text(text))).await;
        sent.map_err(broken)?.map_err(broken)
    }

    /// Nothing is lost if this is cancelled.
    pub async fn receive(&mut self) -> Result<Received, Farewell> {
        loop {
            let next = timeout_at(self.heard + limits::SILENCE, self.socket.next()).await;
            let next = next.map_err(|_| broken("the server fell silent"))?;
            self.heard = Instant::now();
            match next.transpose().map_err(broken)? {
                Some(Message::Text(frame)) => {
                    return self.assembler.read(&frame).map_err(garbled);
                }
                Some(Message::Close(_)) | None => return Err(broken("the server closed it")),
                Some(_) => {}
            }
        }
    }

    /// The next whole message, unless it is a farewell.
    pub async fn receive_whole(&mut self) -> Result<ToClient, Farewell> {
        loop {
            if let Received::Whole(message) = self.receive().await? {
                return match *message {
                    ToClient::Bye(farewell) => Err(farewell),
                    message => Ok(message),
                };
            }
        }
    }

    /// Reads on until the server has closed too: a socket that is closed with unread data is
    /// reset, which can lose what was last sent.
    pub async fn close(mut self) {
        let closing = async {
            _ = self.socket.close(None).await;
            while let Some(Ok(_)) = self.socket.next().await {}
        };
        _ = timeout(limits::LINGER, closing).await;
    }
}

fn broken(why: impl Display) -> Farewell {
    Farewell::new(Reason::Unreachable, format!("The connection broke: {why}."))
}

pub(super) fn garbled(why: impl Display) -> Farewell {
    Farewell::new(Reason::Malformed, format!("The server's message makes no sense: {why}."))
}
