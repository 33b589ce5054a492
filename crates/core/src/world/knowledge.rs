//! What each contender has discovered, and keeping that up to date.

use super::light::LightSource;
use super::{Cell, Fault, MOST_CONTENDERS, Outcome, Sight, World};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::id::{HeroId, ThingId};
use crate::scenery::Scenery;
use crate::sight;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contender {
    pub thing: ThingId,
    pub hero: Option<HeroId>,
    pub passing: bool,
    /// The terrain last seen on each square, or 0.
    pub map: Grid,
    /// The traps and scenery last seen.
    pub scenery: Scenery,
    /// Derived from where the contender stands.
    pub sight: Sight,
}

impl World {
    pub(crate) fn enlist(&mut self, id: ThingId, hero: Option<HeroId>) -> Result<(), Fault> {
        let thing = self.get(id)?;
        if !thing.is_standing() || thing.is_contender() {
            return Err(Fault::new(format!("{id} is not a living creature, or contends already")));
        } else if self.contenders.len() >= MOST_CONTENDERS {
            return Err(Fault::new(format!("a world has at most {MOST_CONTENDERS} contenders")));
        }
        self.contenders.push(Contender::new(self, id, hero));
        self.look_around(id);
        Ok(())
    }

    pub(crate) fn contender_mut(&mut self, id: ThingId) -> Option<&mut Contender> {
        self.contenders.iter_mut().find(|it| it.thing == id)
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
            let Contender { thing, sight, .. } = &self.contenders[index];
            if *thing == id
                || before.into_iter().chain(after).any(|it| sight.is_within_reach_of(it))
            {
                self.look(index);
            }
        }
    }

    /// Lets contenders see squares that have changed, and whatever those no longer hide.
    pub(crate) fn show_terrain(&mut self, squares: &[Point]) {
        for index in 0..self.contenders.len() {
            let bears_on = |at: &Point| {
                let radius = if self.light_on(at.z).is_some() { sight::MAX_RADIUS } else { 1 };
                self.contenders[index].sight.is_within_reach_of(LightSource { at: *at, radius })
            };
            if !squares.iter().any(bears_on) {
                continue;
            }
            self.look(index);
            for &at in squares {
                if self.contenders[index].sees(self, at) {
                    self.contenders[index].map.set(at, self.terrain.get(at));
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
        let sight = fallen.filter(|_| self.outcome != Outcome::Playing)?.survey(true);
        let mut world = self.clone();
        world.behold(index, sight);
        Some(world)
    }

    /// A copy in which a creature that is a contender has a survey, for a view to be made from.
    pub(crate) fn surveyed_by(&self, id: ThingId) -> Self {
        let mut world = self.clone();
        let index = self.contenders.iter().position(|it| it.thing == id && it.is_unsurveyed());
        if let Some((index, me)) = index.zip(self.thing(id)) {
            world.behold(index, me.survey(false));
        }
        world
    }

    /// Lets a contender keep what they discovered in such a copy.
    pub(crate) fn learn_from(&mut self, surveyed: &Self, id: ThingId) {
        let pairs = self.contenders.iter_mut().zip(&surveyed.contenders);
        for (own, seen) in pairs.filter(|(it, _)| it.thing == id && it.is_unsurveyed()) {
            (own.map, own.scenery) = (seen.map.clone(), seen.scenery.clone());
        }
    }

    pub(super) fn look(&mut self, index: usize) {
        let Contender { thing, hero, ref sight, .. } = self.contenders[index];
        let Some(me) = self.thing(thing) else { return self.behold(index, Sight::default()) };
        let kept = me.kept_sight(hero.is_some());
        let surveys = self.content.rules.survey_every.is_some_and(|every| {
            let layer = |sight: &Sight| sight.origin().map(|at| at.z);
            // Each has a turn of their own, so that no step pays for all.
            (self.turn() + index as u64).is_multiple_of(every.get().into())
                || layer(sight) != layer(&kept)
        });
        if surveys && kept.survey().is_none() && kept.origin().is_some() {
            self.behold(index, me.survey(false));
            let sight = &mut self.contenders[index].sight;
            *sight = sight.unsurveyed();
        } else if kept.survey().is_some() || kept != *sight {
            self.behold(index, kept);
        }
    }

    fn behold(&mut self, index: usize, sight: Sight) {
        let contender = &mut self.contenders[index];
        contender.sight = sight;
        let Some(survey) = contender.sight.survey() else { return };
        survey.chart(&mut contender.map, &self.terrain);
        self.note_scenery(index);
    }

    fn note_scenery(&mut self, index: usize) {
        let Contender { sight, scenery, .. } = &self.contenders[index];
        let (Some(origin), reach) = (sight.origin(), sight.reach().cast_signed()) else { return };
        let Some(survey) = sight.survey() else { return };
        let sees = |at: Point| (at.x - origin.x).abs() <= reach && survey.sees(at);
        let (mut found, mut gone) = (Vec::new(), Vec::new());
        for z in sight.layers() {
            let Some(layer) = self.layer(z) else { continue };
            let remembered = scenery.in_rows(z, origin.y - reach..=origin.y + reach);
            for it in layer.lying_near(origin.y, reach) {
                let seen = (it.cell.on(z), it.kind);
                if self.content.kind(it.kind).class().is_fixture()
                    && sees(seen.0)
                    && remembered.binary_search(&seen).is_err()
                    && self.thing(it.id).is_some_and(|thing| thing.shows(origin, seen.0))
                {
                    found.push(seen);
                }
            }
            let is_there = |at, kind| layer.lying_at(Cell::of(at)).iter().any(|it| it.kind == kind);
            for &(at, kind) in remembered {
                if sees(at) && !is_there(at, kind) {
                    gone.push((at, kind));
                }
            }
        }
        self.contenders[index].scenery.change(gone, found);
    }
}

impl Contender {
    #[inline]
    pub fn sees(&self, world: &World, at: Point) -> bool {
        let by_line = || world.thing(self.thing).zip(self.sight.origin());
        self.sight.reaches(at)
            && match self.sight.survey() {
                Some(_) => self.sight.sees(at),
                None => by_line().is_some_and(|(me, from)| me.sees_from(from, at)),
            }
    }

    fn is_unsurveyed(&self) -> bool {
        self.sight.origin().is_some() && self.sight.survey().is_none()
    }

    pub fn new(world: &World, thing: ThingId, hero: Option<HeroId>) -> Self {
        let (map, scenery) = (Grid::filled(world.size(), 0), Scenery::default());
        Self { thing, hero, passing: false, map, scenery, sight: Sight::default() }
    }
}
