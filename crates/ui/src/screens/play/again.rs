//! The last thing done that can be repeated, and whom it was aimed at.

use undelve_core::assist::Trajectory;
use undelve_core::{Action, Game, Point, View};
use undelve_display::describe::{aim_of, verb_of};

/// How many squares a target may move between two views, and still be taken for the same creature.
const STRIDE: u32 = 4;

pub struct Again {
    /// The place of its verb's key among the game's.
    pub key: usize,
    /// The kind of item that it was done with.
    item: Option<String>,
    /// The square of the creature that it was aimed at, and its name. Views have no ids.
    target: Option<(Point, String)>,
}

impl Again {
    /// `None` unless the action is one that the game lets be repeated.
    pub fn of(action: &Action, view: &View, game: &Game) -> Option<Self> {
        let mut keys = game.keys().iter();
        let key = keys.position(|it| it.repeats && verb_of(action) == Some(&it.verb))?;
        let item = action.slot().and_then(|slot| view.item(slot)).map(|it| it.kind().into());
        let target = aim_of(action).and_then(|at| view.creature_at(at));
        Some(Self { key, item, target: target.map(|it| (it.position(), it.look().name().into())) })
    }

    /// Keeps up with the target, for as long as it stays in sight.
    pub fn follow(&mut self, view: &View) {
        self.target = self.target.take().and_then(|(was, name)| {
            let namesakes = view.creatures().iter().filter(|it| it.look().name() == name);
            let nearest = namesakes.map(|it| it.position()).min_by_key(|at| at.manhattan(was))?;
            (nearest.distance(was) <= STRIDE).then_some((nearest, name))
        });
    }

    /// The same action with the same kind of item, aimed at the same creature if that is in range.
    pub fn action(&self, view: &View, game: &Game) -> Option<Action> {
        let (verb, kind) = (&game.keys()[self.key].verb, self.item.as_deref()?);
        let offered = view.legal_actions().iter().find_map(|action| match action {
            Action::Do(it) if it.verb() == verb && view.item(it.slot()?)?.kind() == kind => {
                Some(it)
            }
            _ => None,
        })?;
        let kept = self.target.as_ref().and_then(|(at, _)| {
            let command = offered.clone().aimed_at(*at);
            let range = Trajectory::of(view, &command)?.range.unwrap_or(u32::MAX);
            (at.distance(view.position()) <= range).then_some(command)
        });
        Some(kept.unwrap_or_else(|| offered.clone()).into())
    }
}
