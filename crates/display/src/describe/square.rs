//! What examining a square tells.

use undelve_core::content::{Class, Terrain};
use undelve_core::show::{Line, capital, heading, labelled, line, palette, prose, words};
use undelve_core::{Point, Seen, Sighting};

use super::{Describer, badge, counted};

impl<'a> Describer<'a> {
    /// Everything known to be on a square, topmost first, and then its ground.
    pub fn square(&self, at: Point) -> Vec<Line> {
        let map = self.view.map();
        let mut parts: Vec<Vec<Line>> = Vec::new();
        parts.extend(self.view.creature_at(at).map(|it| self.creature(it)));
        for (there, words) in [(at.above(), "Above:"), (at.below(), "Below:")] {
            let creature = self.view.creature_at(there).map(|it| self.creature(it));
            parts.extend(creature.map(|it| [vec![heading(words)], it].concat()));
        }
        for (thing, count) in self.piles(self.view.things_at(at)) {
            let mut sheet = self.thing(thing);
            if count > 1 {
                sheet[0] = counted(thing.look(), count);
            }
            parts.push(sheet);
        }
        for fixture in map.fixtures_at(at).filter(|_| !map.is_visible(at)) {
            let entry = self.catalogue.get(fixture.class().section(), fixture.kind());
            let help = entry.into_iter().flat_map(|it| prose(&it.description, palette::TEXT));
            parts.push([badge(fixture.look())].into_iter().chain(help).collect());
        }
        parts.extend(self.view.cloud_at(at).map(|it| self.terrain(it.gas)));
        let mut ground = map.terrain(at).map(|it| self.terrain(it)).unwrap_or_default();
        ground.extend(match map.seen(at) {
            Some(Seen::Visible) if map.light(at) == Some(0) => {
                Some(line("It is dark here.", palette::FAINT))
            }
            Some(Seen::Visible) => None,
            Some(Seen::Foreseen) => {
                Some(line("You saw this in time that was erased.", palette::TIME))
            }
            Some(_) => Some(line("Out of sight; this is how you remember it.", palette::FAINT)),
            None => Some(line("You have not seen this place.", palette::FAINT)),
        });
        parts.push(ground);
        parts.join(&Line::default())
    }

    /// A terrain or a gas, and what each element does to it.
    fn terrain(&self, terrain: &Terrain) -> Vec<Line> {
        let reactions = self.view.changes_of(terrain).into_iter().flat_map(|it| &it.reactions);
        let reactions = reactions.map(|(element, what)| {
            labelled(&format!("{}:", capital(&words(element))), format!("{what}."))
        });
        [badge(terrain.look())]
            .into_iter()
            .chain(prose(terrain.description(), palette::TEXT))
            .chain(reactions)
            .collect()
    }

    /// Things with their likes counted, in drawing order.
    pub fn piles(&self, things: impl Iterator<Item = &'a Sighting>) -> Vec<(&'a Sighting, usize)> {
        let mut piles: Vec<(&Sighting, usize)> = Vec::new();
        for thing in things {
            match piles.iter_mut().find(|(first, _)| first.look() == thing.look()) {
                Some((_, count)) => *count += 1,
                None => piles.push((thing, 1)),
            }
        }
        piles.sort_by_key(|(it, _)| it.class());
        piles
    }

    /// The squares that examining cycles through: creatures, then things and stairs, nearest first.
    pub fn sights(&self) -> Vec<Point> {
        let (view, here) = (self.view, self.view.position());
        let stairs = |at: &Point| view.map().terrain(*at).is_some_and(|it| it.stairs().is_some());
        let things = view.things().iter().map(|it| (it.class() > Class::Item, it.position()));
        let mut rest: Vec<_> =
            things.chain(view.map().visible().filter(stairs).map(|at| (true, at))).collect();
        rest.sort_by_key(|(fixed, at)| (*fixed, at.distance(here), *at));
        let mut sights = vec![here];
        let others = view.creatures().iter().filter(|it| !it.is_foe());
        let creatures = view.foes().chain(others).map(|it| it.position().on_layer(here.z));
        for at in creatures.chain(rest.into_iter().map(|it| it.1).filter(|at| at.z == here.z)) {
            if !sights.contains(&at) {
                sights.push(at);
            }
        }
        sights
    }
}
