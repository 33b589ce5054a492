//! A short, fixed hash of a state.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use twox_hash::XxHash3_128;

use super::written::Written;
use crate::content::Content;
use crate::data::{Bag, Canonical, Erased};
use crate::geometry::{NotationError, serde_as_text};
use crate::grid::Grid;
use crate::id::ThingId;
use crate::ledger::{Ledger, Seat};
use crate::state::GameState;
use crate::world::{Contender, Record, Records, World};

/// The hash of a state's present and ledger, written as 32 hexadecimal digits.
///
/// It is the 128-bit XXH3 of their canonical form: compact JSON with sorted keys and no defaults. The
/// same state has the same fingerprint on every machine and in every release. It shows where two
/// games part by accident, and is no defence against forgery.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl GameState {
    /// The hash of the present and the ledger. The past, the content and the report are not in it.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprinter::default().of(self)
    }
}

/// Gives the [fingerprints](GameState::fingerprint) of a game's states one after another, and writes
/// out again only what has changed in between.
#[derive(Clone, Default)]
pub struct Fingerprinter {
    things: Written<(ThingId, Arc<Record>)>,
    memories: Written<Erased>,
}

impl Fingerprinter {
    /// The fingerprint of any state.
    pub fn of(&mut self, state: &GameState) -> Fingerprint {
        let (out, world) = (Canonical::default(), state.world());
        out.object(|| {
            out.member("size", || out.value(&world.size()));
            out.member("world", || out.object(|| write_world(&out, world, self)));
            out.member("ledger", || out.object(|| write_ledger(&out, state.ledger())));
        });
        Fingerprint::of(&out.into_bytes())
    }

    fn write_things(&mut self, out: &Canonical, content: &Content, things: &Records) {
        let earlier = std::mem::take(&mut self.things);
        let mut earlier = earlier.values().peekable();
        out.list("things", things.iter(), |(id, record)| {
            while earlier.next_if(|((old, _), _)| *old < id).is_some() {}
            let known = earlier.next_if(|((old, same), _)| *old == id && Arc::ptr_eq(same, record));
            let write = || write_thing(out, content, id, record);
            self.things.write(out, (id, record.clone()), known.map(|(_, text)| text), write);
        });
    }

    fn write_memory(&mut self, out: &Canonical, bag: &Bag) {
        let earlier = std::mem::take(&mut self.memories);
        write_bag(out, bag, |memory| {
            let known = earlier.values().find(|(old, _)| old.is(memory)).map(|(_, text)| text);
            self.memories.write(out, memory.clone(), known, || memory.write(out));
        });
    }
}

impl fmt::Debug for Fingerprinter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fingerprinter").finish_non_exhaustive()
    }
}

impl Fingerprint {
    fn of(bytes: &[u8]) -> Self {
        Self(XxHash3_128::oneshot(bytes))
    }
}

// The patterns below name every field, so that a new one cannot be overlooked. Those that are
// ignored are derived from the rest.

fn write_world(out: &Canonical, world: &World, earlier: &mut Fingerprinter) {
    let World {
        content,
        seed,
        streams,
        tick,
        next_id,
        outcome,
        setting,
        terrain,
        clouds,
        layers,
        things,
        contenders,
        timers,
        memory,
    } = world;
    out.field("seed", seed);
    out.field("streams", streams);
    out.field("tick", tick);
    out.field("next_id", next_id);
    out.field("outcome", outcome);
    out.field("setting", &**setting);
    write_grid(out, "terrain", terrain);
    out.field("clouds", clouds);
    earlier.write_things(out, content, things);
    let actors = terrain
        .size()
        .depths()
        .zip(layers.iter())
        .flat_map(|(z, it)| it.actors.iter().map(move |it| (z, it)));
    out.list("actors", actors, |(z, actor)| out.value(&(actor.id, actor.cell.on(z), actor.due)));
    out.list("contenders", contenders.iter(), |contender| {
        let Contender { thing, hero, passing, map, scenery, sight: _ } = contender;
        out.object(|| {
            out.member("thing", || out.value(thing));
            out.field("hero", hero);
            out.field("passing", passing);
            write_grid(out, "map", map);
            out.list("scenery", scenery.iter(), |(at, kind)| {
                out.value(&(at, content.kind(*kind).key()))
            });
        });
    });
    out.list("timers", timers, |timer| out.value(timer));
    earlier.write_memory(out, memory);
}

fn write_thing(out: &Canonical, content: &Content, id: ThingId, record: &Record) {
    let Record { kind, own, memory, sheet: _, body: _, gear: _ } = record;
    out.object(|| {
        out.member("id", || out.value(&id));
        out.field("kind", content.kind(*kind).key());
        write_memory(out, memory);
        out.member("own", || out.value(own));
    });
}

fn write_ledger(out: &Canonical, Ledger { seats, spent, recalls, memory }: &Ledger) {
    out.list("seats", seats, |Seat { name, kit, present, foreseen }| {
        out.object(|| {
            out.field("name", name);
            out.field("kit", kit);
            out.field("absent", &!present);
            write_grid(out, "foreseen", foreseen);
        });
    });
    out.field("spent", spent);
    out.field("recalls", recalls);
    write_memory(out, memory);
}

/// Each layer is hashed as it lies, since spelling its squares out would take most of the time.
pub(super) fn write_grid(out: &Canonical, key: &'static str, grid: &Grid) {
    let layers = grid.size().depths().filter(|z| !grid.is_blank(*z));
    out.list(key, layers, |z| out.value(&(z, Fingerprint::of(&grid.layer(z)))));
}

pub(super) fn write_memory(out: &Canonical, bag: &Bag) {
    write_bag(out, bag, |memory| memory.write(out));
}

fn write_bag(out: &Canonical, bag: &Bag, mut write: impl FnMut(&Erased)) {
    if !bag.is_empty() {
        let members = || bag.iter().for_each(|(name, it)| out.entry(name, || write(it)));
        out.member("memory", || out.object(members));
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Fingerprint {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let whole = text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        let hash = u128::from_str_radix(text, 16).ok().filter(|_| whole);
        hash.map(Self).ok_or_else(|| NotationError("a fingerprint is 32 hexadecimal digits".into()))
    }
}

serde_as_text!(Fingerprint);
