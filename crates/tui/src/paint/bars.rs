//! What runs across the screen: the hints, a line of chat, and the two bars of time.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Modifier;
use undelve_core::show::{Line, line, palette, span};
use undelve_display::Shade;
use undelve_display::cells::{Areas, length};
use undelve_ui::frame::{Hint, RecallStrip, ScrubMark, Scrubber};
use undelve_ui::input::Target;

use super::painter::Painter;

impl Painter {
    /// As many as fit. The last always shows: it is the way out.
    pub fn hints(&mut self, row: Rect, hints: &[Hint]) {
        let spans = |(key, does): &Hint| {
            [span(format!(" {key}"), palette::GOLD), span(format!(" {does} "), palette::FAINT)]
        };
        let with = |first: usize| {
            let shown = hints[..first].iter().chain(hints.last());
            self.canvas.theme.natural(&shown.flat_map(spans).collect())
        };
        let fitting = (1..hints.len()).rev().map(with).find(|it| it.width() <= row.width.into());
        let shown = fitting.unwrap_or_else(|| with(0));
        self.canvas.clear(row, palette::PAPER);
        self.canvas.rows(row, &[shown]);
    }

    /// As much of its end as fits.
    pub fn typing(&mut self, row: Rect, draft: &str) {
        let typed = |from: usize| {
            let words = [span(&draft[from..], palette::BRIGHT), span("_", palette::GOLD)];
            line(" Say: ", palette::GOLD).and(words).clipped()
        };
        let fits = |it: &Line| self.canvas.theme.natural(it).width() <= row.width.into();
        let keys = || typed(draft.len()).figure(span("Enter sends, Esc cancels ", palette::FAINT));
        let shown = draft.char_indices().map(|it| typed(it.0)).find(fits).unwrap_or_else(keys);
        self.canvas.clear(row, palette::PAPER);
        self.canvas.lines(row, &[shown]);
    }

    /// A whole game on one row, with its landmarks, and the status below.
    pub fn scrubber(&mut self, area: Rect, bar: &Scrubber) {
        let area = area.inner(Margin::new(1, 0));
        let track = Rect { height: area.height.min(1), ..area };
        let last_column = usize::from(area.width.saturating_sub(1));
        let column_of = |moment| rescale(moment, bar.last, last_column);
        let mut marks = vec![None::<ScrubMark>; area.width.into()];
        for mark in &bar.marks {
            if let Some(held) = marks.get_mut(column_of(mark.moment))
                && held.is_none_or(|it| it.weight < mark.weight)
            {
                *held = Some(*mark);
            }
        }
        let head = column_of(bar.moment);
        let mut cells = Vec::new();
        for ((column, mark), place) in marks.iter().enumerate().zip(track.columns()) {
            let moment = mark.map_or(rescale(column, last_column, bar.last), |it| it.moment);
            let (symbol, colour) = match mark {
                Some(mark) => (mark.symbol, mark.colour),
                None if column == head => ('●', palette::BRIGHT),
                None if bar.erased.iter().any(|it| it.contains(&moment)) => {
                    ('~', palette::TIME.lit(0.75))
                }
                None if column < head => ('━', palette::TEXT),
                None => ('─', palette::RULE),
            };
            cells.push(span(symbol.to_string(), colour));
            self.targets.add(place, Target::Moment(moment));
        }
        self.canvas.lines(area, &[Line::from(cells).clipped(), bar.status.clone()]);
        if let Some(place) = track.positions().nth(head).filter(|_| marks[head].is_some()) {
            self.canvas.buffer[place].modifier |= Modifier::REVERSED;
        }
    }

    /// Health as a skyline, with marks for foes and stairs below it, over the messages.
    pub fn recall(&mut self, RecallStrip { heading, turns, chosen, next }: &RecallStrip) {
        let messages = Areas::of(self.room).messages;
        let rows = Layout::vertical([Fill(1), Length(messages.height.max(4))]);
        let [_, area] = Rect { width: messages.width, ..self.room }.layout(&rows);
        self.canvas.clear(area, palette::PAPER);
        let area = area.inner(Margin::new(1, 0));
        let (count, room) = (length(turns.len()), area.width.saturating_sub(4));
        let width = if count <= room { count * (room / count.max(1)).min(2) } else { room };
        let turn_at = |column: u16| usize::from(column) * turns.len() / usize::from(width);
        let cursor =
            (0..width).find(|it| turn_at(*it) >= *chosen).unwrap_or(width.saturating_sub(1));
        let bars = if self.canvas.theme.ascii { "__..::||" } else { "▁▂▃▄▅▆▇█" };
        let (mut skyline, mut marks) = (Vec::new(), Vec::new());
        for column in 0..width {
            let strip = Rect::new(area.x + column, area.y + 1, 1, 2).intersection(area);
            self.targets.add(strip, Target::Moment(turn_at(column)));
            let Some(turn) = turns[turn_at(column)] else {
                [&mut skyline, &mut marks]
                    .into_iter()
                    .for_each(|it| it.push(span(" ", palette::TEXT)));
                continue;
            };
            let eighths = ((turn.health * 8.0).ceil() as usize).clamp(1, 8);
            let (symbol, colour) = turn.mark.unwrap_or(('─', palette::RULE));
            let (shade, mark) = match column.cmp(&cursor) {
                std::cmp::Ordering::Equal => (palette::TIME, span("▲", palette::TIME).bold()),
                order => {
                    let light = if order.is_gt() { 0.5 } else { 1.0 };
                    (turn.colour.lit(light), span(symbol.to_string(), colour))
                }
            };
            skyline.push(span(bars.chars().nth(eighths - 1).unwrap_or(' ').to_string(), shade));
            marks.push(mark);
        }
        marks.push(span(" now", palette::FAINT));
        let key = [
            span("bars: health  ", palette::FAINT),
            span("!", palette::BAD),
            span(" foes", palette::FAINT),
        ];
        let heading = key.into_iter().fold(heading.clone(), Line::figure);
        self.canvas.lines(area, &[heading, skyline.into(), marks.into(), next.clone()]);
    }
}

/// `n` out of `from` as the nearest number out of `to`.
fn rescale(n: usize, from: usize, to: usize) -> usize {
    ((n as u64 * to as u64 + from as u64 / 2) / from.max(1) as u64) as usize
}
