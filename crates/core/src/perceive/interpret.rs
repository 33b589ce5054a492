//! A game's own say in what an action means, before the engine's rules have theirs.

use std::borrow::Cow;

use crate::action::{Action, Rejection};
use crate::extend::Senses;
use crate::geometry::Direction;

impl Senses<'_> {
    /// The action that subsystems make of one, unless they refuse it.
    #[inline]
    pub(crate) fn interpret<'b>(&self, action: &'b Action) -> Result<Cow<'b, Action>, Rejection> {
        if !self.is_interpreted() {
            return Ok(Cow::Borrowed(action));
        }
        let (bound, world) = (&*self.witness.ruleset.0, self.witness.world());
        let subsystems = bound.interpreting.iter().map(|place| &bound.subsystems[*place]);
        self.is_interpreting.set(true);
        let meant = subsystems
            .filter(|it| it.runs_in(world))
            .try_fold(Cow::Borrowed(action), |action, it| {
                Ok(it.subsystem.interpret(self, &action)?.map_or(action, Cow::Owned))
            });
        self.is_interpreting.set(false);
        meant
    }

    #[inline]
    pub(super) fn is_interpreted(&self) -> bool {
        !self.witness.ruleset.0.interpreting.is_empty() && !self.is_interpreting.get()
    }

    /// Whether the game refuses a move, or makes something else of it.
    #[inline]
    pub(super) fn is_overruled(&self, way: Direction) -> bool {
        let step = Action::Move(way);
        self.is_interpreted() && !self.interpret(&step).is_ok_and(|it| *it == step)
    }

    #[inline]
    pub(super) fn overruled_moves(&self) -> impl Iterator<Item = Direction> {
        let ways: &[_] = if self.is_interpreted() { &Direction::ALL } else { &[] };
        ways.iter().copied().filter(|way| self.is_overruled(*way))
    }
}
