//! Styled text: made harmless on the way in, and wrapped to fit.

use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use undelve_core::content::Look;
use undelve_core::harmless;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Theme;
use super::ink::{self, Ink};

/// A line of styled text.
pub type Line = ratatui::text::Line<'static>;

/// Anyone's words, in a colour.
pub fn span(text: impl AsRef<str>, ink: Ink) -> Span<'static> {
    Span::styled(harmless(text.as_ref()).into_owned(), ink)
}

/// A line of one colour.
pub fn line(text: impl AsRef<str>, ink: Ink) -> Line {
    span(text, ink).into()
}

/// The title of a part of a page.
pub fn heading(text: impl AsRef<str>) -> Line {
    span(text, ink::GOLD).bold().into()
}

/// A faint label and its value.
pub fn labelled(label: &str, value: impl AsRef<str>) -> Line {
    vec![span(format!("{label} "), ink::FAINT), span(value, ink::TEXT)].into()
}

/// Text from the content, which may have line breaks of its own.
pub fn prose(text: &str, ink: Ink) -> impl Iterator<Item = Line> {
    text.trim().lines().map(move |it| line(it, ink))
}

/// The character for a look: its finer one if the terminal has it, and always one cell wide.
pub fn glyph(look: &Look, theme: Theme) -> char {
    let hint = |key| look.extra().get(key)?.as_str()?.chars().next();
    let choices = [hint("unicode"), Some(look.glyph()), hint("ascii")];
    choices.into_iter().flatten().find(|c| fits(*c, theme)).unwrap_or('?')
}

/// Whether a character can stand for a square.
pub fn fits(c: char, theme: Theme) -> bool {
    c.width() == Some(1) && (c.is_ascii() || !theme.ascii)
}

/// A look's glyph, and a name beside it.
pub fn badge(look: &Look, name: impl AsRef<str>, theme: Theme) -> Line {
    let glyph = span(format!("{} ", glyph(look, theme)), Ink::from(look.colour()).legible());
    vec![glyph.bold(), span(name, ink::BRIGHT)].into()
}

/// With a capital first letter.
pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// A key of the content as words: `cave-rat` is "cave rat".
pub fn words(key: &str) -> String {
    key.replace(['-', '_'], " ")
}

/// "1 turn", "2 turns".
pub fn count(n: impl Into<u64>, noun: &str) -> String {
    match n.into() {
        1 => format!("1 {noun}"),
        n => format!("{n} {noun}s"),
    }
}

/// `left` and `right` at the two ends of a line. If both do not fit, `left` is cut.
pub fn spread(left: Line, right: Line, width: u16) -> Line {
    let gap = usize::from(right.width() > 0);
    let room = usize::from(width).saturating_sub(right.width());
    let mut line = cut(left, room.saturating_sub(gap));
    line.push_span(" ".repeat(room.saturating_sub(line.width())));
    line.spans.extend(right.spans);
    line
}

/// No wider than `width`, with an ellipsis if something was lost.
pub fn cut(line: Line, width: usize) -> Line {
    if line.width() <= width {
        return line;
    }
    let (mut used, mut short) = (1, Line::default());
    for span in &line.spans {
        let fits = |c: &char| {
            used += c.width().unwrap_or(0);
            used <= width
        };
        short.push_span(Span::styled(
            span.content.chars().take_while(fits).collect::<String>(),
            span.style,
        ));
    }
    short.spans.extend((width > 0).then(|| span("…", ink::FAINT)));
    short
}

/// Lines broken between words to fit a width. The indentation of each carries on below it.
pub fn wrap(lines: &[Line], width: u16) -> Vec<Line> {
    let width = usize::from(width).max(1);
    let mut wrapped = Vec::new();
    for line in lines {
        if line.width() <= width {
            wrapped.push(line.clone());
            continue;
        }
        let spaces = line.spans.iter().flat_map(|it| it.content.chars()).take_while(|c| *c == ' ');
        let indent = spaces.count().min(width / 2);
        let (mut row, mut used) = (Line::default(), 0);
        for (word, style) in pieces(line, width - indent) {
            if used + word.trim_end().width() > width && used > indent {
                wrapped.push(std::mem::replace(&mut row, Line::raw(" ".repeat(indent))));
                used = indent;
            }
            used += word.width();
            row.push_span(Span::styled(word, style));
        }
        wrapped.push(row);
    }
    wrapped
}

/// Words with their trailing space. One that is too long for any line comes in parts.
fn pieces(line: &Line, longest: usize) -> Vec<(String, Style)> {
    let mut pieces = Vec::new();
    for span in &line.spans {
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
    use super::*;

    fn wrapped(text: &str, width: u16) -> Vec<String> {
        let rows = wrap(&[line(text, ink::TEXT)], width);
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
    fn the_right_end_of_a_spread_always_shows() {
        let spread = |width| spread(line("goblin", ink::TEXT), line("8/8", ink::TEXT), width);
        assert_eq!(spread(12).to_string(), "goblin   8/8");
        assert_eq!(spread(8).to_string(), "gob… 8/8");
    }

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(line("a\x1b[2J", ink::TEXT).to_string(), r"a\u{1b}[2J");
    }
}
