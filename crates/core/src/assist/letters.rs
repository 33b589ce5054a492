//! The letter of each stack in the pack, which it keeps for as long as it is carried.

use crate::view::{Sighting, Stack};

/// `j` and `k` are left out, since they move through lists.
fn alphabet() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z').filter(|it| !matches!(it, 'j' | 'k'))
}

/// Each stack of a pack as it last was, in order, and its letter unless those ran out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Letters(Vec<(Sighting, Option<char>)>);

impl Letters {
    /// The letters once the pack has become these stacks.
    pub fn updated(&self, stacks: &[Stack<'_>]) -> Self {
        let old: Vec<_> = self.0.iter().map(|(item, _)| item).collect();
        let new: Vec<_> = stacks.iter().map(|it| it.item).collect();
        let kept: Vec<_> = earlier_selves(&old, &new).into_iter().map(|it| self.0[it?].1).collect();
        let mut free = alphabet().filter(|it| !kept.contains(&Some(*it)));
        let letters = kept.iter().map(|letter| letter.or_else(|| free.next()));
        Self(new.into_iter().cloned().zip(letters).collect())
    }

    pub fn of_stack(&self, place: usize) -> Option<char> {
        self.0.get(place)?.1
    }
}

/// For each new item, the place of the old one that it is taken to be. Views have no ids, and an
/// item may since have been put on, stowed, or learned under another name.
pub(super) fn earlier_selves(old: &[&Sighting], new: &[&Sighting]) -> Vec<Option<usize>> {
    let likenesses: [fn(&Sighting, &Sighting) -> bool; 3] = [
        |a, b| {
            a.look() == b.look()
                && (a.is_worn(), a.inside().is_some()) == (b.is_worn(), b.inside().is_some())
        },
        |a, b| a.look() == b.look(),
        |a, b| a.look().glyph() == b.look().glyph() && a.slot() == b.slot(),
    ];
    let (mut selves, mut claimed) = (vec![None; new.len()], vec![false; old.len()]);
    for alike in likenesses {
        for (found, item) in selves.iter_mut().zip(new).filter(|(found, _)| found.is_none()) {
            *found = (0..old.len()).find(|place| !claimed[*place] && alike(old[*place], item));
            found.iter().for_each(|place| claimed[*place] = true);
        }
    }
    selves
}
