//! Fitting the side panel to its rows.

use ratatui_core::layout::Rect;
use undelve_core::show::{Line, Stat, line, palette, span};

use super::text::Row;
use crate::panel::{CreatureSheet, Panel};
use crate::theme::Theme;

/// The panel's rows. The footer shrinks to one row when creatures need the room.
pub fn rows(panel: &Panel, area: Rect, theme: Theme) -> Vec<Row> {
    let (width, height) = (area.width, usize::from(area.height));
    let wrap = |lines: &[Line]| theme.wrap(lines, width);
    let titled = |title: &str, rows: Vec<Row>| [wrap(&[rule(title, width)]), rows].concat();
    let mut rows = wrap(&panel.hero);
    if !panel.party.is_empty() {
        rows.extend(titled("Party", wrap(&panel.party)));
    }
    let sheets: Vec<_> = panel.creatures.iter().map(|it| wrap(&sheet(it, width, theme))).collect();
    let foes = panel.creatures.iter().filter(|it| it.is_foe).count();
    let wanted =
        sheets[..foes].iter().map(Vec::len).sum::<usize>() + 2 * (sheets.len() - foes).min(2);
    let footer = match &panel.footer {
        Some(it) if rows.len() + wanted + it.rows.len() + 2 <= height => {
            titled(&it.title, wrap(&it.rows))
        }
        Some(it) if rows.len() + 3 <= height => wrap(std::slice::from_ref(&it.brief)),
        _ => Vec::new(),
    };
    let end = height.saturating_sub(footer.len());
    if !sheets.is_empty() {
        let room = end.saturating_sub(rows.len() + 1);
        rows.extend(titled("In view", fitted(sheets, panel.unlisted, room, theme)));
    }
    if !panel.things.is_empty() && rows.len() + 2 <= end {
        let title = if panel.creatures.is_empty() { "In view" } else { "" };
        rows.extend(titled(title, wrap(&panel.things)));
    }
    rows.resize(end, Row::default());
    [rows, footer].concat()
}

/// A card's rows, with a mark if there are too many.
pub fn card(lines: &[Line], area: Rect, theme: Theme) -> Vec<Row> {
    let mut rows = theme.wrap(lines, area.width);
    if rows.len() > area.height.into() {
        rows.truncate(usize::from(area.height).saturating_sub(1));
        rows.push(theme.natural(&line("…", palette::GOLD)));
    }
    rows
}

fn rule(title: &str, width: u16) -> Line {
    let title = if title.is_empty() { String::new() } else { format!("{title} ") };
    let rest = "─".repeat(usize::from(width).saturating_sub(title.chars().count()));
    Line::from(vec![span(title, palette::FAINT), span(rest, palette::RULE)]).clipped()
}

/// The last stats give way to the mood; examining tells them.
fn sheet(sheet: &CreatureSheet, width: u16, theme: Theme) -> Vec<Line> {
    let with = |stats: usize| {
        let mut row = Stat::line(&sheet.stats[..stats]);
        row.spans.last_mut().into_iter().for_each(|it| it.text.truncate(it.text.trim_end().len()));
        row.figure(sheet.mood.clone())
    };
    let fits = |row: &Line| theme.natural(row).width() <= width.into();
    let stats = (3..=sheet.stats.len()).rev().map(with).find(fits);
    let stats = stats.unwrap_or_else(|| with(sheet.stats.len().min(2)));
    [sheet.title.clone(), stats].into_iter().chain(sheet.details.iter().cloned()).collect()
}

/// As many whole sheets as leave a row for each of the others, nearest first.
fn fitted(sheets: Vec<Vec<Row>>, unlisted: usize, room: usize, theme: Theme) -> Vec<Row> {
    let (mut rows, all) = (Vec::new(), sheets.len());
    let mut rest = all + unlisted;
    for (index, sheet) in sheets.into_iter().enumerate() {
        let left = room - rows.len();
        if left == 0 || (left == 1 && rest > 1) {
            break;
        }
        rest -= 1;
        let after = all - index - 1 + unlisted.min(1);
        let reserved = if index == 0 { after.min(1) } else { after };
        rows.extend(sheet.into_iter().take(left.saturating_sub(reserved).max(1)));
    }
    if rest > 0 && rows.len() < room {
        rows.push(theme.natural(&line(format!("and {rest} more"), palette::FAINT)));
    }
    rows
}
