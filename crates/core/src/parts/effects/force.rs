//! Effects that strike, shoot and move.

use std::collections::BTreeSet;

use serde::Deserialize;
use undelve_core::attempt::Blow;
use undelve_core::content::{Class, Consequence, Effects, KindName, Review};
use undelve_core::event::Manner;
use undelve_core::{Context, Effect, Fault, Forecaster, Point, Shot, Target};

use super::super::amount::Amount;
use super::super::events::Blinked;
use super::super::ground;
use super::subject;

/// Where an effect comes from: whoever is responsible, or else the trap.
fn origin(cx: &Context<'_>, target: Target) -> Option<Point> {
    Some(cx.world().thing(target.by.or(target.with)?)?.position())
}

/// A blow, rolled like any other.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Strike {
    /// Added to the damage.
    bonus: i32,
    /// What follows if it lands.
    then: Effects,
}

impl Strike {
    /// No content can change this word, and it sets off no trigger: that is why nothing chains.
    const HOW: &str = "strike";
}

impl Effect for Strike {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        if target.by.is_some_and(|by| cx.living(by).is_none()) {
            return Ok(());
        }
        let mut blow = Blow::new(target.by, who, Self::HOW).with(target.with);
        blow.damage += self.bonus;
        if cx.strike(blow)? { cx.apply(self.then, target) } else { Ok(()) }
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        // The dice are the melee rules' business, so this is only the least that it may do.
        [vec![Consequence::harm(self.bonus.max(1), Self::HOW)], forecaster.of(self.then)].concat()
    }
}

/// Launches a missile at the square.
#[derive(Deserialize)]
pub(super) struct Shoot {
    missile: KindName,
    /// Whether it follows the creature there.
    #[serde(default)]
    homing: bool,
}

impl Effect for Shoot {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(from) = origin(cx, target) else { return Ok(()) };
        let shot = Shot::new(&self.missile, from, target.at).by(target.by).with(target.with);
        cx.launch(shot.homing(target.who.filter(|_| self.homing))).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("missile", Class::Missile);
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        vec![forecaster.shot(&self.missile, Vec::new())]
    }
}

/// Forces a creature away from the effect's origin, into whatever is there.
#[derive(Deserialize)]
pub(super) struct Push {
    squares: Amount,
    /// The percent chance that it does; without one, no dice are rolled.
    chance: Option<u8>,
}

impl Effect for Push {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let at = cx.thing(who)?.position();
        let Some(way) = origin(cx, target).and_then(|from| from.direction_to(at)) else {
            return Ok(());
        };
        if self.chance.is_some_and(|percent| !cx.dice().chance(percent.into())) {
            return Ok(());
        }
        let squares = self.squares.count(cx.dice());
        cx.push(who, way, squares).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("squares", 0);
        review.percent("chance");
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::Push]
    }
}

/// Carries whoever is responsible to the square, or to the near side of whoever is on it.
#[derive(Deserialize)]
pub(super) struct Dash {}

impl Effect for Dash {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(me) = target.by.and_then(|by| cx.living(by)) else { return Ok(()) };
        let (world, from) = (cx.world(), me.position());
        let clear = |at| !world.terrain(at).is_solid();
        let line = undelve_core::sight::line(from, target.at, clear);
        let reached = line.into_iter().take_while(|at| clear(*at));
        let landing = reached.filter(|at| world.is_vacant(*at) && me.can_stand_on(*at)).last();
        let who = me.id();
        landing.map_or(Ok(()), |to| cx.move_to(who, to, Manner::Forced).map(|_| ()))
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::Dash]
    }
}

/// Carries a creature as many moves away as it can, up to `range`.
///
/// It only goes where it could have walked, so that no one is stranded behind a lock.
#[derive(Deserialize)]
pub(super) struct Blink {
    range: u8,
}

impl Effect for Blink {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let (world, me) = (cx.world(), cx.thing(who)?);
        let mut reached = BTreeSet::from([me.position()]);
        let (mut ring, mut landings) = (vec![me.position()], Vec::new());
        for _ in 0..self.range {
            let steps = ring.iter().flat_map(|from| from.neighbours().map(|to| (*from, to)));
            ring = steps
                .filter(|(_, to)| ground::bears(world.terrain(*to), me.sheet()))
                .filter(|(from, to)| world.no_corner_between(*from, *to) && reached.insert(*to))
                .map(|(_, to)| to)
                .collect();
            let safe: Vec<_> =
                ring.iter().copied().filter(|at| ground::is_safe(world, me, *at)).collect();
            if !safe.is_empty() {
                landings = safe;
            }
        }
        let Some(&to) = cx.dice().pick(&landings) else { return Ok(()) };
        cx.emit_before(Blinked { who }, |cx| cx.move_to(who, to, Manner::Forced).map(|_| ()))
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("range", 1);
    }
}
