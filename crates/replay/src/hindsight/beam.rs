//! A beam search for a line of play that stays alive.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use undelve_core::{Action, GameState, HeroId, Outcome, Thing, try_step};

use crate::progress::Progress;

/// More actions than this in one turn are not followed, or quick ones could fill the budget.
const ACTIONS_A_TURN: usize = 12;
/// Foes this close count as a threat.
const NEAR: u32 = 6;

/// The game is to go on until `turn`, with the victim standing.
pub(super) struct Goal {
    pub victim: Option<HeroId>,
    pub turn: u64,
}

pub(super) enum Searched {
    Lives(Vec<Action>),
    /// No line was left out, and all die.
    Dies,
    Unknown,
}

pub(super) struct Searcher<'a> {
    goal: Goal,
    steps_left: usize,
    progress: &'a Progress,
}

struct Line {
    state: GameState,
    actions: Vec<Action>,
}

impl<'a> Searcher<'a> {
    pub fn new(goal: Goal, budget: usize, progress: &'a Progress) -> Self {
        progress.add_to_total(budget);
        Self { goal, steps_left: budget, progress }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.progress.is_cancelled()
    }

    /// Follows the `width` most promising lines of each turn.
    pub fn search(&mut self, state: GameState, width: usize) -> Searched {
        // Lines are compared only with those as far on: by turn, then by actions within it.
        let mut waiting =
            BTreeMap::from([((state.turn(), 0), vec![Line { state, actions: Vec::new() }])]);
        let mut whole = true;
        while let Some(((turn, within), lines)) = waiting.pop_first() {
            let room = if within < ACTIONS_A_TURN { width } else { 0 };
            whole &= lines.len() <= room;
            for line in self.most_promising(lines, room) {
                for action in choices(&line.state) {
                    if self.is_spent() {
                        return Searched::Unknown;
                    }
                    self.steps_left -= 1;
                    self.progress.advance(1);
                    let Ok(state) = try_step(&line.state, action.clone()) else { continue };
                    let won = matches!(state.outcome(), Outcome::Won(_));
                    if !won && !self.is_alive(&state) {
                        continue;
                    }
                    let actions = [&line.actions[..], &[action]].concat();
                    if won || state.turn() >= self.goal.turn {
                        return Searched::Lives(actions);
                    }
                    let key = (state.turn(), if state.turn() == turn { within + 1 } else { 0 });
                    waiting.entry(key).or_default().push(Line { state, actions });
                }
            }
        }
        if whole { Searched::Dies } else { Searched::Unknown }
    }

    fn is_alive(&self, state: &GameState) -> bool {
        let victim = self.goal.victim.and_then(|hero| state.world().hero(hero));
        *state.outcome() == Outcome::Playing && victim.is_none_or(|it| it.health() > 0)
    }

    /// Dropping this or that leads to much the same place, so lines unlike any better one go first.
    fn most_promising(&self, lines: Vec<Line>, room: usize) -> Vec<Line> {
        let hero = self.goal.victim.unwrap_or(HeroId::FIRST);
        let rate = |line: Line| {
            let me = line.state.world().hero(hero);
            (me.map(|me| (safety(&line.state, me), me.position(), me.doses().len())), line)
        };
        let mut lines: Vec<_> = lines.into_iter().map(rate).collect();
        lines.sort_by_key(|(rating, _)| Reverse(rating.map(|it| it.0)));
        let mut seen = BTreeSet::new();
        let (unlike, alike): (Vec<_>, _) = lines.into_iter().partition(|it| seen.insert(it.0));
        unlike.into_iter().chain(alike).take(room).map(|(_, line)| line).collect()
    }
}

fn choices(state: &GameState) -> impl Iterator<Item = Action> {
    state.legal_actions().into_iter().filter(|it| !matches!(it, Action::Recall(_) | Action::Resign))
}

/// Health counts most; then that foes are few, far and hurt.
fn safety(state: &GameState, me: Thing<'_>) -> i64 {
    let near = state.world().creatures_near(me.position(), NEAR);
    let threats = near.filter(|it| it.is_foe_of(me)).map(|foe| {
        let closeness = (NEAR + 1).saturating_sub(foe.position().distance(me.position()));
        let vigour = i64::from(foe.health()) * 4 / i64::from(foe.max_health().max(1));
        i64::from(closeness) * (4 + vigour)
    });
    i64::from(me.health()) * 16 - threats.sum::<i64>()
}
