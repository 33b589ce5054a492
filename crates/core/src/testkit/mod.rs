//! Tools for testing a game: scenarios drawn as text, generated play that shrinks, and the laws that
//! every ruleset must keep. This module needs the `testkit` feature.
//!
//! ```
//! # #[cfg(feature = "standard")] {
//! use undelve_core::testkit::{Scenario, Walk};
//! use undelve_core::standard;
//!
//! let start = Scenario::new(&standard::ruleset(), "@..+.").start();
//! Walk::new(start.clone()).runs(4).check_laws().unwrap();
//!
//! // A property of your own, with the precondition that it is about.
//! Walk::new(start)
//!     .check(|_, action, _| action.to_string() == "wait", |before, _, after| after.turn() > before.turn())
//!     .unwrap();
//! # }
//! ```

mod case;
mod failure;
mod generate;
mod laws;
mod scenario;
mod shrinking;
mod walk;

pub use case::Case;
pub use failure::{Failure, Verdict};
pub use generate::{arbitrary_actions, legal_actions, setups};
/// The version of proptest whose strategies this module makes.
pub use proptest;
pub use scenario::{Scenario, play, told};
pub use walk::Walk;
