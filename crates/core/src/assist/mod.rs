//! One judgement of risk, for any game and any frontend, from a [`View`](crate::View) alone.
//!
//! | to | use |
//! |---|---|
//! | explore, travel, run or rest | [`Activity`], until it gives a [`Stop`] |
//! | choose a blow, a shot or a step toward a foe | [`fight`] |
//! | ask before a dangerous action | [`risk`] |
//! | show where an aimed command would go | [`Trajectory`] |
//! | remember items, and letter the pack | [`PlayerMemory`] |
//! | keep others' fights out of the messages | [`Digest`] |
//!
//! What is harmful, wanted or worth stopping for comes from the content's
//! [`Hints`](crate::content::Hints), and from the facts [`Peaceable`], [`Notable`] and [`Threat`].
//!
//! ```
//! # #[cfg(feature = "standard")] {
//! use undelve_core::assist::{Activity, PlayerMemory, Task};
//! use undelve_core::{GameState, HeroId, Setup, standard, step};
//!
//! let mut state = GameState::new(&standard::ruleset(), Setup::seed(42))?;
//! let (mut memory, mut activity) = (PlayerMemory::default(), Activity::new(Task::EXPLORE));
//! let stop = loop {
//!     let view = state.view(HeroId::FIRST).ok_or("no hero")?;
//!     memory.note(&view);
//!     match activity.next(&view, &mut memory) {
//!         Ok(action) => state = step(&state, action),
//!         Err(stop) => break stop,
//!     }
//! };
//! println!("{stop}");
//! assert!(state.turn() > 0);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each group of modules imports only from the groups above it.
mod digest;
mod facts;
mod letters;
mod stop;

mod memory;
mod outlook;
mod preview;

mod ailments;
mod aim;
mod threats;
mod wants;

mod risk;
mod routes;

mod activity;
mod fight;
mod freedom;

pub use activity::{Activity, Task};
pub use aim::Trajectory;
pub use digest::Digest;
pub use facts::{EchoPath, Notable, Peaceable, Preserved, Rewinds, Threat, preserved};
pub use fight::fight;
pub use freedom::compulsory;
pub use memory::PlayerMemory;
pub use outlook::is_dying;
pub use risk::{Risk, risk};
pub use routes::route;
pub use stop::Stop;
pub use threats::threats;
