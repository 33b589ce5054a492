//! Asking a world for the impossible.

use crate::id::ThingId;

/// Why a behaviour or a world builder could not do what it was asked.
///
/// The world stays valid. Inside a step, the behaviour stops, the game goes on, and the report has a
/// [`Faulted`](crate::event::Faulted) event.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Box<str>);

impl Fault {
    /// A fault with this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into().into())
    }

    #[cold]
    pub(crate) fn endless(behaviour: &str) -> Self {
        Self::new(format!("reactions did not come to an end, and were cut off at {behaviour:?}"))
    }

    #[cold]
    pub(crate) fn missing(id: ThingId) -> Self {
        Self::new(format!("there is no thing {id}"))
    }

    pub(crate) fn unknown(what: &str, name: &str) -> Self {
        Self::new(format!("the content has no {what} {name:?}"))
    }
}
