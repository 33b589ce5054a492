//! `View`: what one hero knows.

use std::sync::Arc;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use undelve_core::assist::route;
use undelve_core::{Action, Name, Navigator, Point};
use undelve_replay::Portrait;

use crate::observation::{Observation, Window};
use crate::picture;
use crate::rules::Rules;

type Square = (i32, i32, i32);

#[pyclass(frozen, module = "undelve")]
pub struct View {
    pub view: undelve_core::View,
    pub rules: Arc<Rules>,
}

#[pyclass(frozen, get_all, module = "undelve")]
pub struct Sighting {
    kind: String,
    name: String,
    position: Square,
    health: i32,
    max_health: i32,
    conditions: Vec<String>,
    is_foe: bool,
    is_worn: bool,
}

#[pymethods]
impl Sighting {
    fn __repr__(&self) -> String {
        format!("<Sighting of {:?} at {:?}>", self.kind, self.position)
    }
}

impl From<&undelve_core::Sighting> for Sighting {
    fn from(it: &undelve_core::Sighting) -> Self {
        Self {
            kind: it.kind().into(),
            name: it.look().name().into(),
            position: square(it.position()),
            health: it.health(),
            max_health: it.max_health(),
            conditions: it.conditions().iter().map(|it| it.kind.to_string()).collect(),
            is_foe: it.is_foe(),
            is_worn: it.is_worn(),
        }
    }
}

fn square(Point { x, y, z }: Point) -> Square {
    (x, y, z)
}

fn strings(names: &[Name]) -> Vec<&str> {
    names.iter().map(Name::as_str).collect()
}

#[pymethods]
impl View {
    #[getter]
    fn turn(&self) -> u64 {
        self.view.turn()
    }

    #[getter]
    fn score(&self) -> i64 {
        self.rules.score(&self.view)
    }

    #[getter]
    fn me(&self) -> Sighting {
        self.view.me().into()
    }

    #[getter]
    fn creatures(&self) -> Vec<Sighting> {
        self.view.creatures().iter().map(Into::into).collect()
    }

    #[getter]
    fn things(&self) -> Vec<Sighting> {
        self.view.things().iter().map(Into::into).collect()
    }

    #[getter]
    fn pack(&self) -> Vec<Sighting> {
        self.view.pack().iter().map(Into::into).collect()
    }

    #[getter]
    fn messages(&self) -> Vec<&str> {
        self.view.notices().iter().map(|it| it.text()).filter(|it| !it.is_empty()).collect()
    }

    fn legal_actions(&self) -> Vec<String> {
        self.view.legal_actions().iter().map(Action::to_string).collect()
    }

    fn find(&self, kind: &str) -> Vec<Square> {
        let (view, map, here) = (&self.view, self.view.map(), self.view.position());
        let (width, height) = (map.size().width(), map.size().height());
        let all = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y, here.z)));
        let has = |at: &Point| {
            map.terrain(*at).is_some_and(|it| it.kind() == kind)
                || map.fixtures_at(*at).any(|it| it.kind() == kind)
                || view.things_at(*at).chain(view.creature_at(*at)).any(|it| it.kind() == kind)
        };
        let mut found: Vec<_> = all.filter(has).collect();
        found.sort_by_key(|at| at.distance(here));
        found.into_iter().map(square).collect()
    }

    fn step_towards(&self, goal: Square) -> Option<String> {
        let goal = Point::new(goal.0, goal.1, goal.2);
        let journey = self.view.map().size().contains(goal).then(|| route(&self.view, goal))??;
        Some(journey.follow(&self.view)?.to_string())
    }

    fn step_exploring(&self) -> Option<String> {
        let journey = Navigator::new(&self.view).avoiding_harm().explore()?;
        Some(journey.follow(&self.view)?.to_string())
    }

    #[pyo3(signature = (radius=10))]
    fn arrays<'py>(&self, py: Python<'py>, radius: i64) -> PyResult<Bound<'py, PyDict>> {
        let observation = Observation::new(&self.view, &self.rules, Window::of_radius(radius)?);
        Observation::arrays(py, &[&observation], &[])
    }

    #[pyo3(signature = (radius=10))]
    fn pixels<'py>(&self, py: Python<'py>, radius: i64) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (pixels, shape) = picture::pixels(&self.view, Window::of_radius(radius)?);
        PyArray1::from_vec(py, pixels).reshape(shape)
    }

    #[getter]
    fn kind_names(&self) -> Vec<&str> {
        strings(&self.rules.kinds)
    }

    #[getter]
    fn condition_names(&self) -> Vec<&str> {
        strings(&self.rules.conditions)
    }

    #[getter]
    fn terrain_names(&self) -> Vec<&str> {
        [""].into_iter()
            .chain(self.rules.ruleset.content().terrains().map(|it| it.kind()))
            .collect()
    }

    pub fn __str__(&self) -> String {
        Portrait::new(&self.view).to_string()
    }

    pub fn _repr_html_(&self) -> String {
        let (me, turn) = (self.view.me(), self.view.turn());
        let (map, health) = (picture::html(&self.view, Window::default()), me.health());
        format!("{map}<p>Turn {turn}. Health {health} of {}.</p>", me.max_health())
    }
}
