//! When to drink, throw, and pay for an ability.

use undelve_core::{Action, Command, Sighting};

use super::Tactician;
use crate::standard::Abilities;

/// A fight is hard if it is expected to cost this percentage of the health that is left.
const HARD: u64 = 45;
/// At this percentage it is desperate.
const DESPERATE: u64 = 90;
/// Coins that only a hard fight may dip into.
const RESERVE: i32 = 25;
/// The turns before another boon is called for.
const BOON_LASTS: u64 = 6;
/// With this many strange potions and no laboratory, they are tasted.
const TASTING: usize = 3;
/// The ailments that are worth a cure.
const AILMENTS: [&str; 2] = ["poisoned", "badly-poisoned"];

impl<'a> Tactician<'a> {
    pub(super) fn first_aid(&self) -> Option<Action> {
        let me = self.view.me();
        let ailing = AILMENTS.iter().any(|it| me.is(it));
        if ailing
            && self.is_below(self.character.flees_below.saturating_add(15))
            && let Some(cure) = self.remedy("cures")
        {
            return Some(cure);
        }
        let pressed = ailing || self.enemies().any(|it| it.position().distance(self.here()) <= 3);
        let dire = self.is_below(self.character.flees_below) && (pressed || self.is_under_fire());
        dire.then(|| self.remedy("heals"))?
    }

    pub(super) fn use_in_fight(&mut self, enemies: &[&Sighting]) -> Option<Action> {
        let range = |foe: &Sighting| foe.position().distance(self.here());
        let engaged = || enemies.iter().filter(|it| range(it) <= 3);
        let peril: u64 = engaged().map(|it| self.peril(it)).sum();
        let nearest = *enemies.first()?;
        if let Some(throw) = self.character.heroic.then(|| self.use_terrain(enemies)).flatten() {
            return Some(throw);
        }
        let coming = range(nearest) <= 1 || self.is_coming(nearest) || self.is_under_fire();
        if !coming {
            return None;
        }
        if peril >= HARD && range(nearest) <= 2 && self.turn() >= self.agenda.braced {
            let potion =
                (peril >= DESPERATE).then(|| self.offered("quaff", "boon").next()).flatten();
            if let Some((boon, _)) = potion.or_else(|| self.offered("use", "boon").next()) {
                self.agenda.braced = self.turn() + BOON_LASTS;
                return Some(boon.clone().into());
            }
        }
        // Flasks and bombs splash, so none is aimed at a neighbour.
        let is_far = |it: &Command| it.aim().is_some_and(|at| at.distance(self.here()) >= 2);
        let at_enemy = |it: &Command| enemies.iter().any(|foe| Some(foe.position()) == it.aim());
        let is_flask = |item: &Sighting| item.has("attack") && item.has("potion");
        let may_throw =
            (peril >= HARD || enemies.len() >= 2) && enemies.iter().any(|it| range(it) >= 2);
        let mut flasks = self.offered_for("throw", move |item| may_throw && is_flask(item));
        let is_wanted = |it: &Command| peril >= HARD || self.catches_a_crowd(it, enemies);
        let flask = flasks.find(|(it, item)| {
            is_far(it)
                && at_enemy(it)
                && is_wanted(it)
                && self.spares_thrower(it)
                && !self.is_for_terrain(it, item)
        });
        let crowd = engaged().filter(|it| range(it) <= 1).count();
        let terms =
            |item: &Sighting| item.fact::<Abilities>().map_or((0, 0), |it| (it.cost, it.range));
        let is_apt = |item: &Sighting| {
            let (cost, reach) = terms(item);
            let has_a_use = match reach {
                0 => crowd >= 2,
                1 => peril >= HARD && nearest.conditions().iter().all(|it| it.turns.is_none()),
                _ => enemies.iter().any(|it| range(it) >= 2),
            };
            has_a_use && (peril >= HARD || self.view.me().stat("coins") >= cost + RESERVE)
        };
        let mut abilities = self.offered_for("use", |item| item.has("attack") && is_apt(item));
        let ability = abilities.find(|(command, item)| match terms(item).1 {
            0 => true,
            1 => at_enemy(command),
            _ => at_enemy(command) && is_far(command),
        });
        flask.or(ability).map(|(command, _)| command.clone().into())
    }

    /// A way out of a fight that running cannot give.
    pub(super) fn escape(&mut self) -> Option<Action> {
        let barricade = self
            .offered("use", "tool")
            .filter(|(it, item)| item.slot().is_none() && it.aim().is_some());
        let mut ways =
            self.offered("quaff", "escape").chain(self.offered("use", "escape")).chain(barricade);
        let (way, _) = ways.next().filter(|_| self.turn() >= self.agenda.braced)?;
        self.agenda.braced = self.turn() + BOON_LASTS;
        Some(way.clone().into())
    }

    /// Lasting gains at once, and strange potions when there is health to spare.
    pub(super) fn drink_at_leisure(&self) -> Option<Action> {
        let strange = self.offered("quaff", "unidentified").count();
        let safe = !self.is_below(90) && self.view.foes().next().is_none();
        let taste = self.offered("quaff", "unidentified").filter(|_| safe && strange >= TASTING);
        self.offered("quaff", "gain").chain(taste).next().map(|(it, _)| it.clone().into())
    }

    fn remedy(&self, purpose: &'static str) -> Option<Action> {
        let mut remedies = self.offered("quaff", purpose).chain(self.offered("use", purpose));
        remedies.next().map(|(it, _)| it.clone().into())
    }

    /// The legal commands of a verb whose item has a tag. One who takes nothing uses nothing.
    pub(super) fn offered(
        &self,
        verb: &'static str,
        tag: &'static str,
    ) -> impl Iterator<Item = (&'a Command, &'a Sighting)> + use<'a> {
        self.offered_for(verb, |item| item.has(tag))
    }

    /// The same, for items that are `wanted`.
    fn offered_for<W: Fn(&Sighting) -> bool>(
        &self,
        verb: &'static str,
        wanted: W,
    ) -> impl Iterator<Item = (&'a Command, &'a Sighting)> + use<'a, W> {
        let view = self.view;
        // Listing the legal actions costs far more than looking through the pack.
        let has_any = self.character.share > 0 && view.pack().iter().any(&wanted);
        (has_any.then(|| self.commands(verb)).into_iter().flatten())
            .filter_map(move |it| Some((it, view.item(it.slot()?).filter(|item| wanted(item))?)))
    }

    pub(super) fn commands(
        &self,
        verb: &'static str,
    ) -> impl Iterator<Item = &'a Command> + use<'a> {
        self.view.legal_actions().iter().filter_map(move |action| match action {
            Action::Do(command) if command.verb() == verb => Some(command),
            _ => None,
        })
    }
}
