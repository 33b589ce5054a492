//! Features on layers that the world lacks, or that another level has taken.

use std::ops::RangeInclusive;

use super::{Findings, Review};

/// How far down an endless world is looked over.
const FORESEEN_LAYERS: i32 = 200;

impl Review<'_> {
    /// Says that this feature digs a level, of which each layer has one: the first to be built.
    pub fn takes_layers(&mut self) {
        let Some((layers, count)) = self.layers() else { return };
        let origin = &self.node.origin;
        // A range that is counted from both ends asks for whatever lies between.
        let [first, last] = self.written_layers();
        let is_exact = (first < 0) == (last < 0);
        let (mut gained, mut lost) = (false, None);
        for layer in layers.clone().filter(|layer| (0..count).contains(layer)) {
            let holder = self.notes.levels.entry(layer).or_insert_with(|| origin.clone());
            if holder == origin { gained = true } else { lost = Some((layer, holder.clone())) }
        }
        match lost {
            Some((layer, holder)) if origin.is_users() && (is_exact || !gained) => {
                let other = &holder.path;
                let cause = format!(
                    "layer {layer} is taken by {other}; set that to false, or give this a lower order"
                );
                self.warn("layers", cause);
            }
            Some((layer, holder)) if holder.is_users() && is_exact => {
                let cause = format!("takes layer {layer}, so {} is never built", origin.path);
                self.notes.unused(&holder, cause);
            }
            _ if gained && *layers.end() >= count && origin.is_users() => {
                self.warn_of_layers(count)
            }
            _ => {}
        }
    }

    fn written_layers(&self) -> [i32; 2] {
        let written = self.values("layers");
        [0, 1].map(|end| written.get(end).and_then(|it| it.integer()).unwrap_or(0) as i32)
    }

    /// A feature's layers, and how many the world has, if the content gives it a size.
    fn layers(&self) -> Option<(RangeInclusive<i32>, i32)> {
        let count = self.content.blank.size?.layers();
        let [first, last] = self.written_layers();
        if self.content.blank.endless && first >= 0 {
            let last = if last < 0 { FORESEEN_LAYERS } else { last };
            return Some((
                first.min(FORESEEN_LAYERS)..=last.min(FORESEEN_LAYERS),
                FORESEEN_LAYERS + 1,
            ));
        }
        let [first, last] = [first, last].map(|z| if z < 0 { count + z } else { z });
        Some((first.max(-1)..=last.min(count), count))
    }

    fn warn_of_layers(&mut self, count: i32) {
        let ([first, last], deepest) = (self.written_layers(), count - 1);
        let cause = format!(
            "[{first}, {last}] does not fit the world, whose layers run from 0 to {deepest}; see world.size"
        );
        self.warn("layers", cause);
    }
}

impl Findings<'_> {
    /// Built-in features are passed over, since a game has some for larger worlds than this.
    pub(super) fn review_features(&mut self) {
        for node in self.entries("feature").values().filter(|node| node.origin.is_users()) {
            self.review(node, |review| {
                let [first, last] = review.written_layers();
                if first > last && (first < 0) == (last < 0) {
                    review.ascending("layers");
                } else if let Some((mut layers, count)) = review.layers()
                    && !layers.any(|layer| (0..count).contains(&layer))
                {
                    review.warn_of_layers(count);
                }
            });
        }
    }
}
