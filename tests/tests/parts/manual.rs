//! `docs/parts.md` has every part and every key, and its example plays.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use undelve_core::testkit::Walk;
use undelve_core::{GameState, Ruleset, Setup, Sources, parts};

const PAGE: &str = include_str!("../../../docs/parts.md");

fn source(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths
        .map(|it| if it.is_dir() { source(&it) } else { fs::read_to_string(it).unwrap() })
        .collect()
}

/// The fields or variants of each type that is read from content, and never stored.
fn keys_by_type(source: &str) -> Vec<(&str, Vec<String>)> {
    let words = |line: &'_ str| -> Vec<String> {
        line.split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|it| !it.is_empty())
            .map(Into::into)
            .collect()
    };
    let mut types = Vec::new();
    for item in source.split("\n#[derive(").skip(1) {
        let (derives, rest) = item.split_once('\n').unwrap();
        let mut lines = rest.lines().skip_while(|line| line.starts_with(['#', '/']));
        let head = lines.next().unwrap();
        if derives.contains("Deserialize") && !derives.contains("Serialize") && head.ends_with('{')
        {
            let members = lines.take_while(|line| *line != "}").map(str::trim);
            let members = members.filter(|line| !line.is_empty() && !line.starts_with(['#', '/']));
            let key = |line: &str| match line.split_once(": ") {
                Some((field, _)) => words(field).pop().unwrap(),
                None => words(line).remove(0).to_lowercase(),
            };
            types.push((head.rsplit(' ').nth(1).unwrap(), members.map(key).collect()));
        }
    }
    types
}

/// The row for a part, in the section with this heading.
fn row(heading: &str, name: &str) -> &'static str {
    let section = PAGE.split("\n## ").find(|it| it.starts_with(heading)).unwrap();
    let is_its =
        |row: &&str| row.split('|').nth(1).is_some_and(|it| it.contains(&format!("`{name}`")));
    section.lines().find(is_its).unwrap_or_else(|| panic!("{heading} lacks {name}"))
}

#[test]
fn every_part_has_a_row_and_every_key_is_on_the_page() {
    let headings = BTreeMap::from([
        ("effect", "Effects"),
        ("strategy", "Strategies"),
        ("subsystem", "Subsystems"),
        ("verb", "Verbs"),
        ("feature", "Features"),
    ]);
    let source = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/core/src/parts"));
    // The rows of each type, by the lines that register it.
    let mut rows = BTreeMap::<&str, String>::new();
    for (what, name) in parts::registry().behaviours() {
        let row = row(headings[what], name);
        let method = format!(".{what}::<");
        let calls = source.split(&method).filter_map(|it| it.split_once('('));
        for (path, _) in calls.filter(|(_, rest)| rest.starts_with(&format!("{name:?})"))) {
            let type_name = path.trim_end_matches('>').rsplit(':').next().unwrap();
            rows.entry(type_name).or_default().push_str(row);
        }
    }
    for (type_name, rest) in
        source.split("\nimpl Part for ").skip(1).filter_map(|it| it.split_once(' '))
    {
        let name = rest.split('"').nth(1).unwrap();
        let text = if name == "roles" { PAGE } else { row("Keys", name) };
        rows.entry(type_name).or_default().push_str(text);
    }

    let types = keys_by_type(&source);
    assert!(types.len() > 80 && rows.len() > 80, "{} {}", types.len(), rows.len());
    let mut missing = Vec::new();
    for (type_name, keys) in types {
        let text = rows.get(type_name).map_or(PAGE, String::as_str);
        let absent = keys.iter().filter(|key| !text.contains(&format!("`{key}`")));
        missing.extend(absent.map(|key| format!("{type_name}.{key}")));
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_example_plays_by_the_engines_laws() {
    let toml = PAGE.split("```").nth(1).unwrap().trim_start_matches("toml");
    let ruleset = Ruleset::new(&Sources::new().with("parts.md", toml), &parts::registry()).unwrap();
    assert_eq!((ruleset.warnings(), ruleset.overrides().len()), (Vec::new(), 0));
    let start = GameState::new(&ruleset, Setup::seed(1)).unwrap();
    assert!(start.world().things().any(|it| it.kind() == "orc"));
    Walk::new(start).runs(2).length(40).check_laws().unwrap();
}
