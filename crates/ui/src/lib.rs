//! What each screen of a game shows and what each input does, with no terminal, file, socket, thread or
//! clock.
//!
//! A frontend makes an [`App`] from a [`Game`](undelve_core::Game) and its own [`Platform`]. It then
//! passes in each [`Input`](input::Input) and the time, and paints each [`Frame`](frame::Frame). The
//! [`plain`] mode tells the same game in lines.

// Each group of modules imports only from the groups above it.
mod error;
pub mod input;
mod platform;

pub mod frame;
pub mod home;

mod cursor;
mod menu;
mod screen;
mod scroll;

mod lesson;
pub mod session;

pub mod plain;
pub mod screens;

mod app;

pub use app::App;
pub use error::{Error, Result};
pub use platform::{NoStorage, Platform};
pub use screen::{Flow, Next, Parting, Screen, Ui};
