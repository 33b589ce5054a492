//! Changing terrain, and keeping the masks that follow from it.

use std::sync::Arc;

use super::layer::Masks;
use super::{Fault, World};
use crate::content::Terrain;
use crate::geometry::Point;

impl World {
    pub(crate) fn set_terrain(&mut self, at: Point, kind: &str) -> Result<(), Fault> {
        self.set_terrain_id(at, self.terrain_id(kind)?)
    }

    pub(crate) fn terrain_id(&self, kind: &str) -> Result<u8, Fault> {
        self.content.terrain_id(kind).ok_or_else(|| Fault::unknown("terrain", kind))
    }

    pub(crate) fn set_terrain_id(&mut self, at: Point, id: u8) -> Result<(), Fault> {
        self.can_become(at, self.content.terrain_or_void(id))?;
        if self.write_terrain(at, id) {
            self.show_terrain(&[at]);
        }
        Ok(())
    }

    pub(crate) fn can_become(&self, at: Point, terrain: &Terrain) -> Result<(), Fault> {
        self.inside(at)?;
        if terrain.is_solid() && self.occupant(at).is_some() {
            return Err(Fault::new(format!("someone stands at {at}, so it cannot become solid")));
        }
        Ok(())
    }

    /// Changes the grid and its masks, and no one's knowledge.
    pub(crate) fn write_terrain(&mut self, at: Point, id: u8) -> bool {
        let changed = self.terrain.set(at, id);
        if changed {
            self.update_masks(at);
        }
        changed
    }

    /// Whether they were out of date on a square.
    pub(super) fn update_masks(&mut self, at: Point) -> bool {
        let flags = self.flags_at(at);
        let is_stale = self.layer(at.z).is_some_and(|layer| layer.masks.at(at) != flags);
        if is_stale && let Some(layer) = self.layer_mut(at.z) {
            Arc::make_mut(&mut layer.masks).set(at, flags);
        }
        is_stale
    }

    pub(super) fn flags_at(&self, at: Point) -> [bool; 7] {
        let mut flags = Masks::flags(self.terrain(at));
        let [clear, ..] = &mut flags;
        *clear &= self.cloud_at(at).is_none_or(|it| !it.gas.is_opaque());
        flags
    }

    /// The same for squares eastward from one, which must lie inside the world, and have no gas.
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
