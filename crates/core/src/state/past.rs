//! The moments that a recall can go back to.

use std::sync::Arc;

use crate::world::World;

/// How many moments are added before the shared list is made again.
const BATCH: usize = 8;

/// The first moment of each recent turn at which a hero was due, oldest first.
///
/// Successive states share all but the last few, so a step does not copy the whole list.
#[derive(Clone, Default)]
pub(crate) struct Past {
    shared: Arc<[Arc<World>]>,
    /// How many at the start of `shared` are no longer kept.
    expired: usize,
    latest: Vec<Arc<World>>,
}

impl Past {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<World>> {
        self.shared[self.expired..].iter().chain(&self.latest)
    }

    pub fn len(&self) -> usize {
        self.shared.len() - self.expired + self.latest.len()
    }

    pub fn push(&mut self, moment: Arc<World>) {
        self.latest.push(moment);
        if self.latest.len() == BATCH {
            *self = self.iter().cloned().collect();
        }
    }

    pub fn forget_before(&mut self, turn: u64) {
        let expires = |moment: &Arc<World>| moment.turn() < turn;
        self.expired += self.shared[self.expired..].iter().take_while(|it| expires(it)).count();
        if self.expired == self.shared.len() {
            self.latest.retain(|moment| !expires(moment));
        }
    }
}

impl FromIterator<Arc<World>> for Past {
    fn from_iter<I: IntoIterator<Item = Arc<World>>>(moments: I) -> Self {
        Self { shared: moments.into_iter().collect(), expired: 0, latest: Vec::new() }
    }
}

impl PartialEq for Past {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
