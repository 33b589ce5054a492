//! Mutations that keep a document well-formed. Changing bytes alone seldom gets past its syntax.

use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};
use undelve_core::Dice;

const NUMBERS: [i64; 14] = [
    0,
    1,
    -1,
    2,
    100,
    255,
    65_535,
    1_000_000,
    -1_000_000,
    1 << 31,
    (1 << 31) - 1,
    -(1 << 31),
    (1 << 32) - 1,
    i64::MAX,
];
const WORDS: [&str; 6] = ["", "\u{1b}[2J", "0,0,0", "-1,9999,1", "2147483647,2147483647,0", "hero"];

/// Rewrites a text three times in four, and otherwise leaves it to libFuzzer. Gives its new length.
pub fn mutate(
    data: &mut [u8],
    size: usize,
    most: usize,
    seed: u32,
    rewrite: impl FnOnce(&str, &mut Dice) -> Option<String>,
) -> usize {
    let mut dice = Dice::new(seed.into(), 0, "mutate");
    let text = str::from_utf8(&data[..size]).ok().filter(|_| dice.chance(75));
    match text.and_then(|text| rewrite(text, &mut dice)).filter(|it| it.len() <= most) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
}

/// Changes a few values: to an extreme, to another under the same key, or by adding or taking away.
pub fn values(document: &mut Value, dice: &mut Dice) -> Option<()> {
    let mut paths = Vec::new();
    list(document, String::new(), &mut paths);
    for _ in 0..dice.roll(1..=4) {
        let path = dice.pick(&paths)?;
        let key = |path: &'_ str| {
            path.rsplit('/').find(|it| it.parse::<u32>().is_err()).map(str::to_owned)
        };
        let wanted = key(path);
        let other = (0..200).find_map(|_| dice.pick(&paths).filter(|it| key(it) == wanted));
        let other = other.and_then(|it| document.pointer(it)).cloned();
        let Some(value) = document.pointer_mut(path) else { continue };
        match (value, other.filter(|_| dice.chance(40))) {
            (value, Some(other)) => *value = other,
            (Value::Bool(flag), _) => *flag ^= true,
            (Value::Array(items), _) if dice.chance(50) => items.extend(dice.pick(items).cloned()),
            (Value::Array(items), _) => items.retain(|_| dice.chance(60)),
            (Value::Object(keys), _) => keys.retain(|_, _| dice.chance(80)),
            (Value::String(text), _) => *text = (*dice.pick(&WORDS)?).into(),
            (value, _) if dice.chance(5) => *value = json!(u64::MAX),
            (value, _) => *value = json!(dice.pick(&NUMBERS)?),
        }
    }
    Some(())
}

fn list(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(i, it)| list(it, format!("{path}/{i}"), all))
        }
        Value::Object(keys) => {
            keys.iter().for_each(|(key, it)| list(it, format!("{path}/{key}"), all))
        }
        _ => {}
    }
    all.push(path);
}
