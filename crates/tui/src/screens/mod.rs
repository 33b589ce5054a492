//! The screens around a game: the title, help, settings, the end, and pages of text.

mod end;
mod help;
mod hindsight;
mod options;
mod outfit;
mod reader;
mod shelf;
mod title;
mod trouble;

pub use end::End;
pub use help::Help;
pub use options::Options;
use outfit::Outfit;
pub use reader::Reader;
use shelf::Shelf;
pub use title::Title;
use trouble::Trouble;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// All but the bottom line, which is for hints.
fn above_hints(canvas: &Buffer) -> Rect {
    crate::draw::split_bottom(canvas.area, 1).0
}
