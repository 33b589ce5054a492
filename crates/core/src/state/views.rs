//! What a state shows to heroes, rivals and onlookers.

use super::GameState;
use crate::action::Action;
use crate::extend::Senses;
use crate::geometry::Point;
use crate::id::{HeroId, ThingId};
use crate::perceive::overview;
use crate::view::View;
use crate::world::Outcome;

impl GameState {
    /// All that a hero knows, and nothing else. `None` if no one has that seat.
    pub fn view(&self, hero: HeroId) -> Option<View> {
        let last_look = self.world().with_last_look(hero);
        let me = last_look.as_ref().unwrap_or(self.world()).hero(hero)?;
        let senses = Senses::new(self.ruleset(), self.ledger(), me);
        let recall_reach = if self.is_over() { 0 } else { self.0.recall_reach(hero) };
        let actions = self.actions_of(hero, &senses, recall_reach);
        let mut view = senses.into_view(actions);
        let notices = self.report().notices.iter().filter(|(witness, _)| *witness == hero);
        view.present.notices = notices.map(|(_, notice)| notice.clone()).collect();
        view.present.recall_reach = recall_reach;
        Some(view)
    }

    /// What a hero saw some turns ago, while history holds it: the moment that recalling so far
    /// would bring back. It has no notices and no legal actions.
    pub fn view_at(&self, hero: HeroId, turns_ago: u32) -> Option<View> {
        let me = self.world_at(turns_ago)?.hero(hero)?;
        Some(Senses::new(self.ruleset(), self.ledger(), me).into_view(Vec::new()))
    }

    /// What any creature knows, a rival say. Only heroes get notices.
    pub fn view_of(&self, creature: ThingId) -> Option<View> {
        let me = self.world().thing(creature).filter(|it| it.is_standing() || it.is_contender())?;
        match me.hero() {
            Some(hero) => self.view(hero),
            None => Some(Senses::new(self.ruleset(), self.ledger(), me).into_view(Vec::new())),
        }
    }

    /// A view with nothing hidden, for replays and spectators: all terrain and scenery, and everything
    /// on the layer of `from`. Its [`View::me`] is a bodiless onlooker there.
    pub fn overview(&self, from: Point) -> View {
        overview(self.world(), self.ledger(), from)
    }

    /// The [legal actions](View::legal_actions) of the first due hero.
    pub fn legal_actions(&self) -> Vec<Action> {
        let first = self.due().first().and_then(|hero| Some((*hero, self.world().hero(*hero)?)));
        let Some((hero, me)) = first else { return Vec::new() };
        self.actions_of(
            hero,
            &Senses::new(self.ruleset(), self.ledger(), me),
            self.0.recall_reach(hero),
        )
    }

    fn actions_of(&self, hero: HeroId, senses: &Senses<'_>, recall_reach: u32) -> Vec<Action> {
        let mut actions = match self.outcome() {
            _ if !self.0.is_due(hero) => return Vec::new(),
            Outcome::Doomed(_) => vec![Action::Resign],
            _ => senses.legal_actions(),
        };
        actions.extend((recall_reach > 0).then_some(Action::Recall(recall_reach)));
        actions
    }
}
