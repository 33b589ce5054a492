//! The ground changing under what is on it, and the air over it.

use crate::content::{Class, Footing, Terrain};
use crate::event::Reshaped;
use crate::extend::Context;
use crate::geometry::Point;
use crate::id::ThingId;
use crate::world::{Cloud, Clouds, Fault};

impl<'a> Context<'a> {
    /// Has a contender learn what a square that they have discovered is now, in sight or not.
    pub fn update_map(&mut self, who: ThingId, at: Point) {
        let terrain = self.world.terrain.get(at);
        if let Some(contender) = self.world.contender_mut(who).filter(|it| it.map.get(at) != 0) {
            contender.map.set(at, terrain);
        }
    }

    /// A square's terrain, which stays borrowed while the world changes.
    pub fn terrain(&self, at: Point) -> &'a Terrain {
        self.content().terrain_or_void(self.world.terrain.get(at))
    }

    /// All the gas that there is, in reading order, which stays borrowed while the world changes.
    pub fn clouds(&self) -> Vec<Cloud<'a>> {
        self.world.clouds.iter(&self.content().palette).collect()
    }

    /// Changes a square's terrain. What is there falls if it has become a drop, and items are pushed
    /// aside if it has become solid. It cannot become solid under a creature.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, the square is outside the world, or it would be solid under a
    /// creature.
    pub fn set_terrain(&mut self, at: Point, terrain: &str) -> Result<(), Fault> {
        let from = self.terrain(at);
        self.world.set_terrain(at, terrain)?;
        if from.kind() == terrain { Ok(()) } else { self.follow_change(at, from) }
    }

    /// [`Context::set_terrain`] for many squares, at little more than the cost of one. Only those
    /// whose footing changes raise an event.
    ///
    /// # Errors
    ///
    /// As there, for any of them. Then none changes.
    pub fn reshape(&mut self, changes: &[(Point, &Terrain)]) -> Result<(), Fault> {
        for (at, terrain) in changes {
            self.world.can_become(*at, terrain)?;
            let own = self.content().palette.terrain(terrain.number());
            own.filter(|it| it.kind() == terrain.kind())
                .ok_or_else(|| Fault::unknown("terrain", terrain.kind()))?;
        }
        let before: Vec<_> = changes.iter().map(|(at, _)| (*at, self.terrain(*at))).collect();
        let changed = changes.iter().filter(|(at, it)| self.world.write_terrain(*at, it.number()));
        let changed: Vec<_> = changed.map(|(at, _)| *at).collect();
        self.world.show_terrain(&changed);
        for (at, from) in before {
            if from.footing() != self.terrain(at).footing() {
                self.follow_change(at, from)?;
            }
        }
        Ok(())
    }

    /// Replaces all the gas. The engine only shows it, and lets it block sight: what it does, and how
    /// it moves, is for a subsystem to say.
    ///
    /// # Errors
    ///
    /// Unless they are in reading order, one to a square, inside the world, and each with a volume.
    pub fn set_clouds(&mut self, clouds: &[Cloud<'_>]) -> Result<(), Fault> {
        let clouds: Clouds = clouds.iter().map(|it| (it.at, it.gas.number(), it.volume)).collect();
        if !self.world.can_have(&clouds) {
            return Err(Fault::new("the gas is out of order, or outside the world"));
        }
        let changed = self.world.write_clouds(clouds);
        self.world.show_terrain(&changed);
        Ok(())
    }

    fn follow_change(&mut self, at: Point, from: &Terrain) -> Result<(), Fault> {
        let to = self.terrain(at);
        self.flows.get_mut().clear();
        self.emit(Reshaped { at, from: from.kind().into(), to: to.kind().into() });
        if matches!(to.footing(), Footing::Solid | Footing::Drop) {
            let items = self.world.lying_at(at).filter(|it| it.class() == Class::Item);
            for item in items.map(|it| it.id()).collect::<Vec<_>>() {
                self.put(item, at)?;
            }
        }
        self.world.occupant(at).map_or(Ok(()), |who| self.fall(who))
    }
}
