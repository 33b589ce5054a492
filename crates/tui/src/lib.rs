//! Any Undelve game in a terminal: it paints the screens of `undelve-ui`, or prints the plain mode, and
//! brings the files, signals and sockets.
//!
//! ```no_run
//! # fn game() -> undelve_core::Game { unimplemented!() }
//! fn main() -> std::process::ExitCode {
//!     undelve_tui::main(game())
//! }
//! ```

// Each group of modules imports only from the groups above it.
mod folders;
mod paint;
mod signals;

mod plain;
#[cfg(feature = "multiplayer")]
mod remote;
mod terminal;

mod cli;

pub use cli::{main, main_with_args};
pub use folders::Folders;
pub use paint::{Targets, paint};
