//! What the viewer's conditions will cost, and what would end them.

use super::outlook::Outlook;
use super::stop::Stop;
use crate::action::Action;
use crate::content::{ConditionHints, Consequence};
use crate::data::Name;

/// How many turns ahead a condition that never ends is reckoned.
const HORIZON: u32 = 5;

impl Outlook<'_> {
    /// The most health that conditions may take during the next action.
    pub fn next_harm(&self) -> u32 {
        let soon = self.turns_per_action();
        let harm = |(it, turns): (_, Option<u32>)| {
            self.harm_of(it, soon, turns.is_some_and(|turns| turns <= soon))
        };
        self.view.conditions_of(self.view.me()).map(harm).fold(0, u32::saturating_add)
    }

    /// The condition that will cost the most health, if any will.
    pub fn worst_ailment(&self) -> Option<&str> {
        self.ailments().max_by_key(|(_, harm)| *harm).map(|(it, _)| it.name.as_str())
    }

    /// The reason not to let time pass, if conditions could take the last of the viewer's health.
    pub fn fatal_ailment(&self) -> Option<Stop> {
        let total = self.ailments().map(|(_, harm)| harm).fold(0, u32::saturating_add);
        let name = self.worst_ailment().filter(|_| total >= self.view.me().health().unsigned_abs());
        name.map(|it| Stop::Fatal(it.into()))
    }

    /// The reason not to, if the viewer could cure a condition that will cost health.
    pub fn curable_ailment(&self) -> Option<Stop> {
        let view = self.view;
        self.ailments().find_map(|(ailment, _)| {
            let is_it = |kind: &Name| view.hints().conditions.get(kind) == Some(ailment);
            let cures = |it: &Consequence| matches!(it, Consequence::Cure { conditions } if conditions.iter().any(is_it));
            let cure = view.legal_actions().iter().find_map(|action| {
                let (Action::Do(command), item) = (action, view.item(action.slot()?)?) else {
                    return None;
                };
                let usage = view.hints_on(item.kind())?.uses.get(command.verb())?;
                (usage.range == 0 && usage.then.iter().any(cures)).then(|| item.look().definite())
            })?;
            Some(Stop::Curable { condition: ailment.name.to_string(), cure })
        })
    }

    /// Whether the viewer has a condition that hurts or hinders, and will pass.
    pub fn is_recovering(&self) -> bool {
        let tags = &self.view.hints().tags;
        self.view.conditions_of(self.view.me()).any(|(it, turns)| {
            let hinders = [&tags.helpless, &tags.rooted, &tags.erratic];
            turns.is_some_and(|turns| {
                hinders.iter().any(|tags| it.grants.has_any(tags))
                    || self.harm_of(it, turns, false) > 0
            })
        })
    }

    /// Each condition that will cost health, and the most that it may.
    fn ailments(&self) -> impl Iterator<Item = (&ConditionHints, u32)> {
        (self.view.conditions_of(self.view.me()))
            .map(|(it, turns)| (it, self.harm_of(it, turns.unwrap_or(HORIZON), turns.is_some())))
            .filter(|(_, harm)| *harm > 0)
    }

    fn harm_of(&self, condition: &ConditionHints, turns: u32, ends: bool) -> u32 {
        let most = |consequences| self.view.most_harm(consequences, self.settled.flies);
        let pulses = turns.div_ceil(condition.every.map_or(1, |it| it.get()));
        let last = if ends { most(&condition.on_end) } else { 0 };
        most(&condition.pulse).saturating_mul(pulses).saturating_add(last)
    }
}
