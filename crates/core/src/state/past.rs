//! The moments that a recall can go back to.

use std::sync::Arc;

use crate::world::World;

/// How many moments are added before the shared list is changed.
const BATCH: usize = 8;

/// The first moment of each kept turn at which a hero was due, oldest first.
///
/// Successive states share all but the last few, so a step costs the same however long it is.
#[derive(Clone, Default)]
pub(crate) struct Past {
    shared: im::Vector<Arc<World>>,
    /// How many at the start of `shared` are no longer kept.
    expired: usize,
    latest: Vec<Arc<World>>,
}

impl Past {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<World>> {
        self.shared.iter().skip(self.expired).chain(&self.latest)
    }

    pub fn len(&self) -> usize {
        self.shared.len() - self.expired + self.latest.len()
    }

    pub fn first(&self) -> Option<&Arc<World>> {
        self.get(0)
    }

    pub fn last(&self) -> Option<&Arc<World>> {
        self.get(self.len().checked_sub(1)?)
    }

    /// The latest that is no later than a turn.
    pub fn as_of(&self, turn: u64) -> Option<&Arc<World>> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.get(middle)?.turn() <= turn { (middle + 1, high) } else { (low, middle) };
        }
        self.get(low.checked_sub(1)?)
    }

    pub fn push(&mut self, moment: Arc<World>) {
        self.latest.push(moment);
        if self.latest.len() == BATCH {
            (0..std::mem::take(&mut self.expired)).for_each(|_| _ = self.shared.pop_front());
            self.shared.extend(std::mem::take(&mut self.latest));
        }
    }

    pub fn forget_before(&mut self, turn: u64) {
        while self.shared.get(self.expired).is_some_and(|it| it.turn() < turn) {
            self.expired += 1;
        }
        if self.expired == self.shared.len() {
            self.latest.retain(|it| it.turn() >= turn);
        }
    }

    pub fn forget_from(&mut self, turn: u64) {
        while self.last().is_some_and(|it| it.turn() >= turn) {
            _ = self.latest.pop().or_else(|| self.shared.pop_back());
        }
    }

    fn get(&self, place: usize) -> Option<&Arc<World>> {
        match (self.expired + place).checked_sub(self.shared.len()) {
            Some(beyond) => self.latest.get(beyond),
            None => self.shared.get(self.expired + place),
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
