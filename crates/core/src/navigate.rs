//! Routes over what someone knows: for bots, rivals, auto-explore and travel.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::action::Action;
use crate::content::{Body, Class, Footing};
use crate::geometry::Point;
use crate::path::{self, Corners, Ground, Moves, Route};
use crate::view::{Map, View};

const MOVE: u32 = 10;
/// The detour, in moves, that is better than a known trap.
const TRAP: u32 = 200;
/// The same for a creature, which will probably have moved by then.
const CREATURE: u32 = 6;

/// Extra moves for entering a square; `None` if it is never entered.
type Toll = Option<u32>;

/// Finds routes for the owner of a view, through doors that they can open and by known stairs.
///
/// It uses only known terrain, and steps on a known trap only if there is no other way. Under
/// [`WARY_ROUTES`](crate::content::switch::WARY_ROUTES), that goes for harmful terrain and scenery
/// too. [`assist`](crate::assist) has routes that never do.
#[derive(Clone, Debug)]
pub struct Navigator<'a> {
    view: &'a View,
    body: Body,
    /// The tolls on single squares, which stand in place of any for a trap.
    tolls: BTreeMap<Point, Toll>,
    /// The toll on a trap.
    trap: Toll,
    /// Whether that goes for all that is known to hurt.
    is_wary: bool,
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
        let (body, is_wary) = (Body::of(view.me().sheet()), view.hints().wary_routes);
        let tolls = BTreeMap::new();
        let navigator = Self { view, body, tolls, trap: Some(TRAP), is_wary, leash: None };
        let mut navigator =
            navigator.minding(view.creatures().iter().map(|it| it.position()), CREATURE);
        if is_wary {
            navigator.mind_gas();
        }
        navigator.avoiding(view.overruled_steps())
    }

    /// Never enters a known trap, or a square that is known to hurt.
    #[must_use]
    pub fn avoiding_harm(self) -> Self {
        let (view, mut navigator) = (self.view, Self { trap: None, is_wary: true, ..self });
        let mut tolls = std::mem::take(&mut navigator.tolls);
        tolls.retain(|at, _| !navigator.has_trap(*at));
        navigator.tolls = tolls;
        navigator.mind_gas();
        let traps = view.things().iter().filter(|it| view.is_trap(it.kind(), it.class()));
        navigator.avoiding(traps.map(|it| it.position()))
    }

    fn mind_gas(&mut self) {
        let gassed = self.view.clouds().filter(|it| self.view.hurts_underfoot(it.gas));
        self.tolls.extend(gassed.map(|it| (it.at, self.trap)));
    }

    /// Takes a detour of so many moves rather than enter these squares.
    pub(crate) fn minding(mut self, squares: impl Iterator<Item = Point>, moves: u32) -> Self {
        for at in squares {
            if !self.has_trap(at) {
                self.tolls.entry(at).or_insert(Some(moves));
            }
        }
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
        self.nearest_of(&[goal]).or_else(|| {
            self.map().terrain(goal).filter(|_| self.leash.is_none())?;
            self.search(|at| at == goal)
        })
    }

    /// The way to the closest square on this layer that is wanted.
    pub fn nearest(&self, wanted: impl FnMut(Point) -> bool) -> Option<Journey> {
        let (size, here) = (self.map().size(), self.view.position());
        let route = path::nearest(size, here, self.moves(), self.grounds(here.z), wanted)?;
        Some(Journey::along(&[here], route.squares()))
    }

    /// The way to the closest of a few squares on this layer. It is the one that
    /// [`Navigator::nearest`] would give, found without searching all around.
    pub fn nearest_of(&self, goals: &[Point]) -> Option<Journey> {
        let here = self.view.position();
        Some(Journey::along(&[here], self.route(here, goals)?.squares()))
    }

    fn route(&self, from: Point, goals: &[Point]) -> Option<Route> {
        path::nearest_of(self.map().size(), from, goals, self.moves(), self.grounds(from.z))
    }

    /// The way to a wanted square on any layer, by as few staircases as possible.
    pub fn search(&self, mut wanted: impl FnMut(Point) -> bool) -> Option<Journey> {
        self.search_layers(&mut wanted)
    }

    fn search_layers(&self, wanted: &mut dyn FnMut(Point) -> bool) -> Option<Journey> {
        let (size, mut reached) = (self.map().size(), BTreeSet::new());
        // Each entry is the staircases taken so far, foot and head, after the start.
        let mut entries = VecDeque::from([vec![self.view.position()]]);
        while let Some(stops) = entries.pop_front() {
            let entry = *stops.last()?;
            if reached.contains(&entry) {
                continue;
            }
            let last_leg = path::nearest(size, entry, self.moves(), self.grounds(entry.z), |at| {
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
                squares.extend(self.route(leg[0], &[leg[1]])?.squares());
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
        self.tolled(at, self.plain_ground(self.map().likely_number(at)))
    }

    /// [`Navigator::ground`] for a search of one layer, which judges each terrain once, and looks for
    /// a toll on few squares.
    fn grounds(&self, z: i32) -> impl Fn(Point) -> Ground {
        let judged = vec![Cell::new(None); usize::from(self.map().palette.last_terrain()) + 1];
        // A bit for each square of a layer, folded over 64 × 64.
        let mut marked = [0_u64; 64];
        let fixtures = self.map().scenery.on(z).iter().map(|(at, _)| at);
        for at in self.tolls.keys().chain(fixtures) {
            marked[(at.y & 63) as usize] |= 1 << (at.x & 63);
        }
        move |at| {
            let number = self.map().likely_number(at);
            let Some(known) = judged.get(usize::from(number)) else { return Ground::Wall };
            let plain = known.get().unwrap_or_else(|| self.plain_ground(number));
            known.set(Some(plain));
            let is_marked = marked[(at.y & 63) as usize] >> (at.x & 63) & 1 == 1;
            if is_marked || self.strays(at) {
                self.tolled(at, plain)
            } else {
                plain.ground(Some(0))
            }
        }
    }

    fn plain_ground(&self, number: u8) -> Plain {
        let Some(terrain) = self.map().palette.terrain(number) else { return Plain::Wall };
        let opens = || {
            let has_key = |key| self.view.pack().iter().any(|item| item.has(key));
            self.body.hands && terrain.opens_to().is_some() && terrain.key().is_none_or(has_key)
        };
        let is_door = match terrain.footing() {
            footing if footing.suits(self.body) => false,
            Footing::Solid if opens() => true,
            Footing::Solid => return Plain::Wall,
            _ => return Plain::Gap,
        };
        let hurts = self.is_wary && !self.body.flies && self.view.hurts_underfoot(terrain);
        Plain::Open { is_door, toll: if hurts { self.trap } else { Some(0) } }
    }

    fn tolled(&self, at: Point, plain: Plain) -> Ground {
        plain.ground(match self.tolls.get(&at) {
            _ if self.strays(at) => None,
            Some(toll) => *toll,
            None if self.has_trap(at) => self.trap,
            None => Some(0),
        })
    }

    #[inline]
    fn strays(&self, at: Point) -> bool {
        self.leash.is_some_and(|leash| at.distance(self.view.position()) > leash)
    }

    fn has_trap(&self, at: Point) -> bool {
        self.map().fixtures_at(at).any(|it| match self.is_wary {
            true => self.view.is_trap(it.kind(), it.class()),
            false => it.class() == Class::Trap,
        })
    }

    /// A diagonal takes no longer, but costing it a little more keeps routes straight.
    fn moves(&self) -> Moves {
        Moves::new(MOVE, MOVE + 1, self.map().diagonals())
    }

    fn map(&self) -> &'a Map {
        self.view.map()
    }
}

/// What a terrain is to a traveller, whatever is on it.
#[derive(Clone, Copy)]
enum Plain {
    Wall,
    Gap,
    Open { is_door: bool, toll: Toll },
}

impl Plain {
    /// With the toll for what is on it.
    #[inline]
    fn ground(self, other: Toll) -> Ground {
        match (self, other) {
            (Self::Open { is_door, toll: Some(toll) }, Some(other)) => {
                Ground::Open((u32::from(is_door) + toll.max(other)) * MOVE)
            }
            (Self::Wall | Self::Open { is_door: true, .. }, _) => Ground::Wall,
            (Self::Gap | Self::Open { .. }, _) => Ground::Gap,
        }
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
