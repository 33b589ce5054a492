//! Lists, with the selected row explained beside them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use undelve_core::show::{line, palette, span};
use undelve_display::cells::{Row, colour, length};
use undelve_ui::frame::{List, ListRow};
use undelve_ui::input::Target;

use super::painter::Painter;

/// The width of an explanation: usually, and at the most that 80 columns have room for.
const DETAIL: [u16; 2] = [46, 62];
/// The widest that a row which is only read makes a list.
const PROSE: usize = 72;

impl Painter {
    /// Draws a list in a window of its own size.
    pub fn menu(&mut self, title: &str, list: &List) {
        let wanted = self.list_width(list).max(length(title.chars().count() + 2));
        let beside = detail_width(list).map_or(4, |it| it + 7);
        let width = wanted.saturating_add(beside).min(self.room.width);
        // A sliver of the screen on either side would only be clutter.
        let width = if self.room.width - width < 8 { self.room.width } else { width };
        let [rows, _, detail] = self.columns(Rect::new(0, 0, self.inside(width), 1), list);
        let details =
            list.rows.iter().map(|it| self.canvas.theme.wrap(&it.detail, detail.width).len());
        let height = details.max().unwrap_or(0).max(self.rows_of(list, rows.width).len());
        let inside = self.dialog((width, length(height + 2)), title);
        self.explained(inside, list);
    }

    /// Draws a list, and any explanation to its right.
    pub fn explained(&mut self, area: Rect, list: &List) {
        let [rows, gap, detail] = self.columns(area, list);
        self.list(rows, list);
        self.canvas.lines(gap, &vec![line(" │", palette::RULE); area.height.into()]);
        self.canvas.lines(detail, list.detail());
    }

    /// Draws a list alone.
    pub fn list(&mut self, area: Rect, list: &List) {
        let (owners, rows): (Vec<_>, Vec<_>) = self.rows_of(list, area.width).into_iter().unzip();
        // The row above the selection stays in view, since it may be its heading, and so does what
        // follows the last choice.
        let is_last = |it: usize| !list.rows.iter().skip(it + 1).any(|it| it.choosable);
        let showing = list.selected.and_then(|selected| {
            let at = owners.iter().position(|it| *it == selected)?;
            let end =
                if is_last(selected) { rows.len().min(at + usize::from(area.height)) } else { 0 };
            Some(at.saturating_sub(1)..end.max(at + 1))
        });
        let top = self.scrolled(area, &rows, &list.scroll, showing);
        for (place, owner) in area.rows().zip(&owners[top..]) {
            self.targets.add(place, Target::Row(*owner));
            if list.selected == Some(*owner) {
                let ground = Style::new().bg(colour(palette::SELECTED));
                self.canvas.buffer.set_style(place.outer(Margin::new(1, 0)), ground);
            }
        }
    }

    /// Each row on the screen, with the place in the list that it belongs to.
    fn rows_of(&self, list: &List, width: u16) -> Vec<(usize, Row)> {
        let (theme, keys) = (self.canvas.theme, key_width(list));
        let rows = |it: &ListRow| {
            if !it.choosable {
                return theme.wrap(std::slice::from_ref(&it.label), width);
            }
            let key = it.key.map(|key| key.to_string()).unwrap_or_default();
            let mut row = theme.natural(&span(format!("{key:keys$}"), palette::GOLD).into());
            row.extend(theme.row(&it.label, width.saturating_sub(length(keys))));
            vec![row]
        };
        let numbered = list.rows.iter().enumerate();
        numbered.flat_map(|(place, it)| rows(it).into_iter().map(move |row| (place, row))).collect()
    }

    fn list_width(&self, list: &List) -> u16 {
        let width = |it: &ListRow| {
            let width = self.canvas.theme.natural(&it.label).width();
            if it.choosable || it.label.clipped { width } else { width.min(PROSE) }
        };
        length(key_width(list) + list.rows.iter().map(width).max().unwrap_or(0))
    }

    /// The list, the gap, and the explanation.
    fn columns(&self, area: Rect, list: &List) -> [Rect; 3] {
        let Some(detail) = detail_width(list) else { return [area, Rect::ZERO, Rect::ZERO] };
        let most = (area.width / 2).max(area.width.saturating_sub(detail + 3));
        area.layout(&Layout::horizontal([
            Length(self.list_width(list).min(most)),
            Length(3),
            Fill(1),
        ]))
    }
}

fn detail_width(list: &List) -> Option<u16> {
    list.rows.iter().any(|it| !it.detail.is_empty()).then_some(DETAIL[usize::from(list.roomy)])
}

fn key_width(list: &List) -> usize {
    list.rows
        .iter()
        .filter_map(|it| Some(it.key?.to_string().chars().count() + 2))
        .max()
        .unwrap_or(0)
}
