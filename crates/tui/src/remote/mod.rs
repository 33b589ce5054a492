//! Reaching a server: the arguments, the socket, and the files that keep seats.

mod args;
mod connect;
mod seats;

pub use args::{Join, Spectate};
pub use connect::{join, spectate};
