//! Lines as rows of a given width.

use ratatui_core::style::{Color, Modifier, Style};
use ratatui_core::text::Span;
use undelve_core::content::Colour;
use undelve_core::show::{self, Gauge, Line, palette};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::shade::Shade;
use crate::theme::{Colours, Theme};

/// One row of styled cells.
pub type Row = ratatui_core::text::Line<'static>;

/// A colour, as a cell has it.
pub fn colour(Colour(red, green, blue): Colour) -> Color {
    Color::Rgb(red, green, blue)
}

fn styled(span: &show::Span) -> Span<'static> {
    let weight = if span.bold { Modifier::BOLD } else { Modifier::empty() };
    Span::styled(span.text.clone(), Style::new().fg(colour(span.colour)).add_modifier(weight))
}

impl Theme {
    /// A line as one row, as wide as it comes.
    pub fn natural(self, line: &Line) -> Row {
        let mut row = self.words(line);
        row.spans.extend((!line.figure.is_empty()).then(|| "  ".into()));
        row.spans.extend(line.figure.iter().map(styled));
        row
    }

    /// A line as one row. If its words and its figure do not both fit, the words are cut.
    pub fn row(self, line: &Line, width: u16) -> Row {
        let figure: Row = line.figure.iter().map(styled).collect();
        let room = usize::from(width).saturating_sub(figure.width());
        let mut row = cut(self.words(line), room.saturating_sub((figure.width() > 0).into()));
        if figure.width() > 0 || line.gauge.is_some() {
            row.push_span(" ".repeat(room.saturating_sub(row.width())));
            row.spans.extend(figure.spans);
        }
        line.gauge.map(|gauge| self.filled(&row, gauge, width)).unwrap_or(row)
    }

    /// Lines broken between words to fit a width. The indentation of each carries on below it.
    pub fn wrap(self, lines: &[Line], width: u16) -> Vec<Row> {
        let rows = |line: &Line| match line.clipped {
            true => vec![self.row(line, width)],
            false => broken(self.words(line), usize::from(width).max(1)),
        };
        lines.iter().flat_map(rows).collect()
    }

    fn words(self, line: &Line) -> Row {
        let icon = line.icon.iter().map(|look| {
            show::span(format!("{} ", self.glyph(look)), palette::legible(look.colour())).bold()
        });
        icon.map(|it| styled(&it)).chain(line.spans.iter().map(styled)).collect()
    }

    fn filled(self, row: &Row, gauge: Gauge, width: u16) -> Row {
        let (part, whole) = (i128::from(gauge.part), i128::from(gauge.whole.max(1)));
        // Rounded up, so that anything left shows.
        let full = (part.clamp(0, whole) * i128::from(width) + whole - 1) / whole;
        let mut column = 0;
        let mut cell = |c: char, style: Style| {
            let is_full = column < full;
            column += c.width().unwrap_or(0) as i128;
            Span::styled(
                c.to_string(),
                match (is_full, self.colours) {
                    (true, Colours::None) => style.add_modifier(Modifier::REVERSED),
                    (true, _) => style.bg(colour(gauge.colour)),
                    (false, _) => style.bg(colour(palette::PAPER.mix(gauge.colour, 0.22))),
                },
            )
        };
        let letters = row.spans.iter().flat_map(|it| it.content.chars().map(|c| (c, it.style)));
        letters.map(|(c, style)| cell(c, style)).collect()
    }
}

/// No wider than `width`, with an ellipsis if something was lost.
fn cut(row: Row, width: usize) -> Row {
    if row.width() <= width {
        return row;
    }
    let (mut used, mut short) = (1, Row::default());
    for span in &row.spans {
        let fits = |c: &char| {
            used += c.width().unwrap_or(0);
            used <= width
        };
        let kept: String = span.content.chars().take_while(fits).collect();
        short.push_span(Span::styled(kept, span.style));
    }
    short.spans.extend((width > 0).then(|| styled(&show::span("…", palette::FAINT))));
    short
}

fn broken(whole: Row, width: usize) -> Vec<Row> {
    if whole.width() <= width {
        return vec![whole];
    }
    let spaces = whole.spans.iter().flat_map(|it| it.content.chars()).take_while(|c| *c == ' ');
    let indent = spaces.count().min(width / 2);
    let (mut rows, mut row, mut used) = (Vec::new(), Row::default(), 0);
    for (word, style) in pieces(&whole, width - indent) {
        if used + word.trim_end().width() > width && used > indent {
            rows.push(std::mem::replace(&mut row, Row::raw(" ".repeat(indent))));
            used = indent;
        }
        used += word.width();
        row.push_span(Span::styled(word, style));
    }
    rows.push(row);
    rows
}

/// Words with their trailing space. One that is too long for any row comes in parts.
fn pieces(row: &Row, longest: usize) -> Vec<(String, Style)> {
    let mut pieces = Vec::new();
    for span in &row.spans {
        for word in span.content.split_inclusive(' ') {
            let (mut piece, mut used) = (String::new(), 0);
            for c in word.chars() {
                let width = c.width().unwrap_or(0);
                if used + width > longest && c != ' ' {
                    pieces.push((std::mem::take(&mut piece), span.style));
                    used = 0;
                }
                used += width;
                piece.push(c);
            }
            pieces.push((piece, span.style));
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use undelve_core::show::{line, span};

    use super::*;

    fn wrapped(text: &str, width: u16) -> Vec<String> {
        let rows = Theme::default().wrap(&[line(text, palette::TEXT)], width);
        rows.iter().map(|it| it.to_string().trim_end().to_owned()).collect()
    }

    #[test]
    fn wrapping_loses_nothing() {
        assert_eq!(wrapped("the rat bites you", 9), ["the rat", "bites you"]);
        assert_eq!(wrapped("  the rat bites", 9), ["  the rat", "  bites"]);
        assert_eq!(wrapped("a /long/long/path", 6), ["a", "/long/", "long/p", "ath"]);
        assert_eq!(wrapped("日本語", 4), ["日本", "語"]);
    }

    #[test]
    fn a_figure_always_shows() {
        let goblin = line("goblin", palette::TEXT).figure(span("8/8", palette::TEXT));
        assert_eq!(Theme::default().row(&goblin, 12).to_string(), "goblin   8/8");
        assert_eq!(Theme::default().row(&goblin, 8).to_string(), "gob… 8/8");
    }

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(wrapped("a\x1b[2J", 20), [r"a\u{1b}[2J"]);
    }
}
