//! Pictures and text on a grid of character cells, for terminals, asciicasts and GIFs.
//!
//! All of it is safe in an area of any size.

mod adapt;
mod ansi;
mod camera;
mod canvas;
mod panel;
mod picture;
mod text;

pub use ansi::Ansi;
pub use camera::Camera;
pub use canvas::{Canvas, length};
pub use picture::Areas;
pub use ratatui_core::buffer::{Buffer, Cell};
pub use ratatui_core::layout::Rect;
pub use ratatui_core::style::{Color, Modifier};
pub use text::{Row, colour};

/// The nearest ASCII to a character, or `?`.
pub fn ascii(c: char) -> char {
    if c.is_ascii() { c } else { crate::theme::in_ascii(c) }
}
