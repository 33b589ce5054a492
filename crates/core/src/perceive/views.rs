//! Owned copies of what is known.

use std::sync::Arc;

use super::sightings::undisguised;
use crate::action::Action;
use crate::content::{Class, Colour, Look};
use crate::data::{Bag, Name};
use crate::extend::{Ruleset, Senses, Witness};
use crate::geometry::Point;
use crate::grid::Grid;
use crate::id::ThingId;
use crate::ledger::Ledger;
use crate::view::{
    Details, InSight, Map, Pack, Presence, Present, Region, Sighting, Source, Squares, Stance,
    Teammate, View,
};
use crate::world::{Clouds, Sight, Thing, World};

impl Senses<'_> {
    /// The terrain and scenery that the creature knows.
    pub fn map(&self) -> Map {
        let (world, id) = (self.surveyed(), self.witness.me.id());
        map(world.thing(id).unwrap_or(self.witness.me), self.witness.ledger)
    }

    /// The owned copy of all this, as a bot would get it, with no notices and no recall. It costs
    /// far more than the other questions, so a strategy that uses it should keep a plan.
    pub fn to_view(&self) -> View {
        let Witness { ruleset, ledger, me } = self.witness;
        let (world, ruleset, ledger) = (self.surveyed().clone(), ruleset.clone(), ledger.clone());
        let may = May::Act { is_interpreting: self.is_interpreting.get(), recall: 0, rewind: 0 };
        let viewer = Viewer { ruleset, ledger, world, id: me.id(), may };
        viewer.into_view().unwrap_or_else(|| overview(me.world, self.witness.ledger, self.at))
    }

    fn surveyed(&self) -> &Arc<World> {
        let Witness { me, .. } = self.witness;
        self.surveyed.get_or_init(|| Arc::new(me.world.surveyed_by(me.id())))
    }
}

/// A creature at one moment. A view keeps it, to work out its details when they are asked for.
pub(crate) struct Viewer {
    pub ruleset: Ruleset,
    pub ledger: Arc<Ledger>,
    pub world: Arc<World>,
    pub id: ThingId,
    pub may: May,
}

/// Which actions are open to a [`Viewer`], and how far back they could recall and rewind.
#[derive(Clone, Copy)]
pub(crate) enum May {
    Look,
    Act { is_interpreting: bool, recall: u32, rewind: u32 },
    Resign { recall: u32 },
}

impl Viewer {
    pub fn into_view(self) -> Option<View> {
        let mut senses = self.senses()?;
        let (world, me) = (&*self.world, senses.witness.me);
        let overruled = senses.overruled_moves().collect();
        _ = (senses.creatures(), senses.things());
        let is_hero = me.hero().is_some();
        let present = Present {
            tick: world.tick(),
            outcome: world.outcome().clone(),
            me: senses.me(),
            creatures: senses.creatures.take().unwrap_or_default(),
            things: senses.things.take().unwrap_or_default(),
            clouds: clouds_seen_by(me),
            party: if is_hero { party(world, &self.ledger) } else { Vec::new() },
            notices: Vec::new(),
            overruled,
            recall_reach: 0,
            rewind_reach: 0,
            recalls: if is_hero { self.ledger.recalls() } else { 0 },
        };
        let map = map(me, &self.ledger);
        Some(View { map, present, details: Details::from_source(Arc::new(self)) })
    }

    fn senses(&self) -> Option<Senses<'_>> {
        let senses = Senses::new(&self.ruleset, &self.ledger, self.world.thing(self.id)?, None);
        senses.is_interpreting.set(matches!(self.may, May::Act { is_interpreting: true, .. }));
        Some(senses)
    }
}

impl Source for Viewer {
    fn pack(&self) -> Arc<Pack> {
        self.senses().map(|it| it.packed().clone()).unwrap_or_default()
    }

    fn facts(&self) -> Bag {
        self.senses().map(|it| it.witness.facts()).unwrap_or_default()
    }

    fn actions(&self, pack: &Arc<Pack>) -> Vec<Action> {
        let (mut actions, recall, rewind) = match (self.may, self.senses()) {
            (May::Act { recall, rewind, .. }, Some(senses)) => {
                _ = senses.pack.set(pack.clone());
                (senses.legal_actions(), recall, rewind)
            }
            (May::Resign { recall }, _) => (vec![Action::Resign], recall, 0),
            _ => return Vec::new(),
        };
        actions.extend((recall > 0).then_some(Action::Recall(recall)));
        actions.extend((rewind > 0).then_some(Action::Rewind(rewind)));
        actions
    }

    fn accepts(&self, action: &Action) -> bool {
        matches!(self.may, May::Act { .. })
            && self.senses().is_some_and(|it| it.check(action).is_ok())
    }
}

fn clouds_seen_by(me: Thing<'_>) -> Clouds {
    let (all, from) = (&me.world.clouds, me.position());
    if all.stored().is_empty() {
        return Clouds::default();
    }
    let layers = [from.above(), from, from.below()].into_iter();
    let near = layers.flat_map(|middle| all.near(middle, me.reach().cast_signed()));
    near.copied().filter(|it| me.sees(it.0)).collect()
}

fn map(me: Thing<'_>, ledger: &Ledger) -> Map {
    let (world, contender) = (me.world, me.contender());
    let own = (contender.is_none() && me.is_standing()).then(|| me.survey(false));
    let survey = contender.map(|it| &it.sight).or(own.as_ref()).and_then(Sight::shared_survey);
    let known = contender.map_or(&world.terrain, |it| &it.map).clone();
    let seat = me.hero().and_then(|hero| ledger.seat(hero));
    Map {
        palette: world.content.palette.clone(),
        // Where there is no foresight, a second copy of what is known adds nothing.
        foreseen: seat
            .map_or_else(|| known.clone(), |seat| seat.foreseen.held_from(world.size().top(), 0)),
        known,
        scenery: contender.map(|it| it.scenery.clone()).unwrap_or_default(),
        sight: survey.map(|it| InSight::surveyed(it.clone(), world.size())).unwrap_or_default(),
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
    let mut visible = Region::default();
    size.squares(at.z).chain(below).for_each(|at| visible.add(size, at, 1));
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
        clouds: world.clouds.stored().iter().copied().filter(|it| visible.contains(it.0)).collect(),
        party: party(world, ledger),
        notices: Vec::new(),
        overruled: Vec::new(),
        recall_reach: 0,
        rewind_reach: 0,
        recalls: ledger.recalls(),
    };
    let fixtures = size.depths().flat_map(|z| world.lying_on(z));
    let fixtures = fixtures.filter(|it| it.class().is_fixture() && it.shows(at, at));
    let map = Map {
        palette: world.content.palette.clone(),
        known: world.terrain.clone(),
        foreseen: Grid::filled(size, 0),
        scenery: fixtures.map(|it| (it.position(), it.record.kind)).collect(),
        sight: Squares { in_line: visible.clone(), light: Vec::new(), visible }.into(),
    };
    View { map, present, details: Details::default() }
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
