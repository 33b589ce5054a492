//! Going back through the moments before a death, in rounds of ever wider beams.

use std::collections::VecDeque;

use undelve_core::{Action, Command, HeroId, Outcome};

use super::beam::{Beam, Goal, Tried};
use super::{Escape, Hindsight};
use crate::timeline::{MarkKind, Timeline};

/// How many turns past the death a line must live.
const GRACE: u64 = 20;
/// So many rejected actions are counted as one step, since each takes far less time.
const REJECTIONS_A_STEP: usize = 16;

#[derive(Debug)]
pub(super) struct Search {
    goal: Goal,
    /// This round's moments, latest first. The first is the one being searched.
    open: VecDeque<usize>,
    /// The next round's. A moment is in neither once it is decided, or a later one lives.
    undecided: VecDeque<usize>,
    round: u32,
    beam: Option<Beam>,
    best: Option<(usize, Vec<Action>)>,
    back_to: usize,
}

impl Search {
    /// `None` if there was neither death nor loss.
    pub fn new(timeline: &Timeline) -> Option<Self> {
        let (death, victim) = last_defeat(timeline)?;
        let state = timeline.seek(death);
        let verbs =
            state.ruleset().catalogue().section("verb").map(|it| Command::new(&it.kind)).collect();
        Some(Self {
            goal: Goal { victim, turn: state.turn() + GRACE, verbs },
            open: std::iter::successors(timeline.before(death), |it| timeline.before(*it))
                .collect(),
            undecided: VecDeque::new(),
            round: 0,
            beam: None,
            best: None,
            back_to: death,
        })
    }

    /// Whether every moment that matters has been decided.
    pub fn is_decided(&self) -> bool {
        self.open.is_empty()
    }

    /// Takes one step of the game, or does about as much work.
    pub fn step(&mut self, timeline: &Timeline) {
        let Some(&moment) = self.open.front() else { return };
        self.back_to = self.back_to.min(moment);
        let beam = self.beam.get_or_insert_with(|| Beam::new(timeline.seek(moment), self.round));
        let mut tries = (0..REJECTIONS_A_STEP).map(|_| beam.try_next(&self.goal));
        match tries.find(|it| !matches!(it, Tried::Rejected)) {
            Some(Tried::Lives(actions)) => {
                self.best = Some((moment, actions));
                self.open.clear();
            }
            Some(Tried::Ended { exhaustive }) => {
                self.undecided.extend(self.open.pop_front().filter(|_| !exhaustive));
            }
            _ => return,
        }
        self.beam = None;
        if self.open.is_empty() {
            (self.open, self.round) =
                (std::mem::take(&mut self.undecided), self.round.saturating_add(1));
        }
    }

    /// The best that it has.
    pub fn result(self, timeline: &Timeline) -> Hindsight {
        let is_decided = self.is_decided();
        match self.best {
            Some((moment, actions)) => {
                let log = timeline.fork_and_play(moment, &actions);
                let turns_before =
                    (self.goal.turn - GRACE).saturating_sub(timeline.seek(moment).turn());
                Hindsight::Survivable(Box::new(Escape {
                    moment,
                    turns_before,
                    actions,
                    is_latest: is_decided,
                    log,
                }))
            }
            None if is_decided => Hindsight::Hopeless,
            None => Hindsight::Undecided { back_to: self.back_to },
        }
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
