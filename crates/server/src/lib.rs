//! Co-op and spectating for Undelve: a [`Server`] that runs one game, and a [`Client`] for it.
//!
//! ```
//! use std::time::Duration;
//! use undelve_core::{Action, Setup, standard};
//! use undelve_replay::Recorder;
//! use undelve_server::{Client, Request, Server, Settings, new_game};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("party.log");
//! let log = Recorder::create(path, &new_game(&standard::ruleset(), Setup::seed(42))?)?;
//! let server = Server::bind("127.0.0.1:0", Settings::default())?;
//! let (address, stopper) = (server.address().to_string(), server.stopper());
//! let serving = std::thread::spawn(|| server.run(log));
//!
//! let mut ann = Client::connect(&address, Request::player("Ann"))?;
//! ann.act(Action::Wait);
//! while ann.unanswered() > 0 {
//!     ann.poll(Duration::from_secs(1))?;
//! }
//! assert_eq!(ann.view().map(|view| view.turn()), Some(1));
//!
//! stopper.stop();
//! serving.join().unwrap()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each group of modules imports only from the groups above it.
pub mod limits;
mod token;

mod protocol;
mod settings;

mod client;
mod table;

mod host;

mod net;

#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(test)]
mod small_game;

pub use client::{Client, Event, Request};
pub use net::{Server, ServerError, Stopper};
pub use protocol::{Chat, Farewell, Reason, Status, Vote, Watch};
pub use settings::Settings;
pub use table::new_game;
pub use token::Token;
