//! One step's views, each built and encoded once however many participants watch it.

use std::collections::BTreeMap;
use std::sync::Arc;

use undelve_core::{Changes, GameState, HeroId, Point, View};

use super::packet::Packet;
use crate::protocol::{ToClient, Watch};

pub(super) struct Views {
    state: GameState,
    step: u64,
    views: BTreeMap<Watch, Arc<Shown>>,
    /// By what a participant has, and what they are to have.
    updates: BTreeMap<(Option<Label>, Watch), Packet>,
}

/// A view that a participant holds.
pub(super) struct Shown {
    label: Label,
    view: View,
}

/// A step and whose view of it, which together settle what the view is.
type Label = (u64, Watch);

impl Shown {
    pub fn shows_alive(&self, hero: HeroId) -> bool {
        self.label.1 == Watch::Hero(hero) && self.view.me().health() > 0
    }
}

impl Views {
    pub fn new(state: GameState, step: u64) -> Self {
        Self { state, step, views: BTreeMap::new(), updates: BTreeMap::new() }
    }

    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// Replaces a participant's view, and gives the message that does the same on their side. There is
    /// none if they are up to date.
    pub fn update(&mut self, shown: &mut Option<Arc<Shown>>, watch: Watch) -> Option<Packet> {
        let (step, had) = (self.step, shown.as_ref().map(|it| it.label));
        if had == Some((step, watch)) {
            return None;
        }
        let latest = self.view(watch)?;
        let packet = self.updates.entry((had, watch)).or_insert_with(|| {
            let changes = match shown {
                Some(earlier) => latest.view.changes_since(&earlier.view),
                None => latest.view.clone().into(),
            };
            ToClient::View { step, watch, changes }.into()
        });
        *shown = Some(latest);
        Some(packet.clone())
    }

    /// What turns a participant's view into the same hero's view some turns ago.
    pub fn look_back(&self, shown: &Shown, turns: u32) -> Option<Changes> {
        let Watch::Hero(hero) = shown.label.1 else { return None };
        Some(self.state.view_at(hero, turns)?.changes_since(&shown.view))
    }

    fn view(&mut self, watch: Watch) -> Option<Arc<Shown>> {
        if let Some(latest) = self.views.get(&watch) {
            return Some(latest.clone());
        }
        let start = self.state.world().start();
        let view = match watch {
            Watch::Hero(hero) => self.state.view(hero)?,
            Watch::Layer(z) => self.state.overview(Point::new(start.x, start.y, z)),
        };
        let latest = Arc::new(Shown { label: (self.step, watch), view });
        self.views.insert(watch, latest.clone());
        Some(latest)
    }
}
