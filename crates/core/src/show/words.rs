//! Small pieces of English.

use std::fmt::Display;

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
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// "+2", "0" or "-1".
pub fn signed(number: i32) -> String {
    if number > 0 { format!("+{number}") } else { number.to_string() }
}

/// "Surface" or "Depth 3".
pub fn layer_name(layer: i32) -> String {
    if layer == 0 { "Surface".into() } else { format!("Depth {layer}") }
}
