//! `State`: a game's state, and the actions that led to it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use rayon::prelude::*;
use undelve_core::bot::{Bot, Idle};
use undelve_core::{Action, Dice, GameState, HeroId, Ignoring, Rejection, try_step};
use undelve_replay::{Existing, Log};

use crate::cores::{interruptibly, on_all_cores};
use crate::error::{bad_file, bad_log, invalid, rejected};
use crate::rules::{Rules, STANDARD};
use crate::view::View;

const MOST_ROLLOUTS: usize = 100_000;

#[pyclass(frozen, from_py_object, module = "undelve")]
#[derive(Clone)]
pub struct State {
    pub rules: Arc<Rules>,
    pub now: GameState,
    /// Where its log begins.
    start: GameState,
    actions: im::Vector<Action>,
}

impl State {
    pub fn at(rules: Arc<Rules>, start: GameState) -> Self {
        Self { rules, now: start.clone(), start, actions: im::Vector::new() }
    }

    pub fn play(&mut self, action: Action) -> Result<(), Rejection> {
        self.now = try_step(&self.now, action.clone())?;
        self.actions.push_back(action);
        Ok(())
    }

    /// What the first hero who is due sees, or else the first hero.
    pub fn hero_view(&self) -> PyResult<undelve_core::View> {
        let hero = self.now.due().first().copied().unwrap_or(HeroId::FIRST);
        self.now.view(hero).ok_or_else(|| invalid("no hero has joined this game"))
    }

    fn beginning(log: &Log) -> Self {
        let ruleset = log.start().ruleset();
        Self::at(Rules::new(STANDARD.of_rules(ruleset), ruleset.clone()), log.start().clone())
    }

    /// Whether the game went on. An action that is refused is replaced by doing nothing.
    fn play_bot(&mut self, bot: &mut dyn Bot) -> bool {
        let Ok(view) = self.hero_view() else { return false };
        !self.now.is_over()
            && self.play(bot.choose(&view)).or_else(|_| self.play(Idle.choose(&view))).is_ok()
    }
}

pub fn parse(action: &str) -> PyResult<Action> {
    action.parse().map_err(rejected)
}

#[pymethods]
impl State {
    #[staticmethod]
    #[pyo3(signature = (seed, *, kit=None, difficulty=None, content=None, game=None))]
    fn new(
        py: Python<'_>,
        seed: u64,
        kit: Option<&str>,
        difficulty: Option<&str>,
        content: Option<PathBuf>,
        game: Option<PathBuf>,
    ) -> PyResult<Self> {
        py.detach(|| {
            let rules = Rules::load(game.as_deref(), content.as_deref(), difficulty)?;
            Ok(Self::at(rules.clone(), rules.begin(seed, kit)?))
        })
    }

    #[staticmethod]
    #[pyo3(signature = (path, at=None))]
    fn from_log(py: Python<'_>, path: PathBuf, at: Option<i64>) -> PyResult<Self> {
        py.detach(|| {
            let log = Log::read(path, &*STANDARD).map_err(bad_file)?;
            let last = log.len() as i64;
            let moment = at.map_or(last, |at| if at < 0 { last + 1 + at } else { at });
            if !(0..=last).contains(&moment) {
                return Err(PyIndexError::new_err(format!("the log has moments 0 to {last}")));
            }
            let now = log.replay().play_to(moment as usize).map_err(bad_log)?.clone();
            let actions = log.actions().take(moment as usize).cloned().collect();
            Ok(Self { now, actions, ..Self::beginning(&log) })
        })
    }

    #[pyo3(signature = (seed, *, kit=None))]
    fn new_game(&self, py: Python<'_>, seed: u64, kit: Option<&str>) -> PyResult<Self> {
        py.detach(|| Ok(Self::at(self.rules.clone(), self.rules.begin(seed, kit)?)))
    }

    fn step(&self, action: &str) -> PyResult<Self> {
        let mut next = self.clone();
        next.play(parse(action)?).map_err(rejected)?;
        Ok(next)
    }

    fn legal_actions(&self) -> Vec<String> {
        self.now.legal_actions().iter().map(Action::to_string).collect()
    }

    #[pyo3(signature = (hero=None))]
    fn view(&self, hero: Option<u8>) -> PyResult<View> {
        let view = match hero {
            None => self.hero_view()?,
            Some(number) => (self.now.view(HeroId::new(number)))
                .ok_or_else(|| invalid(format!("there is no hero {number}")))?,
        };
        Ok(View { view, rules: self.rules.clone() })
    }

    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let events = self.now.report().events().iter().map(|it| it.to_json());
        let json = events.collect::<serde_json::Value>().to_string();
        py.import("json")?.call_method1("loads", (json,))
    }

    fn reseeded(&self, seed: u64) -> Self {
        Self::at(self.rules.clone(), self.now.reseeded(seed))
    }

    #[pyo3(signature = (*, clock=false, dice=false, ids=false, explored=false))]
    fn position_key(&self, clock: bool, dice: bool, ids: bool, explored: bool) -> String {
        let ignoring = Ignoring { clock: !clock, dice: !dice, ids: !ids, explored: !explored };
        format!("{:?}", self.now.position_key(ignoring))
    }

    #[pyo3(signature = (count, steps, *, bot="random", seed=0))]
    fn rollouts(
        &self,
        py: Python<'_>,
        count: usize,
        steps: usize,
        bot: &str,
        seed: u64,
    ) -> PyResult<Vec<Self>> {
        if count > MOST_ROLLOUTS {
            return Err(invalid(format!("at most {MOST_ROLLOUTS} rollouts are made at once")));
        }
        interruptibly(py, |stop| {
            let roll_out = |index: usize| {
                let dice = &mut Dice::new(seed, index as u64, "rollout");
                let seed = u64::from(dice.word()) << 32 | u64::from(dice.word());
                let (mut state, mut bot) = (self.reseeded(seed), self.rules.bot(bot, seed)?);
                (0..steps).all(|_| !stop.load(Relaxed) && state.play_bot(&mut *bot));
                Ok(state)
            };
            (0..count).into_par_iter().map(roll_out).collect()
        })?
    }

    #[pyo3(signature = (path, *, replace=false))]
    pub fn save_log(&self, py: Python<'_>, path: PathBuf, replace: bool) -> PyResult<()> {
        let existing = if replace { Existing::Replace } else { Existing::Keep };
        let log = || Log::record(&self.start, self.actions.iter().cloned());
        py.detach(|| log().save(path, existing)).map_err(bad_file)
    }

    #[getter]
    pub fn actions(&self) -> Vec<String> {
        self.actions.iter().map(Action::to_string).collect()
    }

    #[getter]
    fn turn(&self) -> u64 {
        self.now.turn()
    }

    #[getter]
    fn fingerprint(&self) -> String {
        self.now.fingerprint().to_string()
    }

    #[getter]
    fn outcome(&self) -> &str {
        self.now.outcome().name()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.now.is_over()
    }

    #[getter]
    fn is_won(&self) -> bool {
        matches!(self.now.outcome(), undelve_core::Outcome::Won(_))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.now == other.now
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.now.fingerprint().hash(&mut hasher);
        hasher.finish()
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    /// A pickle holds a log, so every later release opens it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let log = py.detach(|| Log::record(&self.start, self.actions.iter().cloned()).to_text());
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (log.map_err(bad_file)?,)))
    }

    #[staticmethod]
    fn _unpickle(py: Python<'_>, log: &str) -> PyResult<Self> {
        py.detach(|| {
            let log = Log::parse("pickle", log.as_bytes(), &*STANDARD).map_err(bad_file)?;
            let now = log.replay().finish().map_err(bad_log)?;
            Ok(Self { now, actions: log.actions().cloned().collect(), ..Self::beginning(&log) })
        })
    }

    fn __repr__(&self) -> String {
        format!("<State at turn {}, {}>", self.turn(), undelve_core::harmless(self.outcome()))
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.view(None)?.__str__())
    }

    fn _repr_html_(&self) -> PyResult<String> {
        Ok(self.view(None)?._repr_html_())
    }
}

#[pyfunction]
pub fn step_all(
    py: Python<'_>,
    mut states: Vec<State>,
    actions: Vec<String>,
) -> PyResult<Vec<State>> {
    if states.len() != actions.len() {
        return Err(invalid(format!("{} states, but {} actions", states.len(), actions.len())));
    }
    let play = |(index, (state, action)): (usize, (&mut State, &String))| {
        let action = action.parse().map_err(|why| format!("{why}"));
        let played = action.and_then(|it| state.play(it).map_err(|why| why.to_string()));
        played.err().map(|why| rejected(format!("action {index}: {why}")))
    };
    let first_error = || states.par_iter_mut().zip(&actions).enumerate().find_map_first(play);
    on_all_cores(py, first_error)?.map_or(Ok(states), Err)
}
