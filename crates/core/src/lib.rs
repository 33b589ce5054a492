//! A roguelike simulation library in which time is a value.
//!
//! A [`GameState`] never changes. [`step`] takes one and an [`Action`] and gives the next, and the two
//! share nearly all their memory. Undo, replays that seek, and bots that fork the world are then just
//! states that you kept.
//!
//! ```
//! # #[cfg(feature = "standard")] {
//! use undelve_core::{Action, GameState, HeroId, Setup, standard, step, try_step};
//!
//! let start = GameState::new(&standard::ruleset(), Setup::seed(42))?;
//! let next = step(&start, Action::Wait); // `start` is untouched
//! assert_eq!((start.turn(), next.turn()), (0, 1));
//!
//! let view = next.view(HeroId::FIRST).ok_or("no hero")?; // all that the hero knows
//! println!("{}", view.row(view.position().y, 0));
//!
//! let back = try_step(&next, "recall 1".parse()?)?; // drink the potion of recall
//! assert_eq!(back.turn(), 0);
//! assert_eq!(GameState::from_save(back.to_save(), &standard::registry())?, back);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start from |
//! |---|---|
//! | draw a game, or write a bot | [`View`], [`Navigator`], [`bot`] |
//! | explore, rest or fight for a player, safely | [`assist`] |
//! | inspect one | [`World`], [`Thing`], [`Report`], [`trace_step`] |
//! | define your own | [`Sources`] and a [`Registry`] make a [`Ruleset`] |
//! | play, replay and host it in the stock frontends | [`Game`], [`show`] |
//! | use ready-made behaviours | `parts`, behind the feature of that name |
//! | give it behaviour | [`Feature`], [`Strategy`], [`Verb`], [`Effect`], [`Subsystem`] |
//! | use your own map | [`WorldBuilder`]; or just [`sight`] and [`path`] |
//! | test it | `testkit`, behind the feature of that name |
//!
//! The crate has no I/O, clock, threads or `unsafe`. The `standard` feature, on by default, is the
//! shipped game, with the `parts` that it is made of; without either, only the engine is built.

#![warn(clippy::float_arithmetic, clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![warn(clippy::missing_errors_doc)]

// Each group of modules imports only from the groups above it.
mod data;
mod dice;
mod geometry;
mod id;

mod bits;
mod grid;
pub mod path;
pub mod sight;

pub mod content;

mod ledger;
mod world;

mod action;
pub mod event;
mod view;

mod navigate;
mod wording;

mod extend;

mod perceive;

mod rules;
mod worldgen;

mod save;
mod scenery;
mod state;

pub mod bot;
pub mod show;

pub mod assist;
pub mod game;
#[cfg(feature = "testkit")]
pub mod testkit;

// Their unit tests run where they are compiled again as an outside crate, which halves the time to
// build the engine's.
#[cfg(all(feature = "parts", not(test)))]
pub mod parts;
#[cfg(all(feature = "standard", not(test)))]
pub mod standard;

// Both are written against the public API, under the name that anyone else would use.
#[cfg(all(feature = "parts", not(test)))]
extern crate self as undelve_core;

pub use action::{Action, Arg, Command, Decree, Rejection};
pub use content::{Catalogue, Sources};
pub use data::{Fact, Memory, Name, NameMap, harmless, is_default, suggestion};
pub use dice::Dice;
pub use event::{Cause, Event, Happening, Report, Scene};
pub use extend::{
    Attempt, Context, Effect, Feature, Forecaster, Interests, Mind, PlainSteps, PlannedVerb,
    Recall, Registry, Ruleset, Senses, Strategy, Subsystem, Target, Verb, Witness, WorldBuilder,
    attempt,
};
pub use game::Game;
pub use geometry::{Direction, NotationError, Point, Size, SizeError};
pub use id::{HeroId, Slot, ThingId};
pub use ledger::{Ledger, Seat};
pub use navigate::{Journey, Navigator};
pub use perceive::Glimpse;
pub use rules::Shot;
pub use save::{BoundSave, Fingerprint, Fingerprinter, Ignoring, LoadError, PositionKey, Save};
pub use state::{GameState, step, trace_step, try_step};
pub use view::{
    Changes, ChangesError, Facts, Map, Notice, Presence, Role, Seen, Sighting, Stack, Status,
    Teammate, Tone, View,
};
pub use world::{
    Alarm, Cloud, Dose, Fault, Outcome, Place, TURN, Thing, ThingMut, Violation, World,
};
pub use worldgen::{BuildError, Setup};
