//! What the owner of a view knows would hurt them, from the content's hints.

use super::{Sighting, View};
use crate::content::{
    Class, ConditionHints, Consequence, GroundHints, Hints, KindHints, Sheet, TagName, Terrain,
};
use crate::geometry::Point;

impl Sheet {
    pub(crate) fn has_any(&self, tags: &[TagName]) -> bool {
        tags.iter().any(|tag| self.has(tag))
    }
}

impl View {
    /// The game's own words for a name that one of its verbs takes, if it has any.
    pub fn label(&self, verb: &str, name: &str) -> Option<String> {
        let label = self.hints().labels.get(verb)?.get(name)?;
        Some(crate::data::harmless(label).to_string())
    }

    /// How a terrain or a gas changes, if it does.
    pub fn changes_of(&self, terrain: &Terrain) -> Option<&GroundHints> {
        self.hints().ground.get(terrain.kind())
    }

    /// What would hurt the viewer on a square in sight, and will not be there for long: flames, say, or
    /// a gas.
    pub fn passing_harm(&self, at: Point) -> Option<&Terrain> {
        let flies = self.me().has(crate::content::tag::FLIER);
        let ground = self.map.terrain(at).filter(|it| it.settles.is_some() && !flies);
        let ground = ground.filter(|it| self.hurts_underfoot(it) && self.map.is_visible(at));
        ground.or_else(|| self.harmful_gas(at))
    }

    pub(crate) fn harmful_gas(&self, at: Point) -> Option<&Terrain> {
        Some(self.cloud_at(at)?.gas).filter(|it| self.hurts_underfoot(it))
    }

    pub(crate) fn hints(&self) -> &Hints {
        &self.map.palette.hints
    }

    pub(crate) fn hints_on(&self, kind: &str) -> Option<&KindHints> {
        self.hints().kinds.get(kind)
    }

    /// The hints on each of a creature's conditions, with the turns that it has left.
    pub(crate) fn conditions_of<'a>(
        &'a self,
        who: &'a Sighting,
    ) -> impl Iterator<Item = (&'a ConditionHints, Option<u32>)> {
        let hints = &self.hints().conditions;
        who.conditions().iter().filter_map(|it| Some((hints.get(&it.kind)?, it.turns)))
    }

    /// The most health that the viewer would lose at once.
    pub(crate) fn most_harm(&self, consequences: &[Consequence], flying: bool) -> u32 {
        let most = |it: &Consequence| match it {
            Consequence::Harm { most, percent, how } if !self.resists(how) => {
                let health = u64::from(self.me().max_health().unsigned_abs());
                most.saturating_add((health * u64::from(*percent) / 100) as u32)
            }
            Consequence::Grounded { then } if !flying => self.most_harm(then, flying),
            Consequence::Burst { then, .. } => self.most_harm(then, flying),
            _ => 0,
        };
        consequences.iter().map(most).fold(0, u32::saturating_add)
    }

    /// Whether the viewer would be the worse for it, now or later.
    pub(crate) fn would_suffer(&self, consequences: &[Consequence], flying: bool) -> bool {
        self.is_bad(consequences, flying, &|how| self.resists(how))
    }

    /// Whether someone who resists nothing would be the worse for it.
    pub(crate) fn is_harmful(&self, consequences: &[Consequence]) -> bool {
        self.is_bad(consequences, false, &|_| false)
    }

    /// Whether terrain would hurt the viewer on foot.
    pub(crate) fn hurts_underfoot(&self, terrain: &Terrain) -> bool {
        self.hints().terrain.get(terrain.kind()).is_some_and(|it| self.is_suspect(it, false))
    }

    /// Whether arriving on a thing's square would hurt the viewer.
    pub(crate) fn hurts_on_entering(&self, kind: &str, class: Class, flying: bool) -> bool {
        self.hints_on(kind).is_some_and(|it| match class {
            Class::Trap => self.is_suspect(&it.on_enter, flying),
            _ => self.would_suffer(&it.on_enter, flying),
        })
    }

    /// Whether a thing's square is one to keep off, even while the thing lies quiet.
    pub(crate) fn is_trap(&self, kind: &str, class: Class) -> bool {
        class == Class::Trap || self.hurts_on_entering(kind, class, false)
    }

    fn is_suspect(&self, consequences: &[Consequence], flying: bool) -> bool {
        consequences.contains(&Consequence::Unknown) || self.would_suffer(consequences, flying)
    }

    fn is_bad(&self, all: &[Consequence], flying: bool, resists: &dyn Fn(&str) -> bool) -> bool {
        let harms = |it: &Consequence| match it {
            Consequence::Harm { most, percent, how } => {
                (*most > 0 || *percent > 0) && !resists(how)
            }
            _ => false,
        };
        let ails = |it: &ConditionHints| {
            let tags = &self.hints().tags;
            it.pulse.iter().chain(&it.on_end).any(harms)
                || [&tags.helpless, &tags.rooted, &tags.erratic]
                    .iter()
                    .any(|t| it.grants.has_any(t))
                || it.grants.stats().map(|(_, change)| i64::from(change)).sum::<i64>() < 0
        };
        all.iter().any(|it| match it {
            Consequence::Afflict { condition } => {
                self.hints().conditions.get(condition).is_some_and(ails)
            }
            Consequence::Push | Consequence::Shot { strikes: true, .. } => true,
            Consequence::Grounded { .. } if flying => false,
            Consequence::Grounded { then }
            | Consequence::Shot { then, .. }
            | Consequence::Burst { then, .. } => self.is_bad(then, flying, resists),
            other => harms(other),
        })
    }

    fn resists(&self, how: &str) -> bool {
        let me = self.me();
        let kinds = [me].into_iter().chain(me.gear()).filter_map(|it| self.hints_on(it.kind()));
        let conditions = self.conditions_of(me).flat_map(|(it, _)| &it.resists);
        kinds.flat_map(|it| &it.resists).chain(conditions).any(|it| it == how)
    }
}
