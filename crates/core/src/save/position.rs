//! A hash that tells a search when it has been somewhere before.

use std::fmt;

use serde::Serialize;
use twox_hash::XxHash3_128;

use super::fingerprint::{write_grid, write_memory};
use crate::data::Canonical;
use crate::id::ThingId;
use crate::ledger::Ledger;
use crate::state::GameState;
use crate::world::{Setting, Spot, Thing, Timer, World};

/// What a [`PositionKey`] leaves out. Write `Ignoring { dice: false, ..Ignoring::ALL }` to keep one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ignoring {
    /// The time, and the count of recalls. How long each creature and alarm has to wait still counts.
    pub clock: bool,
    /// What will be rolled from here on.
    pub dice: bool,
    /// Which of two like things is which. An id inside a game's own memory still counts.
    pub ids: bool,
    /// What heroes and rivals have explored or foreseen.
    pub explored: bool,
}

impl Ignoring {
    /// Only how things stand counts, as in a puzzle.
    pub const ALL: Self = Self { clock: true, dice: true, ids: true, explored: true };
    /// All counts that a [`Fingerprint`](crate::Fingerprint) has.
    pub const NOTHING: Self = Self { clock: false, dice: false, ids: false, explored: false };
}

/// A 128-bit hash of a position. It is the same on every machine, but may differ in another release, so
/// it is for searching and not for storing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(u128);

impl GameState {
    /// The key of the present and the ledger, less what is ignored. The past is never in it.
    ///
    /// ```
    /// use undelve_core::{GameState, Ignoring, Registry, Ruleset, Setup, Sources, try_step};
    ///
    /// let content = "world.size = [2, 1, 1]\nterrain.floor = {}\ncreature.hero = {}";
    /// let rules = Ruleset::new(&Sources::new().with("game.toml", content), &Registry::new())?;
    /// let start = GameState::new(&rules, Setup::seed(1))?;
    /// let back = try_step(&try_step(&start, "e".parse()?)?, "w".parse()?)?;
    /// assert_eq!(back.position_key(Ignoring::ALL), start.position_key(Ignoring::ALL));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position_key(&self, ignoring: Ignoring) -> PositionKey {
        let position = Position { world: self.world(), ignoring };
        PositionKey(hash(|out| {
            out.object(|| position.write_world(out));
            out.object(|| position.write_ledger(out, self.ledger()));
        }))
    }
}

struct Position<'a> {
    world: &'a World,
    ignoring: Ignoring,
}

impl Position<'_> {
    fn write_world(&self, out: &Canonical) {
        // Every field is named, so that a new one cannot be overlooked.
        let World {
            content: _,
            seed,
            streams,
            tick,
            next_id,
            outcome,
            setting,
            terrain,
            clouds,
            layers: _,
            things: _,
            contenders,
            timers,
            memory,
        } = self.world;
        let Ignoring { clock, dice, ids, explored } = self.ignoring;
        // Sums do not depend on the order of ids.
        let loose = self.world.things().filter(|it| it.holder().is_none());
        let things =
            loose.map(|it| hash(|out| self.write_thing(out, it))).fold(0, u128::wrapping_add);
        let timers = timers
            .iter()
            .map(|it| hash(|out| self.write_timer(out, it)))
            .fold(0, u128::wrapping_add);
        out.member("world", || {
            out.value(&(self.world.size(), outcome, things, timers));
            out.value(&(unless(clock, tick), unless(dice, (seed, streams)), unless(ids, next_id)));
            match dice && !setting.script.is_empty() {
                true => out.value(&Setting { script: Vec::new(), ..Setting::clone(setting) }),
                false => out.value(setting),
            }
        });
        write_grid(out, "terrain", terrain);
        out.field("clouds", clouds);
        write_memory(out, memory);
        out.list("contenders", contenders, |it| {
            out.value(&(self.label(it.thing), it.hero, it.passing));
            if !explored {
                out.object(|| {
                    write_grid(out, "map", &it.map);
                    out.list("scenery", it.scenery.iter(), |(at, kind)| {
                        out.value(&(at, self.world.content.kind(*kind).key()))
                    });
                });
            }
        });
    }

    fn write_ledger(&self, out: &Canonical, Ledger { seats, spent, recalls, memory }: &Ledger) {
        let Ignoring { clock, ids, explored, .. } = self.ignoring;
        out.member("recalls", || out.value(&(unless(clock, recalls), unless(ids, spent))));
        out.list("seats", seats, |seat| {
            out.value(&(&seat.name, &seat.kit, seat.present));
            if !explored {
                out.object(|| write_grid(out, "foreseen", &seat.foreseen));
            }
        });
        write_memory(out, memory);
    }

    /// A thing and all that it holds, with labels in place of ids.
    fn write_thing(&self, out: &Canonical, thing: Thing<'_>) {
        let mut own = thing.record.own.clone();
        let mut others: Vec<_> = own.doses.iter_mut().map(|it| it.source.take()).collect();
        if let Some(flight) = &mut own.flight {
            others.extend([flight.shooter.take(), flight.weapon.take(), flight.quarry.take()]);
        }
        let others: Vec<_> = others.into_iter().map(|id| id.map(|id| self.label(id))).collect();
        if own.spot.holder().is_some() {
            own.spot = Spot::default();
        }
        let held = std::mem::take(&mut own.contents).len();
        own.since = unless(self.ignoring.clock, own.since).unwrap_or(0);
        let due = thing.actor().map(|it| self.time(it.due));
        out.value(&(self.label(thing.id()), own, others, thing.is_worn(), due, held));
        out.object(|| write_memory(out, &thing.record.memory));
        thing.contents().for_each(|item| self.write_thing(out, item));
    }

    fn write_timer(&self, out: &Canonical, (tick, timer): &(u64, Timer)) {
        match timer {
            Timer::Missile(missile) => out.value(&(self.time(*tick), self.label(*missile))),
            Timer::Alarm(alarm) => {
                let thing = alarm.thing().map(|id| self.label(id));
                out.value(&(
                    self.time(*tick),
                    &alarm.subsystem,
                    alarm.note(),
                    thing,
                    alarm.square(),
                ));
            }
        }
    }

    /// What a thing is and where, which stands for it when ids are ignored.
    fn label(&self, id: ThingId) -> impl Serialize {
        let place = self.world.thing(id).map(|it| (it.kind(), it.position()));
        (place, unless(self.ignoring.ids, id))
    }

    fn time(&self, tick: u64) -> u64 {
        if self.ignoring.clock { tick.saturating_sub(self.world.tick) } else { tick }
    }
}

fn unless<T>(ignored: bool, value: T) -> Option<T> {
    (!ignored).then_some(value)
}

fn hash(write: impl FnOnce(&Canonical)) -> u128 {
    let out = Canonical::default();
    write(&out);
    XxHash3_128::oneshot(&out.into_bytes())
}

impl From<PositionKey> for u128 {
    fn from(key: PositionKey) -> Self {
        key.0
    }
}

impl fmt::Debug for PositionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
