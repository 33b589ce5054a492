//! The moments that a recall can go back to.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::GameState;
use crate::world::World;

/// How many moments are added before the shared list is changed.
const BATCH: usize = 8;

/// The first moment of each kept turn at which a hero was due, oldest first.
///
/// Successive states share all but the last few, so a step costs the same however long it is.
#[derive(Default)]
pub(crate) struct Past {
    /// The oldest, if they are only to be worked out when they are read, and which are still kept.
    deferred: Option<(Arc<Deferred>, Range<usize>)>,
    shared: im::Vector<Arc<World>>,
    /// How many at the start of `shared` are no longer kept.
    expired: usize,
    latest: Vec<Arc<World>>,
}

struct Deferred {
    turns: Vec<u64>,
    state: LazyLock<GameState, Box<dyn FnOnce() -> GameState + Send>>,
}

impl Past {
    /// The moments of these turns, which `replay` gives the state of when one is first read.
    pub fn deferred(turns: Vec<u64>, replay: Box<dyn FnOnce() -> GameState + Send>) -> Self {
        let (kept, state) = (0..turns.len(), LazyLock::new(replay));
        Self { deferred: Some((Arc::new(Deferred { turns, state }), kept)), ..Self::default() }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<World>> {
        (0..self.len()).filter_map(|place| self.get(place))
    }

    pub fn len(&self) -> usize {
        self.deferred_count() + self.shared.len() - self.expired + self.latest.len()
    }

    /// The turn of each moment, which is known without reading it.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = u64> {
        (0..self.len()).filter_map(|place| self.turn(place))
    }

    /// The latest that is no later than a turn.
    pub fn as_of(&self, turn: u64) -> Option<&Arc<World>> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.turn(middle)? <= turn { (middle + 1, high) } else { (low, middle) };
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
        if let Some((deferred, kept)) = &mut self.deferred {
            kept.start += deferred.turns[kept.clone()].partition_point(|it| *it < turn);
        }
        self.deferred.take_if(|(_, kept)| kept.start == kept.end);
        while self.shared.get(self.expired).is_some_and(|it| it.turn() < turn) {
            self.expired += 1;
        }
        if self.expired == self.shared.len() {
            self.latest.retain(|it| it.turn() >= turn);
        }
    }

    pub fn forget_from(&mut self, turn: u64) {
        while self.turns().next_back().is_some_and(|it| it >= turn) {
            if self.latest.pop().is_none() && self.pop_shared().is_none() {
                self.deferred.iter_mut().for_each(|(_, kept)| kept.end -= 1);
            }
        }
    }

    fn pop_shared(&mut self) -> Option<Arc<World>> {
        if self.shared.len() > self.expired { self.shared.pop_back() } else { None }
    }

    fn deferred_count(&self) -> usize {
        self.deferred.as_ref().map_or(0, |(_, kept)| kept.len())
    }

    fn turn(&self, place: usize) -> Option<u64> {
        match &self.deferred {
            Some((deferred, kept)) if place < kept.len() => {
                Some(deferred.turns[kept.start + place])
            }
            _ => self.get(place).map(|it| it.turn()),
        }
    }

    fn get(&self, place: usize) -> Option<&Arc<World>> {
        let Some(place) = place.checked_sub(self.deferred_count()) else {
            let (deferred, _) = self.deferred.as_ref()?;
            return deferred.state.0.past.as_of(self.turn(place)?);
        };
        match (self.expired + place).checked_sub(self.shared.len()) {
            Some(beyond) => self.latest.get(beyond),
            None => self.shared.get(self.expired + place),
        }
    }
}

/// It leaves room for the moment that a step adds.
impl Clone for Past {
    fn clone(&self) -> Self {
        let mut latest = Vec::with_capacity(self.latest.len() + 1);
        latest.extend_from_slice(&self.latest);
        Self {
            deferred: self.deferred.clone(),
            shared: self.shared.clone(),
            expired: self.expired,
            latest,
        }
    }
}

impl FromIterator<Arc<World>> for Past {
    fn from_iter<I: IntoIterator<Item = Arc<World>>>(moments: I) -> Self {
        Self { shared: moments.into_iter().collect(), ..Self::default() }
    }
}

impl PartialEq for Past {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
