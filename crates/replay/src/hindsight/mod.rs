//! "Could I have survived?"

mod beam;
mod choices;
mod search;

use std::fmt;

use undelve_core::Action;
use undelve_core::show::count;

use search::Search;

use crate::log::Log;
use crate::progress::Progress;
use crate::timeline::Timeline;
use crate::work::Work;

/// A budget for [`hindsight`] that takes a few seconds.
pub const HINDSIGHT_BUDGET: usize = 100_000;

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
    /// From every moment, every line of the listed actions was played out at every aim in sight, and
    /// none lives. A game may accept actions that it does not list.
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
    /// Whether every later moment was searched as for [`Hindsight::Hopeless`].
    pub is_latest: bool,
    /// A fork at that moment, followed by those actions.
    pub log: Log,
}

/// Searches back from a timeline's last death, or else its last loss, for the latest moment from which
/// some line of play lives 20 turns past it, or wins, without recall.
///
/// The search knows the dice, so its line may lean on luck. It takes at most `budget` steps of the
/// game, and counts them as progress. If it is cancelled, it gives the best that it has.
///
/// [`HindsightSearch`] does the same a slice at a time.
pub fn hindsight(timeline: &Timeline, budget: usize, progress: &Progress) -> Hindsight {
    let Some(mut search) = Search::new(timeline) else { return Hindsight::NoDeath };
    progress.add_to_total(budget);
    for _ in 0..budget {
        if search.is_decided() || progress.is_cancelled() {
            break;
        }
        search.step(timeline);
        progress.advance(1);
    }
    search.result(timeline)
}

/// [`hindsight`] as [`Work`], which counts the log's actions and then the steps of the search.
#[derive(Debug)]
pub struct HindsightSearch {
    timeline: Timeline,
    /// `None` while the timeline is being read, and afterwards if no one died.
    search: Option<Search>,
    budget: usize,
    spent: usize,
}

impl HindsightSearch {
    /// A search of at most `budget` steps, which first plays any of the timeline that is unread.
    pub fn new(timeline: Timeline, budget: usize) -> Self {
        let search = timeline.is_done().then(|| Search::new(&timeline)).flatten();
        Self { timeline, search, budget, spent: 0 }
    }

    /// Stops, and gives the best that it has.
    pub fn finish(self) -> Hindsight {
        match self.search {
            Some(search) => search.result(&self.timeline),
            None if self.timeline.is_done() => Hindsight::NoDeath,
            None => Hindsight::Undecided { back_to: self.timeline.total() },
        }
    }
}

impl Work for HindsightSearch {
    fn advance(&mut self, steps: usize) {
        for _ in 0..steps {
            if self.is_done() {
                break;
            } else if let Some(search) = &mut self.search {
                search.step(&self.timeline);
                self.spent += 1;
            } else {
                self.timeline.advance(1);
                self.search =
                    self.timeline.is_done().then(|| Search::new(&self.timeline)).flatten();
            }
        }
    }

    fn is_done(&self) -> bool {
        let is_over = |search: &Search| search.is_decided() || self.spent == self.budget;
        self.timeline.is_done() && self.search.as_ref().is_none_or(is_over)
    }

    fn done(&self) -> usize {
        self.timeline.done() + self.spent
    }

    fn total(&self) -> usize {
        self.timeline.total().saturating_add(self.budget)
    }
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
                    true => "From any later moment, no line of the listed actions survives, at any aim in sight.",
                    false => "The budget ran out before every later moment was ruled out.",
                })
            }
            Self::Undecided { back_to } => write!(
                f,
                "The budget ran out, after searching back to moment {back_to}. \
                 There may still have been a way."
            ),
            Self::Hopeless => f.write_str(
                "No line of the listed actions survives, at any aim in sight, from any moment.",
            ),
            Self::NoDeath => f.write_str("No hero died in this game."),
        }
    }
}
