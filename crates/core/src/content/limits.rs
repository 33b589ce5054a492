//! Limits of the engine that content can run into.

/// An event's witnesses fit in one word.
pub(crate) const MOST_CONTENDERS: usize = 32;
/// Prototypes can carry things that carry things; one spawn makes no more than this in all.
pub(crate) const MOST_IN_AN_OUTFIT: u32 = 256;
/// A creature bears no more conditions than this; further doses are lost.
pub(crate) const MOST_DOSES: usize = 64;
