//! Routes over what someone knows: for bots, rivals, auto-explore and travel.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::action::Action;
use crate::content::{Body, Class, Fixture, Footing, Terrain};
use crate::geometry::Point;
use crate::path::{self, Corners, Ground, Moves};
use crate::view::{Map, View};

const MOVE: u32 = 10;
/// The detour, in moves, that is better than a known trap.
const TRAP: u32 = 200;
/// The same for a creature, which will probably have moved by then.
const CREATURE: u32 = 6;

/// Finds routes for the owner of a view, through doors that they can open and by known stairs.
///
/// It uses only known terrain, and steps on a known trap only if there is no other way. Under
/// [`WARY_ROUTES`](crate::content::switch::WARY_ROUTES), that goes for harmful terrain and scenery
/// too. [`assist`](crate::assist) has routes that never do.
#[derive(Clone, Debug)]
pub struct Navigator<'a> {
    view: &'a View,
    body: Body,
    /// Extra moves for entering a square; `None` if it is never entered.
    tolls: BTreeMap<Point, Option<u32>>,
    /// The kinds of terrain that are minded, and the same for entering them.
    harmful: (Vec<&'a Terrain>, Option<u32>),
    /// How far from the start a route may stray, if it must stay close.
    leash: Option<u32>,
}

/// A way to somewhere. It is plain data, so a bot or a strategy's memory can keep it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Journey(Arc<[Point]>);

impl<'a> Navigator<'a> {
    /// A navigator from where the view's owner stands.
    pub fn new(view: &'a View) -> Self {
        let tolls = view.creatures().iter().map(|it| (it.position(), Some(CREATURE))).collect();
        let (body, harmful) = (Body::of(view.me().sheet()), Default::default());
        let navigator = Self { view, body, tolls, harmful, leash: None };
        let navigator = match view.hints().wary_routes {
            true => navigator.minding_harm(Some(TRAP)),
            false => navigator.minding_fixtures(Some(TRAP), |it| it.class() == Class::Trap),
        };
        navigator.avoiding(view.overruled_steps())
    }

    /// Never enters a known trap, or a square that is known to hurt.
    #[must_use]
    pub fn avoiding_harm(self) -> Self {
        let things =
            self.view.things().iter().filter(|it| self.view.is_trap(it.kind(), it.class()));
        self.minding_harm(None).avoiding(things.map(|it| it.position()))
    }

    fn minding_harm(self, toll: Option<u32>) -> Self {
        let view = self.view;
        let mut minding = self.minding_fixtures(toll, |it| view.is_trap(it.kind(), it.class()));
        let gassed = view.clouds().filter(|it| view.hurts_underfoot(it.gas));
        minding.tolls.extend(gassed.map(|it| (it.at, toll)));
        let harmful = view.harmful_terrain().filter_map(|it| view.map().palette.terrain_called(it));
        Self { harmful: (harmful.collect(), toll), ..minding }
    }

    /// There are many fixtures of few kinds, so `minds` is asked once about each kind.
    fn minding_fixtures(mut self, toll: Option<u32>, minds: impl Fn(&Fixture) -> bool) -> Self {
        let (map, mut verdicts) = (self.map(), BTreeMap::new());
        for (at, kind) in &map.scenery {
            let judge = || map.palette.fixtures.get(kind).is_some_and(&minds);
            if *verdicts.entry(kind).or_insert_with(judge) {
                self.tolls.insert(*at, toll);
            }
        }
        self
    }

    /// Takes a detour of so many moves rather than enter these squares.
    pub(crate) fn minding(mut self, squares: impl Iterator<Item = Point>, moves: u32) -> Self {
        squares.for_each(|at| _ = self.tolls.entry(at).or_insert(Some(moves)));
        self
    }

    pub(crate) fn with_body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    /// Never enters these squares.
    #[must_use]
    pub fn avoiding(mut self, squares: impl IntoIterator<Item = Point>) -> Self {
        self.tolls.extend(squares.into_iter().map(|at| (at, None)));
        self
    }

    /// Keeps to this layer, and within a distance of the start, so that a search for something
    /// close soon gives up.
    #[must_use]
    pub fn within(self, distance: u32) -> Self {
        Self { leash: Some(distance), ..self }
    }

    /// Keeps to firm ground, even if the traveller can fly or swim for now.
    #[must_use]
    pub fn on_foot(self) -> Self {
        Self { body: Body { flies: false, swims: false, walks: true, ..self.body }, ..self }
    }

    /// The way to a square on any layer, by as few staircases as possible.
    pub fn to(&self, goal: Point) -> Option<Journey> {
        let (here, ground) = (self.view.position(), |at| self.ground(at));
        match path::route(self.map().size(), here, goal, self.moves(), ground) {
            Some(route) => Some(Journey::along(&[here], route.squares())),
            None if self.leash.is_some() || self.map().terrain(goal).is_none() => None,
            None => self.search(|at| at == goal),
        }
    }

    /// The way to the closest square on this layer that is wanted.
    pub fn nearest(&self, wanted: impl FnMut(Point) -> bool) -> Option<Journey> {
        let here = self.view.position();
        let route =
            path::nearest(self.map().size(), here, self.moves(), |at| self.ground(at), wanted)?;
        Some(Journey::along(&[here], route.squares()))
    }

    /// The way to a wanted square on any layer, by as few staircases as possible.
    pub fn search(&self, mut wanted: impl FnMut(Point) -> bool) -> Option<Journey> {
        let (size, ground) = (self.map().size(), |at| self.ground(at));
        let mut reached = BTreeSet::new();
        // Each entry is the staircases taken so far, foot and head, after the start.
        let mut entries = VecDeque::from([vec![self.view.position()]]);
        while let Some(stops) = entries.pop_front() {
            let entry = *stops.last()?;
            if reached.contains(&entry) {
                continue;
            }
            let last_leg = path::nearest(size, entry, self.moves(), ground, |at| {
                let stairs = self.map().terrain(at).and_then(|terrain| terrain.stairs());
                if let Some(head) = stairs.map(|stairs| stairs.from(at))
                    && reached.insert(at)
                    && self.leash.is_none()
                    && self.map().terrain(head).is_some()
                {
                    entries.push_back([&stops[..], &[at, head]].concat());
                }
                wanted(at)
            });
            let Some(last_leg) = last_leg else { continue };
            let mut squares = Vec::new();
            for leg in stops.chunks_exact(2) {
                squares.push(leg[0]);
                squares.extend(path::route(size, leg[0], leg[1], self.moves(), ground)?.squares());
            }
            squares.push(entry);
            return Some(Journey::along(&squares, last_leg.squares()));
        }
        None
    }

    /// The way to the closest square on this layer from which something new can be seen. Squares that
    /// were only foreseen still count as new.
    pub fn explore(&self) -> Option<Journey> {
        self.nearest(|at| self.map().is_frontier(at))
    }

    /// What a square is to the traveller.
    pub fn ground(&self, at: Point) -> Ground {
        let Some(terrain) = self.map().likely_terrain(at) else { return Ground::Wall };
        let opens = || {
            let has_key = |key| self.view.pack().iter().any(|item| item.has(key));
            self.body.hands && terrain.opens_to().is_some() && terrain.key().is_none_or(has_key)
        };
        let moves = match terrain.footing() {
            footing if footing.suits(self.body) => 0,
            Footing::Solid if opens() => 1,
            Footing::Solid => return Ground::Wall,
            _ => return Ground::Gap,
        };
        let strays = self.leash.is_some_and(|leash| at.distance(self.view.position()) > leash);
        let (kinds, toll) = &self.harmful;
        let hurts = !self.body.flies && kinds.iter().any(|it| std::ptr::eq(*it, terrain));
        let tolls = self.tolls.get(&at).copied().unwrap_or(Some(0)).zip(if hurts {
            *toll
        } else {
            Some(0)
        });
        match tolls.map(|(one, other)| one.max(other)).filter(|_| !strays) {
            Some(toll) => Ground::Open((moves + toll) * MOVE),
            None if terrain.is_solid() => Ground::Wall,
            None => Ground::Gap,
        }
    }

    /// A diagonal takes no longer, but costing it a little more keeps routes straight.
    fn moves(&self) -> Moves {
        Moves::new(MOVE, MOVE + 1, self.map().diagonals())
    }

    fn map(&self) -> &'a Map {
        self.view.map()
    }
}

impl Journey {
    pub(crate) fn along(first: &[Point], rest: &[Point]) -> Self {
        Self([first, rest].concat().into())
    }

    /// [`Journey::next_action`] for the owner of a view.
    pub fn follow(&self, view: &View) -> Option<Action> {
        let minds_corners = view.map().diagonals() != Corners::Cut;
        self.next_action(view.position(), |at| {
            minds_corners && view.map().terrain(at).is_some_and(|it| it.is_solid())
        })
    }

    /// Every square, from the start to the goal.
    pub fn squares(&self) -> &[Point] {
        &self.0
    }

    /// Where it leads.
    pub fn goal(&self) -> Point {
        self.0.last().copied().unwrap_or_default()
    }

    /// The squares still ahead of someone at `at`; none if they have arrived or strayed.
    pub fn ahead(&self, at: Point) -> &[Point] {
        self.0.iter().rposition(|square| *square == at).map_or(&[], |place| &self.0[place + 1..])
    }

    /// The next action for someone at `at`, unless they have arrived or strayed. `is_solid` says what
    /// they know of a square, so that a shut door is opened before its corner is passed.
    pub fn next_action(&self, at: Point, is_solid: impl Fn(Point) -> bool) -> Option<Action> {
        let next = *self.ahead(at).first()?;
        if next.z != at.z {
            return Some(if next.z < at.z { Action::Ascend } else { Action::Descend });
        }
        let corner = [Point { x: next.x, ..at }, Point { y: next.y, ..at }].into_iter();
        let shut = corner.filter(|side| *side != at).find(|side| is_solid(*side));
        at.direction_to(shut.unwrap_or(next)).map(Action::Move)
    }
}
