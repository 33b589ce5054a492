//! Asking behaviours what they would do, to make the [`Hints`] of a ruleset.

use std::any::Any;
use std::cell::Cell;
use std::fmt;

use super::Subsystem;
use super::ruleset::Bound;
use crate::content::{Consequence, Content, Effects, Hints, TagHints, switch, tag};

/// Effects can lead back to themselves through a missile, so one forecast asks no more than this
/// many, nested no deeper than this.
const MOST_ASKED: u32 = 64;
const MOST_DEPTH: u32 = 8;

/// Says what may come of effects, without a world to apply them to.
pub struct Forecaster<'a> {
    bound: &'a Bound,
    asked: Cell<u32>,
    depth: Cell<u32>,
}

impl<'a> Forecaster<'a> {
    /// The content.
    pub fn content(&self) -> &'a Content {
        &self.bound.content
    }

    /// All that may come of a list of effects.
    pub fn of(&self, effects: Effects) -> Vec<Consequence> {
        let list = effects.0.and_then(|index| self.bound.effects.get(index as usize));
        let depth = self.depth.replace(self.depth.get() + 1);
        if depth == 0 {
            self.asked.set(0);
        }
        let mut all = Vec::new();
        for (_, effect) in list.into_iter().flatten() {
            if depth >= MOST_DEPTH || self.asked.replace(self.asked.get() + 1) >= MOST_ASKED {
                all.push(Consequence::Unknown);
                break;
            }
            all.extend(effect.forecast(self));
        }
        self.depth.set(depth);
        all
    }

    /// What comes of launching a missile. `cargo` is what its load adds where it lands.
    pub fn shot(&self, missile: &str, cargo: Vec<Consequence>) -> Consequence {
        let Some(prototype) = self.content().prototype(missile) else {
            return Consequence::Unknown;
        };
        let flight = &prototype.keys.flight;
        let then = [self.of(flight.on_landing), cargo].concat();
        Consequence::Shot { range: prototype.range(), strikes: flight.strikes, then }
    }

    /// The ruleset's subsystems of one type, for an effect that leaves its work to them.
    pub fn subsystems<T: Subsystem>(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        self.bound.subsystems.iter().filter_map(|it| (&*it.subsystem as &dyn Any).downcast_ref())
    }

    /// The hints of a ruleset whose content has no mistakes.
    pub(super) fn gather(bound: &'a Bound) -> Hints {
        let forecaster = Self { bound, asked: Cell::new(0), depth: Cell::new(0) };
        let mut hints = forecaster.of_content(bound.content.palette.hints.tags.clone());
        for (name, verb) in bound.verbs.iter() {
            verb.hint(name, &forecaster, &mut hints);
        }
        bound.subsystems.iter().for_each(|it| it.subsystem.hint(&forecaster, &mut hints));
        hints.kinds.retain(|_, it| *it != Default::default());
        hints.terrain.retain(|_, it| !it.is_empty());
        hints
    }

    fn of_content(&self, tags: TagHints) -> Hints {
        let (content, mut hints) = (self.content(), Hints::default());
        let of = |effects, has: &dyn Fn(&str) -> bool| match tags
            .harm
            .iter()
            .filter(|(tag, _)| has(tag))
            .max_by_key(|(_, most)| **most)
        {
            Some((_, 0)) => Vec::new(),
            Some((tag, &most)) => vec![Consequence::Harm { most, percent: 0, how: tag.0.clone() }],
            None => self.of(effects),
        };
        for it in content.terrains() {
            hints.terrain.insert(it.kind().into(), of(it.underfoot, &|tag| it.has(tag)));
        }
        for it in content.prototypes() {
            let kind = hints.kind(it.kind());
            kind.on_enter = of(it.keys.on_enter, &|tag| it.sheet().has(tag));
            kind.flies = it.sheet().has(tag::FLIER) || it.grants().has(tag::FLIER);
            kind.rank = it.grants().stats().fold(0, |sum, (_, more)| sum.saturating_add(more));
        }
        for it in content.conditions() {
            let condition = hints.condition(it.kind());
            (condition.name, condition.grants) = (it.look().name().into(), it.grants().clone());
            condition.every = it.keys.every.map(Into::into);
            condition.pulse = of(it.keys.pulse, &|tag| it.has(tag));
            condition.on_end = self.of(it.keys.on_end);
        }
        let (slots, wary_routes) = (content.slots.clone(), content.switch(switch::WARY_ROUTES));
        Hints { tags, slots, wary_routes, ..hints }
    }
}

impl fmt::Debug for Forecaster<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Forecaster").finish_non_exhaustive()
    }
}
