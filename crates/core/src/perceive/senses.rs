//! The cheap questions that a strategy asks on every turn.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use crate::content::{Condition, Content, Footing, OptionalTag, Part, Tagged, Terrain};
use crate::data::Memory;
use crate::extend::{Flows, Ruleset, Senses, Witness};
use crate::geometry::{Direction, Point, Size};
use crate::ledger::Ledger;
use crate::path::{Corners, Flow};
use crate::view::Stance;
use crate::world::{Actor, Cloud, Thing};

/// How many moves from its goal a shared flow field reaches.
const FLOW_REACH: u32 = 24;

/// Another creature at a glance. A [`Sighting`](crate::Sighting) says more, and costs more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glimpse {
    /// Its square.
    pub at: Point,
    /// Whether its side opposes the observer's.
    pub foe: bool,
    /// Whether it is on the observer's side.
    pub friend: bool,
    /// Whether it is of the observer's own kind.
    pub kin: bool,
    /// Whether it is a hero or one who rivals them.
    pub contender: bool,
    /// Whether it is a hero.
    pub hero: bool,
}

impl Tagged for Senses<'_> {
    #[inline]
    fn has_tag(&self, tag: &OptionalTag) -> bool {
        self.witness.me.has_tag(tag)
    }
}

impl<'a> Senses<'a> {
    #[inline]
    pub(crate) fn new(
        ruleset: &'a Ruleset,
        ledger: &'a Arc<Ledger>,
        me: Thing<'a>,
        flows: Option<&'a Flows>,
    ) -> Self {
        let (pack, creatures, things) = (OnceCell::new(), OnceCell::new(), OnceCell::new());
        let witness = Witness { ruleset, ledger, me };
        Self {
            witness,
            at: me.position(),
            contender: me.contender(),
            flows,
            is_interpreting: Cell::new(false),
            pack,
            items: OnceCell::new(),
            creatures,
            things,
            surveyed: OnceCell::new(),
            company: Cell::new(None),
        }
    }

    /// The content, which is public knowledge.
    pub fn content(&self) -> &'a Content {
        self.witness.ruleset.content()
    }

    /// The size of the world.
    pub fn size(&self) -> Size {
        self.witness.world().size()
    }

    /// The whole turns since the game began.
    pub fn turn(&self) -> u64 {
        self.witness.world().turn()
    }

    /// Where the creature is.
    pub fn position(&self) -> Point {
        self.at
    }

    /// Its own health.
    pub fn health(&self) -> i32 {
        self.witness.me.health()
    }

    /// One of its own stats.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn stat(&self, name: &str) -> i32 {
        self.witness.me.stat(name)
    }

    /// Whether it has a tag.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        self.witness.me.has(tag)
    }

    /// Whether it has a condition.
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn is(&self, condition: &str) -> bool {
        self.witness.me.is(condition)
    }

    /// The kind of each of its conditions, oldest first.
    pub fn conditions(&self) -> impl Iterator<Item = &'a Condition> + use<'a> {
        self.witness.me.conditions()
    }

    /// A game's own key on its prototype.
    pub fn part<T: Part>(&self) -> Option<&'a T> {
        self.witness.me.part()
    }

    /// One of its own memories.
    pub fn memory<T: Memory>(&self) -> Option<&'a T> {
        self.witness.me.memory()
    }

    /// What it knows a square to be made of.
    #[inline]
    pub fn terrain(&self, at: Point) -> Option<&'a Terrain> {
        // The squares around are always in sight, whenever it last added to its map.
        let is_beside =
            || at.z == self.at.z && at.distance(self.at) <= 1 && self.witness.me.is_standing();
        let known = self.contender.filter(|_| !is_beside()).map(|it| &it.map);
        self.content().palette.terrain(known.unwrap_or(&self.witness.world().terrain).get(at))
    }

    /// The gas that it sees over a square.
    #[inline]
    pub fn cloud_at(&self, at: Point) -> Option<Cloud<'a>> {
        self.witness.world().cloud_at(at).filter(|_| self.sees(at))
    }

    /// Whether there is gas over its own square or one beside it.
    #[inline]
    pub fn has_gas_near(&self) -> bool {
        let near = self.witness.world().clouds.near(self.at, 1);
        near.iter().any(|(at, ..)| at.distance(self.at) <= 1)
    }

    /// Whether it sees a square now.
    #[inline]
    pub fn sees(&self, at: Point) -> bool {
        (self.contender.is_some() || self.witness.me.is_standing())
            && self.has_in_sight(at)
            && self.size().contains(at)
    }

    /// Whether a square is in its true line of sight, as aiming requires.
    pub fn has_in_line(&self, at: Point) -> bool {
        self.witness.me.has_in_line(at) && self.size().contains(at)
    }

    /// The other creatures that it notices, nearest first.
    pub fn glimpses(&self) -> Vec<Glimpse> {
        self.noticed(|_| true).into_iter().map(|(at, other)| self.glimpse(at, other)).collect()
    }

    /// The nearest creature that it notices and that is `wanted`, on its own layer and at most
    /// `distance` moves away. It is far cheaper than looking at everyone.
    pub fn nearest_within(
        &self,
        distance: u32,
        wanted: impl Fn(&Glimpse) -> bool,
    ) -> Option<Glimpse> {
        let (world, mut nearest) = (self.witness.world(), None::<Glimpse>);
        let near =
            world.layer(self.at.z)?.actors.near(self.at, distance.min(self.witness.me.reach()));
        for Actor { id, cell, .. } in near {
            let at = cell.on(self.at.z);
            if at != self.at
                && nearest.is_none_or(|it| self.nearness(at) < self.nearness(it.at))
                && let Some(other) = world.thing(id)
                && let glimpse = self.glimpse(at, other)
                && wanted(&glimpse)
                && self.notices(at, other)
            {
                nearest = Some(glimpse);
            }
        }
        nearest
    }

    /// The nearest foe that it notices.
    pub fn nearest_foe(&self) -> Option<Glimpse> {
        let foes = self.noticed(|other| self.witness.me.is_foe_of(other));
        foes.first().map(|(at, other)| self.glimpse(*at, *other))
    }

    /// The nearest contender that it notices. It is the cheapest way to look for someone.
    pub fn nearest_contender(&self) -> Option<Glimpse> {
        let (world, reach) = (self.witness.world(), self.witness.me.reach());
        (world.contenders.iter().filter_map(|it| Some((it.sight.origin()?, it.thing))))
            .filter(|(at, _)| *at != self.at && at.distance(self.at) <= reach)
            .filter_map(|(at, id)| Some((at, world.thing(id)?)))
            .filter(|(at, other)| self.notices(*at, *other))
            .min_by_key(|(at, _)| self.nearness(*at))
            .map(|(at, other)| self.glimpse(at, other))
    }

    /// The other creature that it notices on a square.
    pub fn glimpse_at(&self, at: Point) -> Option<Glimpse> {
        self.noticed_at(at).map(|other| self.glimpse(at, other))
    }

    /// Whether moving this way would be a plain step onto a free square, or would open a door that
    /// needs no key.
    pub fn can_step(&self, way: Direction) -> bool {
        let (world, to) = (self.witness.world(), self.at.step(way));
        self.can_enter(world.terrain(to))
            && world.no_corner_between(self.at, to)
            && self.noticed_at(to).is_none()
            && !self.is_overruled(way)
    }

    /// The ways that it [can step](Senses::can_step), clockwise from north.
    pub fn steps(&self) -> impl Iterator<Item = Direction> {
        self.steps_onto(|_| true)
    }

    /// Those of its [steps](Senses::steps) that lead onto terrain that is `wanted`.
    pub fn steps_onto(&self, wanted: impl Fn(&Terrain) -> bool) -> impl Iterator<Item = Direction> {
        let world = self.witness.world();
        let (mut open, mut solid, mut last) = (0_u8, 0_u8, None::<(u8, bool, bool)>);
        for (way, id) in Direction::ALL.into_iter().zip(world.terrain.around(self.at)) {
            // Neighbours are mostly alike.
            let (_, is_open, is_solid) = match last {
                Some(judged @ (same, ..)) if same == id => judged,
                _ => {
                    let terrain = self.content().terrain_or_void(id);
                    *last.insert((
                        id,
                        self.can_enter(terrain) && wanted(terrain),
                        terrain.is_solid(),
                    ))
                }
            };
            open |= u8::from(is_open) << way as u8;
            solid |= u8::from(is_solid) << way as u8;
        }
        // The diagonals are the odd bits, and the corners that they pass are the bits beside them.
        let barred = match self.content().diagonals() {
            Corners::Cut => 0,
            Corners::Respect => solid.rotate_left(1) | solid.rotate_right(1),
            Corners::NoDiagonals => u8::MAX,
        };
        open &= !(barred & 0b1010_1010);
        self.overruled_moves().for_each(|way| open &= !(1 << way as u8));
        if let Some(layer) = world.layer(self.at.z).filter(|_| self.has_company()) {
            for Actor { id, cell, .. } in layer.actors.near(self.at, 1) {
                let at = cell.on(self.at.z);
                if at != self.at
                    && let Some(way) = self.at.direction_to(at)
                    && world.thing(id).is_some_and(|other| self.notices(at, other))
                {
                    open &= !(1 << way as u8);
                }
            }
        }
        Direction::ALL.into_iter().filter(move |way| open >> *way as u8 & 1 == 1)
    }

    /// How many moves it would need between two squares of a layer, round walls and ignoring
    /// creatures; `None` beyond 24. Everyone who chases the same goal shares the work.
    ///
    /// Contenders get `None`, since it rests on terrain that they may not know. They use a
    /// [`Navigator`](crate::Navigator).
    pub fn moves_between(&self, from: Point, goal: Point) -> Option<u32> {
        let (me, body) = (self.witness.me, self.witness.me.record.body);
        let masks = &self.witness.world().layer(goal.z).filter(|_| !me.is_contender())?.masks;
        let flow = |reach| {
            let passable = |x, y| masks.passable(body, x, y);
            Flow::toward(goal, reach, passable, |x, y| match self.content().diagonals() {
                Corners::Cut => u64::MAX,
                Corners::Respect => masks.open().row(x, y),
                Corners::NoDiagonals => 0,
            })
        };
        let Some(flows) = self.flows else { return flow(FLOW_REACH).steps(from) };
        let least = Some(from.distance(goal)).filter(|it| *it <= FLOW_REACH && from.z == goal.z)?;
        let key = (goal, [body.flies, body.walks, body.swims, body.hands]);
        let mut flows = flows.borrow_mut();
        let place = flows.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            // Most ways are nearly straight, so the flow is first worked out only that far.
            flows.push((key, flow(FLOW_REACH.min(least + 3))));
            flows.len() - 1
        });
        let known = &mut flows[place].1;
        known.steps(from).or_else(|| {
            if known.reach() < FLOW_REACH {
                *known = flow(FLOW_REACH);
            }
            known.steps(from)
        })
    }

    /// Whether it would walk onto such terrain, or open it.
    #[inline]
    fn can_enter(&self, terrain: &Terrain) -> bool {
        let opens = || terrain.opens_to().is_some() && terrain.key().is_none();
        self.has_footing(terrain.footing()) || (self.witness.me.record.body.hands && opens())
    }

    /// One who is already out of their depth may flounder on through more of the same.
    #[inline]
    pub(super) fn has_footing(&self, footing: Footing) -> bool {
        footing.suits(self.witness.me.record.body)
            || (footing != Footing::Solid
                && footing == self.witness.world().terrain(self.at).footing())
    }

    #[inline]
    pub(super) fn noticed_at(&self, at: Point) -> Option<Thing<'a>> {
        if self.company.get() == Some(false) && at.z == self.at.z && at.distance(self.at) <= 1 {
            return None;
        }
        let other = self.witness.world().creature_at(at)?;
        (at != self.at && self.notices(at, other)).then_some(other)
    }

    fn has_company(&self) -> bool {
        let has_any =
            self.company.get().unwrap_or_else(|| self.witness.world().has_creature_beside(self.at));
        self.company.set(Some(has_any));
        has_any
    }

    /// Nearest first, and never by id, whose order the creature cannot know.
    pub(super) fn noticed(&self, wanted: impl Fn(Thing<'a>) -> bool) -> Vec<(Point, Thing<'a>)> {
        let (world, me) = (self.witness.world(), self.witness.me);
        let under_drop = world.layer(self.at.z - 1).is_some_and(|it| it.masks.drops().get(self.at));
        let drops = world.layer(self.at.z).map(|layer| layer.masks.drops());
        let mut noticed = Vec::new();
        for z in self.at.z - i32::from(under_drop)..=self.at.z + 1 {
            let Some(layer) = world.layer(z) else { continue };
            for Actor { id, cell, .. } in layer.actors.near(self.at, me.reach()) {
                let at = cell.on(z);
                if id != me.id()
                    && (z <= self.at.z || drops.is_some_and(|drops| drops.get(at)))
                    && let Some(other) = world.thing(id)
                    && wanted(other)
                    && self.notices(at, other)
                {
                    noticed.push((at, other));
                }
            }
        }
        noticed.sort_unstable_by_key(|(at, _)| self.nearness(*at));
        noticed
    }

    pub(super) fn notices(&self, at: Point, other: Thing<'_>) -> bool {
        self.has_in_sight(at) && other.shows(self.at, at)
    }

    #[inline]
    fn has_in_sight(&self, at: Point) -> bool {
        match self.contender {
            Some(contender) => contender.sees(self.witness.world(), at),
            None => self.witness.me.sees_from(self.at, at),
        }
    }

    fn nearness(&self, at: Point) -> (bool, u32, u32, Point) {
        (at.z != self.at.z, at.distance(self.at), at.manhattan(self.at), at)
    }

    fn glimpse(&self, at: Point, other: Thing<'_>) -> Glimpse {
        let (stance, contender) = (Stance::between(self.witness.me, other), other.contender());
        Glimpse {
            at,
            foe: stance == Stance::Foe,
            friend: stance == Stance::Friend,
            kin: other.record.kind == self.witness.me.record.kind,
            contender: contender.is_some(),
            hero: contender.is_some_and(|it| it.hero.is_some()),
        }
    }
}
