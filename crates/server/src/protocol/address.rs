//! Where a server is, and how it is known when it answers.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use http::Uri;
use undelve_core::harmless;

use super::hex::Hex;

/// The port of a server that was given none.
pub(crate) const PORT: u16 = 7460;
const PIN: &str = "/pin/";

/// A server as a player names it. It displays as text that reads back the same.
///
/// | form | connection |
/// |---|---|
/// | `wss://HOST:PORT/pin/HASH` | TLS, to the holder of the certificate that has this SHA-256 |
/// | `wss://HOST[:PORT][/PATH]` | TLS, with a certificate that the system trusts |
/// | `ws://HOST[:PORT][/PATH]` | not encrypted |
/// | `HOST[:PORT]` | as `ws://` on loopback, and otherwise as `wss://`; the port is 7460 unless given |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// An IPv6 address is in brackets.
    host: String,
    port: u16,
    path: String,
    pub(crate) security: Security,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Security {
    /// No scheme was given.
    PlainOnLoopback,
    Plain,
    Trusted,
    Pinned(Hex),
}

/// Why a text is no [`Address`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{}\" is not the address of a server: {cause}", harmless(text))]
pub struct AddressError {
    text: String,
    cause: &'static str,
}

impl Address {
    /// What to open a WebSocket to, for a transport that checks certificates by itself, as a
    /// browser does. It has no pin.
    pub fn url(&self) -> String {
        let plain = match self.security {
            Security::PlainOnLoopback => self.is_loopback(),
            security => security == Security::Plain,
        };
        format!("{}://{}:{}{}", if plain { "ws" } else { "wss" }, self.host, self.port, self.path)
    }

    /// Its name or number, without brackets.
    pub fn host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }

    /// Its port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// `host` is a name, or a number without brackets.
    pub(crate) fn new(host: &str, port: u16, security: Security) -> Self {
        let host = if host.contains(':') { format!("[{host}]") } else { host.into() };
        Self { host, port, path: String::new(), security }
    }

    /// `HOST[:PORT]`, with no scheme.
    pub(crate) fn with_usual_port(text: &str, port: u16) -> Result<Self, AddressError> {
        let read = match text.contains("://") {
            true => Err("write HOST or HOST:PORT"),
            false => Self::read(text.trim(), port),
        };
        read.map_err(|cause| AddressError { text: text.into(), cause })
    }

    fn is_loopback(&self) -> bool {
        let number = self.host().parse::<IpAddr>();
        self.host == "localhost" || number.is_ok_and(|it| it.to_canonical().is_loopback())
    }

    fn read(text: &str, usual_port: u16) -> Result<Self, &'static str> {
        if text.parse::<Ipv6Addr>().is_ok() {
            return Ok(Self::new(text, usual_port, Security::PlainOnLoopback));
        }
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (security, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "" => (Security::PlainOnLoopback, usual_port),
            "ws" => (Security::Plain, 80),
            "wss" => (Security::Trusted, 443),
            _ => return Err("it can begin only with wss:// or ws://"),
        };
        let malformed = "write HOST:PORT, or the invitation that the server printed";
        let uri: Uri = format!("ws://{rest}").parse().map_err(|_| malformed)?;
        let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or(malformed)?;
        let port = match authority.as_str().strip_prefix(authority.host()).ok_or(malformed)? {
            "" => usual_port,
            _ => authority.port_u16().ok_or("a port is a number up to 65535")?,
        };
        let path = uri.path_and_query().map_or("", |it| it.as_str());
        let (path, security) = match path.rsplit_once(PIN) {
            None => (path, security),
            Some(_) if security == Security::Plain => return Err("a pin needs wss://"),
            Some((path, pin)) => {
                let cut = "its pin should have 64 hexadecimal digits; copy the whole invitation";
                (path, Security::Pinned(pin.trim_end_matches('/').parse().map_err(|_| cut)?))
            }
        };
        let path = if path == "/" { "" } else { path }.into();
        Ok(Self { host: authority.host().to_ascii_lowercase(), port, path, security })
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        Self::read(text.trim(), PORT).map_err(|cause| AddressError { text: text.into(), cause })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.security {
            Security::PlainOnLoopback => write!(f, "{}:{}{}", self.host, self.port, self.path),
            Security::Plain | Security::Trusted => f.write_str(&self.url()),
            Security::Pinned(pin) => write!(f, "{}{PIN}{pin}", self.url()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_and_ws_go_unencrypted() {
        for (text, url) in [
            (" 127.0.0.1:1\n", "ws://127.0.0.1:1"),
            ("LocalHost", "ws://localhost:7460"),
            ("::1", "ws://[::1]:7460"),
            ("[::1]:2", "ws://[::1]:2"),
            ("192.0.2.1", "wss://192.0.2.1:7460"),
            ("localhost.example:3", "wss://localhost.example:3"),
            ("WS://games.example/", "ws://games.example:80"),
            ("wss://games.example/party?n=1", "wss://games.example:443/party?n=1"),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!(address.url(), url);
            assert_eq!(address.to_string().parse(), Ok(address));
        }
    }

    #[test]
    fn a_pin_is_whole_and_is_never_dropped() {
        let (pin, read) = (Hex([0xab; 32]), |text: String| text.parse::<Address>());
        let invitation = format!("wss://[2001:db8::1]:7460/pin/{pin}");
        assert_eq!(read(invitation.clone()).unwrap().to_string(), invitation);
        assert_eq!(read(format!("localhost/pin/{pin}/")).unwrap().security, Security::Pinned(pin));
        assert!(read(invitation[..60].into()).unwrap_err().cause.contains("whole invitation"));
        assert!(read(format!("ws://localhost/pin/{pin}")).is_err());
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for text in ["", ":7460", "host:", "host:70000", "a b", "https://host", "ann@host:1"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
