//! Changing which layers a world holds, and emptying them.

use std::sync::Arc;

use super::{Fault, Layer, Sight, Spot, Timer, World};
use crate::content::Stairs;
use crate::geometry::Point;
use crate::id::ThingId;

impl World {
    /// Gives up the top layer, and adds a blank one below the rest. It returns the contenders who
    /// were moved down to the new start, and the things that went with the layer.
    pub(crate) fn deepen(&mut self) -> Result<(Vec<ThingId>, Vec<ThingId>), Fault> {
        let (size, content) = (self.size(), self.content.clone());
        let (old, top) = (size.top(), size.top() + 1);
        if size.layers() < 2 || size.with_top(top).top() != top {
            return Err(Fault::new(format!("a world of {size} cannot go below layer {old}")));
        }
        let leads_up = |at: &Point| self.terrain(*at).stairs() == Some(Stairs::Up);
        let ways_up: Vec<_> = size.squares(top).filter(leads_up).collect();
        if self.start().z == old {
            self.setting_mut().start = ways_up.first().copied().unwrap_or(self.start().below());
        }
        let moved = self.evacuate(old)?;
        let things = self.clear_layer(old)?;
        self.hold_from(top, content.fill());
        if let Some(sealed) = &content.blank.sealed {
            ways_up.into_iter().try_for_each(|at| self.set_terrain(at, sealed))?;
        }
        self.look_afresh();
        Ok((moved, things))
    }

    /// Makes a layer as it was before anything was built on it, and returns the things that were there.
    pub(crate) fn clear_layer(&mut self, z: i32) -> Result<Vec<ThingId>, Fault> {
        self.inside(Point::new(0, 0, z))?;
        if self.creatures_on(z).any(|it| it.is_contender()) {
            return Err(Fault::new(format!(
                "a contender is on layer {z}, so it cannot be cleared"
            )));
        }
        let loose: Vec<_> = self.creatures_on(z).chain(self.lying_on(z)).collect();
        let mut things: Vec<_> = loose.iter().flat_map(|it| it.pack()).map(|it| it.id()).collect();
        things.extend(loose.iter().map(|it| it.id()));
        things.sort_unstable();
        for id in &things {
            self.things.remove(*id);
        }
        let is_left = |timer: &Timer| match timer {
            Timer::Missile(id) => self.things.get(*id).is_some(),
            Timer::Alarm(alarm) => alarm.square().is_none_or(|at| at.z != z),
        };
        self.timers = self.timers.iter().filter(|(_, timer)| is_left(timer)).cloned().collect();

        self.keep_clouds(|at| at.z != z);
        let (size, fill) = (self.size(), self.content.fill());
        self.terrain.fill_layer(z, fill);
        let blank = Layer::filled(size, self.content.terrain_or_void(fill));
        if let Some(layer) = self.layer_mut(z) {
            *layer = blank;
        }
        for contender in &mut self.contenders {
            contender.map.fill_layer(z, 0);
            contender.scenery.keep_layers(|it| it != z);
        }
        self.look_afresh();
        Ok(things)
    }

    /// Holds the layers from `top` on. Those that are new are all `fill`, and unknown. It is for the
    /// caller to see to the things on those that are no longer held, and to everyone's sight.
    pub(crate) fn hold_from(&mut self, top: i32, fill: u8) {
        let size = self.size().with_top(top);
        self.keep_clouds(|at| size.contains(at));
        let blank = Arc::new(Layer::filled(size, self.content.terrain_or_void(fill)));
        let kept = |z| self.layers.get(self.size().place_of(z)).unwrap_or(&blank).clone();
        self.layers = size.depths().map(kept).collect();
        self.terrain = self.terrain.held_from(top, fill);
        for contender in &mut self.contenders {
            contender.map = contender.map.held_from(top, 0);
            contender.scenery.keep_layers(|z| size.depths().contains(&z));
        }
    }

    /// Until [`World::look_afresh`], contenders see nothing, so that a level that is being built shows
    /// them none of its stages.
    pub(crate) fn suspend_sight(&mut self) {
        self.contenders.iter_mut().for_each(|it| it.sight = Sight::default());
    }

    /// Has every contender take in all that is in sight, whatever they saw before.
    pub(crate) fn look_afresh(&mut self) {
        self.suspend_sight();
        (0..self.contenders.len()).for_each(|index| self.look(index));
    }

    /// Takes a layer's contenders to the start, and returns those who are in play.
    fn evacuate(&mut self, z: i32) -> Result<Vec<ThingId>, Fault> {
        let there = self.contenders().filter(|it| it.position().z == z);
        let there: Vec<_> = there.map(|it| (it.id(), it.is_standing(), it.record.body)).collect();
        let (start, mut moved) = (self.start(), Vec::new());
        for (id, is_standing, body) in there {
            if is_standing {
                let room = self.room_for(body, start);
                self.stand(id, room.ok_or_else(|| Fault::new("there is no room below"))?, 0)?;
                moved.push(id);
            } else {
                self.record_mut(id)?.own.spot = Spot::Away(start);
            }
        }
        Ok(moved)
    }
}
