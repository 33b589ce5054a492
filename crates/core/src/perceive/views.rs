//! Owned copies of what is known.

use std::sync::Arc;

use super::sightings::undisguised;
use crate::action::Action;
use crate::content::{Class, Colour, Look};
use crate::data::{Bag, Name};
use crate::extend::Senses;
use crate::geometry::Point;
use crate::grid::Grid;
use crate::ledger::Ledger;
use crate::view::{Map, Presence, Present, Region, Sighting, Stance, Teammate, View};
use crate::world::{Thing, World};

impl Senses<'_> {
    /// The terrain and scenery that the creature knows.
    pub fn map(&self) -> Map {
        let (world, me) = (self.witness.world(), self.witness.me);
        let surveyed = if me.contender().is_none() { me.survey() } else { Default::default() };
        let sight = me.contender().map_or(&surveyed, |it| &it.sight);
        let known = me.contender().map_or(&world.terrain, |it| &it.map).clone();
        let seat = me.hero().and_then(|hero| self.witness.ledger.seat(hero));
        Map {
            palette: world.content.palette.clone(),
            // Where there is no foresight, a second copy of what is known adds nothing.
            foreseen: seat.map_or_else(
                || known.clone(),
                |seat| seat.foreseen.held_from(world.size().top(), 0),
            ),
            known,
            scenery: me.contender().map(|it| it.scenery.clone()).unwrap_or_default(),
            visible: Region::of_runs(world.size(), sight.runs()),
            in_line: Region::of_runs(world.size(), sight.runs_in_line()),
            light: sight.light().into(),
        }
    }

    /// The owned copy of all this, as a bot would get it, with no notices and no recall. It costs
    /// far more than the other questions, so a strategy that uses it should keep a plan.
    pub fn to_view(&self) -> View {
        // A second window, so that what it works out can be moved and not copied.
        let senses = self.witness.senses();
        senses.is_interpreting.set(self.is_interpreting.get());
        let actions = senses.legal_actions();
        senses.into_view(actions)
    }

    pub(crate) fn into_view(mut self, actions: Vec<Action>) -> View {
        let (world, ledger) = (self.witness.world(), self.witness.ledger);
        let overruled = self.overruled_moves().collect();
        _ = (self.creatures(), self.things(), self.pack());
        let hero = self.witness.me.hero().is_some();
        let present = Present {
            tick: world.tick(),
            outcome: world.outcome().clone(),
            me: self.me(),
            creatures: self.creatures.take().unwrap_or_default(),
            things: self.things.take().unwrap_or_default(),
            pack: self.pack.take().unwrap_or_default().items,
            party: if hero { party(world, ledger) } else { Vec::new() },
            facts: self.witness.facts(),
            notices: Vec::new(),
            actions,
            overruled,
            recall_reach: 0,
            recalls: if hero { ledger.recalls() } else { 0 },
        };
        View { map: self.map(), present }
    }
}

fn party(world: &World, ledger: &Ledger) -> Vec<Teammate> {
    let teammate = |(hero, seat): (_, &crate::Seat)| {
        let presence = match world.hero(hero).and_then(|it| it.actor()) {
            _ if !seat.is_present() => Presence::Absent,
            None => Presence::Fallen,
            Some(actor) if actor.due <= world.tick() => Presence::Due,
            Some(_) => Presence::Busy,
        };
        Teammate { hero, name: seat.name.clone(), presence }
    };
    ledger.seats().map(teammate).collect()
}

/// All terrain, and everything on the layer of `at` and under its drops, with nothing disguised.
pub(crate) fn overview(world: &World, ledger: &Ledger, at: Point) -> View {
    let size = world.size();
    let inside = |n: i32, end: i32| n.clamp(0, end - 1);
    let at = Point::new(
        inside(at.x, size.width()),
        inside(at.y, size.height()),
        at.z.clamp(size.top(), size.bottom()),
    );
    let is_drop = |at: &Point| world.terrain(*at).footing() == crate::content::Footing::Drop;
    let below = size.squares(at.z).filter(is_drop).map(Point::below);
    let visible = Region::of_runs(size, size.squares(at.z).chain(below).map(|at| (at, 1)));
    let hero = world.contenders().find(|it| it.hero().is_some());
    let sighting = |thing: Thing<'_>| {
        let gear = thing.gear().map(|item| undisguised(item, Point::default())).collect();
        let stance = hero.map(|hero| Stance::between(hero, thing)).unwrap_or_default();
        let sighting = Sighting { gear, stance, ..undisguised(thing, thing.position()) };
        (visible.contains(sighting.at) && thing.shows(sighting.at, sighting.at)).then_some(sighting)
    };
    let layers = || [at.z, at.z + 1].into_iter();
    let mut creatures: Vec<_> =
        layers().flat_map(|z| world.creatures_on(z)).filter_map(sighting).collect();
    creatures.sort_by_key(|it| (it.at.z, it.at.distance(at), it.at));
    let present = Present {
        tick: world.tick(),
        outcome: world.outcome().clone(),
        me: onlooker(at),
        creatures,
        things: layers().flat_map(|z| world.lying_on(z)).filter_map(sighting).collect(),
        pack: Vec::new(),
        party: party(world, ledger),
        facts: Bag::default(),
        notices: Vec::new(),
        actions: Vec::new(),
        overruled: Vec::new(),
        recall_reach: 0,
        recalls: ledger.recalls(),
    };
    let fixtures = size.depths().flat_map(|z| world.lying_on(z));
    let fixtures = fixtures.filter(|it| it.class().is_fixture() && it.shows(at, at));
    let map = Map {
        palette: world.content.palette.clone(),
        known: world.terrain.clone(),
        foreseen: Grid::filled(size, 0),
        scenery: fixtures.map(|it| (it.position(), it.record.kind)).collect(),
        in_line: visible.clone(),
        light: Vec::new(),
        visible,
    };
    View { map, present }
}

fn onlooker(at: Point) -> Sighting {
    Sighting {
        kind: Name::default(),
        class: Class::Creature,
        look: Arc::new(Look::new("onlooker", ' ', Colour(200, 200, 200))),
        at,
        sheet: Arc::default(),
        health: 0,
        stance: Stance::Neutral,
        hero: None,
        conditions: Vec::new(),
        gear: Vec::new(),
        slot: None,
        worn: false,
        inside: None,
        facts: Bag::default(),
    }
}
