//! Listing what a creature can do.

use crate::action::{Action, Command};
use crate::content::{Footing, stat};
use crate::extend::Senses;
use crate::geometry::Direction;
use crate::view::Stance;

impl Senses<'_> {
    /// Actions that would be accepted from the creature if it were due.
    ///
    /// An attack is only listed against a neighbour who is no foe, and a jump only where a step is
    /// refused, though both are accepted elsewhere.
    pub fn legal_actions(&self) -> Vec<Action> {
        let (world, stacks) = (self.witness.world(), self.stacks());
        let mut actions = Vec::with_capacity(16 + 3 * stacks.len());
        let mut offer = |action: Action| {
            let legal = self.check(&action).is_ok();
            actions.extend(legal.then_some(action));
            legal
        };
        offer(Action::Wait);
        for way in Direction::ALL {
            let (to, terrain) = (self.at.step(way), world.terrain(self.at.step(way)));
            if !offer(Action::Move(way)) && !matches!(terrain.footing(), Footing::Solid) {
                offer(Action::Jump(way));
            }
            if terrain.closes_to().is_some() {
                offer(Action::Close(way));
            }
            match self.noticed_at(to).map(|other| Stance::between(self.witness.me, other)) {
                Some(Stance::Neutral) => _ = offer(Action::Attack(way)),
                Some(Stance::Friend) => {
                    stacks.iter().for_each(|stack| _ = offer(Action::Give(stack.slot, way)));
                }
                Some(Stance::Foe) | None => {}
            }
        }
        offer(Action::Ascend);
        offer(Action::Descend);
        // Each is judged as it comes, since finding one by its number means counting up to it.
        let takes = (0..=u16::MAX).zip(self.underfoot());
        let takes = takes.filter(|(_, item)| self.intend_take(*item).is_ok());
        actions.extend(takes.map(|(which, _)| Action::Take(which)));
        let mut offer =
            |action: Action| actions.extend(self.check(&action).is_ok().then_some(action));
        let containers: Vec<_> =
            stacks.iter().filter(|it| it.item.stat(stat::CAPACITY) > 0).collect();
        for stack in &stacks {
            if stack.item.inside().is_some() {
                offer(Action::Stow(stack.slot, None));
            }
            containers.iter().for_each(|into| offer(Action::Stow(stack.slot, Some(into.slot))));
            if stack.item.slot().is_some() {
                offer(if stack.item.is_worn() { Action::Unequip } else { Action::Equip }(
                    stack.slot,
                ));
            }
        }
        actions.extend(stacks.iter().map(|stack| Action::Drop(stack.slot)));
        for (name, verb) in self.witness.ruleset.0.verbs.iter() {
            let commands =
                verb.offer(self).into_iter().map(|it| Command::from_parts(name.clone(), it));
            actions.extend(commands.filter(|it| self.check_command(it).is_ok()).map(Action::Do));
        }
        // Some of the above were judged by the engine's rules alone.
        if self.is_interpreted() {
            actions.retain(|action| self.check(action).is_ok());
        }
        actions
    }
}
