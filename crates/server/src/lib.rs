//! Co-op and spectating for Undelve: a server that runs one game, and a client for it.
#![allow(dead_code, unused_imports)]

pub mod limits;
mod protocol;
mod token;

mod client;

pub use client::{Client, Event, Request};
pub use protocol::{Chat, Farewell, Reason, Status, Vote, Watch};
pub use token::Token;
