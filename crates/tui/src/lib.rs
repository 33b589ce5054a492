//! Undelve in a terminal: it draws views and turns keys into actions, and holds no rule of the game.
//!
//! The product is the `undelve` binary. This library exists for its tests and benchmarks, and
//! promises nothing to anyone else.

#![doc(hidden)]

// Each group of modules imports only from the groups above it, except for `Ui`, which all share.
mod error;
pub mod input;

pub mod draw;
pub mod home;

mod app;
mod loading;
pub mod terminal;

mod describe;
pub mod game;
mod stage;

pub mod play;
pub mod screens;

mod plain;
mod remote;
pub mod resume;
pub mod tutorial;
pub mod watch;

pub mod cli;

use app::soonest;
pub use app::{App, Flow, Screen, Ui};
pub use error::{Error, Result};
