//! A roguelike simulation library in which time is a value.

#![warn(clippy::float_arithmetic, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bits;
mod geometry;
pub mod path;
pub mod sight;

pub use geometry::{Direction, NotationError, Point, Size, SizeError};
