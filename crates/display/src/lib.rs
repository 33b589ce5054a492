//! The picture of a game, as data: its map, its side panel and its messages.
//!
//! A [`Viewer`] is shown views, and gives a [`Picture`]. The screens of `undelve-ui` and the exports of
//! `undelve-replay` are both made of it, and [`cells`] lays it out for terminals, asciicasts and GIFs.

// Each group of modules imports only from the groups above it.
mod shade;
mod theme;

pub mod describe;
mod map;
mod messages;
mod rewind;

mod panel;

mod viewer;

pub mod cells;

pub use describe::Describer;
pub use map::{MapPicture, Tile};
pub use messages::{MessageLog, Messages};
pub use panel::{CreatureSheet, Panel};
pub use shade::Shade;
pub use theme::{Colours, Theme};
pub use viewer::{Overlay, Picture, Viewer};
