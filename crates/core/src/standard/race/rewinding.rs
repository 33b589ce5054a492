//! When a bot turns the hourglass, and how it makes way for its echo.

use std::collections::VecDeque;

use undelve_core::assist::{EchoPath, risk};
use undelve_core::{Action, Direction, Point, View};

use crate::standard::Odds;

/// A rewind must win back this percentage of full health.
const WORTH: i32 = 25;
/// It is called for when this many rounds of the worst blows could kill.
const ROUNDS: i32 = 2;

/// The hero's health as each recent turn began.
#[derive(Default)]
pub(super) struct Wounds(VecDeque<(u64, i32)>);

impl Wounds {
    /// Takes note of a view, and gives the rewind that undoes a fight that is going badly.
    pub fn rewind(&mut self, view: &View) -> Option<Action> {
        let (me, turn) = (view.me(), view.turn());
        self.0.retain(|(then, _)| *then < turn && *then + u64::from(view.rewind_reach()) >= turn);
        let best = self.0.iter().rev().max_by_key(|it| it.1).copied();
        self.0.push_back((turn, me.health()));
        let near = view.foes().filter(|it| it.position().distance(view.position()) <= 2);
        let worst: i32 = near.filter_map(|it| Some(it.fact::<Odds>()?.theirs.damage[1])).sum();
        let (then, had) = best.filter(|_| me.health() <= ROUNDS * worst)?;
        ((had - me.health()) * 100 >= me.max_health() * WORTH)
            .then(|| Action::Rewind((turn - then) as u32))
    }
}

/// A step off the square where the echo is to appear, to another that is as near the foe if there is one.
pub(super) fn make_way(view: &View) -> Option<Action> {
    let (EchoPath(path), here) = (view.fact()?, view.position());
    let foe = view.foes().next().filter(|_| path.first() == Some(&here))?.position();
    let is_free =
        |at: Point| view.creature_at(at).is_none() && !path.iter().take(3).any(|it| *it == at);
    let ways = Direction::ALL.into_iter().filter(|way| is_free(here.step(*way)));
    let safe = ways.filter(|way| {
        view.is_legal(&Action::Move(*way)) && risk(view, &Action::Move(*way)).is_none()
    });
    safe.min_by_key(|way| here.step(*way).distance(foe)).map(Action::Move)
}
