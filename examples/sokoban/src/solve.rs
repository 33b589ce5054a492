//! A breadth-first search over `try_step`, which knows a position again by its key.

use std::collections::{HashSet, VecDeque};
use std::error::Error;

use undelve_core::event::Reshaped;
use undelve_core::{Action, GameState, Ignoring, Setup, try_step};

use crate::level::{Level, WAYS};
use crate::{game, is_solved};

/// States that keep no past and see only as far as a push reaches are much smaller and quicker.
const FOR_SEARCHING: &str = "recall.unlimited = false\ncreature.keeper.stats.sight = 3";
/// More states than this at once would take gigabytes.
const MOST_WAITING: usize = 1_000_000;

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The fewest moves, as `l u r d`, with capitals for pushes.
    Moves(String),
    /// There is none.
    Impossible,
    /// The level has too many positions for this search.
    TooLarge,
}

/// Finds a solution with the fewest moves.
///
/// # Errors
/// If the level makes no world.
pub fn solve(level: &Level) -> Result<Solution, Box<dyn Error>> {
    let (game, live) = (game(level), level.live_squares());
    let rules = game.ruleset_of(game.sources().clone().with("search.toml", FOR_SEARCHING), None)?;
    let start = GameState::new(&rules, Setup::seed(0))?;
    if is_solved(start.world()) {
        return Ok(Solution::Moves(String::new()));
    }
    let mut seen = HashSet::from([start.position_key(Ignoring::ALL)]);
    // Each move so far, with the place in this list of the one before it.
    let mut moves: Vec<(char, Option<usize>)> = Vec::new();
    let mut waiting = VecDeque::from([(start, None)]);
    while let Some((state, last)) = waiting.pop_front() {
        for (way, letter) in WAYS.into_iter().zip("lurd".chars()) {
            let Ok(next) = try_step(&state, Action::Move(way)) else { continue };
            let pushed_to = next.report().all::<Reshaped>().next().map(|it| it.at);
            if pushed_to.is_some_and(|at| !live.contains(&at))
                || !seen.insert(next.position_key(Ignoring::ALL))
            {
                continue;
            }
            moves.push((
                if pushed_to.is_some() { letter.to_ascii_uppercase() } else { letter },
                last,
            ));
            if next.is_over() {
                let back = std::iter::successors(moves.last(), |(_, before)| moves.get((*before)?));
                return Ok(Solution::Moves(
                    back.collect::<Vec<_>>().iter().rev().map(|it| it.0).collect(),
                ));
            }
            waiting.push_back((next, Some(moves.len() - 1)));
        }
        if waiting.len() > MOST_WAITING {
            return Ok(Solution::TooLarge);
        }
    }
    Ok(Solution::Impossible)
}
