//! How the viewer's body stands, for how long, and what each square would do to it.

use super::facts::Threat;
use crate::content::{Body, Class, Consequence, Footing, Look, TagName, Terrain, stat, tag};
use crate::geometry::Point;
use crate::view::{Sighting, View};
use crate::world::TURN;

/// Whether a creature has a quarter of its health or less.
pub fn is_dying(creature: &Sighting) -> bool {
    i64::from(creature.health()) * 4 <= i64::from(creature.max_health())
}

/// A view, and what follows from it for the viewer's next few actions.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub view: &'a View,
    pub here: Point,
    /// The body as it is now.
    pub body: Body,
    /// The body once every timed condition has ended.
    pub settled: Body,
    /// The ticks for which flight is sure to last.
    flight: u64,
    /// The most ticks that a plain action may take.
    stride: u64,
}

/// What is wrong with a square.
#[derive(Clone, Copy)]
pub(super) enum Hazard<'a> {
    Ground(&'a Terrain),
    Gas(&'a Terrain),
    /// Flames or a gas that may spread to it.
    Spreading(&'a Terrain),
    Trap(&'a Look),
    /// A creature is about to strike it.
    Blow(&'a Sighting),
}

impl Hazard<'_> {
    pub fn definite(self) -> String {
        match self {
            Self::Ground(terrain) | Self::Gas(terrain) | Self::Spreading(terrain) => {
                format!("the {}", terrain.look().name())
            }
            Self::Trap(look) => format!("the {}", look.name()),
            Self::Blow(by) => format!("{}'s blow", by.look().definite()),
        }
    }

    pub fn indefinite(self) -> String {
        match self {
            Self::Ground(terrain) | Self::Gas(terrain) | Self::Spreading(terrain) => {
                terrain.look().counted(1)
            }
            Self::Trap(_) => "a trap".into(),
            Self::Blow(_) => self.definite(),
        }
    }
}

impl<'a> Outlook<'a> {
    pub fn new(view: &'a View) -> Self {
        Self::without(view, None)
    }

    /// The outlook once a piece of gear is no longer worn.
    pub fn without(view: &'a View, shed: Option<&Sighting>) -> Self {
        let me = view.me();
        let granting = |tag| view.conditions_of(me).filter(move |(it, _)| it.grants.has(tag));
        let flies = |it: &&Sighting| view.hints_on(it.kind()).is_some_and(|it| it.flies);
        let sources = [me].into_iter().chain(me.gear()).filter(flies).count();
        let shed = shed.filter(|it| it.is_worn()).filter(flies).into_iter().count();
        // The turns left are rounded up, so the last of them cannot be counted on.
        let sure = |turns: u32| u64::from(turns.saturating_sub(1)) * u64::from(TURN);
        let lift = granting(tag::FLIER).map(|(_, turns)| turns.map_or(u64::MAX, sure)).max();
        let flight = match lift {
            _ if !me.has(tag::FLIER) => 0,
            _ if sources > shed => u64::MAX,
            Some(ticks) => ticks,
            None if shed > 0 => 0,
            None => u64::MAX,
        };
        let body = Body::of(me.sheet());
        let swims = body.swims && granting(tag::SWIMMER).all(|(_, turns)| turns.is_none());
        let fading = view.conditions_of(me).filter(|(_, turns)| turns.is_some());
        let haste: i64 = fading.map(|(it, _)| i64::from(it.grants.stat(stat::PACE).max(0))).sum();
        let pace = (i64::from(body.pace) - haste).max(10).unsigned_abs();
        Self {
            view,
            here: view.position(),
            body,
            settled: Body { flies: flight == u64::MAX, swims, ..body },
            flight,
            stride: u64::from(TURN) * 100 / pace,
        }
    }

    /// Whether the viewer is sure to be flying still after so many actions.
    pub fn flies_after(&self, actions: usize) -> bool {
        self.flight > 0 && self.stride.saturating_mul(actions as u64) <= self.flight
    }

    /// The most turns that begin during one action.
    pub fn turns_per_action(&self) -> u32 {
        self.stride.div_ceil(TURN.into()).try_into().unwrap_or(u32::MAX)
    }

    /// Why a square is no place to stay, if it is not.
    pub fn danger(&self, at: Point) -> Option<Hazard<'a>> {
        let trap = || self.lying_at(at).find(|(kind, class, _)| self.view.is_trap(kind, *class));
        (self.bad_ground(at, self.settled))
            .or_else(|| trap().map(|(.., look)| Hazard::Trap(look)))
            .or_else(|| self.blow(at))
            .or_else(|| self.view.harmful_gas(at).map(Hazard::Gas))
            .or_else(|| self.spreading_to(at).map(Hazard::Spreading))
    }

    /// What would befall the viewer if the next action ended on a square.
    pub fn hazard(&self, at: Point) -> Option<Hazard<'a>> {
        let flying = self.flies_after(1);
        let strikes = |(kind, class, _): &(&str, Class, &Look)| {
            (at != self.here && self.view.hurts_on_entering(kind, *class, self.body.flies))
                || self.beats(kind, flying)
        };
        (self.bad_ground(at, Body { flies: flying, ..self.body }))
            .or_else(|| self.lying_at(at).find(strikes).map(|(.., look)| Hazard::Trap(look)))
            .or_else(|| self.blow(at))
            .or_else(|| self.view.harmful_gas(at).map(Hazard::Gas))
    }

    /// The squares that flames or a gas in sight may spread to next.
    pub fn endangered(&self) -> impl Iterator<Item = Point> {
        let is_source = |at: &Point| self.view.passing_harm(*at).is_some();
        let sources = self.view.map().visible().filter(is_source);
        sources.flat_map(Point::sides).filter(|at| self.spreading_to(*at).is_some())
    }

    fn spreading_to(&self, at: Point) -> Option<&'a Terrain> {
        let view = self.view;
        let ground =
            view.map().terrain(at).filter(|it| !it.is_solid() && !self.is_safe_ground(at))?;
        let catches = |source: &&Terrain| {
            let element = view.changes_of(source).and_then(|it| it.spreads.as_ref());
            let fuels = [Some(ground), view.cloud_at(at).map(|it| it.gas)].into_iter().flatten();
            let mut fuels = fuels.filter_map(|it| view.changes_of(it));
            element.is_some_and(|element| fuels.any(|it| it.catches.contains(element)))
        };
        let source = |from| view.passing_harm(from).filter(catches).or(view.harmful_gas(from));
        at.sides().into_iter().find_map(source)
    }

    /// Ground that the viewer would set off by going there, as one who is burning does straw. `None`
    /// if they are on such ground already, since they must then get off it by some way.
    pub fn kindling(&self, at: Point) -> Option<&'a Terrain> {
        let view = self.view;
        let fuel = |at| {
            let ground = view.map().terrain(at).filter(|it| !it.is_solid())?;
            let catches = &view.changes_of(ground)?.catches;
            let mut pulses = view.conditions_of(view.me()).flat_map(|(it, _)| &it.pulse);
            let lights = |it: &Consequence| matches!(it, Consequence::Expose { element, .. } if catches.contains(element));
            pulses.any(lights).then_some(ground)
        };
        fuel(at).filter(|_| fuel(self.here).is_none() && self.danger(self.here).is_none())
    }

    /// Whether being on terrain costs health, rather than only being out of one's depth.
    pub fn hurts(&self, terrain: &Terrain) -> bool {
        terrain.footing() == Footing::Drop || self.view.hurts_underfoot(terrain)
    }

    /// Whether a square is ground on which no one fights.
    pub fn is_safe_ground(&self, at: Point) -> bool {
        let safe = &self.view.hints().tags.safe;
        self.view.map().terrain(at).is_some_and(|it| safe.iter().any(|tag| it.has(tag)))
    }

    /// The name of what gives the viewer one of these tags, if they have one.
    pub fn hindrance(&self, tags: &[TagName]) -> Option<String> {
        let me = self.view.me();
        let tag = tags.iter().find(|tag| me.has(tag))?;
        let source = self.view.conditions_of(me).find(|(it, _)| it.grants.has(tag));
        Some(source.map_or(tag.to_string(), |(it, _)| it.name.to_string()))
    }

    /// The squares that creatures in sight are about to strike.
    pub fn threatened(&self) -> impl Iterator<Item = (Point, &'a Sighting)> + use<'a> {
        let creatures = self.view.creatures().iter();
        creatures.filter_map(|it| Some((it.fact::<Threat>()?.square(), it)))
    }

    fn bad_ground(&self, at: Point, body: Body) -> Option<Hazard<'a>> {
        let terrain =
            self.view.map().likely_terrain(at).filter(|it| !it.is_solid() && !body.flies)?;
        let bad = !terrain.footing().suits(body) || self.view.hurts_underfoot(terrain);
        bad.then_some(Hazard::Ground(terrain))
    }

    fn blow(&self, at: Point) -> Option<Hazard<'a>> {
        self.threatened().find(|(square, _)| *square == at).map(|(_, by)| Hazard::Blow(by))
    }

    /// Whether a thing's beat would fall during the next action, and hurt.
    fn beats(&self, kind: &str, flying: bool) -> bool {
        let Some(beat) = self.view.hints_on(kind).and_then(|it| it.beat.as_ref()) else {
            return false;
        };
        let ticks = u64::from(TURN) * 100 / u64::from(self.body.pace);
        let last = self.view.tick().saturating_add(ticks) / u64::from(TURN);
        let falls = |turn| turn % u64::from(beat.every.get()) == u64::from(beat.offset);
        (self.view.turn() + 1..=last).any(falls) && self.view.would_suffer(&beat.then, flying)
    }

    fn lying_at(&self, at: Point) -> impl Iterator<Item = (&'a str, Class, &'a Look)> + use<'a> {
        let seen = self.view.things_at(at).map(|it| (it.kind(), it.class(), it.look()));
        seen.chain(self.view.map().fixtures_at(at).map(|it| (it.kind(), it.class(), it.look())))
    }
}
