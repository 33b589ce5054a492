//! A frame on a grid of cells. It knows no game, and is safe at any size.

mod bars;
mod layers;
mod list;
mod painter;
mod title;
mod world_map;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin};
use undelve_core::content::Colour;
use undelve_display::Theme;
use undelve_display::cells::{Canvas, length};
use undelve_ui::frame::Frame;

use painter::Painter;
pub use painter::Targets;

/// The rows that a lesson usually gets, so that the map does not jump from one to the next.
const LESSON: u16 = 5;
const BEHIND_LESSON: Colour = Colour(26, 34, 48);

/// A frame's cells, and what a pointer would be on in each.
pub fn paint(frame: &Frame, size: (u16, u16), theme: Theme) -> (Buffer, Targets) {
    let mut canvas = Canvas::new(size, theme);
    let lesson = theme.wrap(&frame.lesson, size.0.saturating_sub(2));
    let wanted = if lesson.is_empty() { 0 } else { length(lesson.len()).max(LESSON) };
    let rows = [Length(wanted.min(size.1 / 3)), Fill(1), Length(1)];
    let [top, room, bottom] = canvas.area().layout(&Layout::vertical(rows));
    canvas.clear(top, BEHIND_LESSON);
    canvas.rows(top.inner(Margin::new(1, 0)), &lesson);

    let mut painter = Painter { canvas, room, targets: Targets::default() };
    let controls = Length(if frame.scrubber.is_some() { 2 } else { 0 });
    let [game, controls] = room.layout(&Layout::vertical([Fill(1), controls]));
    if let Some(picture) = &frame.picture {
        let camera = painter.canvas.picture(game, picture);
        if let Some(world) = picture.map.as_ref().map(|it| it.view.map().size()) {
            painter.targets.add_map(move |at| camera.square(at).filter(|it| world.contains(*it)));
        }
    }
    frame.scrubber.iter().for_each(|it| painter.scrubber(controls, it));
    frame.layers.iter().for_each(|it| painter.layer(it));
    match &frame.typing {
        Some(draft) => painter.typing(bottom, draft),
        None => painter.hints(bottom, &frame.hints),
    }
    (painter.canvas.finish(), painter.targets)
}
