//! Levels as collections write them: boards in the XSB symbols, among titles and comments.

use crate::level::Level;

const SYMBOLS: &str = "#@+$*. ";
/// No world is wider.
const LONGEST_RUN: usize = 512;

/// The levels of a collection, in order.
///
/// # Errors
/// With the line, if a row of a board has a stray character, or if there is no level.
pub fn levels(text: &str) -> Result<Vec<Level>, String> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).map(|line| (line, rows(line))).collect();
    for (number, three) in (2..).zip(lines.windows(3)) {
        // Taking it for a title would quietly cut the board in two.
        if let [(_, Some(_)), (line, None), (_, Some(_))] = three
            && let Some(inner) = line.trim().strip_prefix('#').and_then(|it| it.strip_suffix('#'))
            && let Some(stray) =
                inner.chars().find(|it| !SYMBOLS.contains(*it) && !"-_".contains(*it))
        {
            return Err(format!("line {number}: {stray:?} is not a symbol of a board"));
        }
    }
    let boards = lines.split(|(_, rows)| rows.is_none());
    let boards = boards.map(|lines| lines.iter().flat_map(|it| it.1.clone()).flatten().collect());
    // A banner of `#` or `*` is no level.
    let is_level = |rows: &Vec<String>| rows.iter().any(|row| row.contains(['@', '+', '$']));
    let levels: Vec<_> = boards.filter(is_level).map(Level::new).collect();
    if levels.is_empty() { Err("there is no level in it".into()) } else { Ok(levels) }
}

/// The row of a board that a line is, if it is one. A compressed line may hold several, between `|`.
fn rows(line: &str) -> Option<Vec<String>> {
    let line = line.split(';').next()?.trim_end().replace(['-', '_', '\u{a0}'], " ");
    let is_walled = line
        .trim()
        .trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ')
        .starts_with(['#', '*']);
    line.split_terminator('|').map(expand).collect::<Option<_>>().filter(|_| is_walled)
}

/// `3#` is `###`.
fn expand(row: &str) -> Option<String> {
    let run = |text: &str| {
        let (times, symbol) = text.split_at_checked(text.len() - 1)?;
        let times = if times.is_empty() { 1 } else { times.parse().ok()? };
        (SYMBOLS.contains(symbol) && times <= LONGEST_RUN).then(|| symbol.repeat(times))
    };
    let row: String =
        row.split_inclusive(|it: char| !it.is_ascii_digit()).map(run).collect::<Option<_>>()?;
    Some(row.trim_end().into())
}
