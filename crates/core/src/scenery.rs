//! The traps and scenery that someone remembers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::geometry::Point;
use crate::id::KindId;

pub(crate) type Remembered = (Point, KindId);

/// A sorted list for each layer that has any, from the top. Versions share those that are the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scenery(Arc<[Arc<[Remembered]>]>);

impl Scenery {
    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = &Remembered> {
        self.0.iter().flat_map(|layer| layer.iter())
    }

    #[inline]
    pub fn on(&self, z: i32) -> &[Remembered] {
        self.0.binary_search_by_key(&z, |layer| layer[0].0.z).map_or(&[], |place| &self.0[place])
    }

    pub fn in_rows(&self, z: i32, rows: RangeInclusive<i32>) -> &[Remembered] {
        let layer = self.on(z);
        let rest = &layer[layer.partition_point(|(at, _)| at.y < *rows.start())..];
        &rest[..rest.partition_point(|(at, _)| at.y <= *rows.end())]
    }

    pub fn at(&self, at: Point) -> impl Iterator<Item = KindId> {
        let layer = self.on(at.z);
        let rest = layer[layer.partition_point(|it| it.0 < at)..].iter();
        rest.take_while(move |it| it.0 == at).map(|it| it.1)
    }

    pub fn contains(&self, it: &Remembered) -> bool {
        self.on(it.0.z).binary_search(it).is_ok()
    }

    /// What another lacks, in reading order.
    pub fn without(&self, other: &Self) -> Vec<Remembered> {
        let differing = self.0.iter().filter(|it| !std::ptr::eq(&***it, other.on(it[0].0.z)));
        differing.flat_map(|it| it.iter()).filter(|it| !other.contains(it)).copied().collect()
    }

    pub fn keep_layers(&mut self, kept: impl Fn(i32) -> bool) {
        self.0 = self.0.iter().filter(|layer| kept(layer[0].0.z)).cloned().collect();
    }

    /// What is both lost and found stays.
    pub fn change(&mut self, mut lost: Vec<Remembered>, mut found: Vec<Remembered>) {
        if lost.is_empty() && found.is_empty() {
            return;
        }
        lost.sort_unstable();
        found.sort_unstable();
        let has = |list: &[Remembered], z| list.binary_search_by_key(&z, |it| it.0.z).is_ok();
        let (changed, mut layers): (Vec<_>, Vec<_>) = (self.0.iter().cloned())
            .partition(|layer| has(&lost, layer[0].0.z) || has(&found, layer[0].0.z));
        let old = changed.iter().flat_map(|layer| layer.iter());
        found.extend(old.filter(|it| lost.binary_search(it).is_err()));
        found.sort_unstable();
        found.dedup();
        for layer in found.chunk_by(|a, b| a.0.z == b.0.z) {
            layers.insert(layers.partition_point(|it| it[0] < layer[0]), layer.into());
        }
        self.0 = layers.into();
    }
}

impl FromIterator<Remembered> for Scenery {
    fn from_iter<I: IntoIterator<Item = Remembered>>(all: I) -> Self {
        let mut scenery = Self::default();
        scenery.change(Vec::new(), all.into_iter().collect());
        scenery
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Dice;

    #[test]
    fn it_answers_as_an_ordered_set_does() {
        let mut dice = Dice::new(1, 0, "scenery");
        let (mut scenery, mut model) = (Scenery::default(), BTreeSet::new());
        for _ in 0..300 {
            let [lost, found] = [4, 1].map(|count| {
                let mut one = || {
                    let [x, y, z, kind] = [1, 2, 3, 1].map(|most| dice.roll(0..=most));
                    (Point::new(x, y, z), KindId(kind as u16))
                };
                (0..count).map(|_| one()).collect::<Vec<_>>()
            });
            let (before, old, at) = (scenery.clone(), model.clone(), lost[0].0);
            model.retain(|it| !lost.contains(it));
            model.extend(&found);
            scenery.change(lost, found);
            assert_eq!(scenery, model.iter().copied().collect());
            assert!(scenery.iter().eq(&model));
            assert!(before.without(&scenery).iter().eq(old.difference(&model)));
            assert!(scenery.at(at).eq(model.iter().filter(|it| it.0 == at).map(|it| it.1)));
            let rows = model.iter().filter(|it| it.0.z == at.z && (1..=at.y).contains(&it.0.y));
            assert!(scenery.in_rows(at.z, 1..=at.y).iter().eq(rows));
        }
    }
}
