//! The library, on a game that is not the standard one.

mod export;
mod folders;
mod format;
mod game;
mod hindsight;
#[cfg(unix)]
mod interference;
mod recorder;
mod search;
mod sim;
mod slices;
mod start;
mod telling;
mod timeline;
