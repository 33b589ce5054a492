//! Levels that are made, and given up, during play.

use std::sync::Arc;

use crate::data::Name;
use crate::dice::Dice;
use crate::event::{Built, Cleared, LeftBehind};
use crate::extend::{Context, WorldBuilder};
use crate::id::ThingId;
use crate::world::{Fault, Outcome, World};

/// How often a level is tried with other dice, in one step, before its failure is reported.
const TRIES: u32 = 4;

impl Context<'_> {
    /// Builds a level below the lowest, from the features that cover its layer. The top layer goes,
    /// with all that is on it or known of it; any contender there is moved down to the start.
    ///
    /// A world that is `endless` does this whenever a hero stands on its lowest layer.
    ///
    /// # Errors
    ///
    /// If the world holds only one layer, or a feature fails on each of several tries. The world is
    /// then as it was.
    pub fn add_level(&mut self) -> Result<(), Fault> {
        let (mut world, gone) = (self.world.clone(), self.world.size().top());
        let (moved, things) = world.deepen()?;
        let layer = world.size().bottom();
        // The first try has the dice that this layer would have had at the start, so that a recall
        // brings the same level again.
        let build = |seed| {
            let mut builder = WorldBuilder::in_play(self.ruleset, world.clone(), layer);
            builder.generate_layer(seed).map(|()| builder.world)
        };
        let mut built = build(world.seed);
        for _ in 1..TRIES {
            built = built.or_else(|_| build(self.dice.word().into()));
        }
        let made = self.adopt(built.map_err(|why| Fault::new(why.to_string()))?);
        moved.into_iter().for_each(|who| self.emit(LeftBehind { who }));
        self.emit(Cleared { layer: gone, things });
        self.emit(Built { layer, things: made });
        Ok(())
    }

    /// Builds some of the content's features on a layer, in this order and with new dice. All that
    /// they make raises one event, [`Built`].
    ///
    /// # Errors
    ///
    /// If there is no such feature or layer, or a feature fails. The world is then as it was.
    pub fn build(&mut self, features: &[&str], layer: i32) -> Result<(), Fault> {
        self.world.inside(crate::Point::new(0, 0, layer))?;
        let mut builder = WorldBuilder::in_play(self.ruleset, self.world.clone(), layer);
        for name in features {
            let bound = self.ruleset.0.features.iter().find(|it| it.name == *name);
            builder.dice = Dice::new(self.dice.word().into(), 0, "feature");
            bound.ok_or_else(|| Fault::unknown("feature", name))?.feature.build(&mut builder)?;
        }
        let things = self.adopt(builder.world);
        self.emit(Built { layer, things });
        Ok(())
    }

    /// Makes a layer all the content's `fill` again. Its things and alarms go, and so does all that
    /// anyone knew of it.
    ///
    /// # Errors
    ///
    /// If there is no such layer, or a contender stands on it.
    pub fn clear_layer(&mut self, layer: i32) -> Result<(), Fault> {
        let things = self.world.clear_layer(layer)?;
        for seat in &mut Arc::make_mut(&mut self.ledger).seats {
            seat.foreseen.fill_layer(layer, 0);
        }
        self.flows.get_mut().clear();
        self.emit(Cleared { layer, things });
        Ok(())
    }

    /// Keeps a level below every hero of an endless world, since it is the level below that makes the
    /// stairs down.
    #[inline]
    pub(crate) fn stay_ahead_of_heroes(&mut self) {
        if self.content().blank.endless && self.world.outcome == Outcome::Playing {
            let mut heroes = self.world.contenders.iter().filter(|it| it.hero.is_some());
            let bottom = self.world.size().bottom();
            if heroes.any(|it| it.sight.origin().is_some_and(|at| at.z == bottom)) {
                self.deed(&Name::new("endless"), Self::add_level);
            }
        }
    }

    /// Takes a world that features have built on, and gives the things that they made.
    fn adopt(&mut self, mut world: World) -> Vec<ThingId> {
        world.look_afresh();
        let made = (self.world.next_id..world.next_id).map(ThingId);
        let made = made.filter(|id| world.thing(*id).is_some()).collect();
        self.world = world;
        self.flows.get_mut().clear();
        made
    }
}
