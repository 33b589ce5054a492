//! An episode played line by line, through the plain mode.

use std::collections::VecDeque;
use std::rc::Rc;

use pyo3::prelude::*;
use undelve_core::{Action, HeroId, View};
use undelve_ui::plain::{Conversation, Round};
use undelve_ui::session::{Phase, Session, Update};
use undelve_ui::{NoStorage, Ui};

use super::episode::Episode;
use super::file::Task;
use crate::error::invalid;

#[pyclass(module = "undelve._native")]
pub struct TextEpisode(Conversation<Played>);

struct Played {
    episode: Episode,
    updates: VecDeque<Update>,
}

impl Session for Played {
    fn update(&mut self, _ui: &mut Ui) -> undelve_ui::Result<Option<Update>> {
        Ok(self.updates.pop_front())
    }

    fn send(&mut self, action: Action) -> undelve_ui::Result<()> {
        let played = self.episode.act(action);
        let view = || self.episode.view.clone().into();
        self.updates.push_back(played.map_or_else(Update::Rejected, |()| view()));
        Ok(())
    }

    fn phase(&self) -> Phase {
        match self.episode.truncated() {
            true => Phase::Waiting("No steps are left.".into()),
            false => Phase::Ready,
        }
    }

    fn past(&mut self, turns_ago: u32) -> Option<View> {
        self.episode.state.now.view_at(HeroId::FIRST, turns_ago)
    }
}

/// It is made for each line, since it cannot pass between threads as a Python object must.
fn ui(episode: &Episode) -> Ui {
    Ui::new(episode.state.rules.game.clone(), Rc::new(NoStorage))
}

#[pymethods]
impl TextEpisode {
    #[new]
    fn new(task: Task, seed: u64) -> PyResult<Self> {
        let episode = Episode::new(task, seed)?;
        let (ui, catalogue) = (ui(&episode), episode.state.rules.catalogue.clone());
        let updates = [Update::Catalogue(catalogue), episode.view.clone().into()].into();
        Ok(Self(Conversation::new(Played { episode, updates }, true, &ui)))
    }

    /// A line that takes no action counts as one step, so that every episode ends.
    fn say(&mut self, py: Python<'_>, line: Option<&str>) -> PyResult<String> {
        let (mut ui, before) = (ui(&self.0.session.episode), self.0.session.episode.steps);
        line.into_iter().for_each(|line| self.0.script.push(&format!("{}\n", line.trim_end())));
        while self.0.round(&mut ui).map_err(invalid)? == Round::Moved {
            py.check_signals()?;
        }
        if line.is_some() && self.0.session.episode.steps == before {
            self.0.session.episode.count_step();
        }
        Ok(self.0.take_said())
    }

    #[getter]
    fn episode(&self) -> Episode {
        self.0.session.episode.clone()
    }
}
