//! The screens around a game: the title, help, settings, the end, and pages of text.

mod end;
mod help;
mod options;
mod reader;

pub use end::End;
pub use help::Help;
pub use options::Options;
pub use reader::Reader;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// All but the bottom line, which is for hints.
fn above_hints(canvas: &Buffer) -> Rect {
    crate::draw::split_bottom(canvas.area, 1).0
}
