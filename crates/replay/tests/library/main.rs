//! The library, on a game that is not the standard one.

mod export;
mod format;
mod game;
mod hindsight;
mod recorder;
mod search;
mod sim;
mod start;
mod telling;
mod timeline;
