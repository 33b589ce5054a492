//! Where the map, the messages and the panel go.

use ratatui_core::layout::Constraint::{Fill, Length};
use ratatui_core::layout::{Layout, Margin, Rect};
use undelve_core::show::{count, line, palette};

use super::camera::Camera;
use super::canvas::{Canvas, length};
use super::panel;
use super::text::Row;
use crate::messages::Messages;
use crate::theme::Theme;
use crate::viewer::Picture;

/// The width of the panel while it holds a card.
const CARD: u16 = 37;

/// The parts of a picture's area.
#[derive(Clone, Copy, Debug)]
pub struct Areas {
    /// The map.
    pub map: Rect,
    /// The messages, below it.
    pub messages: Rect,
    /// The side panel, to the right of both.
    pub panel: Rect,
}

impl Areas {
    /// Divides an area. In a tiny one the map comes first.
    pub fn of(area: Rect) -> Self {
        let panel = match area.width {
            ..50 => 0,
            50..100 => 27,
            100..130 => 31,
            _ => CARD,
        };
        let [left, panel] = area.layout(&Layout::horizontal([Fill(1), Length(panel)]));
        let rows = (area.height / 5).min(9);
        let [map, messages] = left.layout(&Layout::vertical([Fill(1), Length(rows)]));
        Self { map, messages, panel }
    }
}

impl Canvas {
    /// Paints a picture, and says which squares went where.
    pub fn picture(&mut self, area: Rect, picture: &Picture) -> Camera {
        let mut areas = Areas::of(area);
        let Some(map) = &picture.map else {
            self.messages(areas.messages, &picture.messages);
            return Camera::default();
        };
        let mut camera = Camera::centred(areas.map, map.view.map().size(), map.centre);
        if !picture.card.is_empty() {
            let card = Length(CARD.min(area.width / 2));
            let [left, panel] = area.layout(&Layout::horizontal([Fill(1), card]));
            (areas.panel, areas.messages.width) = (panel, left.width);
            camera = camera.narrowed(left.width);
        }
        camera = map.follow.map_or(camera, |at| camera.including(at));
        for place in camera.area().positions() {
            camera.square(place).into_iter().for_each(|at| self.tile(place, map.tile(at)));
        }
        self.messages(areas.messages, &picture.messages);

        self.clear(areas.panel, palette::PAPER);
        let inside = areas.panel.inner(Margin::new(1, 0));
        let rows = match &picture.card[..] {
            [] => panel::rows(&picture.panel, inside, self.theme),
            card => panel::card(card, inside, self.theme),
        };
        self.rows(inside, &rows);
        if !self.theme.shades() {
            let rule = vec![line("│", palette::RULE); areas.panel.height.into()];
            self.lines(Rect { width: areas.panel.width.min(1), ..areas.panel }, &rule);
        }
        camera
    }

    fn messages(&mut self, area: Rect, messages: &Messages) {
        // A long prompt takes up to three rows from the edge of the map.
        let prompt = self.theme.wrap(&messages.prompt, area.width.saturating_sub(2));
        let extra = length(prompt.len()).saturating_sub(area.height).min(3).min(area.y);
        let area = Rect { y: area.y - extra, height: area.height + extra, ..area };
        let inside = area.inner(Margin::new(1, 0));
        self.clear(area, palette::PAPER);
        self.rows(inside, &message_rows(messages, prompt, inside, self.theme));
    }
}

/// The last that fit, under a row that says how much of the news did not.
fn message_rows(messages: &Messages, prompt: Vec<Row>, area: Rect, theme: Theme) -> Vec<Row> {
    let (height, recent) = (usize::from(area.height), &messages.recent);
    let (read, unread) = recent.split_at(recent.len() - messages.unread);
    let mut rows = theme.wrap(&read[read.len().saturating_sub(height)..], area.width);
    let news = theme.wrap(unread, area.width);
    let overflows = news.len() > height && height > 1 && prompt.is_empty();
    let lost = count((news.len() + 1).saturating_sub(height), "more line");
    rows.extend(news.into_iter().chain(prompt));
    rows.drain(..rows.len().saturating_sub(height));
    if let Some(key) = messages.history_key.as_ref().filter(|_| overflows) {
        rows[0] =
            theme.row(&line(format!("↑ {lost} of this: press {key}"), palette::GOLD), area.width);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn news_that_does_not_fit_is_counted() {
        let recent = ["Old.", "One.", "Two.", "Three."].map(|it| line(it, palette::TEXT)).into();
        let messages =
            Messages { recent, unread: 3, history_key: Some("m".into()), prompt: vec![] };
        let shown = |height| {
            let rows =
                message_rows(&messages, vec![], Rect::new(0, 0, 40, height), Theme::default());
            rows.iter().map(Row::to_string).collect::<Vec<_>>()
        };
        assert_eq!(shown(2), ["↑ 2 more lines of this: press m", "Three."]);
        assert_eq!(shown(3), ["One.", "Two.", "Three."]);
    }
}
