//! Two ways to play in a test: an app with no terminal, and the real binary in a pseudo-terminal.

#![allow(dead_code, unused_imports, reason = "each test file uses its own part")]

mod driver;
#[cfg(unix)]
mod pty;

pub use driver::Driver;
#[cfg(unix)]
pub use pty::Pty;
