//! From an accepted socket to a WebSocket: TLS if it is spoken, and then HTTP.

use std::convert::Infallible;
use std::error::Error;
use std::future::ready;
use std::net::IpAddr;
use std::sync::Arc;

use http::header::{CONNECTION, CONTENT_TYPE, HOST, ORIGIN, UPGRADE};
use http::uri::Authority;
use http::{HeaderValue, Request, Response, StatusCode};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::protocol::Channel;
use crate::server::certificate::Certificate;
use crate::server::origin::Origin;
use crate::server::site::Site;
use crate::stream::Stream;

/// The first byte of TLS, with which no HTTP request begins.
const TLS_HANDSHAKE: u8 = 0x16;
const LONGEST_HEAD: usize = 64 << 10;

type Upgraded = (Box<dyn Stream>, Channel);

/// What the port answers to.
#[derive(Debug, Default)]
pub(in crate::server) struct Endpoint {
    pub game: Option<String>,
    /// With one, only loopback may go without it.
    pub certificate: Option<Certificate>,
    pub origins: Vec<Origin>,
    pub site: Option<Site>,
    pub has_code: bool,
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
            ready(Ok::<_, Infallible>(response.map(Full::new)))
        });
        let serving = (http1::Builder::new().half_close(true).max_buf_size(LONGEST_HEAD))
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        serving.await?;
        let Ok(upgrade) = upgrades.try_recv() else { return Ok(None) };
        Ok(Some((Box::new(TokioIo::new(upgrade.await?)), channel)))
    }

    fn answer<B>(&self, request: &Request<B>, channel: Channel, peer: IpAddr) -> Response<Bytes> {
        let exposed = channel == Channel::Plain && !peer.to_canonical().is_loopback();
        let Ok(switch) = create_response_with_body(request, Bytes::new) else {
            return self.page(request, exposed && self.certificate.is_some());
        };
        if exposed && self.certificate.is_some() {
            tracing::info!("{peer} came without encryption; they need the whole invitation");
            return upgrade_required("Use the invitation that begins with wss://.");
        }
        // Any web page can make a browser connect to loopback, and the browser then names the
        // page's origin. Other programs name none.
        let is_allowed = |sent: &HeaderValue| {
            self.origins.iter().any(|it| it.is(sent.as_bytes())) || self.is_own_site(sent, request)
        };
        match request.headers().get_all(ORIGIN).iter().all(is_allowed) {
            true => switch,
            false => last_response(StatusCode::FORBIDDEN, "The host has not allowed this origin."),
        }
    }

    /// The answer to a request that is for no socket.
    fn page<B>(&self, request: &Request<B>, needs_encryption: bool) -> Response<Bytes> {
        let game = self.game.as_deref().unwrap_or("a game");
        let mut response = match &self.site {
            None => upgrade_required(&format!(
                "This is a server for {game}. Join it from the game itself."
            )),
            Some(_) if needs_encryption => {
                upgrade_required("Use the address that begins with https://.")
            }
            Some(site) => site
                .answer(request)
                .unwrap_or_else(|| last_response(StatusCode::NOT_FOUND, "There is no such file.")),
        };
        response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        response
    }

    /// Whether a page came from this server. Anyone can point a name of theirs at loopback, so without
    /// a join code only loopback's own names count.
    fn is_own_site<B>(&self, origin: &HeaderValue, request: &Request<B>) -> bool {
        let named = origin.to_str().ok().and_then(|it| it.split_once("://")).map(|it| it.1);
        let host = request
            .headers()
            .get(HOST)
            .and_then(|it| it.to_str().ok())
            .filter(|it| Some(*it) == named);
        let is_loopback = |it: &Authority| ["localhost", "127.0.0.1", "[::1]"].contains(&it.host());
        self.site.is_some()
            && host
                .and_then(|it| it.parse().ok())
                .is_some_and(|it| self.has_code || is_loopback(&it))
    }
}

fn upgrade_required(text: &str) -> Response<Bytes> {
    let mut response = last_response(StatusCode::UPGRADE_REQUIRED, text);
    response.headers_mut().insert(UPGRADE, HeaderValue::from_static("websocket"));
    response
}

/// It closes the connection, whose place a player may need.
fn last_response(status: StatusCode, text: &str) -> Response<Bytes> {
    let mut response = Response::new(format!("{text}\n").into());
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
            let endpoint = Endpoint { certificate, ..Endpoint::default() };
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

    #[test]
    fn a_site_gives_only_its_own_kinds_of_file_and_admits_only_its_own_pages() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["index.html", "game_bg.wasm", "game.log", "game.log.pem"] {
            std::fs::write(folder.path().join(name), name).unwrap();
        }
        let endpoint = |has_code| Endpoint {
            site: Site::read(folder.path()).ok(),
            has_code,
            ..Endpoint::default()
        };
        let status = |has_code, request| {
            endpoint(has_code)
                .answer(&request, Channel::Plain, [127, 0, 0, 1].into())
                .status()
                .as_u16()
        };
        let paths = ["/", "/game_bg.wasm", "/game.log", "/game.log.pem", "/../index.html"];
        assert_eq!(
            paths.map(|it| status(false, Request::get(it).body(()).unwrap())),
            [200, 200, 404, 404, 404]
        );

        let socket = |has_code, host: &str, origin: &str| {
            let mut request = format!("ws://{host}").into_client_request().unwrap();
            request.headers_mut().insert(ORIGIN, origin.parse().unwrap());
            status(has_code, request)
        };
        assert_eq!(socket(false, "localhost:7460", "http://localhost:7460"), 101);
        assert_eq!(socket(false, "localhost:7460", "http://localhost:8000"), 403);
        assert_eq!(socket(false, "rebound.example:7460", "http://rebound.example:7460"), 403);
        assert_eq!(socket(true, "friends.example:7460", "https://friends.example:7460"), 101);
    }
}
