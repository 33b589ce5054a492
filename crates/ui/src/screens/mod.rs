//! The screens.

// Each group of modules imports only from the groups above it.
mod alert;
mod help;
mod hindsight;
mod loading;
mod page;
mod settings;
mod story;

mod watch;

mod end;

mod play;

mod kits;
#[cfg(feature = "multiplayer")]
mod party;
mod past_games;

mod title;

#[cfg(feature = "multiplayer")]
pub use party::PartyScreen;
pub use play::{Play, start};
pub use title::Title;
pub use watch::{Watching, watch, watch_read};
