//! One WebSocket to a server.

use std::fmt::Display;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::tls;
use crate::limits;
use crate::protocol::{Address, Channel, Farewell, Reason, Security};
use crate::stream::Stream;

pub(super) struct Connection {
    pub channel: Channel,
    socket: WebSocketStream<Box<dyn Stream>>,
    heard: Instant,
    /// A send has failed. A farewell may still wait to be read, so that is not yet the end.
    broken: bool,
}

impl Connection {
    pub async fn open(address: &Address) -> Result<Self, Farewell> {
        let opened = timeout(limits::HANDSHAKE, Self::shake_hands(address)).await;
        opened.map_err(|_| unreachable(address, "timed out"))?
    }

    async fn shake_hands(address: &Address) -> Result<Self, Farewell> {
        let tcp = TcpStream::connect((address.host(), address.port())).await;
        let tcp = tcp.map_err(|why| unreachable(address, why))?;
        _ = tcp.set_nodelay(true);
        // Where a name leads is known only now.
        let on_loopback = tcp.peer_addr().is_ok_and(|it| it.ip().to_canonical().is_loopback());
        let (stream, channel): (Box<dyn Stream>, _) = match address.security {
            Security::Plain => (Box::new(tcp), Channel::Plain),
            Security::PlainOnLoopback if on_loopback => (Box::new(tcp), Channel::Plain),
            _ => tls::connect(tcp, address).await?,
        };
        let config = WebSocketConfig::default()
            .read_buffer_size(limits::FRAME)
            .max_message_size(Some(limits::FRAME))
            .max_frame_size(Some(limits::FRAME));
        match client_async_with_config(address.url(), stream, Some(config)).await {
            Ok((socket, _)) => Ok(Self { channel, socket, heard: Instant::now(), broken: false }),
            Err(Error::Http(answer)) if answer.status() == http::StatusCode::UPGRADE_REQUIRED => {
                let text = "The server takes only encrypted connections from other machines. \
                            Ask the host for the invitation, which begins with wss://.";
                Err(Farewell::new(Reason::Certificate, text))
            }
            Err(why) => Err(unreachable(address, why)),
        }
    }

    pub async fn send(&mut self, frame: String) {
        if !self.broken {
            let sent = timeout(limits::SILENCE, self.socket.send(Message::text(frame))).await;
            self.broken = !matches!(sent, Ok(Ok(())));
        }
    }

    /// The next text frame. Nothing is lost if this is cancelled.
    pub async fn receive(&mut self) -> Result<Utf8Bytes, Farewell> {
        loop {
            let patience = if self.broken { limits::LINGER } else { limits::SILENCE };
            let next = timeout_at(self.heard + patience, self.socket.next()).await;
            let next = next.map_err(|_| broken("the server fell silent"))?;
            self.heard = Instant::now();
            match next.transpose().map_err(broken)? {
                Some(Message::Text(frame)) => return Ok(frame),
                Some(Message::Close(_)) | None => return Err(broken("the server closed it")),
                Some(_) => {}
            }
        }
    }

    /// Reads on until the server has closed too: a socket that is closed with unread data is
    /// reset, which can lose what was last sent.
    pub async fn close(mut self) {
        let closing = async {
            let normal = CloseFrame { code: CloseCode::Normal, reason: Utf8Bytes::default() };
            _ = self.socket.close(Some(normal)).await;
            while let Some(Ok(_)) = self.socket.next().await {}
        };
        _ = timeout(limits::LINGER, closing).await;
    }
}

fn unreachable(address: &Address, why: impl Display) -> Farewell {
    Farewell::new(Reason::Unreachable, format!("No server answers at {}: {why}.", address.url()))
}

fn broken(why: impl Display) -> Farewell {
    Farewell::new(Reason::Unreachable, format!("The connection broke: {why}."))
}
