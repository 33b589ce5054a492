//! What a bot should do about the levers and containers of the standard game.

use undelve_core::content::Fixture;
use undelve_core::{Action, Command, Navigator, Point, View};

/// The tags that order a train of levers: those that drag others are set first.
const TRAIN: [&str; 2] = ["leading", "following"];

/// The action that pulls a lever at `at`, if that is `from` or next to it.
pub fn pull(from: Point, at: Point) -> Option<Action> {
    reach_for("pull", from, at)
}

/// The action that searches a container at `at`, if that is `from` or next to it.
pub fn search(from: Point, at: Point) -> Option<Action> {
    reach_for("search", from, at)
}

/// The known lever on the viewer's layer to pull next. Pulling it for as long as there is one leaves
/// every lever at position 4, which opens the vault and every gate and bridge, and holds all spikes.
pub fn lever_to_pull(view: &View) -> Option<Point> {
    let here = view.position();
    let is_unset = |it: &Fixture| it.has("lever") && !it.has("holding");
    let levers = view.map().fixtures_on(here.z).filter(|(_, it)| is_unset(it));
    let next = levers.min_by_key(|(at, it)| (TRAIN.map(|tag| !it.has(tag)), at.manhattan(here)));
    next.map(|(at, _)| at)
}

/// A step toward [`lever_to_pull`], or the pull itself. `None` if there is nothing left to do, or no
/// known way to it.
pub fn work_machinery(view: &View) -> Option<Action> {
    let lever = lever_to_pull(view)?;
    pull(view.position(), lever).or_else(|| Navigator::new(view).to(lever)?.follow(view))
}

fn reach_for(verb: &str, from: Point, at: Point) -> Option<Action> {
    let command = Command::new(verb);
    (from.z == at.z && from.distance(at) <= 1).then(|| match from.direction_to(at) {
        Some(way) => command.with(way).into(),
        None => command.into(),
    })
}
