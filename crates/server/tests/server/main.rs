//! The real server, as a process of its own on loopback.

mod command;
mod corpus;
mod encryption;
mod faults;
mod harness;
mod later;
mod playing;
mod safety;
mod seats;
