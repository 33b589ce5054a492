//! A world described by how it differs from another, which may be blank.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Memories;
use super::known::Known;
use crate::data::{Bag, Json, Name, is_default};
use crate::geometry::Point;
use crate::grid::Strip;
use crate::id::{HeroId, ThingId};
use crate::world::{
    Actor, Cell, Clouds, Contender, LayerChanges, Lying, MOST_CONTENDERS, Outcome, Own, Record,
    Setting, Spot, Timer, Violation, World, ensure,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Moment {
    seed: u64,
    streams: u64,
    tick: u64,
    next_id: u32,
    /// The highest layer that an endless world holds.
    #[serde(skip_serializing_if = "is_default")]
    top: i32,
    #[serde(skip_serializing_if = "is_default")]
    outcome: Outcome,
    #[serde(skip_serializing_if = "is_default")]
    setting: Option<Arc<Setting>>,
    #[serde(skip_serializing_if = "is_default")]
    terrain: Vec<Strip>,
    /// All of them, since nearly all change in every turn.
    #[serde(skip_serializing_if = "is_default")]
    clouds: Clouds,
    #[serde(skip_serializing_if = "is_default")]
    things: Vec<StoredThing>,
    #[serde(skip_serializing_if = "is_default")]
    gone: Vec<ThingId>,
    /// Each creature's square, and the tick at which it is due.
    #[serde(skip_serializing_if = "is_default")]
    actors: Vec<(ThingId, Point, u64)>,
    #[serde(skip_serializing_if = "is_default")]
    contenders: Vec<StoredContender>,
    #[serde(skip_serializing_if = "is_default")]
    timers: Option<Vec<(u64, Timer)>>,
    #[serde(skip_serializing_if = "is_default")]
    memory: BTreeMap<Name, Json>,
    #[serde(skip_serializing_if = "is_default")]
    forgotten: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredThing {
    id: ThingId,
    kind: Name,
    own: Own,
    #[serde(default, skip_serializing_if = "is_default")]
    memory: BTreeMap<Name, Json>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredContender {
    thing: ThingId,
    #[serde(default, skip_serializing_if = "is_default")]
    hero: Option<HeroId>,
    #[serde(default, skip_serializing_if = "is_default")]
    passing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    map: Known,
    /// Remembered scenery that one world has and the other does not.
    #[serde(default, skip_serializing_if = "is_default")]
    scenery: Vec<(Point, Name)>,
}

impl Moment {
    pub fn between(base: &World, world: &World) -> Self {
        let base = &*held_from(base, world.size().top());
        let (mut things, mut gone) = (Vec::new(), Vec::new());
        for id in world.things.changes_from(&base.things) {
            match world.things.get(id) {
                None => gone.push(id),
                Some(record) => {
                    let kind = world.content.kind(record.kind).key().clone();
                    things.push(StoredThing {
                        id,
                        kind,
                        own: record.own.clone(),
                        memory: record.memory.json(),
                    });
                }
            }
        }
        let actors = world
            .size()
            .depths()
            .zip(world.layers.iter().zip(base.layers.iter()))
            .flat_map(|(z, (layer, before))| {
                let changed =
                    layer.actors.iter().filter(|actor| before.actors.get(actor.id) != Some(*actor));
                changed.map(move |actor| (actor.id, actor.cell.on(z), actor.due))
            });
        let changed = world.memory.iter().filter(|(name, it)| base.memory.get(name) != Some(*it));
        let forgotten = base.memory.iter().filter(|(name, _)| world.memory.get(name).is_none());
        Self {
            seed: world.seed,
            streams: world.streams,
            tick: world.tick,
            next_id: world.next_id,
            top: world.size().top(),
            outcome: world.outcome.clone(),
            setting: (world.setting != base.setting).then(|| world.setting.clone()),
            terrain: world.terrain.strips_from(&base.terrain),
            clouds: world.clouds.clone(),
            things,
            gone,
            actors: actors.collect(),
            contenders: (0..)
                .zip(&world.contenders)
                .map(|(i, it)| StoredContender::of(base, i, it, world))
                .collect(),
            timers: (world.timers != base.timers).then(|| world.timers.iter().cloned().collect()),
            memory: changed.map(|(name, it)| (name.clone(), it.json())).collect(),
            forgotten: forgotten.map(|(name, _)| name.clone()).collect(),
        }
    }

    /// The world that this describes, sharing with `base` whatever is the same. Only what changed
    /// is checked, so `base` must be valid or blank.
    pub fn apply(&self, base: &World, memories: &mut Memories<'_>) -> Result<World, Violation> {
        let Self { seed, streams, tick, next_id, top, .. } = *self;
        ensure!(base.size().with_top(top).top() == top, "no world has layer {top} for its top");
        let has_moved = base.size().top() != top;
        let base = &*held_from(base, top);
        let mut world =
            World { seed, streams, tick, next_id, outcome: self.outcome.clone(), ..base.clone() };
        world.setting = self.setting.clone().unwrap_or(world.setting);
        let (size, most) = (world.size(), world.content.palette.last_terrain());
        world.write_clouds(Clouds::default());
        for strip in &self.terrain {
            let ids = strip.values(size, most).map_err(Violation)?;
            ensure!(!ids.contains(&0), "the world has a hole near {}", strip.0);
            world.write_terrain_row(strip.0, &ids);
        }
        ensure!(world.can_have(&self.clouds), "the gas is out of order, or outside the world");
        world.write_clouds(self.clouds.stored().iter().copied().collect());
        if let Some(timers) = &self.timers {
            world.timers = timers.iter().cloned().collect();
        }
        if !self.memory.is_empty() || !self.forgotten.is_empty() {
            let bag = Arc::make_mut(&mut world.memory);
            self.forgotten.iter().for_each(|name| bag.remove(name));
            memories.read_into(bag, &self.memory)?;
        }
        let touched = self.apply_things(&mut world, memories)?;
        world.check_links_of(&touched)?;
        touched.iter().for_each(|id| world.derive_sheet(*id));
        ensure!(self.contenders.len() <= MOST_CONTENDERS, "there are too many contenders");
        let contenders =
            (0..).zip(&self.contenders).map(|(index, it)| it.apply(base, index, &world));
        world.contenders = contenders.collect::<Result<_, _>>()?;
        world.check_whole()?;
        world.check_things(&touched)?;
        size.depths().try_for_each(|z| world.check_actors(z))?;
        if has_moved {
            // What did not change may have been left on a layer that is no longer held.
            let is_holed = size.depths().any(|z| world.terrain.layer(z).contains(&0));
            ensure!(!is_holed, "part of the world is missing");
            world.check()?;
        }
        Ok(world)
    }

    /// Returns the things that changed, and those that held them, were held by them or contend.
    fn apply_things(
        &self,
        world: &mut World,
        memories: &mut Memories<'_>,
    ) -> Result<BTreeSet<ThingId>, Violation> {
        let (content, size) = (world.content.clone(), world.size());
        let mut touched: BTreeSet<_> = world.contenders.iter().map(|it| it.thing).collect();
        let changes = self
            .gone
            .iter()
            .map(|id| (*id, None))
            .chain(self.things.iter().map(|it| (it.id, Some(it))));
        ensure!(self.things.is_sorted_by(|a, b| a.id < b.id), "the things are out of order");
        let mut lists: BTreeMap<i32, LayerChanges> = BTreeMap::new();
        for (id, stored) in changes {
            let spot = stored.map(|it| it.own.spot);
            if let Some(old) = world.things.remove(id) {
                touched.extend(old.own.contents.iter().copied().chain(old.own.spot.holder()));
                match old.own.spot {
                    Spot::Standing(z) if spot != Some(old.own.spot) => {
                        lists.entry(z).or_default().departed.insert(id);
                    }
                    Spot::Lying(at) => _ = lists.entry(at.z).or_default().lifted.insert(id),
                    _ => {}
                }
            }
            let Some(StoredThing { kind, own, memory, .. }) = stored else { continue };
            let prototype =
                content.prototype(kind).ok_or_else(|| Violation(format!("{kind:?} is unknown")))?;
            let mut bag = Bag::default();
            memories.read_into(&mut bag, memory)?;
            touched.extend(
                [id].into_iter().chain(own.spot.holder()).chain(own.contents.iter().copied()),
            );
            world.things.insert(id, Record::new(prototype, own.clone(), bag));
            if let Spot::Lying(at) = own.spot {
                let lying = Lying { cell: Cell::of(at), id, kind: prototype.id };
                lists.entry(at.z).or_default().lying.push(lying);
            }
        }
        for &(id, at, due) in &self.actors {
            ensure!(size.contains(at), "{id} is outside the world");
            lists.entry(at.z).or_default().actors.push(Actor { id, cell: Cell::of(at), due });
        }
        for (z, changes) in lists {
            if let Some(layer) = world.layer_mut(z) {
                layer.relist(changes);
            }
        }
        Ok(touched)
    }
}

impl StoredContender {
    fn of(base: &World, index: usize, contender: &Contender, world: &World) -> Self {
        let Contender { thing, hero, passing, .. } = *contender;
        let before = earlier(base, index, thing);
        let mut changed = before.scenery.without(&contender.scenery);
        changed.extend(contender.scenery.without(&before.scenery));
        changed.sort_unstable();
        let named = |(at, kind)| (at, base.content.kind(kind).key().clone());
        let scenery = changed.into_iter().map(named).collect();
        let map = Known::between(&before.map, &contender.map, world);
        Self { thing, hero, passing, map, scenery }
    }

    fn apply(&self, base: &World, index: usize, world: &World) -> Result<Contender, Violation> {
        let Self { thing, hero, passing, .. } = *self;
        let sight = world.thing(thing).map(|it| it.kept_sight(hero.is_some())).unwrap_or_default();
        let mut contender =
            Contender { thing, hero, passing, sight, ..earlier(base, index, thing) };
        self.map.apply(&mut contender.map, world)?;
        let (mut lost, mut found) = (Vec::new(), Vec::new());
        for (at, kind) in &self.scenery {
            let known = world.content.prototype(kind).filter(|_| world.size().contains(*at));
            let seen =
                (*at, known.ok_or_else(|| Violation(format!("{kind:?} cannot be at {at}")))?.id);
            if contender.scenery.contains(&seen) { &mut lost } else { &mut found }.push(seen);
        }
        contender.scenery.change(lost, found);
        let stale = |at| contender.map.get(at) != world.terrain.get(at);
        ensure!(!contender.sight.squares().any(stale), "{thing} misses what is in sight");
        Ok(contender)
    }
}

/// A world with the same layers as another, so that the two can be compared square by square.
fn held_from(world: &World, top: i32) -> Cow<'_, World> {
    let mut world = Cow::Borrowed(world);
    if world.size().top() != top {
        world.to_mut().hold_from(top, 0);
    }
    world
}

fn earlier(base: &World, index: usize, thing: ThingId) -> Contender {
    base.contenders.get(index).map_or_else(|| Contender::new(base, thing, None), Contender::clone)
}
