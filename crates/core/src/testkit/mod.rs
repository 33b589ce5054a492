//! Tools for testing a game.

#![expect(clippy::panic, reason = "a test fails by panicking")]

mod scenario;

pub use scenario::{Scenario, play, told};
