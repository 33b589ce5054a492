//! Who sees what, and what each contender has discovered.
//!
//! Sight is symmetric, across layers too: you see the square under any drop in your line of sight,
//! and from under a drop you see whatever has that drop in its line of sight.

use std::sync::Arc;

use super::light::LightSource;
use super::{Fault, MOST_CONTENDERS, Outcome, Thing, World};
use crate::content::{FULL_LIGHT, Light};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::id::{HeroId, KindId, ThingId};
use crate::sight::{self, Field};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contender {
    pub thing: ThingId,
    pub hero: Option<HeroId>,
    pub passing: bool,
    /// The terrain last seen on each square, or 0.
    pub map: Grid,
    /// The traps and scenery last seen.
    pub scenery: im::OrdSet<(Point, KindId)>,
    /// Derived from where the contender stands.
    pub sight: Sight,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sight {
    origin: Point,
    /// How many rows and columns from the origin anything is visible.
    reach: i32,
    /// True line of sight, which aiming needs.
    line: Field,
    /// That, and the squares next to its open ones.
    visible: Field,
    /// The drops in line of sight. The squares under them are visible.
    drops: Field,
    /// The layer above, from under a drop.
    above: Field,
    /// The level on each visible square inside the world, in reading order, unless it is day.
    light: Option<Arc<[u8]>>,
}

impl Sight {
    #[inline]
    pub fn sees(&self, at: Point) -> bool {
        at.distance(self.origin) <= self.reach.unsigned_abs()
            && (self.visible.contains(at) || self.sees_across(at))
    }

    pub fn in_line(&self, at: Point) -> bool {
        self.line.contains(at) || self.sees_across(at)
    }

    #[inline]
    fn sees_across(&self, at: Point) -> bool {
        at.z != self.origin.z && (self.drops.contains(at.above()) || self.above.contains(at))
    }

    /// In reading order. Some may lie beyond the world's edge.
    pub fn squares(&self) -> impl Iterator<Item = Point> {
        self.above.iter().chain(self.visible.iter()).chain(self.drops.iter().map(Point::below))
    }

    /// The same squares, as the first and the length of each run eastward.
    pub fn runs(&self) -> impl Iterator<Item = (Point, i32)> {
        self.runs_with(&self.visible)
    }

    /// The same, for true line of sight.
    pub fn runs_in_line(&self) -> impl Iterator<Item = (Point, i32)> {
        self.runs_with(&self.line)
    }

    fn runs_with<'a>(&'a self, level: &'a Field) -> impl Iterator<Item = (Point, i32)> {
        let below = self.drops.runs().map(|(first, length)| (first.below(), length));
        self.above.runs().chain(level.runs()).chain(below)
    }

    /// The level on each visible square inside the world; none by day, or in a game without light.
    pub fn light(&self) -> &[u8] {
        self.light.as_deref().unwrap_or_default()
    }

    /// Whether a source could light anything in it, or stand in the way of other light.
    fn is_within_reach_of(&self, source: LightSource) -> bool {
        self.origin().is_some_and(|origin| {
            origin.z.abs_diff(source.at.z) <= 1 && source.reaches(origin, self.reach.unsigned_abs())
        })
    }

    /// The layers with anything visible.
    pub fn layers(&self) -> std::ops::RangeInclusive<i32> {
        let spread = |field: &Field| i32::from(!field.is_empty());
        self.origin.z - spread(&self.above)..=self.origin.z + spread(&self.drops)
    }

    /// Where its owner stands, if in play.
    #[inline]
    pub fn origin(&self) -> Option<Point> {
        (self.reach > 0).then_some(self.origin)
    }
}

impl<'a> Thing<'a> {
    #[inline]
    pub(crate) fn contender(&self) -> Option<&'a Contender> {
        self.world.contenders.iter().find(|it| it.thing == self.id).map(|it| &**it)
    }

    /// Whether it sees a square now. Contenders also see the squares next to any open one in their
    /// line of sight; other creatures only those next to themselves.
    pub fn sees(&self, at: Point) -> bool {
        match self.contender() {
            Some(contender) => contender.sight.sees(at),
            None => self.is_standing() && self.sees_from(self.position(), at),
        }
    }

    /// Whether a square is in its true line of sight, as aiming requires.
    pub fn has_in_line(&self, at: Point) -> bool {
        match self.contender() {
            Some(contender) => contender.sight.in_line(at),
            None => self.is_standing() && self.line_from(self.position(), at),
        }
    }

    /// Whether it sees another thing, camouflage and invisibility considered.
    pub fn notices(&self, other: Thing<'_>) -> bool {
        let at = other.position();
        self.sees(at) && other.shows(self.position(), at)
    }

    /// Whether it has ever seen a square in this timeline. Only contenders keep track.
    pub fn has_discovered(&self, at: Point) -> bool {
        self.contender().is_some_and(|contender| contender.map.get(at) != 0)
    }

    /// Whether, being at `at`, it would show to someone at `from` who sees that square.
    #[inline]
    pub(crate) fn shows(&self, from: Point, at: Point) -> bool {
        self.record.body.shows_within.is_some_and(|range| from.distance(at) <= range.into())
    }

    #[inline]
    pub(crate) fn sees_from(&self, from: Point, at: Point) -> bool {
        (from.z == at.z && from.distance(at) <= 1) || self.line_from(from, at)
    }

    fn line_from(&self, from: Point, at: Point) -> bool {
        let (upper, lower) = if from.z <= at.z { (from, at) } else { (at, from) };
        let Some(masks) = self.world.layer(upper.z).map(|layer| &layer.masks) else { return false };
        from.within(at, self.record.body.sight.into())
            && (upper.z == lower.z || (upper.z == lower.z - 1 && masks.drops().get(lower)))
            && sight::sees(from.on_layer(upper.z), at.on_layer(upper.z), |p| masks.clear().get(p))
            && (self.world.content.light.as_ref())
                .is_none_or(|it| self.needs_no_light(it, from, at) || self.world.light_at(at) > 0)
    }

    /// What it would see as a contender.
    pub(crate) fn survey(&self) -> Sight {
        if self.is_standing() { self.survey_in_place() } else { Sight::default() }
    }

    /// The same, whether or not it is standing.
    fn survey_in_place(&self) -> Sight {
        let origin = self.position();
        let Some(layer) = self.world.layer(origin.z) else { return Sight::default() };
        let radius = u32::from(self.record.body.sight);
        let line = Field::in_line_of(origin, radius, layer.masks.clear());
        let floored = self.world.layer(origin.z + 1).is_some();
        let overhead = self.world.layer(origin.z - 1).filter(|it| it.masks.drops().get(origin));
        let sight = Sight {
            origin,
            reach: radius as i32 + 1,
            visible: line.with_fringe_of(layer.masks.clear()),
            drops: if floored { line.masked(layer.masks.drops()) } else { Field::default() },
            above: overhead
                .map(|it| Field::in_line_of(origin.above(), radius, it.masks.clear()))
                .unwrap_or_default(),
            line,
            light: None,
        };
        match &self.world.content.light {
            Some(light) => self.by_light(light, sight),
            None => sight,
        }
    }

    /// What is left of its sight where the dark hides things, and how brightly that is lit.
    fn by_light(&self, light: &Light, sight: Sight) -> Sight {
        let (world, Sight { origin, reach, .. }) = (self.world, &sight);
        let (origin, reach) = (*origin, *reach);
        if sight.layers().all(|z| light.ambient_on(z) == FULL_LIGHT) {
            return sight;
        }
        let lit =
            world.illuminate(light, origin, reach.unsigned_abs(), [&sight.line, &sight.visible]);
        let level = |at: Point| if at.z == origin.z { lit.level(at) } else { world.light_at(at) };
        let shows = |at: Point| self.needs_no_light(light, origin, at) || level(at) > 0;
        let sight = Sight {
            line: sight.line.filter(shows),
            visible: sight.visible.filter(shows),
            drops: sight.drops.filter(|at| shows(at.below())),
            above: sight.above.filter(shows),
            ..sight
        };
        let levels = sight.squares().filter(|at| world.size().contains(*at)).map(level).collect();
        Sight { light: Some(levels), ..sight }
    }
}

impl World {
    pub(crate) fn enlist(&mut self, id: ThingId, hero: Option<HeroId>) -> Result<(), Fault> {
        let thing = self.get(id)?;
        if !thing.is_standing() || thing.is_contender() {
            return Err(Fault::new(format!("{id} is not a living creature, or contends already")));
        } else if self.contenders.len() >= MOST_CONTENDERS {
            return Err(Fault::new(format!("a world has at most {MOST_CONTENDERS} contenders")));
        }
        self.contenders.push(Arc::new(Contender::new(self, id, hero)));
        self.look_around(id);
        Ok(())
    }

    pub(crate) fn contender_mut(&mut self, id: ThingId) -> Option<&mut Contender> {
        self.contenders.iter_mut().find(|it| it.thing == id).map(Arc::make_mut)
    }

    /// Brings a contender's sight and knowledge up to date. Does nothing for anyone else.
    #[inline]
    pub(crate) fn look_around(&mut self, id: ThingId) {
        if let Some(index) = self.contenders.iter().position(|it| it.thing == id) {
            self.look(index);
        }
    }

    /// [`World::look_around`] for a thing that has moved or changed, and so may have done that to its
    /// light, which was `before`.
    #[inline]
    pub(crate) fn show_change(&mut self, id: ThingId, before: Option<LightSource>) {
        let after = self.light_of(id);
        if before == after {
            return self.look_around(id);
        }
        for index in 0..self.contenders.len() {
            let Contender { thing, sight, .. } = &*self.contenders[index];
            if *thing == id
                || before.into_iter().chain(after).any(|it| sight.is_within_reach_of(it))
            {
                self.look(index);
            }
        }
    }

    /// Lets contenders see a square that has changed, and whatever it no longer hides.
    pub(crate) fn show_terrain(&mut self, at: Point) {
        for index in 0..self.contenders.len() {
            let radius = if self.content.light.is_some() { sight::MAX_RADIUS } else { 1 };
            if self.contenders[index].sight.is_within_reach_of(LightSource { at, radius }) {
                self.look(index);
                let contender = Arc::make_mut(&mut self.contenders[index]);
                if contender.sight.sees(at) {
                    contender.map.set(at, self.terrain.get(at));
                }
            }
        }
    }

    /// Lets contenders see a change to the traps or scenery on a square.
    pub(crate) fn show_scenery(&mut self, at: Point) {
        for index in 0..self.contenders.len() {
            if self.contenders[index].sight.sees(at) {
                self.note_scenery(index);
            }
        }
    }

    /// Once play has ended, a copy in which a fallen hero sees from where they fell, so that their
    /// view can show what befell them. It is for looking at, and never to play on from.
    pub(crate) fn with_last_look(&self, hero: HeroId) -> Option<Self> {
        let index = self.contenders.iter().position(|it| it.hero == Some(hero))?;
        let is_blind = self.contenders[index].sight.origin().is_none();
        let fallen = self.hero(hero).filter(|it| is_blind && it.health() == 0);
        let sight = fallen.filter(|_| self.outcome != Outcome::Playing)?.survey_in_place();
        let mut world = self.clone();
        world.behold(index, sight);
        Some(world)
    }

    pub(super) fn look(&mut self, index: usize) {
        let sight =
            self.thing(self.contenders[index].thing).map(|it| it.survey()).unwrap_or_default();
        self.behold(index, sight);
    }

    fn behold(&mut self, index: usize, sight: Sight) {
        let contender = Arc::make_mut(&mut self.contenders[index]);
        let before = std::mem::replace(&mut contender.sight, sight);
        // What was in sight already is known as it stands.
        let Sight { visible, drops, above, .. } = &contender.sight;
        let below = drops.iter_without(&before.drops).map(Point::below);
        let new = visible.iter_without(&before.visible).chain(below).chain(above.iter());
        new.for_each(|at| _ = contender.map.set(at, self.terrain.get(at)));
        self.note_scenery(index);
    }

    fn note_scenery(&mut self, index: usize) {
        let Contender { sight, scenery, .. } = &*self.contenders[index];
        let Sight { origin, reach, .. } = *sight;
        let (mut found, mut gone) = (Vec::new(), Vec::<(Point, KindId)>::new());
        for z in sight.layers() {
            let Some(layer) = self.layer(z) else { continue };
            let lying = layer.lying_near(origin.y, reach);
            for it in lying {
                let seen = (it.cell.on(z), it.kind);
                if sight.sees(seen.0)
                    && self.content.kind(it.kind).class().is_fixture()
                    && !scenery.contains(&seen)
                    && self.thing(it.id).is_some_and(|thing| thing.shows(origin, seen.0))
                {
                    found.push(seen);
                }
            }
            let row = |dy| (Point::new(0, origin.y + dy, z), KindId(0));
            let there = |at, kind| lying.iter().any(|it| it.kind == kind && it.cell.on(z) == at);
            let remembered = scenery.range(row(-reach)..row(reach + 1));
            gone.extend(remembered.filter(|(at, kind)| sight.sees(*at) && !there(*at, *kind)));
        }
        if !found.is_empty() || !gone.is_empty() {
            let scenery = &mut Arc::make_mut(&mut self.contenders[index]).scenery;
            gone.iter().for_each(|old| _ = scenery.remove(old));
            scenery.extend(found);
        }
    }
}

impl Contender {
    pub fn new(world: &World, thing: ThingId, hero: Option<HeroId>) -> Self {
        let (map, scenery) = (Grid::filled(world.size(), 0), im::OrdSet::new());
        Self { thing, hero, passing: false, map, scenery, sight: Sight::default() }
    }
}
