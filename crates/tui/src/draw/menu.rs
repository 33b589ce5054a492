//! A list to choose from, by key, arrows or mouse, with the selected row explained beside it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;

use super::page::{more, rows_moved};
use super::text::{self, span};
use super::{Line, ink, length};
use crate::input::{Input, Key, KeyCode, Keymap};

/// The usual width of an explanation.
const DETAIL: u16 = 46;

/// A line of a [`Menu`].
#[derive(Clone, Debug)]
pub struct Row<T> {
    key: Option<Key>,
    label: Line,
    detail: Vec<Line>,
    /// `None` for a heading, which cannot be selected.
    value: Option<T>,
}

impl<T> Row<T> {
    /// Something to choose.
    pub fn new(label: impl Into<Line>, value: T) -> Self {
        Self { key: None, label: label.into(), detail: Vec::new(), value: Some(value) }
    }

    /// A line that only divides or remarks.
    pub fn remark(label: Line) -> Self {
        Self { key: None, label, detail: Vec::new(), value: None }
    }

    /// With a key that chooses it at once.
    #[must_use]
    pub fn key(self, key: impl Into<Key>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// With an explanation.
    #[must_use]
    pub fn detail(self, detail: Vec<Line>) -> Self {
        Self { detail, ..self }
    }
}

/// What the player made of a [`Menu`].
#[derive(Debug)]
pub enum Answer<T> {
    /// Nothing yet.
    Pending,
    /// Backed out.
    Cancelled,
    /// Chose a row.
    Chose(T),
}

/// A list to choose from.
#[derive(Clone, Debug)]
pub struct Menu<T> {
    rows: Vec<Row<T>>,
    selected: usize,
    top: usize,
    /// The width that the explanation wants.
    detail: u16,
    /// Where the list was last drawn.
    area: Rect,
}

impl<T: Clone> Menu<T> {
    /// With the first choice selected.
    pub fn new(rows: impl IntoIterator<Item = Row<T>>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let selected = rows.iter().position(|it| it.value.is_some()).unwrap_or(0);
        Self { rows, selected, top: 0, detail: DETAIL, area: Rect::ZERO }
    }

    /// Gives a letter to each choice that has no key. `j` and `k` are left for moving.
    #[must_use]
    pub fn lettered(mut self) -> Self {
        let taken: Vec<_> = self.rows.iter().filter_map(|it| it.key).collect();
        let keyless = self.rows.iter_mut().filter(|it| it.value.is_some() && it.key.is_none());
        keyless
            .zip(letters().filter(|it| !taken.contains(it)))
            .for_each(|(row, key)| row.key = Some(key));
        self
    }

    /// With as wide an explanation as an 80-column screen has room for.
    #[must_use]
    pub fn roomy(self) -> Self {
        Self { detail: 62, ..self }
    }

    /// Selects the first choice that is wanted.
    pub fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        let found = self.rows.iter().position(|it| it.value.as_ref().is_some_and(&wanted));
        self.selected = found.unwrap_or(self.selected);
    }

    /// The choice that is selected.
    pub fn selected(&self) -> Option<&T> {
        self.rows.get(self.selected)?.value.as_ref()
    }

    /// The explanation of the choice that is selected.
    pub fn explanation(&self) -> &[Line] {
        self.rows.get(self.selected).map_or(&[], |it| &it.detail)
    }

    /// Moves, chooses or cancels.
    pub fn input(&mut self, input: Input, keymap: &Keymap) -> Answer<T> {
        let pointed = match input {
            _ if input.cancels() => return Answer::Cancelled,
            Input::Hover(at) | Input::Click(at) => self.row_at(at),
            Input::Key(key) => self.rows.iter().position(|it| it.key == Some(key)),
            _ => None,
        };
        self.selected = pointed.unwrap_or(self.selected);
        let confirmed = matches!(input.code(), Some(KeyCode::Enter | KeyCode::Char(' ')));
        if confirmed || (pointed.is_some() && !matches!(input, Input::Hover(_))) {
            return self.selected().cloned().map_or(Answer::Cancelled, Answer::Chose);
        }
        if let Some(rows) = rows_moved(input, keymap, self.area.height.into()) {
            self.advance(rows, input.key().is_some());
        }
        Answer::Pending
    }

    /// Draws it in a window of its own size, in the middle of an area.
    pub fn draw_window(&mut self, canvas: &mut Buffer, within: Rect, title: &str) {
        let list = self.list_width().max(length(title.len() + 2));
        let explained = self.rows.iter().any(|it| !it.detail.is_empty());
        let width =
            list.saturating_add(if explained { self.detail + 7 } else { 4 }).min(within.width);
        // A sliver of the screen on either side would only be clutter.
        let width = if within.width - width < 8 { within.width } else { width };
        let (_, detail) = self.columns(Rect::new(0, 0, width.saturating_sub(4), 1));
        let tallest = self.rows.iter().map(|it| text::wrap(&it.detail, detail.width).len()).max();
        let height = length(self.rows.len().max(tallest.unwrap_or(0)) + 2);
        let inside = super::dialog(canvas, within, (width, height), title);
        self.draw(canvas, inside);
    }

    /// Draws the list, and any explanation to its right.
    pub fn draw(&mut self, canvas: &mut Buffer, area: Rect) {
        let (list, detail) = self.columns(area);
        self.draw_list(canvas, list);
        if !detail.is_empty() {
            let rule = vec![text::line("│", ink::RULE); area.height.into()];
            super::lines(canvas, Rect { x: detail.x - 2, width: 1, ..detail }, &rule);
            super::lines(canvas, detail, &text::wrap(self.explanation(), detail.width));
        }
    }

    /// Draws the list alone.
    pub fn draw_list(&mut self, canvas: &mut Buffer, area: Rect) {
        let height = usize::from(area.height);
        // The row above the selection stays in view, since it may be its heading.
        self.top = (self.top.min(self.selected.saturating_sub(1)))
            .max((self.selected + 1).saturating_sub(height))
            .min(self.rows.len().saturating_sub(height));
        self.area = area;
        let keys = self.key_width();
        for (place, (index, row)) in area.rows().zip(self.rows.iter().enumerate().skip(self.top)) {
            let mut line = row.label.clone();
            if row.value.is_some() {
                let key = row.key.map(|it| it.to_string()).unwrap_or_default();
                line.spans.insert(0, span(format!("{key:keys$}"), ink::GOLD));
            }
            super::lines(canvas, place, &[text::cut(line, place.width.into())]);
            if index == self.selected && row.value.is_some() {
                let place = place.outer(Margin::new(1, 0)).intersection(canvas.area);
                canvas.set_style(place, Style::new().bg(ink::SELECTED.into()));
            }
        }
        more(canvas, area, self.top > 0, self.top + height < self.rows.len());
    }

    fn columns(&self, area: Rect) -> (Rect, Rect) {
        if self.rows.iter().all(|it| it.detail.is_empty()) {
            return (area, Rect::ZERO);
        }
        let most = (area.width / 2).max(area.width.saturating_sub(self.detail + 3));
        let (list, rest) = super::split_left(area, self.list_width().min(most));
        (list, super::split_left(rest, 3).1)
    }

    fn key_width(&self) -> usize {
        self.rows.iter().filter_map(|it| Some(it.key?.to_string().len() + 2)).max().unwrap_or(0)
    }

    fn list_width(&self) -> u16 {
        length(self.key_width() + self.rows.iter().map(|it| it.label.width()).max().unwrap_or(0))
    }

    fn row_at(&self, at: Position) -> Option<usize> {
        let index = self.top + usize::from(at.y.checked_sub(self.area.y)?);
        (self.area.contains(at) && self.rows.get(index)?.value.is_some()).then_some(index)
    }

    fn advance(&mut self, by: isize, wraps: bool) {
        let choices: Vec<_> =
            (0..self.rows.len()).filter(|i| self.rows[*i].value.is_some()).collect();
        let Some(place) = choices.iter().position(|it| *it == self.selected) else { return };
        self.selected = choices[match by {
            -1 | 1 if wraps => (place + choices.len()).saturating_add_signed(by) % choices.len(),
            _ => place.saturating_add_signed(by).min(choices.len() - 1),
        }];
    }
}

/// The keys that label rows, in order.
pub fn letters() -> impl Iterator<Item = Key> {
    ('a'..='z').chain('A'..='Z').filter(|c| !matches!(c, 'j' | 'k')).map(Key::from)
}
