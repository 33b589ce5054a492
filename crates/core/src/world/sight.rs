//! Who sees what.
//!
//! Sight is symmetric, across layers too: you see the square under any drop in your line of sight,
//! and from under a drop you see whatever has that drop in its line of sight.

use std::sync::Arc;

use super::light::LightSource;
use super::{Contender, Thing};
use crate::bits::Bits;
use crate::content::{FULL_LIGHT, Light};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::sight::{self, Field};

/// What a contender sees, derived from where they stand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sight {
    origin: Point,
    /// How many rows and columns from the origin anything is visible.
    reach: u32,
    /// `None` for one who is out of play, and for a rival who sees as other creatures do, a square
    /// at a time.
    survey: Option<Arc<Survey>>,
}

/// All the squares that are seen from one place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Survey {
    /// True line of sight, which aiming needs.
    line: Field,
    /// That, and the squares next to its open ones.
    visible: Field,
    /// The drops in line of sight, if any. The squares under them are visible.
    drops: Option<Field>,
    /// The layer above, from under a drop.
    above: Option<Field>,
    /// The level on each visible square inside the world, in reading order, unless it is day.
    light: Vec<u8>,
}

impl Sight {
    /// Whether its survey has a square.
    #[inline]
    pub fn sees(&self, at: Point) -> bool {
        self.reaches(at) && self.survey.as_ref().is_some_and(|it| it.sees(at))
    }

    #[inline]
    pub fn reaches(&self, at: Point) -> bool {
        at.z.abs_diff(self.origin.z) <= 1 && at.distance(self.origin) <= self.reach
    }

    #[inline]
    pub fn survey(&self) -> Option<&Survey> {
        self.survey.as_deref()
    }

    pub fn shared_survey(&self) -> Option<&Arc<Survey>> {
        self.survey.as_ref()
    }

    /// Those of its survey, in reading order. Some may lie beyond the world's edge.
    pub fn squares(&self) -> impl Iterator<Item = Point> {
        self.survey().into_iter().flat_map(Survey::squares)
    }

    /// Whether a source could light anything in it, or stand in the way of other light.
    pub(super) fn is_within_reach_of(&self, source: LightSource) -> bool {
        self.origin().is_some_and(|origin| {
            origin.z.abs_diff(source.at.z) <= 1 && source.reaches(origin, self.reach)
        })
    }

    /// The layers on which anything may be visible.
    pub fn layers(&self) -> std::ops::RangeInclusive<i32> {
        let [up, down] = self.survey().map_or([1, 1], Survey::spread);
        self.origin.z - up..=self.origin.z + down
    }

    /// Where its owner stands, if in play.
    #[inline]
    pub fn origin(&self) -> Option<Point> {
        (self.reach > 0).then_some(self.origin)
    }

    #[inline]
    pub fn reach(&self) -> u32 {
        self.reach
    }

    #[must_use]
    pub(super) fn unsurveyed(&self) -> Self {
        Self { survey: None, ..*self }
    }
}

impl Survey {
    #[inline]
    pub fn sees(&self, at: Point) -> bool {
        self.visible.contains(at) || self.sees_across(at)
    }

    #[inline]
    pub fn has_in_line(&self, at: Point) -> bool {
        self.line.contains(at) || self.sees_across(at)
    }

    #[inline]
    fn sees_across(&self, at: Point) -> bool {
        self.drops.as_ref().is_some_and(|it| it.contains(at.above()))
            || self.above.as_ref().is_some_and(|it| it.contains(at))
    }

    /// How many layers up and down it reaches.
    fn spread(&self) -> [i32; 2] {
        [&self.above, &self.drops].map(|it| i32::from(it.is_some()))
    }

    fn squares(&self) -> impl Iterator<Item = Point> {
        let below = self.drops.iter().flat_map(Field::iter).map(Point::below);
        self.above.iter().flat_map(Field::iter).chain(self.visible.iter()).chain(below)
    }

    /// Shows the first square and the length of each run eastward, in reading order.
    pub fn each_run(&self, show: impl FnMut(Point, i32)) {
        self.each_run_with(&self.visible, show);
    }

    /// The same, for true line of sight.
    pub fn each_run_in_line(&self, show: impl FnMut(Point, i32)) {
        self.each_run_with(&self.line, show);
    }

    fn each_run_with(&self, level: &Field, mut show: impl FnMut(Point, i32)) {
        for (field, down) in self.fields(level) {
            field.each_run(|first, length| show(first.on_layer(first.z + down), length));
        }
    }

    /// Makes a map true to the terrain on every square that is visible.
    pub(super) fn chart(&self, map: &mut Grid, terrain: &Grid) {
        for (field, down) in self.fields(&self.visible) {
            let (corner, rows) = field.bitmap();
            map.copy_marked(terrain, corner.on_layer(corner.z + down), rows);
        }
    }

    /// From the top, each with how many layers under it are the squares that it stands for.
    fn fields<'a>(&'a self, level: &'a Field) -> impl Iterator<Item = (&'a Field, i32)> {
        let fields = [(self.above.as_ref(), 0), (Some(level), 0), (self.drops.as_ref(), 1)];
        fields.into_iter().filter_map(|(field, down)| Some((field?, down)))
    }

    /// The level on each visible square inside the world; none by day, or in a game without light.
    pub fn light(&self) -> &[u8] {
        &self.light
    }
}

impl<'a> Thing<'a> {
    #[inline]
    pub(crate) fn contender(&self) -> Option<&'a Contender> {
        self.world.contenders.iter().find(|it| it.thing == self.id)
    }

    /// Whether it sees a square now. Those who keep a survey, as heroes always do, also see the squares
    /// next to any open one in their line of sight; others only those next to themselves.
    pub fn sees(&self, at: Point) -> bool {
        match self.contender() {
            Some(contender) => contender.sees(self.world, at),
            None => self.is_standing() && self.sees_from(self.position(), at),
        }
    }

    /// Whether a square is in its true line of sight, as aiming requires.
    pub fn has_in_line(&self, at: Point) -> bool {
        match self.contender().map(|it| (it.sight.survey(), it.sight.origin())) {
            Some((Some(survey), _)) => survey.has_in_line(at),
            Some((None, from)) => from.is_some_and(|from| self.line_from(from, at)),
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
            && (self.world.light_on(at.z))
                .is_none_or(|it| self.sees_unlit(it, from)(at) || self.world.light_at(at) > 0)
    }

    /// The sight that it keeps, as a contender.
    pub(crate) fn kept_sight(&self, is_hero: bool) -> Sight {
        match () {
            () if !self.is_standing() => Sight::default(),
            () if is_hero || self.world.content.rules.survey_every.is_none() => {
                self.survey(is_hero)
            }
            () => Sight { origin: self.position(), reach: self.reach(), survey: None },
        }
    }

    /// It sees nothing more moves away than this.
    #[inline]
    pub(crate) fn reach(&self) -> u32 {
        u32::from(self.record.body.sight) + 1
    }

    /// All that it would see from where it is, standing or not.
    pub(crate) fn survey(&self, is_hero: bool) -> Sight {
        let origin = self.position();
        let Some(layer) = self.world.layer(origin.z) else { return Sight::default() };
        let radius = u32::from(self.record.body.sight);
        let line = Field::in_line_of(origin, radius, layer.masks.clear());
        let floored = self.world.layer(origin.z + 1).is_some();
        let overhead = self.world.layer(origin.z - 1).filter(|it| it.masks.drops().get(origin));
        let mut survey = Survey {
            visible: line.with_fringe_of(layer.masks.clear()),
            drops: floored.then(|| line.masked(layer.masks.drops())).flatten(),
            above: overhead.map(|it| Field::in_line_of(origin.above(), radius, it.masks.clear())),
            line,
            light: Vec::new(),
        };
        let rim = origin.offset(self.reach().cast_signed() + 1, 0);
        // Only a hero is shown how brightly things are lit.
        let matters = |light: &&Light| is_hero || !self.sees_unlit(light, origin)(rim);
        if let Some(light) = self.world.content.light.as_deref().filter(matters) {
            survey = self.by_light(light, layer.masks.clear(), survey);
        }
        Sight { origin, reach: self.reach(), survey: Some(Arc::new(survey)) }
    }

    /// What is left of its sight where the dark hides things, and how brightly that is lit.
    fn by_light(&self, light: &Light, clear: &Bits, survey: Survey) -> Survey {
        let (world, origin, [up, down]) = (self.world, self.position(), survey.spread());
        if (origin.z - up..=origin.z + down).all(|z| light.ambient_on(z) == FULL_LIGHT) {
            return survey;
        }
        let sees_unlit = self.sees_unlit(light, origin);
        let fields = [&survey.line, &survey.visible];
        let lit = world.illuminate(light, origin, self.reach(), fields, clear);
        let sources = [(-1, up), (1, down)].map(|(dz, is_seen)| match is_seen {
            0 => Vec::new(),
            _ => world.light_sources(light, origin.on_layer(origin.z + dz), self.reach()),
        });
        let across =
            |at: Point| world.light_from(light, &sources[usize::from(at.z > origin.z)], at);
        let shows_across = |at: Point| sees_unlit(at) || across(at) > 0;
        let if_any = |field: Field| (!field.is_empty()).then_some(field);
        let visible = survey.visible.filter(|at| lit.level(at) > 0 || sees_unlit(at));
        let survey = Survey {
            line: survey.line.shared_with(&visible),
            visible,
            drops: survey.drops.and_then(|it| if_any(it.filter(|at| shows_across(at.below())))),
            above: survey.above.and_then(|it| if_any(it.filter(shows_across))),
            light: Vec::new(),
        };
        let mut light = Vec::with_capacity(128);
        survey.each_run(|first, length| {
            let run = (0..length).map(|dx| first.offset(dx, 0));
            let level = |at: Point| if at.z == origin.z { lit.level(at) } else { across(at) };
            light.extend(run.filter(|at| world.size().contains(*at)).map(level));
        });
        light.shrink_to_fit();
        Survey { light, ..survey }
    }
}
