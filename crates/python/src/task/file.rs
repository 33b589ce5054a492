//! A task's file: a table `[task]`, and changes to the content.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use serde::Deserialize;
use undelve_core::Sources;
use undelve_replay::files::read_text;

use super::vocabulary::Vocabulary;
use crate::error::{bad_content, bad_file, invalid};
use crate::observation::Window;
use crate::rules::{Rules, game_in};
use crate::state::State;

#[derive(Deserialize)]
struct File {
    task: Settings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    description: String,
    pub steps: std::num::NonZeroU32,
    #[serde(default, rename = "radius")]
    pub window: Window,
    #[serde(default)]
    pub reward: Reward,
    #[serde(default)]
    seeds: Seeds,
    game: Option<PathBuf>,
    #[serde(default)]
    bare: bool,
    kit: Option<String>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reward {
    pub win: f64,
    pub loss: f64,
    pub step: f64,
    pub score: f64,
    pub depth: f64,
}

impl Default for Reward {
    fn default() -> Self {
        Self { win: 1.0, loss: 0.0, step: 0.0, score: 0.0, depth: 0.0 }
    }
}

/// Each is the first seed, and the one after the last.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Seeds {
    train: (u32, u32),
    test: (u32, u32),
}

impl Default for Seeds {
    fn default() -> Self {
        Self { train: (0, 1_000_000_000), test: (1_000_000_000, 1_000_010_000) }
    }
}

/// Blank lines take the place of `[task]`, so that a mistake is told with its true line.
fn content_in(text: &str) -> PyResult<String> {
    let mut document: toml_edit::DocumentMut = text.parse().map_err(bad_content)?;
    document.remove("task");
    let rest = document.to_string();
    let mut lines: Vec<_> = rest.lines().collect();
    let before = text.lines().zip(&lines).take_while(|(old, new)| old == *new).count();
    let removed = text.lines().count().saturating_sub(lines.len());
    lines.splice(before..before, vec![""; removed]);
    Ok(lines.join("\n"))
}

pub struct Loaded {
    pub settings: Settings,
    pub rules: Arc<Rules>,
    pub vocabulary: Vocabulary,
    path: PathBuf,
    text: String,
}

#[pyclass(frozen, from_py_object, module = "undelve")]
#[derive(Clone)]
pub struct Task(pub Arc<Loaded>);

#[pymethods]
impl Task {
    /// A pickle passes the text, so that a worker needs no copy of the file.
    #[new]
    #[pyo3(signature = (path, text=None))]
    fn new(path: PathBuf, text: Option<String>) -> PyResult<Self> {
        let text = text.map_or_else(|| read_text(&path).map_err(bad_file), Ok)?;
        let name = path.display().to_string();
        let file = toml::from_str::<File>(&text);
        let settings = file.map_err(|why| bad_content(format!("{name}: {why}")))?.task;
        let Seeds { train, test } = settings.seeds;
        if train.0 >= train.1 || test.0 >= test.1 || (train.0 < test.1 && test.0 < train.1) {
            let why =
                "the train and test seeds must be ranges that are not empty and do not overlap";
            return Err(bad_content(format!("{name}: {why}")));
        }
        let game =
            game_in(settings.game.as_ref().map(|it| path.with_file_name("").join(it)).as_deref())?;
        let changes = Sources::new()
            .with("bare", if settings.bare { "feature = false" } else { "" })
            .with(&name, &content_in(&text)?);
        let ruleset = game.ruleset_of(game.sources().clone().followed_by(&changes), None);
        let rules = Rules::new(game, ruleset.map_err(bad_content)?);
        let vocabulary = Vocabulary::new(&rules.catalogue, settings.window);
        let path = std::path::absolute(path)?;
        Ok(Self(Arc::new(Loaded { settings, rules, vocabulary, path, text })))
    }

    #[getter]
    fn description(&self) -> &str {
        &self.0.settings.description
    }

    #[getter]
    fn radius(&self) -> usize {
        self.0.settings.window.side() / 2
    }

    #[getter]
    fn action_names(&self) -> Vec<String> {
        self.0.vocabulary.names()
    }

    fn seeds<'py>(&self, py: Python<'py>, split: &str) -> PyResult<Bound<'py, PyAny>> {
        let range = match split {
            "train" => self.0.settings.seeds.train,
            "test" => self.0.settings.seeds.test,
            _ => return Err(invalid(format!("the split is \"train\" or \"test\", not {split:?}"))),
        };
        py.import("builtins")?.call_method1("range", range)
    }

    pub fn start(&self, seed: u64) -> PyResult<State> {
        let Loaded { rules, settings, .. } = &*self.0;
        Ok(State::at(rules.clone(), rules.begin(seed, settings.kit.as_deref())?))
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __getnewargs__(&self) -> (PathBuf, String) {
        (self.0.path.clone(), self.0.text.clone())
    }
}
