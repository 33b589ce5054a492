//! What the screen remembers of the last turns, so that a recall can run them backward, and leave
//! the erased self walking on as a ghost.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use undelve_core::{Point, View};

/// A longer recall is shown from this many turns after its end.
const KEPT: u64 = 64;
const TURN: Duration = Duration::from_millis(45);
const SHORTEST: Duration = Duration::from_millis(700);

/// The recent past, and the future that was erased.
#[derive(Clone, Debug, Default)]
pub struct Rewind {
    /// The first view of each recent turn.
    past: BTreeMap<u64, Arc<View>>,
    /// The erased views, latest first, and when they began to run.
    running: Option<(Duration, Vec<Arc<View>>)>,
    /// Where the erased self stood in each turn.
    erased: BTreeMap<u64, Point>,
}

impl Rewind {
    /// Keeps a view, unless its turn has one.
    pub fn keep(&mut self, view: &Arc<View>) {
        self.past.entry(view.turn()).or_insert_with(|| view.clone());
        self.past.retain(|turn, _| turn + KEPT >= view.turn());
    }

    /// Time has gone back from one view to another. It is shown running backward from `start`.
    pub fn recall(&mut self, from: &Arc<View>, to: &View, start: Option<Duration>) {
        let mut erased: Vec<_> = self.past.split_off(&to.turn()).into_values().collect();
        erased.push(from.clone());
        erased.reverse();
        // One turn is an undo, and its ghost would only look like a second hero.
        let walks_on = erased.iter().filter(|_| from.turn() > to.turn() + 1);
        self.erased = walks_on.map(|it| (it.turn(), it.position())).collect();
        self.running = start.map(|start| (start, erased));
    }

    /// Stops running backward.
    pub fn cut(&mut self) {
        self.running = None;
    }

    /// The erased view to show now, and how far through them all it is, from 0 to 1.
    pub fn rewinding(&self, now: Duration) -> Option<(&Arc<View>, f32)> {
        let (start, views) = self.running.as_ref()?;
        let length = (TURN * views.len() as u32).max(SHORTEST);
        let done = now.saturating_sub(*start).div_duration_f32(length);
        // Slow at both ends.
        let eased = done * done * (3.0 - 2.0 * done);
        Some((views.get((eased * views.len() as f32) as usize).filter(|_| done < 1.0)?, done))
    }

    /// Where the erased self is in a turn, and then where it goes next.
    pub fn ghost(&self, turn: u64) -> impl Iterator<Item = Point> {
        self.erased.range(turn..).map(|(_, at)| *at)
    }
}
