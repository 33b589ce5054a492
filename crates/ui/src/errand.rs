//! Exploring, travelling, running and resting: many plain actions for one key, chosen from the view
//! alone, until there is a reason to stop.

use std::collections::{BTreeMap, BTreeSet};

use undelve_core::content::{Class, Stairs};
use undelve_core::path::Ground;
use undelve_core::standard::{self, Leaderboard};
use undelve_core::{Action, Direction, Journey, Navigator, Point, Role, Sighting, Tone, View};

use undelve_core::show::capital;

/// A foe this near stops an errand, even one that was in view when it began.
const TOO_NEAR: u32 = 2;
/// The most actions for one key.
const LONGEST: u32 = 2000;
/// Resting gives up after so many turns that healed nothing.
const FRUITLESS: u32 = 60;

/// News that is told, and is no reason to stop.
const GOSSIP: [&str; 6] =
    ["entered", "unmasked", "famed", "discovered", "rival-beaten", "rival-returned"];

/// What to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Visit what has not been seen on this layer, picking things up or not.
    Explore { gather: bool },
    /// Go to a known square on any layer.
    Travel(Point),
    /// Go to the nearest known stairs, and take them.
    Climb(Stairs),
    /// Go one way, and along any corridor.
    Run(Direction),
    /// Wait until healed.
    Rest,
}

/// Why an errand stopped, as a sentence. It is empty if that is plain to see.
pub type Stop = String;

/// A task under way.
#[derive(Clone, Debug)]
pub struct Errand {
    task: Task,
    steps: u32,
    journey: Option<Journey>,
    /// The most foes of each kind that have been in view at once. Views have no ids to tell them by.
    foes: BTreeMap<String, usize>,
    last: Glance,
    unhealed: u32,
}

/// What is compared from one step to the next.
#[derive(Clone, Copy, Debug)]
struct Glance {
    at: Point,
    health: i32,
    /// Whether a runner had open ground to the left and to the right.
    sides: Option<[bool; 2]>,
}

/// What the hero has noticed lying about, since a view keeps no memory of items.
#[derive(Clone, Debug, Default)]
pub struct Finds {
    /// Squares with items that have been seen and not yet stood on.
    unvisited: BTreeSet<Point>,
    /// Squares whose items were left there on purpose.
    spurned: BTreeSet<Point>,
    /// Stairs and apparatus that have been in view.
    landmarks: BTreeSet<Point>,
    /// The name of one that the last view was the first to show.
    novelty: Option<String>,
}

impl Finds {
    /// Takes in the next view.
    pub fn note(&mut self, view: &View) {
        let map = view.map();
        self.unvisited.retain(|at| !map.is_visible(*at));
        self.unvisited
            .extend(view.things().iter().filter(|it| is_wanted(it, view)).map(|it| it.position()));
        if view.notices().iter().any(|it| it.kind() == "dropped" && it.role() == Role::Actor) {
            self.spurned.insert(view.position());
        }
        let stairs = map.visible().filter_map(|at| {
            map.terrain(at).filter(|it| it.stairs() == Some(Stairs::Down)).map(|it| (at, it.look()))
        });
        let notable = view.things().iter().filter(|it| it.has("stone") || it.has("lever"));
        self.novelty = None;
        for (at, look) in stairs.chain(notable.map(|it| (it.position(), it.look()))) {
            if self.landmarks.insert(at) {
                self.novelty = Some(look.counted(1));
            }
        }
    }

    fn wants(&self, at: Point) -> bool {
        self.unvisited.contains(&at) && !self.spurned.contains(&at)
    }
}

/// Hearts are left for when they are needed.
fn is_wanted(thing: &Sighting, view: &View) -> bool {
    let needless =
        thing.has("heart") && !thing.has("gain") && view.me().health() >= view.me().max_health();
    (thing.class() == Class::Item && !needless) || thing.has("searchable")
}

/// A navigator that never enters a known trap, and does not count on flight or swimming lasting.
pub fn navigator(view: &View) -> Navigator<'_> {
    let traps = view.map().fixtures().filter(|(_, it)| it.class() == Class::Trap);
    let firm =
        view.map().terrain(view.position()).is_some_and(|it| it.footing() == Default::default());
    let navigator = Navigator::new(view).avoiding(traps.map(|(at, _)| at));
    if firm { navigator.on_foot() } else { navigator }
}

/// The way to a square, or else to beside it.
pub fn route(view: &View, goal: Point) -> Option<Journey> {
    view.map().terrain(goal)?;
    let navigator = navigator(view);
    let beside = || navigator.nearest(|at| at.z == goal.z && at.distance(goal) <= 1);
    if matches!(navigator.ground(goal), Ground::Open(_)) { navigator.to(goal) } else { beside() }
}

impl Errand {
    /// Begins a task.
    pub fn new(task: Task, view: &View) -> Self {
        let last = Glance { at: view.position(), health: view.me().health(), sides: None };
        Self { task, steps: 0, journey: None, foes: census(view), last, unhealed: 0 }
    }

    /// The next action, or the reason to stop.
    pub fn next(&mut self, view: &View, finds: &mut Finds) -> Result<Action, Stop> {
        self.check(view, finds)?;
        let action = match self.task {
            Task::Explore { gather } => self.explore(view, finds, gather),
            Task::Travel(goal) => self.travel(view, goal),
            Task::Climb(way) => self.climb(view, way),
            Task::Run(way) => self.run(view, way),
            Task::Rest => self.rest(view),
        }?;
        (self.last.at, self.last.health) = (view.position(), view.me().health());
        self.steps += 1;
        match action {
            Action::Move(way) => step(view, way),
            other => Ok(other),
        }
    }

    fn check(&mut self, view: &View, finds: &Finds) -> Result<(), Stop> {
        let here = view.position();
        let near = view
            .foes()
            .find(|it| it.position().z == here.z && it.position().distance(here) <= TOO_NEAR);
        // One step of a journey is always allowed, so that the same key can flee.
        let flees = self.steps == 0 && !matches!(self.task, Task::Explore { .. } | Task::Rest);
        if let Some(foe) = near.filter(|_| !flees) {
            return Err(format!("{} is too near.", capital(&foe.look().definite())));
        }
        if self.steps == 0 {
            return Ok(());
        }
        if view.me().health() < self.last.health {
            return Err("You stop: you are being hurt.".into());
        }
        let census = census(view);
        let is_new = |it: &&Sighting| census.get(it.kind()) > self.foes.get(it.kind());
        if let Some(foe) = view.foes().find(is_new) {
            return Err(format!("You see {}.", foe.look().counted(1)));
        }
        if let (Some(name), Task::Explore { .. } | Task::Run(_)) = (&finds.novelty, self.task) {
            return Err(format!("You find {name}."));
        }
        let decided = || {
            view.fact::<Leaderboard>()
                .is_some_and(|it| it.standings.iter().any(|it| it.fame >= 100))
        };
        let urgent = |it: &undelve_core::Notice| match it.tone() {
            _ if it.kind() == "milestone" => decided(),
            _ if GOSSIP.contains(&it.kind()) => false,
            Tone::Notable => !it.text().is_empty(),
            _ => it.role() == Role::Target && matches!(it.kind(), "hit" | "missed" | "afflicted"),
        };
        if view.notices().iter().any(urgent) {
            return Err("You stop to take that in.".into());
        }
        if self.steps >= LONGEST { Err("You pause for breath.".into()) } else { Ok(()) }
    }

    fn explore(&mut self, view: &View, finds: &mut Finds, gather: bool) -> Result<Action, Stop> {
        let here = view.position();
        if gather && finds.wants(here) {
            let wanted = |(_, it): &(u16, &Sighting)| is_wanted(it, view);
            if let Some((which, item)) = (0..).zip(view.underfoot()).find(wanted) {
                if view.legal_actions().contains(&Action::Take(which)) {
                    return Ok(Action::Take(which));
                }
                finds.spurned.insert(here);
                return Err(format!("You have no room for {}.", item.look().definite()));
            }
            let unsearched = view.things_at(here).any(|it| it.has("searchable"));
            if let Some(search) = standard::search(here, here).filter(|_| unsearched) {
                return Ok(search);
            }
        }
        let navigator = navigator(view);
        let loot = |at| gather && at != here && finds.wants(at);
        let kept = self.journey.take().filter(|it| loot(it.goal()) && it.follow(view).is_some());
        let nearby = || finds.unvisited.iter().any(|at| at.z == here.z && loot(*at));
        let fetch = || nearby().then(|| navigator.nearest(loot))?;
        self.journey = kept.or_else(fetch).or_else(|| navigator.explore());
        self.journey.as_ref().and_then(|it| it.follow(view)).ok_or_else(|| {
            match Navigator::new(view).on_foot().explore() {
                Some(_) => "What is left to explore lies beyond a trap.",
                None if standard::lever_to_pull(view).is_some() => {
                    "You have explored all that you can reach here. A lever may open more."
                }
                None => "You have explored all that you can reach here.",
            }
            .into()
        })
    }

    fn travel(&mut self, view: &View, goal: Point) -> Result<Action, Stop> {
        let beside = goal.z == view.position().z && goal.distance(view.position()) == 1;
        if let Some(someone) = view.creature_at(goal).filter(|_| beside) {
            return Err(format!("You reach {}.", someone.look().definite()));
        }
        let journey = route(view, goal).ok_or_else(|| no_way(Navigator::new(view).to(goal)))?;
        journey
            .follow(view)
            .ok_or_else(|| if self.steps > 0 { "You arrive." } else { "You are there." }.into())
    }

    fn climb(&mut self, view: &View, way: Stairs) -> Result<Action, Stop> {
        let leads = |at| view.map().terrain(at).is_some_and(|it| it.stairs() == Some(way));
        if view.position().z != self.last.at.z {
            return Err(Stop::new());
        }
        if leads(view.position()) {
            return Ok(if way == Stairs::Up { Action::Ascend } else { Action::Descend });
        }
        let known =
            undelve_display::describe::stairs(view, view.position().z, way).next().is_some();
        let journey = navigator(view).nearest(leads).and_then(|it| it.follow(view));
        journey.ok_or_else(|| match way {
            _ if known => no_way(Navigator::new(view).nearest(leads)),
            Stairs::Up => "You know of no way up from here.".into(),
            Stairs::Down => "You have not found a way down yet.".into(),
        })
    }

    fn run(&mut self, view: &View, mut way: Direction) -> Result<Action, Stop> {
        let (here, navigator) = (view.position(), navigator(view));
        let open = |way| matches!(navigator.ground(here.step(way)), Ground::Open(_));
        let terrain = |way| view.map().terrain(here.step(way));
        if self.steps > 0 {
            let stairs = view.map().terrain(here).filter(|it| it.stairs().is_some());
            let underfoot = view.things_at(here).next().map(Sighting::look);
            if let Some(look) = underfoot.or(stairs.map(|it| it.look())) {
                return Err(format!("You stop at {}.", look.definite()));
            }
            let sides = [open(way.turned(-2)), open(way.turned(2))];
            let before = self.last.sides.replace(sides).unwrap_or(sides);
            match (before, sides) {
                ([false, false], [left, right]) if left != right && !open(way) => {
                    way = way.turned(if left { -2 } else { 2 });
                    (self.task, self.last.sides) = (Task::Run(way), Some([false; 2]));
                }
                // In the open, every tree would be a turning.
                _ if here.z == 0 => {}
                ([false, _], [true, _]) | ([_, false], [_, true]) => {
                    return Err("The way opens out.".into());
                }
                _ => {}
            }
            if terrain(way).is_some_and(|it| it.opens_to().is_some()) {
                return Err("You come to a door.".into());
            }
        }
        if open(way) && view.legal_actions().contains(&Action::Move(way)) {
            return Ok(Action::Move(way));
        }
        Err(match view.top(here.step(way)) {
            Some(look) => format!("You stop at {}.", look.definite()),
            None => "The world ends here.".into(),
        })
    }

    fn rest(&mut self, view: &View) -> Result<Action, Stop> {
        let me = view.me();
        self.unhealed = if me.health() > self.last.health { 0 } else { self.unhealed + 1 };
        match view.foes().next() {
            _ if me.health() >= me.max_health() && self.steps == 0 => {
                Err("You need no rest.".into())
            }
            _ if me.health() >= me.max_health() => Err("You are rested.".into()),
            Some(foe) => Err(format!("You cannot rest with {} in sight.", foe.look().counted(1))),
            None if self.unhealed > FRUITLESS => Err("Resting is doing you no good.".into()),
            None => Ok(Action::Wait),
        }
    }
}

fn census(view: &View) -> BTreeMap<String, usize> {
    let mut census = BTreeMap::new();
    view.foes().for_each(|foe| *census.entry(foe.kind().into()).or_default() += 1);
    census
}

/// `reckless` is the way there for someone who does not mind traps.
fn no_way(reckless: Option<Journey>) -> Stop {
    match reckless {
        Some(_) => "The only way that you know crosses a trap.",
        None => "You know no way there.",
    }
    .into()
}

/// An errand never strikes anyone.
fn step(view: &View, way: Direction) -> Result<Action, Stop> {
    match view.creature_at(view.position().step(way)) {
        Some(it) if it.is_foe() || !view.legal_actions().contains(&Action::Move(way)) => {
            Err(format!("{} is in the way.", capital(&it.look().definite())))
        }
        _ => Ok(Action::Move(way)),
    }
}
