//! Messages with others' fights summed up, so that they do not bury the hero's own.

use std::collections::BTreeMap;

use crate::data::Name;
use crate::show::capital;
use crate::view::{Notice, Role};

/// A fight that has not been seen for so many turns is news again.
const FRESH: u64 = 20;

/// Chooses which notices to print. It remembers which fights it has told of.
#[derive(Clone, Debug, Default)]
pub struct Digest {
    /// The turn on which each pair was last seen to fight, since it was told.
    told: BTreeMap<[Name; 2], u64>,
}

impl Digest {
    /// The notices of one step that have something to say. A fight between others comes to one
    /// sentence, which waits for a step with nothing of the hero's own in it; who dies is still told.
    pub fn of(&mut self, turn: u64, notices: &[Notice]) -> Vec<Notice> {
        self.told.retain(|_, last| last.abs_diff(turn) <= FRESH);
        let worded = || notices.iter().filter(|it| !it.text().is_empty());
        let busy = worded().any(|it| it.role() != Role::Onlooker);
        let mut sum_up = |notice: &Notice| {
            let Some(fighters) = &notice.fighters else { return Some(notice.clone()) };
            let [one, other] = &fighters[..] else { return None };
            let pair = [one.min(other).clone(), one.max(other).clone()];
            if (busy && !self.told.contains_key(&pair)) || self.told.insert(pair, turn).is_some() {
                return None;
            }
            let text = capital(&format!("{one} fights {other}."));
            Some(Notice { kind: Name::new("fight"), text, at: notice.at, ..Notice::default() })
        };
        worded().filter_map(&mut sum_up).collect()
    }
}
