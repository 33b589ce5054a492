//! Every thing's record by id, in a persistent radix trie with 16 children to a node.
//!
//! A step looks things up about a thousand times. A trie does that several times quicker than an
//! ordered map, and a change copies less.

use std::sync::Arc;

use super::Record;
use crate::id::ThingId;

const BITS: u32 = 4;
const FAN: usize = 1 << BITS;
/// There are always three levels, so that the way through those needs no loop.
const LEAST_SHIFT: u32 = 2 * BITS;

#[derive(Clone)]
pub(crate) struct Records {
    root: Option<Arc<Node>>,
    /// How far an id is shifted to give its digit at the root.
    shift: u32,
    len: usize,
}

/// No node is empty.
#[derive(Clone)]
enum Node {
    Branch([Option<Arc<Node>>; FAN]),
    Leaf([Option<Arc<Record>>; FAN]),
}

#[inline]
fn digit(id: ThingId, shift: u32) -> usize {
    (id.0 >> shift) as usize % FAN
}

impl Default for Records {
    fn default() -> Self {
        Self { root: None, shift: LEAST_SHIFT, len: 0 }
    }
}

impl Records {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, id: ThingId) -> Option<&Record> {
        let mut node = self.root.as_deref()?;
        if self.shift > LEAST_SHIFT || id.0 >> LEAST_SHIFT >= FAN as u32 {
            node = self.last_levels(id)?;
        }
        let leaf = node.below(digit(id, LEAST_SHIFT))?.below(digit(id, BITS))?;
        leaf.record(digit(id, 0)).map(|it| &**it)
    }

    /// The node that has the last three levels of the way to an id.
    fn last_levels(&self, id: ThingId) -> Option<&Node> {
        let (mut node, mut shift) = (self.root.as_deref().filter(|_| self.spans(id))?, self.shift);
        while shift > LEAST_SHIFT {
            (node, shift) = (node.below(digit(id, shift))?, shift - BITS);
        }
        Some(node)
    }

    pub fn get_mut(&mut self, id: ThingId) -> Option<&mut Record> {
        self.get(id)?;
        self.slot(id).as_mut().map(Arc::make_mut)
    }

    pub fn insert(&mut self, id: ThingId, record: Record) {
        while !self.spans(id) {
            self.raise();
        }
        self.len += usize::from(self.slot(id).replace(Arc::new(record)).is_none());
    }

    pub fn remove(&mut self, id: ThingId) -> Option<Arc<Record>> {
        self.get(id)?;
        self.len -= 1;
        take(&mut self.root, self.shift, id)
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = (ThingId, &Arc<Record>)> {
        let from = |least| first_from(self.root.as_deref()?, self.shift, 0, least);
        std::iter::successors(from(0), move |(id, _)| from(id.0.checked_add(1)?))
    }

    /// The highest id.
    pub fn last(&self) -> Option<ThingId> {
        let (mut node, mut id) = (self.root.as_deref()?, 0);
        loop {
            let last = (0..FAN).rfind(|digit| node.has(*digit))?;
            id = id << BITS | last as u32;
            match node {
                Node::Branch(nodes) => node = nodes[last].as_deref()?,
                Node::Leaf(_) => return Some(ThingId(id)),
            }
        }
    }

    /// The things that only one of the two has, or that differ, in order of id.
    pub fn changes_from(&self, base: &Self) -> Vec<ThingId> {
        let shift = self.shift.max(base.shift);
        let [ours, theirs] = [self, base].map(|records| {
            let mut records = records.clone();
            while records.shift < shift {
                records.raise();
            }
            records.root
        });
        let mut changes = Vec::new();
        compare(ours.as_deref(), theirs.as_deref(), shift, 0, &mut changes);
        changes
    }

    #[inline]
    fn spans(&self, id: ThingId) -> bool {
        id.0 >> self.shift < FAN as u32
    }

    /// Makes room for ids of one more digit.
    fn raise(&mut self) {
        self.shift += BITS;
        self.root = self.root.take().map(|root| {
            let mut nodes = [const { None }; FAN];
            nodes[0] = Some(root);
            Arc::new(Node::Branch(nodes))
        });
    }

    /// Copies the path to an id that the trie spans, and makes any of it that is missing.
    fn slot(&mut self, id: ThingId) -> &mut Option<Arc<Record>> {
        let (mut link, mut shift) = (&mut self.root, self.shift);
        loop {
            match Arc::make_mut(link.get_or_insert_with(|| Arc::new(Node::empty(shift)))) {
                Node::Branch(nodes) => link = &mut nodes[digit(id, shift)],
                Node::Leaf(records) => return &mut records[digit(id, 0)],
            }
            shift -= BITS;
        }
    }
}

impl PartialEq for Records {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.changes_from(other).is_empty()
    }
}

impl Node {
    fn empty(shift: u32) -> Self {
        if shift == 0 { Self::Leaf(Default::default()) } else { Self::Branch(Default::default()) }
    }

    fn has(&self, digit: usize) -> bool {
        self.below(digit).is_some() || self.record(digit).is_some()
    }

    #[inline]
    fn below(&self, digit: usize) -> Option<&Self> {
        if let Self::Branch(nodes) = self { nodes[digit].as_deref() } else { None }
    }

    #[inline]
    fn record(&self, digit: usize) -> Option<&Arc<Record>> {
        if let Self::Leaf(records) = self { records[digit].as_ref() } else { None }
    }
}

fn take(link: &mut Option<Arc<Node>>, shift: u32, id: ThingId) -> Option<Arc<Record>> {
    let node = Arc::make_mut(link.as_mut()?);
    let taken = match node {
        Node::Branch(nodes) => take(&mut nodes[digit(id, shift)], shift - BITS, id),
        Node::Leaf(records) => records[digit(id, 0)].take(),
    };
    if !(0..FAN).any(|digit| node.has(digit)) {
        *link = None;
    }
    taken
}

/// The first thing with an id of at least `least`, under a node whose ids begin at `start`.
fn first_from(node: &Node, shift: u32, start: u32, least: u32) -> Option<(ThingId, &Arc<Record>)> {
    (least.saturating_sub(start) >> shift..FAN as u32).find_map(|digit| {
        let id = start | digit << shift;
        match node {
            Node::Branch(nodes) => {
                first_from(nodes[digit as usize].as_deref()?, shift - BITS, id, least)
            }
            Node::Leaf(records) => Some((ThingId(id), records[digit as usize].as_ref()?)),
        }
    })
}

fn compare(a: Option<&Node>, b: Option<&Node>, shift: u32, start: u32, found: &mut Vec<ThingId>) {
    if a.map(std::ptr::from_ref) == b.map(std::ptr::from_ref) {
        return;
    }
    for digit in 0..FAN {
        let id = start | (digit as u32) << shift;
        if shift > 0 {
            let [a, b] = [a, b].map(|node| node?.below(digit));
            compare(a, b, shift - BITS, id, found);
        } else if a.and_then(|it| it.record(digit)) != b.and_then(|it| it.record(digit)) {
            found.push(ThingId(id));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::content::{Body, Sheet};
    use crate::dice::Dice;
    use crate::id::KindId;

    fn record(kind: u16) -> Record {
        let (own, memory, sheet) = Default::default();
        Record {
            kind: KindId(kind),
            own,
            memory,
            sheet,
            body: Body::of(&Sheet::default()),
            gear: None,
        }
    }

    #[test]
    fn every_version_agrees_with_an_ordered_map() {
        let mut dice = Dice::new(1, 0, "records");
        let mut versions = vec![(Records::default(), BTreeMap::new())];
        for round in 0..600 {
            let (mut records, mut model) = versions[round].clone();
            let far = if round < 300 { 0 } else { *dice.pick(&[0, 4090, u32::MAX - 40]).unwrap() };
            let (id, kind) = (ThingId(far + dice.roll(0..=40) as u32), dice.roll(0..=2) as u16);
            match dice.roll(0..=2) {
                0 => assert_eq!(records.remove(id).map(|it| it.kind.0), model.remove(&id)),
                1 => _ = (records.insert(id, record(kind)), model.insert(id, kind)),
                _ => {
                    records.get_mut(id).into_iter().for_each(|it| it.kind.0 = kind);
                    model.entry(id).and_modify(|it| *it = kind);
                }
            }
            versions.push((records, model));
        }
        for (records, model) in &versions {
            assert!(records.iter().map(|(id, it)| (id, it.kind.0)).eq(model.clone()));
            assert_eq!((records.len(), records.last()), (model.len(), model.keys().max().copied()));
            let (other, theirs) = dice.pick(&versions).unwrap();
            let ids: BTreeSet<_> = model.keys().chain(theirs.keys()).copied().collect();
            for id in &ids {
                assert_eq!(records.get(*id).map(|it| &it.kind.0), model.get(id));
            }
            let differing = ids.into_iter().filter(|id| model.get(id) != theirs.get(id));
            assert_eq!(records.changes_from(other), differing.collect::<Vec<_>>());
        }
    }
}
