//! One step's views, each built and encoded once however many guests watch it.

use std::collections::BTreeMap;
use std::sync::Arc;

use undelve_core::{Changes, GameState, HeroId, Point, View};

use crate::protocol::{Packet, ToClient, Watch};

pub(super) struct Feed {
    state: GameState,
    step: u64,
    pictures: BTreeMap<Watch, Arc<Picture>>,
    /// By what a guest has, and what they are to have.
    updates: BTreeMap<(Option<Label>, Watch), Packet>,
}

/// A view that a guest holds.
pub(super) struct Picture {
    label: Label,
    view: View,
}

/// A step and whose view of it, which together settle what the view is.
type Label = (u64, Watch);

impl Picture {
    pub fn shows_alive(&self, hero: HeroId) -> bool {
        self.label.1 == Watch::Hero(hero) && self.view.me().health() > 0
    }
}

impl Feed {
    pub fn new(state: GameState, step: u64) -> Self {
        Self { state, step, pictures: BTreeMap::new(), updates: BTreeMap::new() }
    }

    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// Replaces a guest's picture, and gives the message that does the same on their side. There is
    /// none if they are up to date.
    pub fn update(&mut self, shown: &mut Option<Arc<Picture>>, watch: Watch) -> Option<Packet> {
        let (step, had) = (self.step, shown.as_ref().map(|it| it.label));
        if had == Some((step, watch)) {
            return None;
        }
        let picture = self.picture(watch)?;
        let packet = self.updates.entry((had, watch)).or_insert_with(|| {
            let changes = match shown {
                Some(earlier) => picture.view.changes_since(&earlier.view),
                None => picture.view.clone().into(),
            };
            ToClient::View { step, watch, changes }.into()
        });
        *shown = Some(picture);
        Some(packet.clone())
    }

    /// What turns a guest's picture into the same hero's view some turns ago.
    pub fn look_back(&self, shown: &Picture, turns: u32) -> Option<Changes> {
        let Watch::Hero(hero) = shown.label.1 else { return None };
        Some(self.state.view_at(hero, turns)?.changes_since(&shown.view))
    }

    fn picture(&mut self, watch: Watch) -> Option<Arc<Picture>> {
        if let Some(picture) = self.pictures.get(&watch) {
            return Some(picture.clone());
        }
        let start = self.state.world().start();
        let view = match watch {
            Watch::Hero(hero) => self.state.view(hero)?,
            Watch::Layer(z) => self.state.overview(Point::new(start.x, start.y, z)),
        };
        let picture = Arc::new(Picture { label: (self.step, watch), view });
        self.pictures.insert(watch, picture.clone());
        Some(picture)
    }
}
