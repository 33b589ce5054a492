//! What a state shows to heroes, rivals and onlookers.

use std::sync::Arc;

use super::GameState;
use crate::action::Action;
use crate::geometry::Point;
use crate::id::{HeroId, ThingId};
use crate::perceive::{May, Viewer, overview};
use crate::view::{Source, View};
use crate::world::{Outcome, World};

impl GameState {
    /// All that a hero knows, and nothing else. `None` if no one has that seat.
    pub fn view(&self, hero: HeroId) -> Option<View> {
        let world = self.world().with_last_look(hero).map_or_else(|| self.0.now.clone(), Arc::new);
        let recall_reach = if self.is_over() { 0 } else { self.0.recall_reach(hero) };
        let rewind_reach = self.0.rewind_reach(hero);
        let (id, may) = (world.hero(hero)?.id(), self.may(hero, recall_reach, rewind_reach));
        let mut view = self.viewer(world, id, may).into_view()?;
        let notices = self.report().notices.iter().filter(|(witness, _)| *witness == hero);
        view.present.notices = notices.map(|(_, notice)| notice.clone()).collect();
        (view.present.recall_reach, view.present.rewind_reach) = (recall_reach, rewind_reach);
        Some(view)
    }

    /// What a hero saw some turns ago, while history holds it: the moment that recalling so far
    /// would bring back. It has no notices and no legal actions.
    pub fn view_at(&self, hero: HeroId, turns_ago: u32) -> Option<View> {
        let world = if turns_ago == 0 { &self.0.now } else { self.0.moment(turns_ago)? };
        self.viewer(world.clone(), world.hero(hero)?.id(), May::Look).into_view()
    }

    /// What any creature knows, a rival say. Only heroes get notices.
    pub fn view_of(&self, creature: ThingId) -> Option<View> {
        let me = self.world().thing(creature).filter(|it| it.is_standing() || it.is_contender())?;
        match me.hero() {
            Some(hero) => self.view(hero),
            None => self
                .viewer(self.world().surveyed_by(creature).into(), creature, May::Look)
                .into_view(),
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
        let may = self.may(hero, self.0.recall_reach(hero), self.0.rewind_reach(hero));
        let viewer = self.viewer(self.0.now.clone(), me.id(), may);
        viewer.actions(&viewer.pack())
    }

    fn may(&self, hero: HeroId, recall: u32, rewind: u32) -> May {
        match self.outcome() {
            _ if !self.0.is_due(hero) => May::Look,
            Outcome::Doomed(_) => May::Resign { recall },
            _ => May::Act { is_interpreting: false, recall, rewind },
        }
    }

    fn viewer(&self, world: Arc<World>, id: ThingId, may: May) -> Viewer {
        Viewer { ruleset: self.ruleset().clone(), ledger: self.0.ledger.clone(), world, id, may }
    }
}
