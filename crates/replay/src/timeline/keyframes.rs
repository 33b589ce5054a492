//! The few states that a timeline keeps.
//!
//! A state's history outweighs the rest of it many times, so a keyframe usually goes without. Playing
//! on from it grows a new history, and once the game would have forgotten the keyframe's turn, the
//! states are equal to the real ones. From that moment on, the keyframe is exact by itself. Before it,
//! a seek defers the history, which an earlier keyframe gives if it is ever read.

use std::collections::VecDeque;

use undelve_core::{Action, GameState, Outcome, step};

use crate::log::Step;

/// A keyframe of the standard game takes some 20 KB, so this many stay under 150 MB.
const MOST_KEYFRAMES: usize = 6_250;
/// Closer keyframes would gain little, since this many steps take a small part of a frame.
const LEAST_SPACING: usize = 16;

#[derive(Debug)]
pub(super) struct Keyframes {
    /// How many actions lie between them.
    spacing: usize,
    /// In order of `moment`, and of `serves_from`.
    ready: Vec<Keyframe>,
    /// Whole states whose history is not yet known to be dispensable.
    waiting: VecDeque<(usize, GameState)>,
}

#[derive(Debug)]
struct Keyframe {
    moment: usize,
    serves_from: usize,
    state: GameState,
    /// Those of the history that it goes without.
    turns: Vec<u64>,
}

impl Keyframes {
    pub fn new(start: &GameState, actions: usize) -> Self {
        let first = Keyframe { moment: 0, serves_from: 0, state: start.clone(), turns: Vec::new() };
        let spacing = actions.div_ceil(MOST_KEYFRAMES).max(LEAST_SPACING);
        Self { spacing, ready: vec![first], waiting: VecDeque::new() }
    }

    pub fn observe(&mut self, Step { number, before, state, .. }: &Step<'_>) {
        // Only a recall reads the history, and a loss, to see whether it can be recalled.
        if state.ledger().recalls() != before.ledger().recalls()
            || *state.outcome() != Outcome::Playing
        {
            self.finish();
        }
        while let Some((moment, old)) = self.waiting.pop_front_if(|it| forgot(state, it.1.turn())) {
            self.ready.push(Keyframe {
                moment,
                serves_from: *number,
                state: old.without_history(),
                turns: old.history_turns(),
            });
        }
        if number.is_multiple_of(self.spacing) {
            self.waiting.push_back((*number, state.clone()));
        }
    }

    /// Keeps those still waiting as they are.
    pub fn finish(&mut self) {
        for (moment, state) in self.waiting.drain(..) {
            let serves_from = self.ready.last().map_or(0, |it| it.serves_from).max(moment);
            self.ready.push(Keyframe { moment, serves_from, state, turns: Vec::new() });
        }
    }

    /// The latest moment and state from which replaying to `moment` gives the real state.
    pub fn nearest(&self, moment: usize, actions: &[Action]) -> (usize, GameState) {
        if let Some(whole) = self.waiting.iter().rfind(|it| it.0 <= moment) {
            return whole.clone();
        }
        let latest = &self.ready[self.ready.partition_point(|it| it.moment <= moment) - 1];
        if latest.turns.is_empty() {
            return (latest.moment, latest.state.clone());
        }
        let exact = self.ready.partition_point(|it| it.serves_from <= latest.moment) - 1;
        let Keyframe { moment: from, state: earlier, .. } = &self.ready[exact];
        let (earlier, between) = (earlier.clone(), actions[*from..latest.moment].to_vec());
        let replay = move || between.into_iter().fold(earlier, |state, it| step(&state, it));
        (latest.moment, latest.state.with_deferred_history(latest.turns.clone(), replay))
    }
}

/// Whether a state's history holds nothing of a turn or of those before it.
fn forgot(state: &GameState, turn: u64) -> bool {
    let ago = state.turn().saturating_sub(turn).try_into().unwrap_or(u32::MAX);
    state.world_at(ago).is_none()
}
