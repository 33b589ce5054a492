//! Drawing that knows nothing of the game. All of it is safe in an area of any size.

pub mod ink;
mod menu;
mod page;
pub mod text;
mod theme;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::widgets::{Block, BorderType, Widget};

pub use ink::Ink;
pub use menu::{Answer, Menu, Row, letters};
pub use page::Page;
pub use text::Line;
use text::span;
pub use theme::{Colours, Theme};

/// A key's name, and what it does.
pub type Hint = (String, String);

/// Hints for keys that cannot be remapped.
pub fn hints(pairs: &[(&str, &str)]) -> Vec<Hint> {
    pairs.iter().map(|(key, does)| ((*key).into(), (*does).into())).collect()
}

/// Blanks an area.
pub fn clear(canvas: &mut Buffer, area: Rect, ground: Ink) {
    for at in area.intersection(canvas.area).positions() {
        canvas[at].reset();
        canvas[at].set_style(Style::from(ink::TEXT).bg(ground.into()));
    }
}

/// Writes lines from the top of an area, as far as they fit.
pub fn lines(canvas: &mut Buffer, area: Rect, lines: &[Line]) {
    for (row, line) in area.intersection(canvas.area).rows().zip(lines) {
        line.render(row, canvas);
    }
}

/// An area of at most this size, in the middle of another.
pub fn centred(within: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(within.width), height.min(within.height));
    let (x, y) = (within.x + (within.width - width) / 2, within.y + (within.height - height) / 2);
    Rect::new(x, y, width, height)
}

/// The top rows of an area, and the rest.
pub fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// All but the bottom rows of an area, and those.
pub fn split_bottom(area: Rect, rows: u16) -> (Rect, Rect) {
    split_top(area, area.height.saturating_sub(rows))
}

/// The left columns of an area, and the rest.
pub fn split_left(area: Rect, columns: u16) -> (Rect, Rect) {
    let width = columns.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// A number of lines or columns as a length on the screen.
pub fn length(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// Draws a titled frame, and returns the room inside it.
pub fn window(canvas: &mut Buffer, area: Rect, title: &str) -> Rect {
    let area = area.intersection(canvas.area);
    clear(canvas, area, ink::PAPER);
    let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(ink::RULE);
    if !title.is_empty() {
        block =
            block.title(vec![span("─", ink::RULE), span(format!(" {title} "), ink::GOLD).bold()]);
    }
    block.render(area, canvas);
    area.inner(Margin::new(2, 1))
}

/// Draws a window in the middle of an area, and darkens what is left around it.
pub fn dialog(canvas: &mut Buffer, within: Rect, (width, height): (u16, u16), title: &str) -> Rect {
    let darken = |colour| match colour {
        Color::Rgb(r, g, b) => ink::NIGHT.mix(Ink(r, g, b), 0.55).into(),
        other => other,
    };
    for at in within.intersection(canvas.area).positions() {
        let cell = &mut canvas[at];
        (cell.fg, cell.bg) = (darken(cell.fg), darken(cell.bg));
    }
    window(canvas, centred(within, width, height), title)
}

/// Fills the bottom row with as many hints as fit. The last always shows: it is the way out.
pub fn hint_bar(canvas: &mut Buffer, hints: &[Hint]) {
    let (_, row) = split_bottom(canvas.area, 1);
    let spans = |(key, does): &Hint| {
        [span(format!(" {key}"), ink::GOLD), span(format!(" {does} "), ink::FAINT)]
    };
    let mut shown: Vec<_> = hints.iter().map(spans).collect();
    while shown.len() > 1
        && shown.iter().flatten().map(|it| it.width()).sum::<usize>() > row.width.into()
    {
        shown.remove(shown.len() - 2);
    }
    clear(canvas, row, ink::PAPER);
    lines(canvas, row, &[shown.concat().into()]);
}

/// A bar that is `part` of `whole` full, with words on it.
pub fn bar(words: Line, (part, whole): (i32, i32), fill: Ink, width: u16, theme: Theme) -> Line {
    let whole = i64::from(whole.max(1));
    let filled = (i64::from(part).clamp(0, whole) * i64::from(width) + whole - 1) / whole;
    let (mut bar, mut column) = (Line::default(), 0);
    for piece in text::spread(words, Line::default(), width).spans {
        for c in piece.content.chars() {
            let cell = ratatui::text::Span::styled(c.to_string(), piece.style);
            let full = column < filled;
            column += cell.width() as i64;
            bar.push_span(match theme.colours {
                Colours::None if full => cell.reversed(),
                _ => cell.bg(if full { fill } else { ink::PAPER.mix(fill, 0.22) }),
            });
        }
    }
    bar
}
