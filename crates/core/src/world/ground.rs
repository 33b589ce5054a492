//! Changing terrain, and keeping the masks that follow from it.

use std::sync::Arc;

use super::layer::Masks;
use super::{Fault, World};
use crate::geometry::Point;

impl World {
    pub(crate) fn set_terrain(&mut self, at: Point, kind: &str) -> Result<(), Fault> {
        self.set_terrain_id(at, self.terrain_id(kind)?)
    }

    pub(crate) fn terrain_id(&self, kind: &str) -> Result<u8, Fault> {
        self.content.terrain_id(kind).ok_or_else(|| Fault::unknown("terrain", kind))
    }

    pub(crate) fn set_terrain_id(&mut self, at: Point, id: u8) -> Result<(), Fault> {
        self.inside(at)?;
        if self.content.terrain_or_void(id).is_solid() && self.occupant(at).is_some() {
            return Err(Fault::new(format!("someone stands at {at}, so it cannot become solid")));
        }
        if self.write_terrain(at, id) {
            self.show_terrain(at);
        }
        Ok(())
    }

    /// Changes the grid and its masks, and no one's knowledge.
    pub(crate) fn write_terrain(&mut self, at: Point, id: u8) -> bool {
        let before = Masks::flags(self.terrain(at));
        let changed = self.terrain.set(at, id);
        let flags = Masks::flags(self.content.terrain_or_void(id));
        if changed
            && flags != before
            && let Some(layer) = self.layer_mut(at.z)
        {
            Arc::make_mut(&mut layer.masks).set(at, flags);
        }
        changed
    }

    /// The same for squares eastward from one, which must lie inside the world.
    pub(crate) fn write_terrain_row(&mut self, first: Point, ids: &[u8]) {
        self.terrain.set_row(first, ids);
        let content = self.content.clone();
        let Some(layer) = self.layer_mut(first.z) else { return };
        let (masks, mut at) = (Arc::make_mut(&mut layer.masks), first);
        for run in ids.chunk_by(u8::eq) {
            let flags = Masks::flags(content.terrain_or_void(run[0]));
            masks.fill(at, run.len() as i32, flags);
            at = at.offset(run.len() as i32, 0);
        }
    }
}
