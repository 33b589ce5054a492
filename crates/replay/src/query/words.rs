//! The words of a query.

use std::cmp::Ordering;

use undelve_core::suggestion;

use crate::text::quoted;

/// The orderings that it accepts.
pub(super) type Comparison = &'static [Ordering];

pub(super) fn comparison(sign: &str) -> Result<Comparison, String> {
    use Ordering::{Equal, Greater, Less};
    Ok(match sign {
        "<" | "below" => &[Less],
        "<=" => &[Less, Equal],
        "=" | "==" => &[Equal],
        "!=" => &[Less, Greater],
        ">=" => &[Equal, Greater],
        ">" | "above" => &[Greater],
        _ => return Err(format!("{} is none of <, <=, =, !=, >= and >", quoted(sign))),
    })
}

pub(super) fn known<'a>(
    what: &str,
    word: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<&'a str, String> {
    let names: Vec<_> = names.collect();
    let found = names.iter().copied().find(|name| name.to_lowercase() == word);
    found.ok_or_else(|| format!("unknown {what} {}{}", quoted(word), suggestion(word, names)))
}

/// In lower case, with each sign of comparison as a word of its own.
pub(super) fn words(text: &str) -> Vec<String> {
    let is_sign = |c: &char| "<>=!".contains(*c);
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let runs = letters.split(|c| c.is_whitespace());
    runs.flat_map(|run| run.chunk_by(|a, b| is_sign(a) == is_sign(b)))
        .map(String::from_iter)
        .collect()
}
