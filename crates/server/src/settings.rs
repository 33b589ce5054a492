//! What the host decides.

use std::fmt;
use std::time::Duration;

/// How a [`Server`](crate::Server) runs. By default it has no join code, no timer and no allowed
/// origin, and spectators see only what players do.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) code: Option<Code>,
    pub(crate) turn_timer: Option<Duration>,
    pub(crate) whole_map: bool,
    pub(crate) origins: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Code(pub String);

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(..)")
    }
}

impl Settings {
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

    /// Admits web pages from one more origin, such as `https://example.org`.
    #[must_use]
    pub fn allow_origin(mut self, origin: &str) -> Self {
        self.origins.push(origin.trim().trim_end_matches('/').into());
        self
    }
}
