//! The engine's rules, tested in a small game of their own so that no tuning can disturb them.

mod behaviours;
mod conditions;
mod content;
mod context;
mod depth;
mod diagonals;
mod endless;
mod game;
mod heroes;
mod interpreting;
mod light;
mod limits;
mod missiles;
mod movement;
mod navigation;
mod pack;
mod plain_steps;
mod positions;
mod recall;
mod saves;
mod sight;
mod testkit;
mod time;
