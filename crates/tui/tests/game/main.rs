//! The game as a player has it: its screens driven by keys, and its binary on pipes and terminals.

mod harness;

mod activities;
mod control;
mod corpus;
mod home;
mod looks;
mod plain;
mod recall;
mod remote;
mod snapshots;
#[cfg(unix)]
mod terminal;
mod toml_game;
mod tutorial;
mod watch;
