//! `content`: exporting, checking and listing what the game is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value, json};
use undelve_core::content::{Entry, Override, Problem, Sheet, Warning};
use undelve_core::show::count;
use undelve_core::{Catalogue, Game, GameState, Setup};

use super::console::{Console, Status};
use super::options;
use super::output::claim;
use crate::command::ContentOptions;
use crate::content::exported_name;
use crate::files::write_file;
use crate::{ContentDirError, LoadedRules, load_rules};

/// Work with the content: creatures, items and the numbers behind them
#[derive(clap::Subcommand)]
pub enum Content {
    /// Write the game's content files to a folder, to read or to change
    Export {
        /// The folder, which is made if need be
        dir: PathBuf,
        /// Replace files that are there already
        #[arg(long)]
        force: bool,
    },
    /// Report a folder's mistakes, what it never uses, and what it overrides
    ///
    /// Exit 2 is content that does not load or makes no world. Exit 1 is content that plays, but
    /// with mistakes.
    Check {
        /// The folder of changes [default: none, to check the game of --game]
        dir: Option<PathBuf>,
    },
    /// List the creatures, the items and more
    List {
        #[command(flatten)]
        content: ContentOptions,
    },
}

impl Content {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        match self {
            Self::Export { dir, force } => export(&dir, force, game, console),
            Self::Check { dir } => return check(dir.as_deref(), game, console),
            Self::List { content } => {
                list(&options::ruleset(&content, game, console)?.catalogue(), game, console)
            }
        }
        .map(|()| Status::Success)
    }
}

fn export(dir: &Path, force: bool, game: &Game, console: &Console) -> Result<()> {
    let sources = game.sources();
    let files: Vec<_> =
        sources.files().map(|(name, text)| (dir.join(exported_name(name)), text)).collect();
    let existing = claim(files.iter().map(|(path, _)| path), force)?;
    files.iter().try_for_each(|(path, text)| write_file(path, text.as_bytes(), existing))?;
    let paths: Vec<_> = files.iter().map(|(path, _)| path.to_string_lossy()).collect();
    let text = format!("Wrote {} files to {}", paths.len(), dir.display());
    console.print(&json!({ "files": paths }), text)
}

/// Content can be well written and still make no world, so this builds one too.
fn check(dir: Option<&Path>, game: &Game, console: &Console) -> Result<Status> {
    anyhow::ensure!(dir.is_some() || game.host().is_some(), "name the folder to check");
    let LoadedRules { ruleset, warnings: said, .. } = match load_rules(game, dir, None) {
        Ok(loaded) => loaded,
        Err(ContentDirError::Content(error)) => {
            return refuse(error.problems().iter().map(located).collect(), error.into(), console);
        }
        Err(error) => return refuse(vec![unlocated(&error)], error.into(), console),
    };
    said.iter().for_each(|warning| console.warn(warning));
    if let Err(error) = GameState::new(&ruleset, Setup::seed(0)) {
        return refuse(vec![unlocated(&error)], error.into(), console);
    }

    let (warnings, overrides) = (ruleset.warnings(), ruleset.overrides());
    let (unused, mistakes): (Vec<_>, Vec<_>) =
        warnings.iter().partition(|it| matches!(it, Warning::Unused(_)));
    // What is left are the warnings about the folder itself.
    let of_content: BTreeSet<_> = warnings.iter().map(ToString::to_string).collect();
    let mut problems: Vec<_> =
        said.iter().filter(|it| !of_content.contains(*it)).map(unlocated).collect();
    problems.extend(mistakes.iter().map(|it| located(it.problem())));

    let mut text = String::new();
    if !overrides.is_empty() {
        writeln!(text, "overrides ({})", overrides.len())?;
        overrides.iter().try_for_each(|it| writeln!(text, "  {it}"))?;
    }
    text += &match (problems.len(), unused.len()) {
        (0, 0) => "ok".into(),
        (0, unused) => format!("it works, with {}", count(unused, "warning")),
        (problems, _) => format!("it plays, but not as written: {}", count(problems, "mistake")),
    };
    let json = json!({
        "ok": problems.is_empty(),
        "problems": problems,
        "unused": unused.iter().map(|it| located(it.problem())).collect::<Value>(),
        "overrides": overrides.iter().map(changed).collect::<Value>(),
    });
    let printed = console.print(&json, text);
    if problems.is_empty() { printed.map(|()| Status::Success) } else { Ok(Status::Negative) }
}

/// The error stands even if no one reads the output.
fn refuse(problems: Vec<Value>, error: anyhow::Error, console: &Console) -> Result<Status> {
    if console.is_json() {
        _ = console
            .print(&json!({"ok": false, "problems": problems, "unused": [], "overrides": []}), "");
    }
    Err(error)
}

fn located(problem: &Problem) -> Value {
    json!({"file": problem.file(), "line": problem.line(), "cause": problem.cause()})
}

fn unlocated(cause: &impl ToString) -> Value {
    json!({"file": null, "line": null, "cause": cause.to_string()})
}

fn changed(it: &Override) -> Value {
    json!({"file": it.file(), "line": it.line(), "key": it.key(), "value": it.value(), "was": it.before()})
}

fn list(catalogue: &Catalogue, game: &Game, console: &Console) -> Result<()> {
    let (mut json, mut text) = (Map::new(), String::new());
    let groups = game.presenter().listing();
    let group = |entry| groups.iter().find(|(_, takes)| takes(entry)).map(|(name, _)| *name);
    for name in groups.chunk_by(|a, b| a.0 == b.0).map(|run| run[0].0) {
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
