//! Choosing fights, and getting out of them.

use undelve_core::content::Stairs;
use undelve_core::{Action, Navigator, Point, Sighting};

use super::{Stone, Tactician, Temper};

/// After this many decisions with no blow struck, foes out of reach are ignored for a while.
const PATIENCE: u32 = 16;
const TRUCE: u64 = 25;
/// How far to run for stairs or the town.
const BOLT: usize = 14;
/// The berth that a feared foe is given.
const BERTH: i32 = 2;
/// How far off a foe that is sought, or shoots, or carries the Stone is worth going for.
const PURSUIT: u32 = 8;

impl<'a> Tactician<'a> {
    pub(super) fn fight(&mut self) -> Option<Action> {
        let enemies: Vec<_> = self.enemies().collect();
        let dithering = std::mem::take(&mut self.agenda.dithering);
        let nearest = *enemies.first().filter(|_| !self.is_town(self.here()))?;
        let in_reach = enemies.iter().filter_map(|it| Some((*it, self.blow_at(it)?)));
        let target = in_reach.min_by_key(|(it, _)| it.health());
        let patient = dithering < PATIENCE && self.turn() >= self.agenda.truce;
        if dithering >= PATIENCE {
            self.agenda.truce = self.turn() + TRUCE;
        }
        let action = if let Some(escape) = patient.then(|| self.flee(nearest)).flatten() {
            escape
        } else if let Some(action) = self.use_in_fight(&enemies) {
            action
        } else if let Some((_, blow)) = target {
            self.agenda.rest = None;
            return Some(blow);
        } else {
            patient.then(|| self.close_in(&enemies, dithering))??
        };
        (self.agenda.dithering, self.agenda.rest) = (dithering % PATIENCE + 1, None);
        Some(action)
    }

    /// Those on this layer who are to be fought, nearest first.
    pub(super) fn enemies(&self) -> impl Iterator<Item = &'a Sighting> {
        (self.view.creatures().iter())
            .filter(|it| it.position().z == self.here().z && !self.is_town(it.position()))
            .filter(|it| it.is_foe() || self.has_quarrel_with(it))
    }

    /// The foes in sight that experience says to keep away from.
    pub(super) fn dreaded(&self) -> impl Iterator<Item = &'a Sighting> {
        self.view.foes().filter(|it| self.fears(it))
    }

    pub(super) fn shy_navigator(&self) -> Navigator<'a> {
        let around = |at: Point| {
            (-BERTH..=BERTH).flat_map(move |dy| (-BERTH..=BERTH).map(move |dx| at.offset(dx, dy)))
        };
        self.navigator().avoiding(self.dreaded().flat_map(|it| around(it.position())))
    }

    /// Whether staying put would only mean being hurt again.
    pub(super) fn is_under_fire(&self) -> bool {
        self.agenda.was_just_hurt(self.turn()) && self.view.foes().next().is_some()
    }

    pub(super) fn fears(&self, foe: &Sighting) -> bool {
        self.lessons.is_some_and(|it| it.fears(foe))
    }

    fn has_quarrel_with(&self, other: &Sighting) -> bool {
        let contends = other.has("rival") || (other.hero().is_some() && !other.is_friend());
        let weaker = || self.here().z > 0 && other.health() < self.view.me().health() * 2 / 3;
        contends
            && (self.feud == Some(other.look().name())
                || match self.character.temper {
                    Temper::Peaceful => false,
                    Temper::Covetous => self.has_stone(other),
                    Temper::Quarrelsome => self.has_stone(other) || weaker(),
                })
    }

    fn has_stone(&self, other: &Sighting) -> bool {
        matches!(&self.stone, Stone::Carried(name) if name == other.look().name())
    }

    /// Running only helps from what is no quicker, and toward somewhere better.
    fn flee(&self, nearest: &Sighting) -> Option<Action> {
        let (here, me) = (self.here(), self.view.me());
        let losing =
            self.is_below(self.character.flees_below) && nearest.health() > me.health() / 2;
        let range = nearest.position().distance(here);
        if !losing || range > 3 || nearest.stat("pace") > me.stat("pace") {
            return None;
        }
        if let Some(climb) = self.if_legal(Action::Ascend) {
            return Some(climb);
        }
        let reach = self.enemies().flat_map(|it| {
            let sides = it.position().neighbours().into_iter();
            sides.chain([it.position()])
        });
        let refuge = |at: Point| {
            self.is_town(at)
                || self.stairs_at(at) == Some(Stairs::Up)
                || at.distance(here) as usize >= BOLT
        };
        self.if_legal(self.navigator().avoiding(reach).nearest(refuge)?.follow(self.view)?)
    }

    /// Whoever steps up to the other gives away the first blow, so it is worth one wait.
    fn close_in(&self, enemies: &[&Sighting], dithering: u32) -> Option<Action> {
        let range = |foe: &Sighting| foe.position().distance(self.here());
        let quarry = enemies.iter().find(|foe| {
            let sought = self.lessons.is_some_and(|it| it.seeks(foe)) && !self.is_homeward();
            let reach = match () {
                () if self.is_under_fire() || self.has_stone(foe) => PURSUIT,
                () if self.fears(foe) || self.is_below(self.character.rests_below) => 0,
                () if sought || !foe.is_foe() => PURSUIT,
                () if self.is_homeward() => 0,
                () => self.character.hunts,
            };
            range(foe) <= reach
        })?;
        if range(quarry) == 2 && dithering % 4 == 0 && !self.is_under_fire() {
            return Some(Action::Wait);
        }
        let journey = self.wary(|way| way.to(quarry.position()))?;
        let worth_it = journey.squares().len() <= 2 * PURSUIT as usize;
        self.if_legal(journey.follow(self.view).filter(|_| worth_it)?)
    }
}
