//! Making a failing case short.

use std::ops::Range;

use proptest::strategy::ValueTree;

use super::Case;
use crate::path::{self, Ground, Moves};
use crate::{Action, GameState, HeroId, Point};

/// Tries cutting out runs of actions, long ones first, until no single action can go. Then it tries
/// the shortest way between each two places of the walk, and cuts again if one of those works.
#[derive(Clone, Debug)]
pub struct Shrinking {
    /// The shortest case known to fail.
    best: Case,
    /// The change to it for the present try.
    edit: Option<Edit>,
    /// The length of the runs being tried, and where the next one ends.
    run: usize,
    end: usize,
    improved: bool,
    /// Those of the best case that are still to try, once cutting is done.
    shortcuts: Option<Vec<Edit>>,
}

#[derive(Clone, Debug)]
struct Edit {
    cut: Range<usize>,
    instead: Vec<Action>,
}

impl Shrinking {
    pub(super) fn new(best: Case) -> Self {
        let length = best.actions.len();
        Self { best, edit: None, run: length, end: length, improved: false, shortcuts: None }
    }

    /// Sets up the next try; false if there is none left.
    fn advance(&mut self) -> bool {
        self.edit = match self.next_cut() {
            Some(cut) => Some(Edit { cut, instead: Vec::new() }),
            None => self.shortcuts.get_or_insert_with(|| shortcuts(&self.best)).pop(),
        };
        self.edit.is_some()
    }

    fn next_cut(&mut self) -> Option<Range<usize>> {
        while self.run == 0 || self.end < self.run {
            self.run = match self.run {
                0 | 1 if std::mem::take(&mut self.improved) => 3,
                0 | 1 => return None,
                short @ 2..=4 => short - 1,
                long => long / 2,
            };
            self.end = self.best.actions.len();
        }
        let cut = self.end - self.run..self.end;
        // Short runs are tried at every offset, since a step and its reverse only go as a pair.
        self.end -= if self.run <= 3 { 1 } else { self.run };
        Some(cut)
    }
}

impl ValueTree for Shrinking {
    type Value = Case;

    fn current(&self) -> Case {
        let mut case = self.best.clone();
        if let Some(Edit { cut, instead }) = self.edit.clone() {
            case.actions.splice(cut, instead);
        }
        case
    }

    fn simplify(&mut self) -> bool {
        if let Some(start) = self.edit.as_ref().map(|it| it.cut.start) {
            (self.best, self.end, self.improved, self.shortcuts) =
                (self.current(), start, true, None);
        }
        self.advance()
    }

    fn complicate(&mut self) -> bool {
        self.advance()
    }
}

/// Each stretch that the first hero could have walked in fewer moves, the greatest saving last.
fn shortcuts(case: &Case) -> Vec<Edit> {
    let states: Vec<_> =
        [case.start.clone()].into_iter().chain(case.steps().map(|it| it.2)).collect();
    let stretches =
        (0..states.len()).flat_map(|to| (0..to.saturating_sub(1)).map(move |from| from..to));
    let shortcut = |cut: Range<usize>| {
        let goal = states[cut.end].world().hero(HeroId::FIRST)?.position();
        let instead = moves_to(&states[cut.start], goal, cut.len() - 1)?;
        Some(Edit { cut, instead })
    };
    let mut edits: Vec<_> = stretches.filter_map(shortcut).collect();
    edits.sort_by_key(|it| it.cut.len() - it.instead.len());
    edits
}

/// The fewest moves that take the first hero to a square, if those are at most `most`.
fn moves_to(state: &GameState, goal: Point, most: usize) -> Option<Vec<Action>> {
    let world = state.world();
    let me =
        world.hero(HeroId::FIRST).filter(|it| it.position().distance(goal) as usize <= most)?;
    let ground = |at| match world.terrain(at).is_solid() {
        true => Ground::Wall,
        false if at == goal || (me.can_stand_on(at) && world.creature_at(at).is_none()) => {
            Ground::Open(0)
        }
        false => Ground::Gap,
    };
    let moves = Moves::new(1, 1, world.content().diagonals());
    let route = path::route(world.size(), me.position(), goal, moves, ground)?;
    let squares = Some(route.squares()).filter(|it| it.len() <= most)?;
    let starts = [me.position()].into_iter().chain(squares.iter().copied());
    starts.zip(squares).map(|(from, to)| from.direction_to(*to).map(Action::Move)).collect()
}
