//! "Could I have survived?"

mod beam;

use std::fmt;

use undelve_core::show::count;
use undelve_core::{Action, HeroId, Outcome};

use beam::{Goal, Searched, Searcher};

use crate::log::Log;
use crate::progress::Progress;
use crate::timeline::{MarkKind, Timeline};

/// A budget for [`hindsight`] that takes a few seconds.
pub const HINDSIGHT_BUDGET: usize = 100_000;

/// How many turns past the death a line must live.
const GRACE: u64 = 20;

/// What [`hindsight`] found. It prints as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hindsight {
    /// Some line of play lives.
    Survivable(Box<Escape>),
    /// The budget ran out, or the search was cancelled. There may still be a way.
    #[non_exhaustive]
    Undecided {
        /// The earliest moment that was tried.
        back_to: usize,
    },
    /// Every line of legal actions from every moment was played out, and none lives.
    Hopeless,
    /// No hero died, and the game was not lost.
    NoDeath,
}

/// A way to have survived.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Escape {
    /// The moment at which to act otherwise.
    pub moment: usize,
    /// How many turns before the death that is.
    pub turns_before: u64,
    /// What to do from there.
    pub actions: Vec<Action>,
    /// Whether every line from every later moment was played out, and died.
    pub is_latest: bool,
    /// A fork at that moment, followed by those actions.
    pub log: Log,
}

/// Searches back from a timeline's last death, or else its last loss, for the latest moment from which
/// some line of play lives 20 turns past it, or wins, without recall.
///
/// The search knows the dice, so its line may lean on luck. It takes at most `budget` steps of the
/// game, and counts them as progress. If it is cancelled, it gives the best that it has.
pub fn hindsight(timeline: &Timeline, budget: usize, progress: &Progress) -> Hindsight {
    let Some((death, victim)) = last_defeat(timeline) else { return Hindsight::NoDeath };
    let turn = timeline.seek(death).turn();
    let mut searcher = Searcher::new(Goal { victim, turn: turn + GRACE }, budget, progress);
    // Latest first. A moment leaves the list when it is decided, or when a later one lives.
    let mut open: Vec<_> =
        std::iter::successors(timeline.before(death), |it| timeline.before(*it)).collect();
    let (mut best, mut back_to, mut width) = (None, death, 3_usize);
    while !open.is_empty() && !searcher.is_spent() {
        let mut undecided = Vec::new();
        for moment in open {
            if searcher.is_spent() {
                undecided.push(moment);
                break;
            }
            back_to = back_to.min(moment);
            match searcher.search(timeline.seek(moment), width) {
                Searched::Lives(actions) => {
                    best = Some((moment, actions));
                    break;
                }
                Searched::Dies => {}
                Searched::Unknown => undecided.push(moment),
            }
        }
        (open, width) = (undecided, width.saturating_mul(4));
    }
    let escape = best.and_then(|(moment, actions)| {
        // A search that was cancelled still writes what it found.
        let log = timeline.log().branch(moment, &actions, &Progress::new()).ok()?;
        let turns_before = turn.saturating_sub(timeline.seek(moment).turn());
        Some(Escape { moment, turns_before, actions, is_latest: open.is_empty(), log })
    });
    match escape {
        Some(escape) => Hindsight::Survivable(Box::new(escape)),
        None if open.is_empty() => Hindsight::Hopeless,
        None => Hindsight::Undecided { back_to },
    }
}

fn last_defeat(timeline: &Timeline) -> Option<(usize, Option<HeroId>)> {
    let marks = || timeline.marks().iter().rev();
    let death = marks().find_map(|mark| match mark.kind {
        MarkKind::Death(hero, _) => Some((mark.moment, Some(hero))),
        _ => None,
    });
    let is_loss = |moment| !matches!(timeline.seek(moment).outcome(), Outcome::Won(_));
    let loss = || marks().find(|it| matches!(it.kind, MarkKind::Ending(_)) && is_loss(it.moment));
    death.or_else(|| Some((loss()?.moment, None)))
}

impl fmt::Display for Hindsight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Survivable(escape) => {
                let Escape { moment, turns_before, is_latest, .. } = &**escape;
                let turns = count(turns_before, "turn");
                write!(
                    f,
                    "You could have survived from moment {moment}, {turns} before the end. "
                )?;
                f.write_str(match is_latest {
                    true => "After that it was too late.",
                    false => "The budget ran out before every later moment was ruled out.",
                })
            }
            Self::Undecided { back_to } => write!(
                f,
                "The budget ran out, after searching back to moment {back_to}. \
                 There may still have been a way."
            ),
            Self::Hopeless => f.write_str("No line of legal actions survives, from any moment."),
            Self::NoDeath => f.write_str("No hero died in this game."),
        }
    }
}
