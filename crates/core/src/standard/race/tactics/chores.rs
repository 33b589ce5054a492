//! What only heroes stop for: quests, containers, laboratories and workbenches.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use undelve_core::{Action, Arg, Command, Point};

use super::super::quests::{Quest, QuestStatus, Quests, talk};
use super::Tactician;
use crate::standard::{self, Recipes};

/// How far off a laboratory or a workbench is worth the walk.
const WALK: u32 = 25;
/// What to brew first, and how many of each kind are enough.
const WORTH_BREWING: [(&str, usize); 5] =
    [("gain", usize::MAX), ("heals", 6), ("cures", 1), ("boon", 1), ("attack", 1)];
/// The place in that list of the potions that are thrown for their flames and gas.
const AFTER_HEALING: usize = 2;

impl Tactician<'_> {
    /// Something to do without moving.
    pub(super) fn chore(&self) -> Option<Action> {
        if !self.character.heroic {
            return None;
        }
        let product = LazyCell::new(|| self.best_brew().map(|kind| Arg::from(kind.as_str())));
        let is_best = |it: &&Command| it.args().first() == product.as_ref();
        let command = (self.commands("search").next())
            .or_else(|| self.offered("analyse", "unidentified").next().map(|(it, _)| it))
            .or_else(|| self.commands("brew").find(is_best));
        self.if_legal(talk())
            .or_else(|| self.if_legal(self.best_infusion()?))
            .or(command.cloned().map(Action::Do))
    }

    /// The squares where there is a chore to do.
    pub(super) fn chores(&self) -> Vec<Point> {
        if !self.character.heroic {
            return Vec::new();
        }
        let near = |at: Point| at.z == self.here().z && at.distance(self.here()) <= WALK;
        let is_new = |at: Point| near(at) && !self.agenda.tried.contains(&at);
        let fixtures = self.view.map().fixtures_on(self.here().z).filter(|(at, it)| {
            is_new(*at)
                && match it.kind() {
                    "laboratory" => self.view.pack().iter().any(|it| it.has("unidentified")),
                    "workbench" => self.best_brew().is_some() || self.best_infusion().is_some(),
                    _ => it.has("searchable"),
                }
        });
        let quests = self.view.fact::<Quests>().unwrap_or_default();
        let has_business = |it: &&Quest| match it.stage {
            QuestStatus::Offered => near(it.giver_at),
            stage => stage == QuestStatus::Done && (near(it.giver_at) || self.is_owed_the_win()),
        };
        let givers = quests.all().iter().filter(has_business).map(|it| it.giver_at);
        fixtures.map(|(at, _)| at).chain(givers).collect()
    }

    /// Whether the pay for finished quests would complete the racer's fame.
    pub(super) fn is_owed_the_win(&self) -> bool {
        let Some(quests) = self.view.fact::<Quests>() else { return false };
        let done = quests.all().iter().filter(|it| it.stage == QuestStatus::Done);
        done.fold(self.fame, |fame, it| fame.saturating_add(it.fame)) >= super::FULL
    }

    /// The most useful potion that the pack has the makings of. What a known potion is good for is
    /// common knowledge, which a bot reads in the standard content as a player would in the help.
    fn best_brew(&self) -> Option<String> {
        let (recipes, manual) = (self.view.fact::<Recipes>()?, standard::ruleset());
        let rank = |potion: &str| {
            let sheet = manual.content().prototype(potion)?.sheet();
            let rank = WORTH_BREWING.iter().position(|(tag, _)| sheet.has(tag))?;
            let (rank, enough) = match Self::wanted_for_terrain(potion) {
                Some(enough) => (AFTER_HEALING, enough),
                None => (rank, WORTH_BREWING[rank].1),
            };
            (self.held(potion) < enough).then_some(rank)
        };
        let pack = self.view.pack().iter();
        let stock: BTreeSet<_> =
            pack.filter(|it| it.has("ingredient")).map(|it| it.kind()).collect();
        let possible = recipes
            .iter()
            .filter(|(_, makings)| makings.iter().all(|it| stock.contains(it.as_str())));
        let ranked = possible.filter_map(|(potion, _)| Some((rank(potion)?, potion)));
        ranked.min().map(|(_, potion)| potion.to_string())
    }
}
