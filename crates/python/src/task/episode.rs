//! One game of a task. All that it tells an agent is made from the hero's view.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use undelve_core::bot::{Bot, Idle};
use undelve_core::{Action, Outcome, Rejection};

use super::file::Task;
use super::vocabulary::{Choice, Heard};
use crate::error::{invalid, rejected};
use crate::observation::{Observation, joined};
use crate::state::{State, parse};
use crate::view::View;

/// So many words of an unfinished action are shown.
const SAID: usize = 3;

#[pyclass(module = "undelve._native")]
#[derive(Clone)]
pub struct Episode {
    task: Task,
    #[pyo3(get)]
    seed: u64,
    #[pyo3(get)]
    pub state: State,
    pub view: undelve_core::View,
    choice: Choice,
    #[pyo3(get)]
    pub steps: u32,
    /// The sum of the rewards so far.
    #[pyo3(get)]
    pub reward: f64,
    score: i64,
    deepest: i32,
}

/// What an agent is given after a step.
pub struct Sight {
    observation: Observation,
    said: [u16; SAID],
    mask: Vec<bool>,
}

impl Sight {
    /// The observation and the mask. `batch` is their leading dimensions.
    pub fn arrays<'py>(
        py: Python<'py>,
        all: &[&Self],
        batch: &[usize],
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyAny>)> {
        let observations: Vec<_> = all.iter().map(|it| &it.observation).collect();
        let arrays = Observation::arrays(py, &observations, batch)?;
        let said = joined(py, all, &[batch, &[SAID]].concat(), |it| &it.said[..])?;
        arrays.set_item(pyo3::intern!(py, "said"), said)?;
        let words = all.first().map_or(0, |it| it.mask.len());
        Ok((arrays, joined(py, all, &[batch, &[words]].concat(), |it| &it.mask[..])?))
    }
}

impl Episode {
    pub fn sight(&self) -> Sight {
        let task = &self.task.0;
        let said = |place| self.choice.said.get(place).map_or(0, |word: &usize| *word as u16 + 1);
        Sight {
            observation: Observation::new(&self.view, &task.rules, task.settings.window),
            said: std::array::from_fn(said),
            mask: self.choice.mask(&task.vocabulary),
        }
    }

    pub fn check_word(&self, word: i64) -> PyResult<usize> {
        let words = self.task.0.vocabulary.len();
        let known = usize::try_from(word).ok().filter(|it| *it < words);
        known.ok_or_else(|| invalid(format!("an action is from 0 to {}, not {word}", words - 1)))
    }

    /// Whether the word was accepted. One that was not still counts as a step.
    pub fn say(&mut self, word: usize) -> bool {
        match self.choice.say(word, &self.task.0.vocabulary, &self.view) {
            Heard::Whole(action) => self.act(action).is_ok(),
            heard => {
                self.count_step();
                matches!(heard, Heard::Unfinished)
            }
        }
    }

    pub fn count_step(&mut self) {
        self.steps = self.steps.saturating_add(1);
        self.reward += self.task.0.settings.reward.step;
    }

    /// An agent may do only what a player could.
    pub fn act(&mut self, action: Action) -> Result<(), Rejection> {
        self.count_step();
        let played = match action.is_play() {
            true => self.state.play(action),
            false => Err(Rejection::refused("Only a host may do that.")),
        };
        if let Some(view) = played.is_ok().then(|| self.state.hero_view().ok()).flatten() {
            self.view = view;
            self.reward += self.earned();
        }
        self.choice = self.task.0.vocabulary.choice(&self.view);
        played
    }

    fn earned(&mut self) -> f64 {
        let (task, depth) = (&self.task.0, self.deepest.max(self.view.position().z));
        let reward = &task.settings.reward;
        let score = task.rules.score(&self.view);
        let gained = score - std::mem::replace(&mut self.score, score);
        let deeper = depth - std::mem::replace(&mut self.deepest, depth);
        let ending = match self.view.outcome() {
            Outcome::Won(_) => reward.win,
            Outcome::Lost(_) => reward.loss,
            _ => 0.0,
        };
        ending + reward.score * gained as f64 + reward.depth * f64::from(deeper)
    }
}

#[pymethods]
impl Episode {
    #[new]
    pub fn new(task: Task, seed: u64) -> PyResult<Self> {
        let state = task.start(seed)?;
        let view = state.hero_view()?;
        let (choice, deepest) = (task.0.vocabulary.choice(&view), view.position().z);
        let score = task.0.rules.score(&view);
        Ok(Self { task, seed, state, view, choice, steps: 0, reward: 0.0, score, deepest })
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyAny>)> {
        Sight::arrays(py, &[&self.sight()], &[])
    }

    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_vec(py, self.choice.mask(&self.task.0.vocabulary))
    }

    fn step(&mut self, word: i64) -> PyResult<bool> {
        Ok(self.say(self.check_word(word)?))
    }

    fn play(&mut self, action: &str) -> PyResult<()> {
        self.act(parse(action)?).map_err(rejected)
    }

    fn play_bot(&mut self, py: Python<'_>, name: &str) -> PyResult<()> {
        let mut bot = self.task.0.rules.bot(name, self.seed)?;
        while !self.terminated() && !self.truncated() {
            py.check_signals()?;
            _ = self.act(bot.choose(&self.view)).or_else(|_| self.act(Idle.choose(&self.view)));
        }
        Ok(())
    }

    #[getter(view)]
    fn seen(&self) -> View {
        View { view: self.view.clone(), rules: self.task.0.rules.clone() }
    }

    #[getter]
    pub fn turn(&self) -> u64 {
        self.view.turn()
    }

    #[getter]
    pub fn is_won(&self) -> bool {
        matches!(self.view.outcome(), Outcome::Won(_))
    }

    #[getter]
    pub fn terminated(&self) -> bool {
        self.view.outcome().is_over()
    }

    #[getter]
    pub fn truncated(&self) -> bool {
        !self.terminated() && self.steps >= self.task.0.settings.steps.get()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __getnewargs__(&self) -> (Task, u64) {
        (self.task.clone(), self.seed)
    }

    fn __getstate__(&self) -> (Vec<String>, Vec<usize>, u32, f64) {
        (self.state.actions(), self.choice.said.clone(), self.steps, self.reward)
    }

    fn __setstate__(&mut self, pickled: (Vec<String>, Vec<usize>, u32, f64)) -> PyResult<()> {
        let (actions, said, steps, reward) = pickled;
        actions.iter().try_for_each(|action| self.play(action))?;
        said.into_iter().for_each(|word| _ = self.say(word));
        (self.steps, self.reward) = (steps, reward);
        Ok(())
    }
}
