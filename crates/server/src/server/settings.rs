//! What the host decides.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use undelve_core::Game;

use super::certificate::Certificate;

/// How a [`Server`](crate::Server) runs. By default it has no join code, no timer and no allowed
/// origin, spectators see only what players do, and it encrypts beyond loopback with a certificate
/// that lasts as long as it runs.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) code: Option<Code>,
    pub(crate) turn_timer: Option<Duration>,
    pub(crate) whole_map: bool,
    pub(crate) origins: Vec<String>,
    pub(crate) site: Option<PathBuf>,
    pub(crate) safe_tag: Option<String>,
    pub(crate) public_address: Option<String>,
    pub(crate) encryption: Encryption,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Encryption {
    #[default]
    Temporary,
    Kept(PathBuf),
    Given(Certificate),
    None,
}

#[derive(Clone)]
pub(crate) struct Code(pub String);

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(..)")
    }
}

impl Settings {
    /// The game that is hosted. A hero on its [safe ground](Game::safe_tag) is then not waited for
    /// merely because a foe is in sight.
    #[must_use]
    pub fn game(self, game: &Game) -> Self {
        Self { safe_tag: game.safe_tag().map(Into::into), ..self }
    }

    /// A code of at least eight characters that every client has to give.
    #[must_use]
    pub fn code(self, code: &str) -> Self {
        Self { code: Some(Code(code.trim().into())), ..self }
    }

    /// How long a hero in danger is waited for before being passed, and how long a vote stays open
    /// before silence counts as agreement.
    #[must_use]
    pub fn turn_timer(self, limit: Duration) -> Self {
        Self { turn_timer: Some(limit), ..self }
    }

    /// Whether spectators may see the whole map.
    #[must_use]
    pub fn whole_map(self, allowed: bool) -> Self {
        Self { whole_map: allowed, ..self }
    }

    /// Serves the site that `cargo xtask web` built in a folder, and admits its pages.
    #[must_use]
    pub fn site(self, folder: impl Into<PathBuf>) -> Self {
        Self { site: Some(folder.into()), ..self }
    }

    /// Admits web pages from one more origin, such as `https://example.org`.
    #[must_use]
    pub fn allow_origin(mut self, origin: &str) -> Self {
        self.origins.push(origin.into());
        self
    }

    /// The `HOST` or `HOST:PORT` by which players reach the server, for its invitation. The server
    /// then counts as reachable beyond loopback, wherever it listens.
    #[must_use]
    pub fn public_address(self, address: &str) -> Self {
        Self { public_address: Some(address.into()), ..self }
    }

    /// The file in which to keep the certificate that the server makes if it needs one, so that its
    /// invitation outlasts a restart.
    #[must_use]
    pub fn keep_certificate(self, file: impl Into<PathBuf>) -> Self {
        Self { encryption: Encryption::Kept(file.into()), ..self }
    }

    /// A certificate to use instead, on loopback too.
    #[must_use]
    pub fn certificate(self, certificate: Certificate) -> Self {
        Self { encryption: Encryption::Given(certificate), ..self }
    }

    /// No encryption, even beyond loopback. The network can then read the join code and the tokens.
    #[must_use]
    pub fn unencrypted(self) -> Self {
        Self { encryption: Encryption::None, ..self }
    }
}
