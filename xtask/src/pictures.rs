//! Taking from a large set of pictures those that some content names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

/// What stands between quotes after each `opening`.
fn quoted<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(|rest| rest.split('"').next())
}

pub fn print(set: &Path, content: &[PathBuf]) -> Result<()> {
    let read = |file: &Path| fs::read_to_string(file).with_context(|| file.display().to_string());
    let (set, mut outlines) = (serde_json::from_str::<Value>(&read(set)?)?, BTreeMap::new());
    for file in content {
        for name in quoted(&read(file)?, "picture = \"") {
            let body = set["icons"][name]["body"].as_str();
            let body =
                body.with_context(|| format!("{}: the set has no {name:?}", file.display()))?;
            // A path's first move is from the origin even if it is relative, so each goes back there.
            outlines
                .insert(name.to_owned(), quoted(body, " d=\"").collect::<Vec<_>>().join("M0 0"));
        }
    }
    println!("{}", serde_json::to_string_pretty(&outlines)?);
    Ok(())
}
