//! The scrub bar: a whole game on one row, with its landmarks.

use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use undelve_replay::{Mark, MarkKind, Timeline};

use crate::describe::layer_name;
use crate::draw::text::{self, span};
use crate::draw::{Ink, Line, ink};

/// A timeline laid over a row of the screen.
#[derive(Clone, Copy)]
pub struct Bar<'a> {
    pub timeline: &'a Timeline,
    pub area: Rect,
}

impl Bar<'_> {
    /// The row, with the playhead at a moment.
    pub fn line(&self, moment: usize) -> Line {
        let (head, marks) = (self.column(moment), self.marks());
        let cell = |(column, mark): (usize, Option<&Mark>)| {
            let (symbol, ink) = match mark {
                Some(mark) => symbol(&mark.kind),
                None if column == head => ('●', ink::BRIGHT),
                None if self.timeline.is_erased(self.moment(column)) => ('~', ink::TIME.lit(0.75)),
                None if column < head => ('━', ink::TEXT),
                None => ('─', ink::RULE),
            };
            let cell = span(symbol.to_string(), ink);
            if column == head && mark.is_some() { cell.reversed() } else { cell }
        };
        marks.into_iter().enumerate().map(cell).collect()
    }

    /// The moment at a place on the screen, and the mark that is drawn there.
    pub fn point(&self, at: Position) -> Option<(usize, Option<&Mark>)> {
        let column = self.area.contains(at).then(|| usize::from(at.x - self.area.x))?;
        let mark = self.marks()[column];
        Some((mark.map_or(self.moment(column), |it| it.moment), mark))
    }

    /// For each column, its most important mark.
    fn marks(&self) -> Vec<Option<&Mark>> {
        let mut columns = vec![None::<&Mark>; self.area.width.into()];
        for mark in self.timeline.marks() {
            if let Some(held) = columns.get_mut(self.column(mark.moment))
                && held.is_none_or(|it| weight(&it.kind) < weight(&mark.kind))
            {
                *held = Some(mark);
            }
        }
        columns
    }

    fn last_column(&self) -> usize {
        self.area.width.saturating_sub(1).into()
    }

    fn column(&self, moment: usize) -> usize {
        rescale(moment, self.timeline.len(), self.last_column())
    }

    fn moment(&self, column: usize) -> usize {
        rescale(column, self.last_column(), self.timeline.len())
    }
}

/// `n` out of `from` as the nearest number out of `to`.
fn rescale(n: usize, from: usize, to: usize) -> usize {
    ((n as u64 * to as u64 + from as u64 / 2) / from.max(1) as u64) as usize
}

/// A mark in a few words.
pub fn label(mark: &Mark) -> String {
    match &mark.kind {
        MarkKind::Level(layer) => layer_name(*layer),
        MarkKind::Recall(turns) => format!("Recall of {}", text::count(*turns, "turn")),
        MarkKind::Death(_, killer) => format!("Death: {}", text::words(killer)),
        MarkKind::Ending(ending) => text::capital(&text::words(ending)),
        _ => "Fight".into(),
    }
}

/// What the symbols mean.
pub fn legend() -> Vec<Line> {
    let entries = [
        ("0-9 >", ink::GOLD, "the hero comes to the surface, to that depth, or deeper"),
        ("!", ink::BAD, "a fight begins"),
        ("X", ink::BAD, "a hero dies"),
        ("~ R", ink::TIME, "time that was erased, and the recall that erased it"),
        ("#", ink::BRIGHT, "the game ends"),
    ];
    let line =
        |(symbol, ink, means)| vec![span(format!("{symbol:16}"), ink), span(means, ink::TEXT)];
    entries.map(|it| line(it).into()).into()
}

fn symbol(kind: &MarkKind) -> (char, Ink) {
    match kind {
        MarkKind::Level(layer) => {
            (char::from_digit(layer.unsigned_abs(), 10).unwrap_or('>'), ink::GOLD)
        }
        MarkKind::Recall(_) => ('R', ink::TIME),
        MarkKind::Death(..) => ('X', ink::BAD),
        MarkKind::Ending(_) => ('#', ink::BRIGHT),
        _ => ('!', ink::BAD.lit(0.8)),
    }
}

/// Which of the marks in one place is shown.
pub fn weight(kind: &MarkKind) -> u8 {
    match kind {
        MarkKind::Recall(_) => 4,
        MarkKind::Death(..) => 3,
        MarkKind::Ending(_) => 2,
        MarkKind::Level(_) => 1,
        _ => 0,
    }
}
