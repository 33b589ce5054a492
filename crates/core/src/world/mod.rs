//! One moment of a game: terrain, things, knowledge and schedule. It holds no history.

mod actors;
mod alarm;
mod clouds;
mod crowd;
mod edit;
mod fault;
mod ground;
mod invariants;
mod knowledge;
mod layer;
mod levels;
mod light;
mod making;
mod nearest;
mod outcome;
mod placing;
mod record;
mod records;
mod sight;
mod thing;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use actors::{Actor, Actors, Cell};
pub use alarm::Alarm;
pub(crate) use alarm::Timer;
pub use clouds::Cloud;
pub(crate) use clouds::Clouds;
pub use edit::ThingMut;
pub use fault::Fault;
pub use invariants::Violation;
pub(crate) use invariants::ensure;
pub(crate) use knowledge::Contender;
pub(crate) use layer::{Layer, LayerChanges, Lying};
pub(crate) use making::Era;
pub use outcome::Outcome;
pub use record::Dose;
pub(crate) use record::{Flight, Own, Record, Spot};
pub(crate) use records::Records;
pub(crate) use sight::{Sight, Survey};
pub use thing::{Place, Thing};

pub(crate) use crate::content::limits::MOST_CONTENDERS;
use crate::content::{Content, Terrain};
use crate::data::{Bag, Memory, Name, NameSet, is_default};
use crate::geometry::{Point, Size};
use crate::grid::Grid;
use crate::id::{HeroId, ThingId};
use crate::path::Corners;

/// The ticks in a turn, and the cost of a plain action.
pub const TURN: u32 = 100;
/// No action keeps a creature busy for longer.
pub(crate) const LONGEST_ACTION: u32 = 100 * TURN;
pub(crate) const MOST_THINGS: usize = 1_000_000;
/// The most that one thing holds directly, since each item is looked for in its holder's list.
pub(crate) const MOST_HELD: usize = 10_000;
pub(crate) const MOST_TIMERS: usize = 10_000;

/// Everything that is true at one moment, read-only and with nothing hidden.
#[derive(Clone)]
pub struct World {
    pub(crate) content: Arc<Content>,
    pub(crate) seed: u64,
    /// How many streams of dice have been drawn from.
    pub(crate) streams: u64,
    pub(crate) tick: u64,
    pub(crate) next_id: u32,
    pub(crate) outcome: Outcome,
    pub(crate) setting: Arc<Setting>,
    pub(crate) terrain: Grid,
    pub(crate) clouds: Clouds,
    pub(crate) layers: Vec<Arc<Layer>>,
    pub(crate) things: Records,
    /// Never shrinks, so that a place in it can stand for a witness.
    pub(crate) contenders: Vec<Contender>,
    pub(crate) timers: im::OrdSet<(u64, Timer)>,
    pub(crate) memory: Arc<Bag>,
}

/// What seldom changes once a world is built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Setting {
    pub start: Point,
    #[serde(skip_serializing_if = "is_default")]
    pub parameters: BTreeMap<Name, i32>,
    /// Dormant subsystems that have been turned on.
    #[serde(skip_serializing_if = "is_default")]
    pub awakened: NameSet<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub script: Vec<i32>,
}

impl World {
    /// A world of one terrain, where 0 is none.
    pub(crate) fn blank(content: &Arc<Content>, size: Size, fill: u8) -> Self {
        let layer = Arc::new(Layer::filled(size, content.terrain_or_void(fill)));
        Self {
            content: content.clone(),
            seed: 0,
            streams: 0,
            tick: 0,
            next_id: 1,
            outcome: Outcome::Playing,
            setting: Arc::default(),
            terrain: Grid::filled(size, fill),
            clouds: Clouds::default(),
            layers: vec![layer; size.layers() as usize],
            things: Records::default(),
            contenders: Vec::new(),
            timers: im::OrdSet::new(),
            memory: Arc::default(),
        }
    }

    /// The content it is made of.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Its width, height and layers.
    #[inline]
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The ticks since it began.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The whole turns since it began.
    pub fn turn(&self) -> u64 {
        self.tick / u64::from(TURN)
    }

    /// How the game stands.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Where heroes join.
    pub fn start(&self) -> Point {
        self.setting.start
    }

    /// A number from `[world.parameters]`, as features left it; 0 if there is none.
    pub fn parameter(&self, name: &str) -> i32 {
        self.setting.parameters.get(name).copied().unwrap_or(0)
    }

    /// What a behaviour keeps on the world.
    pub fn memory<T: Memory>(&self) -> Option<&T> {
        self.memory.memory()
    }

    /// Every memory on the world by name, as it would be saved.
    pub fn memories(&self) -> BTreeMap<Name, serde_json::Value> {
        self.memory.json()
    }

    /// What a square is made of. Beyond the edge it is solid and opaque.
    #[inline]
    pub fn terrain(&self, at: Point) -> &Terrain {
        self.content.terrain_or_void(self.terrain.get(at))
    }

    /// What `judge` makes of each square of a layer, in reading order. It is asked once about each
    /// terrain, so this is far quicker than reading the squares one by one.
    pub fn map_terrain<T: Copy>(&self, layer: i32, judge: impl Fn(&Terrain) -> T) -> Vec<T> {
        let mut verdicts = [judge(self.content.terrain_or_void(0)); 256];
        for (verdict, terrain) in verdicts[1..].iter_mut().zip(self.content.terrains()) {
            *verdict = judge(terrain);
        }
        self.terrain.layer(layer).iter().map(|id| verdicts[usize::from(*id)]).collect()
    }

    /// The squares whose terrain differs from that of another world of the same size, in reading
    /// order.
    pub fn terrain_changed_from(&self, other: &Self) -> Vec<Point> {
        let other = other.terrain.held_from(self.size().top(), 0);
        self.terrain.changes_from(&other).into_iter().map(|(at, _)| at).collect()
    }

    /// A thing, if it exists.
    #[inline]
    pub fn thing(&self, id: ThingId) -> Option<Thing<'_>> {
        self.things.get(id).map(|record| Thing { world: self, id, record })
    }

    /// A thing that a behaviour has every reason to expect.
    ///
    /// # Errors
    ///
    /// If there is no such thing.
    #[inline]
    pub fn get(&self, id: ThingId) -> Result<Thing<'_>, Fault> {
        self.thing(id).ok_or_else(|| Fault::missing(id))
    }

    /// Every thing, in order of id.
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        self.things.iter().map(|(id, record)| Thing { world: self, id, record })
    }

    /// The creature on a square.
    #[inline]
    pub fn creature_at(&self, at: Point) -> Option<Thing<'_>> {
        self.thing(self.occupant(at)?)
    }

    /// The creatures on a layer, in order of id.
    pub fn creatures_on(&self, layer: i32) -> impl Iterator<Item = Thing<'_>> {
        self.actors(layer).filter_map(|actor| self.thing(actor.id))
    }

    /// The creatures on the same layer at most `distance` moves from a square, in order of id.
    pub fn creatures_near(&self, at: Point, distance: u32) -> impl Iterator<Item = Thing<'_>> {
        let mut near = self.layer(at.z).map(|layer| layer.actors.near(at, distance));
        std::iter::from_fn(move || self.thing(near.as_mut()?.next()?.id))
    }

    /// Whether a creature stands next to a square that is inside the world. It is the cheapest way
    /// to learn that there is no one to look at.
    #[inline]
    pub fn has_creature_beside(&self, at: Point) -> bool {
        let layer = self.layer(at.z).filter(|_| self.size().contains(at));
        layer.is_some_and(|layer| layer.actors.has_any_around(Cell::of(at), Cell::of(at)))
    }

    /// What lies on a square, in order of id: everything there but a creature.
    #[inline]
    pub fn lying_at(&self, at: Point) -> impl Iterator<Item = Thing<'_>> {
        let layer = self.layer(at.z).filter(|_| self.size().contains(at));
        let lying = layer.map_or(&[][..], |layer| layer.lying_at(Cell::of(at)));
        lying.iter().filter_map(|it| self.thing(it.id))
    }

    /// What lies on a layer, in reading order.
    pub fn lying_on(&self, layer: i32) -> impl Iterator<Item = Thing<'_>> {
        let lying = self.layer(layer).map_or(&[][..], |layer| &layer.lying);
        lying.iter().filter_map(|it| self.thing(it.id))
    }

    /// The one thing that shows on a square, by the order of [`Class`](crate::content::Class).
    fn top_thing(&self, at: Point) -> Option<Thing<'_>> {
        let showing = self.lying_at(at).filter(|thing| thing.record.body.shows_within.is_some());
        self.creature_at(at).or_else(|| showing.min_by_key(Thing::class))
    }

    /// A hero's creature, whether in play, fallen or absent.
    pub fn hero(&self, hero: HeroId) -> Option<Thing<'_>> {
        self.thing(self.contenders.iter().find(|it| it.hero == Some(hero))?.thing)
    }

    /// Those who keep a map of their own: heroes, and creatures enlisted to rival them.
    pub fn contenders(&self) -> impl Iterator<Item = Thing<'_>> {
        self.contenders.iter().filter_map(|contender| self.thing(contender.thing))
    }

    /// Whether two neighbouring squares are not parted by a wall's corner.
    #[inline]
    pub fn no_corner_between(&self, from: Point, to: Point) -> bool {
        from.x == to.x
            || from.y == to.y
            || match self.content.rules.diagonals {
                Corners::Cut => true,
                Corners::NoDiagonals => false,
                Corners::Respect => self.layer(from.z).is_some_and(|layer| {
                    let open = layer.masks.open();
                    open.get(Point { x: to.x, ..from }) && open.get(Point { y: to.y, ..from })
                }),
            }
    }

    #[inline]
    pub(crate) fn layer(&self, z: i32) -> Option<&Layer> {
        self.layers.get(self.size().place_of(z)).map(|layer| &**layer)
    }

    pub(crate) fn layer_mut(&mut self, z: i32) -> Option<&mut Layer> {
        self.layers.get_mut(self.terrain.size().place_of(z)).map(Arc::make_mut)
    }

    pub(crate) fn actors(&self, z: i32) -> impl Iterator<Item = Actor> {
        self.layer(z).into_iter().flat_map(|layer| layer.actors.iter())
    }

    #[inline]
    pub(crate) fn occupant(&self, at: Point) -> Option<ThingId> {
        let cell = self.size().contains(at).then(|| Cell::of(at))?;
        self.layer(at.z)?.actors.occupant(cell)
    }

    pub(crate) fn record_mut(&mut self, id: ThingId) -> Result<&mut Record, Fault> {
        self.things.get_mut(id).ok_or_else(|| Fault::missing(id))
    }

    pub(crate) fn remember<T: Memory>(&mut self, memory: T) {
        if self.memory() != Some(&memory) {
            Arc::make_mut(&mut self.memory).remember(memory);
        }
    }

    pub(crate) fn set_parameter(&mut self, name: &str, value: i32) {
        if self.parameter(name) != value {
            self.setting_mut().parameters.insert(name.into(), value);
        }
    }

    pub(crate) fn awaken(&mut self, subsystem: &str) -> Result<(), Fault> {
        self.has_subsystem(subsystem)?;
        self.setting_mut().awakened.insert(subsystem.into());
        Ok(())
    }

    pub(crate) fn has_subsystem(&self, name: &str) -> Result<(), Fault> {
        let known = self.content.subsystems.iter().any(|known| known == name);
        if known { Ok(()) } else { Err(Fault::unknown("subsystem", name)) }
    }

    pub(crate) fn setting_mut(&mut self) -> &mut Setting {
        Arc::make_mut(&mut self.setting)
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        let counters = |it: &Self| (it.seed, it.streams, it.tick, it.next_id);
        counters(self) == counters(other)
            && self.outcome == other.outcome
            && self.setting == other.setting
            && self.layers == other.layers
            && self.terrain == other.terrain
            && self.clouds == other.clouds
            && self.things == other.things
            && self.contenders == other.contenders
            && self.timers == other.timers
            && self.memory == other.memory
    }
}

impl Eq for World {}

/// A summary, and a small map around the first hero.
impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, tick, outcome, .. } = self;
        writeln!(f, "seed {seed}, tick {tick}, {} things, {outcome:?}", self.things.len())?;
        let centre = self.hero(HeroId::FIRST).map_or(self.start(), |hero| hero.position());
        for dy in -5..=5 {
            let squares = (-15..=15).map(|dx| centre.offset(dx, dy));
            let row: String = (squares.filter(|at| self.size().contains(*at)))
                .map(|at| {
                    self.top_thing(at).map_or(self.terrain(at).look(), |it| it.look()).glyph()
                })
                .collect();
            if !row.is_empty() {
                writeln!(f, "  {}", crate::data::harmless(&row))?;
            }
        }
        let nearby = self.creatures_near(centre, 5).filter(|it| !it.is_contender());
        self.contenders().chain(nearby).try_for_each(|it| writeln!(f, "  {it:?}"))
    }
}
