//! A canvas with windows, and a record of what is where on it.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::{Block, BorderType, Widget};
use undelve_core::Point;
use undelve_core::content::Colour;
use undelve_core::show::{heading, line, palette, span};
use undelve_display::Shade;
use undelve_display::cells::{Canvas, Row, colour};
use undelve_ui::frame::Scroll;
use undelve_ui::input::Target;

type Zone = Box<dyn Fn(Position) -> Option<Target>>;

/// What a pointer would be on, in each cell of a frame.
#[derive(Default)]
pub struct Targets(Vec<Zone>);

impl Targets {
    /// What is at a column and row.
    pub fn at(&self, at: impl Into<Position>) -> Target {
        let at = at.into();
        self.0.iter().rev().find_map(|zone| zone(at)).unwrap_or(Target::Elsewhere)
    }

    pub(super) fn add(&mut self, area: Rect, target: Target) {
        self.0.push(Box::new(move |at| area.contains(at).then_some(target)));
    }

    pub(super) fn add_map(&mut self, square: impl Fn(Position) -> Option<Point> + 'static) {
        self.0.push(Box::new(move |at| square(at).map(Target::Square)));
    }
}

pub struct Painter {
    pub canvas: Canvas,
    /// All but the lesson and the hints.
    pub room: Rect,
    pub targets: Targets,
}

/// An area of at most this size, in the middle of another.
pub fn centred(within: Rect, (width, height): (u16, u16)) -> Rect {
    within.centered(Length(width), Length(height))
}

impl Painter {
    /// Draws a titled frame, and returns the room inside it. Nothing under it can be pointed at.
    pub fn window(&mut self, area: Rect, title: &str) -> Rect {
        self.targets = Targets::default();
        self.canvas.clear(area, palette::PAPER);
        let mut block =
            Block::bordered().border_type(BorderType::Rounded).border_style(colour(palette::RULE));
        if !title.is_empty() {
            let title = heading(format!(" {title} ")).after(span("─", palette::RULE));
            block = block.title(self.canvas.theme.natural(&title));
        }
        block.render(area, &mut self.canvas.buffer);
        area.inner(Margin::new(2, 1))
    }

    /// Draws a window in the middle of the room, and darkens what is left around it.
    pub fn dialog(&mut self, size: (u16, u16), title: &str) -> Rect {
        let darken = |it| match it {
            Color::Rgb(red, green, blue) => {
                colour(palette::NIGHT.mix(Colour(red, green, blue), 0.55))
            }
            other => other,
        };
        for at in self.room.positions() {
            let cell = &mut self.canvas.buffer[at];
            (cell.fg, cell.bg) = (darken(cell.fg), darken(cell.bg));
        }
        self.window(centred(self.room, size), title)
    }

    /// The width of the text in a window that wants to be so wide.
    pub fn inside(&self, width: u16) -> u16 {
        width.min(self.room.width).saturating_sub(4)
    }

    /// Draws rows as far as they are scrolled, with arrows just right of the area where there is more.
    /// Gives the first that shows.
    pub fn scrolled(
        &mut self,
        area: Rect,
        rows: &[Row],
        scroll: &Scroll,
        showing: Option<std::ops::Range<usize>>,
    ) -> usize {
        let top = scroll.fit(rows.len(), area.height.into(), showing);
        self.canvas.rows(area, &rows[top..]);
        let below = top + usize::from(area.height) < rows.len();
        for (shown, y, arrow) in
            [(top > 0, area.y, "▲"), (below, area.bottom().saturating_sub(1), "▼")]
        {
            if shown && !area.is_empty() {
                self.canvas.lines(Rect::new(area.right(), y, 1, 1), &[line(arrow, palette::GOLD)]);
            }
        }
        top
    }
}
