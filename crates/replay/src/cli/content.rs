//! `content`: exporting, checking and listing what the game is made of.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value, json};
use undelve_core::content::{Entry, Sheet};
use undelve_core::standard::{self, Difficulty};
use undelve_core::{Catalogue, GameState, Setup};
use undelve_replay::files::write_file;
use undelve_replay::{ContentDirError, load_content};

use crate::console::{Console, Status};
use crate::options::Game;
use crate::output::claim;

/// Work with the content: creatures, items and the numbers behind them
#[derive(clap::Subcommand)]
pub enum Content {
    /// Write the standard content's files to a folder, to read or to change
    Export {
        /// The folder, which is made if need be
        dir: PathBuf,
        /// Replace files that are there already
        #[arg(long)]
        force: bool,
    },
    /// Report every mistake in a folder of changes to the standard content
    Check {
        /// The folder
        dir: PathBuf,
    },
    /// List the creatures, potions, ingredients, equipment and traits
    List {
        #[command(flatten)]
        game: Game,
    },
}

impl Content {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Export { dir, force } => export(&dir, force, console),
            Self::Check { dir } => check(&dir, console),
            Self::List { game } => list(&game.ruleset()?.catalogue(), console),
        }
        .map(|()| Status::Success)
    }
}

fn export(dir: &Path, force: bool, console: &Console) -> Result<()> {
    let sources = standard::sources();
    let files: Vec<_> = sources.files().map(|(name, text)| (dir.join(name), text)).collect();
    let existing = claim(files.iter().map(|(path, _)| path), force)?;
    files.iter().try_for_each(|(path, text)| write_file(path, text.as_bytes(), existing))?;
    let paths: Vec<_> = files.iter().map(|(path, _)| path.to_string_lossy()).collect();
    let text = format!("Wrote {} files to {}", paths.len(), dir.display());
    console.print(&json!({ "files": paths }), text)
}

/// Content can be well written and still make no world, so this builds one too.
fn check(dir: &Path, console: &Console) -> Result<()> {
    let unplaced = |cause: String| json!({"file": null, "line": null, "cause": cause});
    let (problems, error): (_, anyhow::Error) = match load_content(Some(dir), Difficulty::Normal) {
        Ok(ruleset) => match GameState::new(&ruleset, Setup::seed(0)) {
            Ok(_) => return console.print(&json!({"ok": true, "problems": []}), "ok"),
            Err(error) => (vec![unplaced(error.to_string())], error.into()),
        },
        Err(ContentDirError::Content(error)) => {
            let problems = (error.problems().iter())
                .map(|it| json!({"file": it.file(), "line": it.line(), "cause": it.cause()}));
            (problems.collect(), error.into())
        }
        Err(error) => (vec![unplaced(error.to_string())], error.into()),
    };
    if console.is_json() {
        console.print(&json!({"ok": false, "problems": problems}), "")?;
    }
    Err(error)
}

const GROUPS: [&str; 5] = ["creatures", "potions", "ingredients", "equipment", "traits"];

fn group(entry: &Entry) -> Option<&'static str> {
    let has = |tag| entry.sheet.has(tag);
    match entry.section.as_str() {
        "creature" => Some("creatures"),
        "item" if has("potion") && !has("unidentified") => Some("potions"),
        "item" if has("ingredient") => Some("ingredients"),
        "item" if entry.notes.iter().any(|(label, _)| label == "slot") => Some("equipment"),
        "condition" if has("trait") => Some("traits"),
        _ => None,
    }
}

fn list(catalogue: &Catalogue, console: &Console) -> Result<()> {
    let (mut json, mut text) = (Map::new(), String::new());
    for name in GROUPS {
        let entries = catalogue.entries().iter().filter(|it| group(it) == Some(name));
        let entries: Vec<_> = entries.collect();
        writeln!(text, "{name} ({})", entries.len())?;
        for entry in &entries {
            writeln!(text, "  {}", format!("{:<24} {}", entry.kind, entry.description).trim_end())?;
            for (label, note) in notes(entry) {
                writeln!(text, "  {:<24}   {label}: {note}", "")?;
            }
        }
        text.push('\n');
        json.insert(name.into(), entries.into_iter().map(describe).collect());
    }
    console.print(&json, text.trim_end())
}

/// An entry's notes, with those of one label joined.
fn notes(entry: &Entry) -> BTreeMap<&str, String> {
    let mut notes = BTreeMap::<_, Vec<_>>::new();
    for (label, note) in &entry.notes {
        notes.entry(label.as_str()).or_default().push(note.as_str());
    }
    notes.into_iter().map(|(label, all)| (label, all.join(", "))).collect()
}

fn describe(entry: &Entry) -> Value {
    let stats = |sheet: &Sheet| json!(sheet.stats().collect::<BTreeMap<_, _>>());
    let mut json = json!(notes(entry));
    json["kind"] = json!(entry.kind);
    json["description"] = json!(entry.description);
    json["tags"] = entry.sheet.tags().collect();
    json["stats"] = stats(&entry.sheet);
    json["grants"] = stats(&entry.grants);
    if let Some(look) = &entry.look {
        json["name"] = look.name().into();
        json["glyph"] = json!(look.glyph());
        json["colour"] = json!(look.colour());
        json["extra"] = look.extra().clone();
    }
    json
}
