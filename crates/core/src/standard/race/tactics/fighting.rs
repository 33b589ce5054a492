//! Choosing fights, and getting out of them.

use undelve_core::content::Stairs;
use undelve_core::{Action, Direction, Journey, Navigator, Point, Sighting};

use super::agenda::Duel;
use super::{Stone, Tactician, Temper};
use crate::standard::{Mood, Odds, Prospect, Threat};

/// After this many decisions with no blow struck, foes out of reach are ignored for a while.
const PATIENCE: u32 = 16;
const TRUCE: u64 = 25;
/// A chase that is taken up again within this many turns is the same chase.
const FRESH: u64 = 12;
/// How far to run for stairs or the town.
const BOLT: usize = 14;
/// The berth that a feared foe is given.
const BERTH: i32 = 2;
/// How far off a foe that is sought, or shoots, or carries the Stone is worth going for.
const PURSUIT: u32 = 8;
/// A foe with a feared trait is taken to be this many times as dangerous as it looks.
const DREAD: u64 = 2;
/// A fight that should cost less than this percentage of the health that is left needs no thought,
/// until it has cost that much.
const EASY: u64 = 25;
const HOSTILE_MOODS: [&str; 3] = ["hunting", "enraged", "poised"];

impl<'a> Tactician<'a> {
    pub(super) fn fight(&mut self) -> Option<Action> {
        let enemies: Vec<_> = self.enemies().filter(|it| !self.dreads(it)).collect();
        let (dithering, latest) = self.agenda.dithering;
        let dithering = if self.turn() <= latest.saturating_add(FRESH) { dithering } else { 0 };
        let nearest = *enemies.first().filter(|_| !self.is_town(self.here()))?;
        let in_reach = enemies.iter().filter_map(|it| Some((*it, self.blow_at(it)?)));
        let target = in_reach.min_by_key(|(it, _)| it.health());
        let patient = dithering < PATIENCE && self.turn() >= self.agenda.truce;
        if dithering >= PATIENCE {
            (self.agenda.truce, self.agenda.dithering.0) = (self.turn() + TRUCE, 0);
        }
        let action = if let Some(escape) = patient.then(|| self.flee(nearest)).flatten() {
            escape
        } else if let Some(action) =
            (patient || target.is_some()).then(|| self.use_in_fight(&enemies)).flatten()
        {
            action
        } else if let Some((foe, blow)) = target {
            self.agenda.bout = self.bout_with(foe, &enemies);
            (self.agenda.dithering.0, self.agenda.rest) = (0, None);
            return Some(blow);
        } else {
            patient.then(|| self.close_in(&enemies, dithering))??
        };
        (self.agenda.dithering, self.agenda.rest) = ((dithering % PATIENCE + 1, self.turn()), None);
        Some(action)
    }

    fn bout_with(&self, foe: &Sighting, enemies: &[&Sighting]) -> Option<Duel> {
        let near = enemies.iter().filter(|it| it.position().distance(self.here()) <= 3);
        let easy = near.map(|it| self.peril(it)).sum::<u64>() < EASY
            && !self.is_below(self.character.flees_below.saturating_mul(4) / 3);
        let health = self.view.me().health();
        easy.then(|| Duel { at: foe.position(), floor: health - health * EASY as i32 / 100 })
    }

    /// Notes that the foes in sight called for nothing.
    pub(super) fn tolerate_foes(&mut self) {
        let nearest = self.view.foes().map(Sighting::position).find(|at| at.z == self.here().z);
        self.agenda.tolerated = nearest.map(|at| (at.distance(self.here()), self.turn()));
    }

    /// Gets off a square that a heavy blow is about to fall on.
    pub(super) fn sidestep(&self) -> Option<Action> {
        let threatened = |at| {
            self.view
                .creatures()
                .iter()
                .any(|it| it.fact::<Threat>().is_some_and(|it| it.square() == at))
        };
        let is_free = |at| {
            !threatened(at)
                && !self.has_trap(at)
                && self.view.creature_at(at).is_none()
                && self.view.map().terrain(at).is_some_and(|it| !it.is_solid())
        };
        let heeds = self.character.flees_below > 0 && threatened(self.here());
        let ways =
            Direction::ALL.into_iter().filter(|way| heeds && is_free(self.here().step(*way)));
        ways.map(Action::Move).find_map(|step| self.if_legal(step))
    }

    /// What beating a foe is expected to cost, as a percentage of the health that is left.
    pub(super) fn peril(&self, foe: &Sighting) -> u64 {
        let dread = if self.lessons.is_some_and(|it| it.fears(foe)) { DREAD } else { 1 };
        toll(foe) * dread / u64::from(self.view.me().health().unsigned_abs().max(1))
    }

    /// Whether a foe is on its way here, and not minding its own business.
    pub(super) fn is_coming(&self, foe: &Sighting) -> bool {
        foe.fact::<Mood>().is_none_or(|mood| HOSTILE_MOODS.contains(&mood.to_string().as_str()))
    }

    /// Those on this layer who are to be fought, nearest first.
    pub(super) fn enemies(&self) -> impl Iterator<Item = &'a Sighting> {
        (self.view.creatures().iter())
            .filter(|it| it.position().z == self.here().z && !self.is_town(it.position()))
            .filter(|it| it.is_foe() || self.has_quarrel_with(it))
    }

    /// The foes in sight that experience says to keep away from.
    pub(super) fn dreaded(&self) -> impl Iterator<Item = &'a Sighting> {
        self.view.foes().filter(|it| self.dreads(it))
    }

    /// One that is feared is left alone, unless it is coming anyway.
    fn dreads(&self, foe: &Sighting) -> bool {
        self.fears(foe) && !self.is_coming(foe)
    }

    /// Whether the next few steps of a journey pass too close to what is dreaded.
    pub(super) fn leads_into_danger(&self, journey: &Journey) -> bool {
        let next = journey.ahead(self.here()).iter().take(4);
        let near = |foe: &Sighting, at: &Point| {
            at.z == foe.position().z && at.distance(foe.position()) <= BERTH.unsigned_abs()
        };
        self.dreaded().any(|foe| next.clone().any(|at| near(foe, at)))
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
        let stake = u64::from(self.view.me().max_health().unsigned_abs());
        self.lessons.is_some_and(|it| it.fears(foe))
            || toll(foe) >= stake * u64::from(self.character.daring)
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
    fn flee(&mut self, nearest: &Sighting) -> Option<Action> {
        let (here, me) = (self.here(), self.view.me());
        let losing =
            self.is_below(self.character.flees_below) && nearest.health() > me.health() / 2;
        let range = nearest.position().distance(here);
        if !losing || range > 3 {
            return None;
        }
        if range <= 1
            && let Some(escape) = self.escape()
        {
            return Some(escape);
        } else if nearest.stat("pace") > me.stat("pace") {
            return None;
        } else if let Some(climb) = self.if_legal(Action::Ascend) {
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
                () if foe.has("miniboss") || foe.has("big") || foe.kind() == "crypt" => PURSUIT,
                () => self.character.hunts,
            };
            range(foe) <= reach
        })?;
        let is_stepping_up = range(quarry) == 2
            && dithering.is_multiple_of(4)
            && self.is_coming(quarry)
            && !self.is_under_fire();
        if is_stepping_up || (self.character.heroic && self.is_in_harm(quarry)) {
            return Some(Action::Wait);
        }
        let journey = self.wary(|way| way.within(PURSUIT + 4).to(quarry.position()))?;
        let worth_it = journey.squares().len() <= 2 * PURSUIT as usize;
        self.if_legal(journey.follow(self.view).filter(|_| worth_it)?)
    }
}

/// A hundred times the health that trading plain blows with a foe until it dies is expected to cost.
fn toll(foe: &Sighting) -> u64 {
    let Some(Odds { yours, theirs, .. }) = foe.fact() else { return 0 };
    let mean = |blow: Prospect| {
        u64::from(blow.percent())
            * blow.damage.map(|it| u64::from(it.unsigned_abs())).iter().sum::<u64>()
    };
    u64::from(foe.health().unsigned_abs()) * 100 * mean(theirs) / mean(yours).max(1)
}
