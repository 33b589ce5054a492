//! The real server, as a process of its own on loopback.

mod corpus;
mod faults;
mod harness;
mod later;
mod playing;
mod safety;
