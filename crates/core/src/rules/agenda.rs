//! Which creatures act in a step. Those near a contender act at their pace. The rest of some layers
//! doze, each acting on one turn out of several. All others sleep, and cost nothing.

use std::cmp::Reverse;

use crate::content::Idle;
use crate::extend::Context;
use crate::geometry::Point;
use crate::id::ThingId;
use crate::world::{Contender, Layer, TURN, Thing};

/// Where no hero is, dozers take this many turns' shares at once, so that most steps leave that
/// layer shared with the state before.
const BATCH: u64 = 4;

type Agenda = Vec<Reverse<(u64, ThingId)>>;

impl Context<'_> {
    /// Lists who acts before `horizon`.
    pub(super) fn plan(&mut self, horizon: u64) {
        let mut agenda = Vec::with_capacity(32);
        match &self.content().rules.idle {
            Some(idle) => {
                self.list_awake(idle, horizon, &mut agenda);
                self.list_dozers(idle, horizon, &mut agenda);
            }
            None => self.list_by_distance(horizon, &mut agenda),
        }
        self.agenda = agenda.into();
    }

    /// Lets a creature that has just acted or appeared act in this step, if it is due in time.
    pub(super) fn schedule(&mut self, who: ThingId) {
        if let Some(thing) = self.world.thing(who)
            && let Some(actor) = thing.actor().filter(|actor| actor.due < self.planned)
            && thing.hero().is_none()
            && self.is_awake(thing)
        {
            self.agenda.push(Reverse((actor.due.max(self.world.tick), who)));
        }
    }

    fn is_awake(&self, creature: Thing<'_>) -> bool {
        let (at, idle) = (creature.position(), self.content().rules.idle.as_ref());
        self.world.contenders.iter().any(|it| {
            self.range_of(it, at.z).is_some_and(|(from, near)| from.distance(at) <= near)
                && idle.is_none_or(|idle| it.rouses(idle, at) || self.is_busy(creature.id()))
        })
    }

    /// Where a contender on or next to a layer stands, and how near them its creatures can be awake.
    #[inline]
    fn range_of(&self, contender: &Contender, z: i32) -> Option<(Point, u32)> {
        let (rules, from) = (&self.content().rules, contender.sight.origin()?);
        let near = u32::from(*[rules.near, rules.near_across].get(from.z.abs_diff(z) as usize)?);
        let near = match (&rules.idle, contender.hero) {
            (None, _) => near,
            (Some(_), Some(_)) => near.max(contender.sight.reach()),
            (Some(idle), None) => {
                near.min(u32::from(idle.near_rival) * if from.z == z { 2 } else { 1 })
            }
        };
        Some((from, near))
    }

    /// Whether a creature is after something, or has a condition to run its course.
    fn is_busy(&self, who: ThingId) -> bool {
        let Some(me) = self.world.thing(who) else { return false };
        me.doses().iter().any(|dose| dose.left.is_some())
            || self.ruleset.strategy_of(me).is_some_and(|(_, it)| !it.is_idle(me))
    }

    /// One who is near two contenders is listed twice, and is no longer due the second time.
    fn list_awake(&self, idle: &Idle, horizon: u64, agenda: &mut Agenda) {
        for contender in &self.world.contenders {
            let Some(origin) = contender.sight.origin() else { continue };
            for z in origin.z - 1..=origin.z + 1 {
                let Some((layer, (_, near))) = self.world.layer(z).zip(self.range_of(contender, z))
                else {
                    continue;
                };
                for actor in layer.actors.near(origin, near) {
                    if actor.due < horizon
                        && (contender.rouses(idle, actor.cell.on(z)) || self.is_busy(actor.id))
                    {
                        agenda.push(Reverse((actor.due.max(self.world.tick), actor.id)));
                    }
                }
            }
        }
    }

    /// They go round by their places in the layer's list, so a crowded layer costs no more.
    fn list_dozers(&self, idle: &Idle, horizon: u64, agenda: &mut Agenda) {
        let (world, rules, turn) = (&self.world, &self.content().rules, u64::from(TURN));
        let heroes = || world.contenders.iter().filter(|it| it.hero.is_some());
        for (z, layer) in world.size().depths().zip(&world.layers) {
            let has_hero = heroes().any(|it| it.sight.origin().is_some_and(|at| at.z == z));
            if !has_hero && !rules.restless.contains(&z) {
                continue;
            }
            let crowded = (layer.actors.len() as u64).div_ceil(idle.dozers.get().into());
            let period = crowded.max(rules.doze.get().into());
            let batch = if has_hero { 1 } else { BATCH.min(period) };
            let turns = world.tick.div_ceil(turn)..horizon.div_ceil(turn);
            for now in turns.filter(|now| now.is_multiple_of(batch)) {
                let places = (now..now + batch).map(|share| (share % period) as usize);
                let dozers = places.flat_map(|first| layer.actors.every(period as usize, first));
                agenda.extend(dozers.map(|id| Reverse((now * turn, id))));
            }
        }
    }

    /// Without `[rules.idle]`, all that is near a contender is awake, and all of their layer dozes.
    fn list_by_distance(&self, horizon: u64, agenda: &mut Agenda) {
        let (world, rules) = (&self.world, &self.content().rules);
        let mut watchers = Vec::with_capacity(world.contenders.len());
        for (z, layer) in world.size().depths().zip(&world.layers) {
            watchers.clear();
            watchers.extend(world.contenders.iter().filter_map(|it| self.range_of(it, z)));
            let dozes = rules.restless.contains(&z) || watchers.iter().any(|(at, _)| at.z == z);
            if dozes || !watchers.is_empty() {
                self.list_layer(layer, &watchers, dozes, horizon, agenda);
            }
        }
    }

    fn list_layer(
        &self,
        layer: &Layer,
        watchers: &[(Point, u32)],
        dozes: bool,
        horizon: u64,
        agenda: &mut Agenda,
    ) {
        let (turn, doze) = (u64::from(TURN), u32::from(self.content().rules.doze.get()));
        for actor in layer.actors.iter().filter(|actor| actor.due < horizon) {
            let (at, mut due) = (actor.cell.on(0), actor.due.max(self.world.tick));
            if !watchers.iter().any(|(from, near)| from.distance(at) <= *near) {
                if !dozes {
                    continue;
                }
                due = (due.div_ceil(turn) + u64::from(actor.id.0)).next_multiple_of(doze.into());
                due = (due - u64::from(actor.id.0)) * turn;
            }
            if due < horizon {
                agenda.push(Reverse((due, actor.id)));
            }
        }
    }
}

impl Contender {
    /// Whether even an idle creature on a square is awake for this contender's sake.
    #[inline]
    fn rouses(&self, idle: &Idle, at: Point) -> bool {
        let near = if self.hero.is_some() { idle.near_hero } else { idle.near_rival };
        self.sight.origin().is_some_and(|from| from.z == at.z && from.distance(at) <= near.into())
            || (self.hero.is_some() && self.sight.sees(at))
    }
}
