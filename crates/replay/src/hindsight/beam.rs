//! A beam search for a line of play that stays alive, one action at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::vec;

use undelve_core::{Action, Command, GameState, HeroId, Outcome, Thing, try_step};

use super::choices;

/// More actions than this in one turn are not followed, or quick ones could fill the budget.
const ACTIONS_A_TURN: usize = 12;
/// Foes this close count as a threat.
const NEAR: u32 = 6;

/// The game is to go on until `turn`, with the victim standing.
#[derive(Debug)]
pub(super) struct Goal {
    pub victim: Option<HeroId>,
    pub turn: u64,
    /// The game's verbs, without arguments.
    pub verbs: Vec<Command>,
}

/// What came of trying one more action.
pub(super) enum Tried {
    Rejected,
    Played,
    /// This line reaches the goal.
    Lives(Vec<Action>),
    /// Nothing is left to try. If the search was exhaustive, no line or aim was left out.
    Ended {
        exhaustive: bool,
    },
}

#[derive(Debug)]
pub(super) struct Beam {
    /// How many lines are followed from each place.
    width: usize,
    /// For how many of a line's first actions every aim is tried.
    aimed_actions: usize,
    waiting: BTreeMap<Place, Vec<Line>>,
    /// The lines of the current place that have yet to be followed.
    chosen: vec::IntoIter<Line>,
    /// The line being followed, and the actions still to try from it.
    current: Option<(Line, vec::IntoIter<Action>)>,
    place: Place,
    exhaustive: bool,
}

/// Lines are compared only with those as far on: by turn, then by actions within it.
type Place = (u64, usize);

#[derive(Debug)]
struct Line {
    state: GameState,
    actions: Vec<Action>,
}

impl Beam {
    /// Each round, counted from 0, is wider than the last, and tries every aim for longer.
    pub fn new(state: GameState, round: u32) -> Self {
        Self {
            width: 4_usize.saturating_pow(round).saturating_mul(3),
            aimed_actions: round as usize,
            waiting: BTreeMap::new(),
            place: (state.turn(), 0),
            chosen: vec![Line { state, actions: Vec::new() }].into_iter(),
            current: None,
            exhaustive: true,
        }
    }

    pub fn try_next(&mut self, goal: &Goal) -> Tried {
        loop {
            if let Some((line, untried)) = &mut self.current
                && let Some(action) = untried.next()
            {
                let Ok(state) = try_step(&line.state, action.clone()) else {
                    return Tried::Rejected;
                };
                let actions = [&line.actions[..], &[action]].concat();
                return self.judge(Line { state, actions }, goal);
            } else if let Some(line) = self.chosen.next() {
                let actions = self.choices(&line, goal);
                self.current = Some((line, actions.into_iter()));
            } else if let Some((place, lines)) = self.waiting.pop_first() {
                let room = if place.1 < ACTIONS_A_TURN { self.width } else { 0 };
                self.exhaustive &= lines.len() <= room;
                (self.place, self.chosen) = (place, most_promising(lines, room, goal).into_iter());
            } else {
                return Tried::Ended { exhaustive: self.exhaustive };
            }
        }
    }

    fn choices(&mut self, line: &Line, goal: &Goal) -> Vec<Action> {
        let mut actions = choices::listed(&line.state);
        if line.actions.len() < self.aimed_actions {
            actions.extend(choices::other_aims(&line.state, &goal.verbs));
        } else {
            self.exhaustive &= goal.verbs.is_empty();
        }
        actions
    }

    fn judge(&mut self, line: Line, goal: &Goal) -> Tried {
        let (state, turn) = (&line.state, line.state.turn());
        let victim = goal.victim.and_then(|hero| state.world().hero(hero));
        let alive = *state.outcome() == Outcome::Playing && victim.is_none_or(|it| it.health() > 0);
        if matches!(state.outcome(), Outcome::Won(_)) || (alive && turn >= goal.turn) {
            return Tried::Lives(line.actions);
        }
        if alive {
            let within = if turn == self.place.0 { self.place.1 + 1 } else { 0 };
            self.waiting.entry((turn, within)).or_default().push(line);
        }
        Tried::Played
    }
}

/// Dropping this or that leads to much the same place, so lines unlike any better one go first.
fn most_promising(lines: Vec<Line>, room: usize, goal: &Goal) -> Vec<Line> {
    let hero = goal.victim.unwrap_or(HeroId::FIRST);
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
