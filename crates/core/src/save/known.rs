//! A map of what someone knows, stored by how it differs from another.

use serde::{Deserialize, Serialize};

use crate::data::is_default;
use crate::geometry::Point;
use crate::grid::{Grid, Strip};
use crate::world::{Violation, World, ensure};

/// Nearly all that is known is true, so it need not be spelt out a second time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Known {
    /// Runs eastward on which the map has the world's own terrain. For each: how many squares come
    /// between it and the one before, in reading order, and its length.
    #[serde(skip_serializing_if = "is_default")]
    right: Vec<(u32, u16)>,
    /// The other squares that differ.
    #[serde(skip_serializing_if = "is_default")]
    wrong: Vec<Strip>,
}

impl Known {
    pub fn between(base: &Grid, map: &Grid, world: &World) -> Self {
        let (width, height) = (world.size().width(), world.size().height());
        let (right, wrong): (Vec<_>, Vec<_>) =
            map.changes_from(base).into_iter().partition(|(at, id)| world.terrain.get(*at) == *id);
        let mut end = 0;
        let run = |run: &[(Point, u8)]| {
            let Point { x, y, z } = run[0].0;
            let first = (((z - world.size().top()) * height + y) * width + x) as u32;
            (first - std::mem::replace(&mut end, first + run.len() as u32), run.len() as u16)
        };
        Self { right: Strip::runs(&right).map(run).collect(), wrong: Strip::all(&wrong) }
    }

    /// Turns the base into the map.
    pub fn apply(&self, map: &mut Grid, world: &World) -> Result<(), Violation> {
        let (size, mut end, mut row) = (world.size(), 0_i32, Vec::new());
        let (width, height) = (size.width(), size.height());
        for &(gap, length) in &self.right {
            let index = end.saturating_add_unsigned(gap);
            let first = Point::new(
                index % width,
                index / width % height,
                size.top().saturating_add(index / width / height),
            );
            let fits = size.contains(first) && first.x + i32::from(length) <= width;
            ensure!(fits, "what is known at {first} is outside the world");
            row.clear();
            row.extend((0..length).map(|dx| world.terrain.get(first.offset(dx.into(), 0))));
            map.set_row(first, &row);
            end = index + i32::from(length);
        }
        map.write(&self.wrong, world.content.palette.last_terrain()).map_err(Violation)
    }
}
