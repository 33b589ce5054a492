//! Noticing, from one view to the next, what is worth stopping for.

use std::collections::BTreeMap;

use super::super::facts::Notable;
use super::super::outlook::{Outlook, is_dying};
use super::super::stop::Stop;
use crate::content::{Class, Stairs};
use crate::event::{Happening, Harmed, Hit, Missed};
use crate::geometry::Point;
use crate::view::{Map, Notice, Role, Sighting, Tone};

/// What one view showed, and the most that any view of the activity has.
#[derive(Clone, Debug)]
pub(super) struct Vigil {
    pub at: Point,
    pub health: i32,
    pub map: Map,
    dying: bool,
    /// The health that conditions were expected to take before the next view, at most.
    expected_harm: u32,
    /// The most of each that have been in view at once, by the words for it. Views have no ids.
    census: BTreeMap<String, usize>,
}

impl Vigil {
    pub fn new(outlook: &Outlook<'_>) -> Self {
        let (view, mut census) = (outlook.view, BTreeMap::new());
        let threats = outlook.threats().into_iter().map(|it| it.look().counted(1));
        let tagged = |it: &Sighting| it.sheet().has_any(&view.hints().tags.notable);
        let notables = view.creatures().iter().filter_map(|it| match it.fact() {
            Some(Notable(why)) => Some(format!("{}, {why}", it.look().counted(1))),
            None => tagged(it).then(|| it.look().counted(1)),
        });
        threats.chain(notables).for_each(|it| *census.entry(it).or_default() += 1);
        Self {
            at: outlook.here,
            health: view.me().health(),
            map: view.map().clone(),
            dying: is_dying(view.me()),
            expected_harm: outlook.next_harm(),
            census,
        }
    }

    /// Takes over from the vigil of the view before. `looks_about` says that finds matter too.
    ///
    /// # Errors
    /// What has changed that is worth stopping for.
    pub fn compare(
        &mut self,
        before: &Self,
        outlook: &Outlook<'_>,
        looks_about: bool,
    ) -> Result<(), Stop> {
        let view = outlook.view;
        // Health that went with a higher maximum was not taken by anyone.
        let lost = i64::from(before.health.min(view.me().max_health())) - i64::from(self.health);
        if lost > before.expected_harm.into() || (lost > 0 && self.dying && !before.dying) {
            return Err(Stop::Hurt);
        }
        let is_new = |(name, count): &(&String, &usize)| Some(*count) > before.census.get(*name);
        if let Some((name, _)) = self.census.iter().find(is_new) {
            return Err(Stop::Sees(name.clone()));
        }
        self.census.clone_from(&before.census);
        if view.notices().iter().any(is_attack) {
            return Err(Stop::Attacked);
        }
        if let Some(name) = looks_about.then(|| landmark(outlook, &before.map)).flatten() {
            return Err(Stop::Finds(name));
        }
        if view.notices().iter().any(is_news) { Err(Stop::News) } else { Ok(()) }
    }
}

/// Stairs down, or something notable, on a square that has just been discovered.
fn landmark(outlook: &Outlook<'_>, known: &Map) -> Option<String> {
    let (view, map) = (outlook.view, outlook.view.map());
    let is_notable = |it: &&Sighting| {
        it.class() != Class::Missile
            && it.sheet().has_any(&view.hints().tags.notable)
            && !known.is_discovered(it.position())
    };
    let stairs = || {
        let new = map.visible().filter(|at| !known.is_discovered(*at));
        new.filter_map(|at| map.terrain(at)).find(|it| it.stairs() == Some(Stairs::Down))
    };
    let look = view.things().iter().find(is_notable).map(Sighting::look);
    look.or_else(|| Some(stairs()?.look())).map(|it| it.counted(1))
}

fn is_attack(notice: &Notice) -> bool {
    notice.role() == Role::Target && [Hit::KIND, Missed::KIND].contains(&notice.kind())
}

fn is_news(notice: &Notice) -> bool {
    let matters = match notice.tone() {
        Tone::Notable => !notice.gossip && notice.fighters.is_none(),
        // The loss of health is judged by its amount instead.
        Tone::Bad => notice.role() == Role::Target && notice.kind() != Harmed::KIND,
        _ => false,
    };
    matters && !notice.text().is_empty()
}
