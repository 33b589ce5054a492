//! How a game is shown, as data that every frontend can paint: lines of text, gauges and menus.
//!
//! A [`Game`](crate::Game) gives these for its panel and its pages, and a [`Presenter`] for the rest.

mod line;
mod menu;
pub mod palette;
mod presenter;
mod words;

pub use line::{Gauge, Line, Span, heading, labelled, line, prose, span};
pub use menu::{Choice, Menu, MenuRow};
pub use presenter::{Footer, Plain, Presenter, Section, Stat, entry_body, grants};
pub use words::{capital, count, layer_name, signed, words};
