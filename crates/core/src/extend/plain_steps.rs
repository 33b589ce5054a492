//! Which of the commonest deeds a subsystem has to hear of.

use crate::content::{OptionalTag, Tagged, Terrain};

/// The plain steps that a [`Subsystem`](crate::Subsystem) has to be called for.
///
/// A step is plain if it is an ordinary move by a creature that is no contender and wears nothing,
/// no contender sees it, and it ends on a square with nothing lying on it and no one beside it. Most
/// deeds are. One that no subsystem minds is only reported, which takes a third of the time.
#[derive(Clone, Debug)]
pub struct PlainSteps {
    tags: Vec<OptionalTag>,
    /// By the terrain's number.
    terrain: [bool; 256],
}

impl PlainSteps {
    /// Every one.
    pub fn all() -> Self {
        Self { tags: Vec::new(), terrain: [true; 256] }
    }

    /// None.
    pub fn none() -> Self {
        Self { tags: Vec::new(), terrain: [false; 256] }
    }

    /// Also those by a creature with a tag.
    #[must_use]
    pub fn by(mut self, tag: &OptionalTag) -> Self {
        self.tags.push(tag.clone());
        self
    }

    /// Also those onto some terrains.
    #[must_use]
    pub fn onto<'a>(mut self, terrains: impl IntoIterator<Item = &'a Terrain>) -> Self {
        terrains.into_iter().for_each(|it| self.terrain[usize::from(it.number())] = true);
        self
    }

    #[must_use]
    pub(super) fn and(mut self, other: Self) -> Self {
        self.tags.extend(other.tags);
        self.terrain.iter_mut().zip(other.terrain).for_each(|(ours, theirs)| *ours |= theirs);
        self
    }

    #[inline]
    pub(crate) fn has(&self, walker: &impl Tagged, onto: &Terrain) -> bool {
        self.terrain[usize::from(onto.number())] || self.tags.iter().any(|tag| tag.is_on(walker))
    }
}
