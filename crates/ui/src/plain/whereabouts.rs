//! What is where, by direction and distance.

use std::collections::BTreeMap;

use undelve_core::content::{Class, Footing, Look, Terrain};
use undelve_core::show::{capital, count, words};
use undelve_core::{Direction, Point, Sighting, View};
use undelve_display::Describer;
use undelve_display::describe::{bearing, distance_and_bearing};

use super::request::direction;

/// A trap or a hazard further off than this is no threat.
const NEAR: u32 = 2;
/// How far `around` follows a direction.
const FARTHEST: u32 = 40;

/// A sentence for each foe in view, each missile in flight, each trap close by, and flames and gas.
pub fn threats(words: &Describer<'_>) -> Vec<String> {
    let (view, here) = (words.view, words.view.position());
    let foe = |it: &Sighting| {
        let (health, most, mood) = (it.health(), it.max_health(), words.mood(it).text);
        format!("{}, health {health} of {most}, {mood}", sight(view, it.position(), it.look()))
    };
    let missiles = view.things().iter().filter(|it| it.class() == Class::Missile);
    let traps = view.map().fixtures().filter(|(at, it)| {
        it.class() == Class::Trap && at.z == here.z && at.distance(here) <= NEAR
    });
    (view.foes().map(foe))
        .chain(missiles.map(|it| sight(view, it.position(), it.look()) + ", in flight"))
        .chain(traps.map(|(at, it)| sight(view, at, it.look())))
        .chain(spreading(view))
        .map(|it| format!("Threat: {it}."))
        .collect()
}

/// For each sort of flames or gas in view, the nearest square and how many there are.
fn spreading(view: &View) -> impl Iterator<Item = String> {
    let clouds = view.clouds().map(|it| (it.at, it.gas));
    let is_ground = |(at, it): &(Point, &Terrain)| view.map().terrain(*at) == Some(it);
    let flames = view.map().visible().filter_map(|at| Some((at, view.passing_harm(at)?)));
    let mut sorts = BTreeMap::<_, Vec<_>>::new();
    for (at, terrain) in flames.filter(is_ground).chain(clouds) {
        sorts.entry(terrain.look().name()).or_default().push(at);
    }
    sorts.into_iter().filter_map(|(name, squares)| {
        let nearest = *squares.iter().min_by_key(|at| at.manhattan(view.position()))?;
        let place = distance_and_bearing(view.position(), nearest);
        Some(format!("{name}, {place}, on {} in all", count(squares.len(), "square")))
    })
}

/// All else that is worth a mention, nearest first: other creatures, things, stairs and doors.
pub fn sights(view: &View) -> Vec<(Point, &Look)> {
    let (map, here) = (view.map(), view.position());
    let creatures = view.creatures().iter().filter(|it| !it.is_foe());
    let things = view.things().iter().filter(|it| it.class() != Class::Missile);
    let ways = map.visible().filter_map(|at| {
        let terrain = map.terrain(at)?;
        let door = terrain.opens_to().or(terrain.closes_to());
        (terrain.stairs().is_some() || door.is_some()).then(|| (at, terrain.look()))
    });
    let mut all: Vec<_> =
        creatures.chain(things).map(|it| (it.position(), it.look())).chain(ways).collect();
    all.sort_by_key(|(at, _)| (at.z != here.z, at.distance(here), *at));
    all
}

/// "a door, 2 squares east".
pub fn sight(view: &View, at: Point, look: &Look) -> String {
    format!("{}, {}", look.counted(1), distance_and_bearing(view.position(), at))
}

/// The square that some words mean: a direction, `x,y,z`, or the nearest thing of that name.
pub fn find(view: &View, name: &str) -> Result<Point, String> {
    let (map, here) = (view.map(), view.position());
    if let Some(way) = direction(name) {
        return Ok(here.step(way));
    }
    if let Ok(at) = name.parse() {
        return if map.size().contains(at) {
            Ok(at)
        } else {
            Err("That is outside the world.".into())
        };
    }
    let seen = view.creatures().iter().chain(view.things()).map(|it| (it.position(), it.look()));
    let fixtures = map.fixtures().map(|(at, it)| (at, it.look()));
    let ground = map.size().squares(here.z).filter_map(|at| Some((at, map.terrain(at)?.look())));
    let fitting = seen.chain(fixtures).chain(ground).filter_map(|(at, look)| {
        Some((misfit(look.name(), name)?, at.z != here.z, at.distance(here), at))
    });
    fitting.min().map(|it| it.3).ok_or_else(|| format!("You know of nothing called {name:?} here."))
}

/// How loosely what was typed fits a name: wholly, as a word, or as a part. `None` if not at all.
pub fn misfit(name: &str, typed: &str) -> Option<u8> {
    let [name, typed] = [name, typed].map(|it| words(it).to_lowercase());
    let fits = [name == typed, name.split(' ').any(|word| word == typed), name.contains(&typed)];
    (0..).zip(fits).find_map(|(rank, fits)| fits.then_some(rank))
}

/// For each direction, how many squares are clear and what comes then.
pub fn around(view: &View) -> Vec<String> {
    let (map, here) = (view.map(), view.position());
    let is_clear = |at: &Point| {
        let ground =
            map.terrain(*at).filter(|it| it.footing() == Footing::Firm && it.stairs().is_none());
        ground.is_some_and(|it| view.top(*at) == Some(it.look()))
    };
    let line = |way: Direction| {
        let squares = || std::iter::successors(Some(here.step(way)), |at| Some(at.step(way)));
        let clear = squares().take(FARTHEST as usize).take_while(is_clear).count();
        let then = match squares().nth(clear).map(|at| (map.size().contains(at), view.top(at))) {
            Some((_, Some(look))) => look.name(),
            Some((true, None)) => "unexplored",
            _ => "the edge of the world",
        };
        let clear = if clear == 0 { String::new() } else { format!("{clear} clear, then ") };
        format!("{}: {clear}{then}.", capital(bearing(here, here.step(way))))
    };
    Direction::ALL.map(line).into()
}
