//! Co-op and spectating for Undelve: a `Server` that runs one game, and a [`Client`] for it.
//!
//! ```
//! # #[cfg(all(feature = "client", feature = "host"))] {
//! use std::time::Duration;
//! use undelve_core::{Action, Setup, standard};
//! use undelve_replay::Recorder;
//! use undelve_server::{Client, Request, Server, Settings, new_game};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("party.log");
//! let game = standard::game();
//! let log = Recorder::create(path, &new_game(&game.ruleset()?, Setup::seed(42))?)?;
//! let server = Server::bind("127.0.0.1:0", Settings::default().game(&game))?;
//! let (address, stopper) = (server.invitations()[0].to_string(), server.stopper());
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
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | none | [`Client`], and the [`Session`] that it runs over any transport; builds for WebAssembly |
//! | `client` | `Client::connect`, which uses a socket and a thread |
//! | `host` | `Server` |
//! | `cli` | `main`, the server command for any game |
//! | `standard` | the shipped game, for the `undelve-server` binary |

// Each group of modules imports only from the groups above it.
// The first two hold what both ends need, and a build may have only one end.
#[cfg_attr(not(feature = "host"), allow(dead_code))]
pub mod limits;

#[cfg_attr(not(feature = "host"), allow(dead_code))]
mod protocol;
#[cfg(any(feature = "client", feature = "host"))]
mod stream;

mod client;
#[cfg(feature = "host")]
mod server;

#[cfg(feature = "cli")]
mod cli;
#[cfg(all(fuzzing, feature = "host"))]
pub mod fuzzing;

#[cfg(feature = "cli")]
pub use cli::main;
pub use client::{Client, Command, Event, Link, Output, Request, Session};
pub use protocol::{
    Address, AddressError, Channel, Chat, Farewell, Reason, Status, Token, Vote, Watch,
};
#[cfg(feature = "host")]
pub use server::{Certificate, Server, ServerError, Settings, Stopper, new_game};
