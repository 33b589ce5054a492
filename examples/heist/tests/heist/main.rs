//! The heist: its rules, and its three commands.

mod commands;
mod rules;
