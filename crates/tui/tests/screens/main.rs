//! The screens, driven by keys with no terminal.

#[path = "../common/mod.rs"]
mod common;

mod control;
mod errands;
mod home;
mod looks;
mod recall;
mod snapshots;
mod table;
