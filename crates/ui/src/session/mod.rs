//! A game in progress, local or remote, behind the one interface through which screens reach it.

mod ghost;
mod interface;
mod memories;
mod new;
#[cfg(feature = "multiplayer")]
mod party;
mod solo;
mod start;

pub use interface::{Phase, Session, Update};
pub use memories::Memories;
pub use new::NewGame;
#[cfg(feature = "multiplayer")]
pub use party::Party;
pub use solo::Solo;
pub use start::{Opening, Start};
