//! What fights have taught about the traits and kinds of foes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use undelve_core::{Memory, Name, NameMap, Sighting};

/// Beyond this many blows a lesson is halved, so that it can still be unlearned.
const LONGEST_MEMORY: u32 = 240;
/// With fewer blows than this behind it, a lesson is put down to luck.
const SHORTEST_PROOF: u32 = 6;
/// A trait is feared if it costs this percentage of the usual or more.
const FEARED: u64 = 150;
/// It is sought if it costs this percentage or less.
const SOUGHT: u64 = 60;

/// What fighting some sort of creature has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in super::super) struct Lesson {
    /// The blows struck at it.
    pub blows: u32,
    /// The health lost to it.
    pub harm: u32,
}

impl Lesson {
    fn add(&mut self, more: Self) {
        self.blows = self.blows.saturating_add(more.blows);
        self.harm = self.harm.saturating_add(more.harm);
        if self.blows > LONGEST_MEMORY {
            (self.blows, self.harm) = (self.blows / 2, self.harm / 2);
        }
    }

    /// The health lost for every hundred blows struck.
    fn cost(self) -> u64 {
        u64::from(self.harm) * 100 / u64::from(self.blows.max(1))
    }
}

/// One rival's lessons.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in super::super) struct Lessons {
    /// From every fight with a foe that was not feared, which is what a trait is judged against.
    pub usual: Lesson,
    pub traits: NameMap<Name, Lesson>,
    /// The blows struck at each kind of foe, for as long as those teach anything.
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub practice: Arc<NameMap<Name, u32>>,
}

impl Memory for Lessons {
    const NAME: &'static str = "lessons";
}

impl Lessons {
    /// Counts something that happened in a fight against each trait that the foe was seen to have.
    pub fn learn(&mut self, traits: &[Name], lesson: Lesson) {
        if !traits.iter().any(|name| self.cost_of(name).is_some_and(|it| it >= FEARED)) {
            self.usual.add(lesson);
        }
        traits.iter().for_each(|name| self.traits.get_or_default(name.clone()).add(lesson));
    }

    /// The traits that have come to be feared since an earlier time, and then those now sought.
    pub fn news_since(&self, before: &Self) -> Vec<(&str, bool)> {
        let verdict = |cost: u64| (cost >= FEARED || cost <= SOUGHT).then_some(cost >= FEARED);
        let mut news = Vec::new();
        for (name, lesson) in &self.traits {
            if let Some(is_feared) = self.judge(*lesson).and_then(verdict)
                && before.cost_of(name).and_then(verdict) != Some(is_feared)
            {
                let feared = news.iter().filter(|(_, is_feared)| *is_feared).count();
                news.insert(
                    if is_feared { feared } else { news.len() },
                    (name.as_str(), is_feared),
                );
            }
        }
        news
    }

    pub fn feared(&self) -> impl Iterator<Item = &str> {
        self.judged().filter(|(_, cost)| *cost >= FEARED).map(|(name, _)| name)
    }

    pub fn sought(&self) -> impl Iterator<Item = &str> {
        self.judged().filter(|(_, cost)| *cost <= SOUGHT).map(|(name, _)| name)
    }

    pub fn fears(&self, foe: &Sighting) -> bool {
        foe.conditions().iter().any(|it| self.cost_of(&it.kind).is_some_and(|it| it >= FEARED))
    }

    pub fn seeks(&self, foe: &Sighting) -> bool {
        let is_sought = |name| self.cost_of(name).is_some_and(|it| it <= SOUGHT);
        foe.conditions().iter().any(|it| is_sought(&it.kind)) && !self.fears(foe)
    }

    /// Each proven trait, with its cost.
    fn judged(&self) -> impl Iterator<Item = (&str, u64)> {
        self.traits.iter().filter_map(|(name, it)| Some((name.as_str(), self.judge(*it)?)))
    }

    fn cost_of(&self, name: &str) -> Option<u64> {
        self.judge(*self.traits.get(name)?)
    }

    /// The cost of a proven lesson, as a percentage of the usual.
    fn judge(&self, lesson: Lesson) -> Option<u64> {
        let is_proven = lesson.blows.max(lesson.harm / 3) >= SHORTEST_PROOF;
        is_proven.then(|| lesson.cost() * 100 / self.usual.cost().max(1))
    }
}
