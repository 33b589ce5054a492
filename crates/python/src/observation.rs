//! A view as arrays of fixed shapes.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use undelve_core::assist::EchoPath;
use undelve_core::content::{Class, Footing, Terrain};
use undelve_core::{Point, Seen, View};

use crate::error::invalid;
use crate::rules::Rules;

pub const PLANES: [&str; 12] = [
    "visible", "floor", "solid", "door", "stairs", "harmful", "gas", "foe", "creature", "item",
    "scenery", "echo",
];
pub const STATUS: [&str; 9] =
    ["health", "max_health", "x", "y", "layer", "turn", "score", "recall_reach", "rewind_reach"];
/// So many stacks of the pack are shown, and can be named.
pub const STACKS: usize = 52;

/// In the order of [`PLANES`].
#[derive(Clone, Copy)]
enum Plane {
    Visible,
    Floor,
    Solid,
    Door,
    Stairs,
    Harmful,
    Gas,
    Foe,
    Creature,
    Item,
    Scenery,
    Echo,
}

/// The squares within a radius of the viewer, numbered in reading order.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "i64")]
pub struct Window(i32);

impl Default for Window {
    fn default() -> Self {
        Self(10)
    }
}

impl TryFrom<i64> for Window {
    type Error = String;

    fn try_from(radius: i64) -> Result<Self, String> {
        match radius {
            1..=100 => Ok(Self(radius as i32)),
            _ => Err(format!("the radius must be from 1 to 100, not {radius}")),
        }
    }
}

impl Window {
    pub fn of_radius(radius: i64) -> PyResult<Self> {
        radius.try_into().map_err(invalid)
    }

    pub fn side(self) -> usize {
        2 * self.0 as usize + 1
    }

    pub fn area(self) -> usize {
        self.side() * self.side()
    }

    pub fn squares(self, centre: Point) -> impl Iterator<Item = Point> {
        let around = move |middle: i32| middle - self.0..=middle + self.0;
        around(centre.y)
            .flat_map(move |y| around(centre.x).map(move |x| Point::new(x, y, centre.z)))
    }

    fn place(self, centre: Point, at: Point) -> Option<usize> {
        let (x, y) = (at.x - centre.x, at.y - centre.y);
        (at.z == centre.z && x.abs().max(y.abs()) <= self.0)
            .then(|| (y + self.0) as usize * self.side() + (x + self.0) as usize)
    }
}

pub struct Observation {
    window: Window,
    planes: Vec<u8>,
    terrain: Vec<u16>,
    things: Vec<u16>,
    pack: [[u16; 3]; STACKS],
    conditions: Vec<u8>,
    status: [f32; STATUS.len()],
}

impl Observation {
    pub fn new(view: &View, rules: &Rules, window: Window) -> Self {
        let (me, Point { x, y, z }) = (view.me(), view.position());
        let score = rules.score(view);
        let [health, most, x, y, z] = [me.health(), me.max_health(), x, y, z].map(|it| it as f32);
        let [recall, rewind] = [view.recall_reach(), view.rewind_reach()].map(|it| it as f32);
        let mut pack = [[0; 3]; STACKS];
        for (row, stack) in pack.iter_mut().zip(view.stacks()) {
            let count = stack.count.try_into().unwrap_or(u16::MAX);
            *row = [rules.number_of(stack.item.kind()), count, stack.item.is_worn().into()];
        }
        let mut observation = Self {
            window,
            planes: vec![0; PLANES.len() * window.area()],
            terrain: vec![0; window.area()],
            things: vec![0; window.area()],
            pack,
            conditions: rules.conditions.iter().map(|it| me.is(it).into()).collect(),
            status: [health, most, x, y, z, view.turn() as f32, score as f32, recall, rewind],
        };
        observation.add_ground(view);
        observation.add_things(view, rules);
        observation
    }

    fn add_ground(&mut self, view: &View) {
        for (place, at) in self.window.squares(view.position()).enumerate() {
            let Some(terrain) = view.map().terrain(at) else { continue };
            self.terrain[place] = terrain.number().into();
            self.mark(plane_of(terrain), place);
            if view.map().seen(at) == Some(Seen::Visible) {
                self.mark(Plane::Visible, place);
            }
        }
    }

    /// What is added later covers what is there, in the order in which maps are drawn.
    fn add_things(&mut self, view: &View, rules: &Rules) {
        let (window, here) = (self.window, view.position());
        let place = |at| window.place(here, at);
        let remembered = view.map().fixtures_on(here.z).filter(|(at, _)| place(*at).is_some());
        let remembered = remembered.map(|(at, it)| (it.class(), at, it.kind(), false));
        let seen = view.things().iter().chain(view.creatures());
        let seen = seen.map(|it| (it.class(), it.position(), it.kind(), it.is_foe()));
        let mut things: Vec<_> = remembered.chain(seen).collect();
        things.sort_by_key(|it| std::cmp::Reverse(it.0));
        for (class, at, kind, is_foe) in things {
            let Some(place) = place(at) else { continue };
            self.things[place] = rules.number_of(kind);
            let plane = match class {
                Class::Creature if is_foe => Plane::Foe,
                Class::Creature => Plane::Creature,
                Class::Item => Plane::Item,
                Class::Scenery => Plane::Scenery,
                _ => Plane::Harmful,
            };
            self.mark(plane, place);
        }
        view.clouds().filter_map(|it| place(it.at)).for_each(|it| self.mark(Plane::Gas, it));
        let path = view.fact().into_iter().flat_map(|EchoPath(path)| path);
        path.filter_map(place).for_each(|it| self.mark(Plane::Echo, it));
    }

    fn mark(&mut self, plane: Plane, place: usize) {
        self.planes[plane as usize * self.window.area() + place] = 1;
    }

    /// The arrays by name. `batch` is their leading dimensions: none for one observation.
    pub fn arrays<'py>(
        py: Python<'py>,
        all: &[&Self],
        batch: &[usize],
    ) -> PyResult<Bound<'py, PyDict>> {
        let arrays = PyDict::new(py);
        let Some(first) = all.first() else { return Ok(arrays) };
        let side = first.window.side();
        macro_rules! add {
            ($name:literal, $shape:expr, $values:expr) => {
                let array = joined(py, all, &[batch, &$shape].concat(), $values)?;
                arrays.set_item(pyo3::intern!(py, $name), array)?;
            };
        }
        add!("planes", [PLANES.len(), side, side], |it| &it.planes[..]);
        add!("terrain", [side, side], |it| &it.terrain[..]);
        add!("things", [side, side], |it| &it.things[..]);
        add!("pack", [STACKS, 3], |it| it.pack.as_flattened());
        add!("conditions", [first.conditions.len()], |it| &it.conditions[..]);
        add!("status", [STATUS.len()], |it| &it.status[..]);
        Ok(arrays)
    }
}

/// One array of some values from each of several sources.
pub fn joined<'py, S, T: Element + Copy>(
    py: Python<'py>,
    all: &[&S],
    shape: &[usize],
    values: impl Fn(&S) -> &[T],
) -> PyResult<Bound<'py, PyAny>> {
    let mut flat = Vec::with_capacity(shape.iter().product());
    all.iter().for_each(|it| flat.extend_from_slice(values(it)));
    Ok(PyArray1::from_vec(py, flat).reshape(shape)?.into_any())
}

fn plane_of(terrain: &Terrain) -> Plane {
    match terrain.footing() {
        _ if terrain.opens_to().is_some() => Plane::Door,
        _ if terrain.stairs().is_some() => Plane::Stairs,
        Footing::Solid => Plane::Solid,
        Footing::Firm if !terrain.acts_underfoot() => Plane::Floor,
        _ => Plane::Harmful,
    }
}
