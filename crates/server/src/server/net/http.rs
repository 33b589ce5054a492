//! From an accepted socket to a WebSocket: TLS if it is spoken, and then HTTP.

use std::convert::Infallible;
use std::error::Error;
use std::future::ready;
use std::net::IpAddr;
use std::sync::Arc;

use http::header::{CONNECTION, CONTENT_TYPE, ORIGIN, UPGRADE};
use http::{HeaderValue, Request, Response, StatusCode};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::protocol::Channel;
use crate::server::certificate::Certificate;
use crate::server::origin::Origin;
use crate::stream::Stream;

/// The first byte of TLS, with which no HTTP request begins.
const TLS_HANDSHAKE: u8 = 0x16;
const LONGEST_HEAD: usize = 64 << 10;

type Upgraded = (Box<dyn Stream>, Channel);

/// What the port answers to.
#[derive(Debug)]
pub(in crate::server) struct Endpoint {
    pub game: Option<String>,
    /// With one, only loopback may go without it.
    pub certificate: Option<Certificate>,
    pub origins: Vec<Origin>,
}

impl Endpoint {
    /// Gives none if the request was for something else, and has been answered.
    pub(super) async fn upgrade(
        self: Arc<Self>,
        tcp: TcpStream,
    ) -> Result<Option<Upgraded>, Box<dyn Error + Send + Sync>> {
        let (peer, mut first) = (tcp.peer_addr()?.ip(), [0]);
        tcp.set_nodelay(true)?;
        tcp.peek(&mut first).await?;
        let (stream, channel): Upgraded = match (&self.certificate, first) {
            (Some(certificate), [TLS_HANDSHAKE]) => {
                let stream = certificate.acceptor().accept(tcp).await?;
                (Box::new(stream), Channel::Tls(certificate.pin().0))
            }
            _ => (Box::new(tcp), Channel::Plain),
        };
        let (upgrading, mut upgrades) = mpsc::channel(1);
        let service = service_fn(move |mut request: Request<Incoming>| {
            let response = self.answer(&request, channel, peer);
            if response.status() == StatusCode::SWITCHING_PROTOCOLS {
                _ = upgrading.try_send(hyper::upgrade::on(&mut request));
            }
            ready(Ok::<_, Infallible>(response))
        });
        let serving = (http1::Builder::new().half_close(true).max_buf_size(LONGEST_HEAD))
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        serving.await?;
        let Ok(upgrade) = upgrades.try_recv() else { return Ok(None) };
        Ok(Some((Box::new(TokioIo::new(upgrade.await?)), channel)))
    }

    fn answer<B>(&self, request: &Request<B>, channel: Channel, peer: IpAddr) -> Response<String> {
        let Ok(switch) = create_response_with_body(request, String::new) else {
            let game = self.game.as_deref().unwrap_or("a game");
            let text = format!("This is a server for {game}. Join it from the game itself.");
            return upgrade_required(&text);
        };
        let exposed = channel == Channel::Plain && !peer.to_canonical().is_loopback();
        if exposed && self.certificate.is_some() {
            tracing::info!("{peer} came without encryption; they need the whole invitation");
            return upgrade_required("Use the invitation that begins with wss://.");
        }
        // Any web page can make a browser connect to loopback, and the browser then names the
        // page's origin. Other programs name none.
        let is_allowed = |sent: &HeaderValue| self.origins.iter().any(|it| it.is(sent.as_bytes()));
        match request.headers().get_all(ORIGIN).iter().all(is_allowed) {
            true => switch,
            false => last_response(StatusCode::FORBIDDEN, "The host has not allowed this origin."),
        }
    }
}

fn upgrade_required(text: &str) -> Response<String> {
    let mut response = last_response(StatusCode::UPGRADE_REQUIRED, text);
    response.headers_mut().insert(UPGRADE, HeaderValue::from_static("websocket"));
    response
}

/// It closes the connection, whose place a player may need.
fn last_response(status: StatusCode, text: &str) -> Response<String> {
    let mut response = Response::new(format!("{text}\n"));
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    headers.insert(CONNECTION, HeaderValue::from_static("close"));
    response
}

#[cfg(test)]
mod tests {
    use tokio_tungstenite::tungstenite::client::IntoClientRequest;

    use super::*;

    #[test]
    fn a_server_with_a_certificate_takes_clear_text_only_from_loopback() {
        let request = "ws://localhost".into_client_request().unwrap();
        let status = |certificate, channel, peer: &str| {
            let endpoint = Endpoint { game: None, certificate, origins: Vec::new() };
            endpoint.answer(&request, channel, peer.parse().unwrap()).status().as_u16()
        };
        let certificate = || Some(Certificate::temporary().unwrap());
        for peer in ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1"] {
            assert_eq!(status(certificate(), Channel::Plain, peer), 426);
            assert_eq!(status(certificate(), Channel::Tls([0; 32]), peer), 101);
            assert_eq!(status(None, Channel::Plain, peer), 101);
        }
        for peer in ["127.0.0.1", "::1", "::ffff:127.0.0.1"] {
            assert_eq!(status(certificate(), Channel::Plain, peer), 101);
        }
    }
}
