//! Many episodes, stepped together on all cores.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use super::episode::{Episode, Sight};
use super::file::Task;
use crate::cores::on_all_cores;
use crate::error::invalid;

#[pyclass(module = "undelve._native")]
pub struct Batch {
    task: Task,
    episodes: Vec<Episode>,
}

struct Stepped {
    sight: Sight,
    reward: f64,
    accepted: bool,
}

impl Stepped {
    fn begun(episode: &Episode) -> Self {
        Self { sight: episode.sight(), reward: 0.0, accepted: true }
    }
}

impl Batch {
    fn arrays<'py>(&self, py: Python<'py>, steps: &[Stepped]) -> PyResult<Bound<'py, PyDict>> {
        let sights: Vec<_> = steps.iter().map(|it| &it.sight).collect();
        let (observation, mask) = Sight::arrays(py, &sights, &[sights.len()])?;
        let (all, episodes) = (PyDict::new(py), || self.episodes.iter());
        all.set_item("observation", observation)?;
        all.set_item("action_mask", mask)?;
        all.set_item("reward", PyArray1::from_iter(py, steps.iter().map(|it| it.reward)))?;
        all.set_item("refused", PyArray1::from_iter(py, steps.iter().map(|it| !it.accepted)))?;
        all.set_item("terminated", PyArray1::from_iter(py, episodes().map(Episode::terminated)))?;
        all.set_item("truncated", PyArray1::from_iter(py, episodes().map(Episode::truncated)))?;
        all.set_item("is_success", PyArray1::from_iter(py, episodes().map(Episode::is_won)))?;
        all.set_item("turn", PyArray1::from_iter(py, episodes().map(|it| it.turn() as i64)))?;
        Ok(all)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python<'_>, task: Task, seeds: Vec<u64>) -> PyResult<Self> {
        let begin = || seeds.par_iter().map(|it| Episode::new(task.clone(), *it)).collect();
        let episodes: PyResult<_> = on_all_cores(py, begin)?;
        Ok(Self { episodes: episodes?, task })
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.arrays(py, &self.episodes.iter().map(Stepped::begun).collect::<Vec<_>>())
    }

    /// An episode that has ended begins again with its seed, and ignores its word.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        words: PyReadonlyArray1<'py, i64>,
        seeds: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (words, seeds, count) = (words.as_array(), seeds.as_array(), self.episodes.len());
        if (words.len(), seeds.len()) != (count, count) {
            return Err(invalid(format!("{count} actions are needed, not {}", words.len())));
        }
        let inputs = self.episodes.iter().zip(words).zip(seeds);
        let inputs = inputs.map(|((it, word), seed)| Ok((it.check_word(*word)?, *seed as u64)));
        let inputs = inputs.collect::<PyResult<Vec<_>>>()?;
        let step = |(episode, (word, seed)): (&mut Episode, (usize, u64))| {
            if episode.terminated() || episode.truncated() {
                *episode = Episode::new(self.task.clone(), seed)?;
                return Ok(Stepped::begun(episode));
            }
            let (before, accepted) = (episode.reward, episode.say(word));
            Ok(Stepped { sight: episode.sight(), reward: episode.reward - before, accepted })
        };
        let all = || self.episodes.par_iter_mut().zip(inputs).map(step).collect();
        let steps: PyResult<Vec<_>> = on_all_cores(py, all)?;
        self.arrays(py, &steps?)
    }

    fn episode(&self, index: usize) -> PyResult<Episode> {
        let episode = self.episodes.get(index).cloned();
        episode.ok_or_else(|| PyIndexError::new_err(format!("there is no environment {index}")))
    }
}
