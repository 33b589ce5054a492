//! What one hero knows, as plain data that shows nothing else of the world.

mod changes;
mod details;
mod harm;
mod in_sight;
mod map;
mod notice;
mod sighting;
mod terse;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use changes::{Changes, ChangesError};
pub(crate) use details::{Details, Pack, Source};
pub(crate) use in_sight::{InSight, Region, Squares};
pub use map::{Map, Seen};
pub use notice::{Notice, Role, Tone};
pub use sighting::{Sighting, Stack, Status};
pub(crate) use sighting::{Stance, stacks};

use crate::action::Action;
use crate::content::{Class, Look};
use crate::data::{Bag, Fact, Name, harmless, is_default};
use crate::geometry::{Direction, Point};
use crate::id::HeroId;
use crate::id::Slot;
use crate::world::{Cloud, Clouds, Outcome, TURN};

/// All that one hero knows, and nothing else. Screens, network clients and bots work from this.
///
/// Its pack, facts and legal actions are worked out when they are first read, so until it is dropped
/// it keeps alive the world that it was made from, though none of the past.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Changes", try_from = "Changes")]
pub struct View {
    pub(crate) map: Map,
    pub(crate) present: Present,
    pub(crate) details: Details,
}

/// Everything in a view but the map and the details.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Present {
    pub tick: u64,
    pub outcome: Outcome,
    pub me: Sighting,
    pub creatures: Vec<Sighting>,
    pub things: Vec<Sighting>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clouds: Clouds,
    pub party: Vec<Teammate>,
    pub notices: Vec<Notice>,
    /// The moves that the game refuses, or makes something else of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overruled: Vec<Direction>,
    pub recall_reach: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rewind_reach: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub recalls: u64,
}

/// What every hero knows of every other, and of themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Teammate {
    /// The seat.
    pub hero: HeroId,
    /// The name joined under.
    pub name: Name,
    /// Whether the hero is in play, and due.
    pub presence: Presence,
}

/// Whether a hero is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// The game waits for this hero.
    Due,
    /// In play, and not due yet.
    Busy,
    /// Dead, until a recall.
    Fallen,
    /// Has left, and may return.
    Absent,
}

/// Where a subsystem adds facts to a view.
#[derive(Debug, Default)]
pub struct Facts(pub(crate) Bag);

impl Facts {
    /// Adds a fact, in place of any of the same type.
    pub fn add<T: Fact>(&mut self, fact: T) {
        self.0.state(fact);
    }
}

impl View {
    /// The ticks since the game began.
    pub fn tick(&self) -> u64 {
        self.present.tick
    }

    /// The whole turns since the game began.
    pub fn turn(&self) -> u64 {
        self.tick() / u64::from(TURN)
    }

    /// How the game stands.
    pub fn outcome(&self) -> &Outcome {
        &self.present.outcome
    }

    /// The known terrain and scenery.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The one whose view this is.
    pub fn me(&self) -> &Sighting {
        &self.present.me
    }

    /// Where the viewer is, or last was.
    pub fn position(&self) -> Point {
        self.me().position()
    }

    /// The other creatures in sight, nearest first.
    pub fn creatures(&self) -> &[Sighting] {
        &self.present.creatures
    }

    /// The foes in sight, nearest first.
    pub fn foes(&self) -> impl Iterator<Item = &Sighting> {
        self.creatures().iter().filter(|it| it.is_foe())
    }

    /// The creature on a square, the viewer included.
    pub fn creature_at(&self, at: Point) -> Option<&Sighting> {
        let me = Some(self.me()).filter(|me| me.health() > 0);
        self.creatures().iter().chain(me).find(|it| it.position() == at)
    }

    /// Everything else in sight, in reading order.
    pub fn things(&self) -> &[Sighting] {
        &self.present.things
    }

    /// What lies in sight on a square.
    pub fn things_at(&self, at: Point) -> impl Iterator<Item = &Sighting> {
        let rest = &self.things()[self.things().partition_point(|it| it.position() < at)..];
        rest.iter().take_while(move |it| it.position() == at)
    }

    /// The gas in sight, in reading order.
    pub fn clouds(&self) -> impl Iterator<Item = Cloud<'_>> {
        self.present.clouds.iter(&self.map.palette)
    }

    /// The gas in sight over a square.
    pub fn cloud_at(&self, at: Point) -> Option<Cloud<'_>> {
        self.present.clouds.at(at, &self.map.palette)
    }

    /// The items on the viewer's square, as [`Action::Take`] counts them.
    pub fn underfoot(&self) -> impl Iterator<Item = &Sighting> {
        self.things_at(self.position()).filter(|it| it.class() == Class::Item)
    }

    /// What to draw on a square, in the one order of all frontends: hero or other creature,
    /// missile, item, trap, scenery, gas, terrain. `None` if the square is unknown.
    pub fn top(&self, at: Point) -> Option<&Look> {
        let seen = || self.things_at(at).min_by_key(|it| it.class()).map(Sighting::look);
        let remembered =
            || self.map.fixtures_at(at).min_by_key(|it| it.class()).map(|it| it.look());
        (self.creature_at(at).map(Sighting::look))
            .or_else(seen)
            .or_else(remembered)
            .or_else(|| Some(self.cloud_at(at)?.gas.look()))
            .or_else(|| Some(self.map.terrain(at)?.look()))
    }

    /// Everything the viewer holds, each container followed by its contents.
    pub fn pack(&self) -> &[Sighting] {
        &self.details.pack().items
    }

    /// The item in a slot of the pack.
    pub fn item(&self, slot: Slot) -> Option<&Sighting> {
        self.pack().get(slot.index())
    }

    /// The pack with like items counted together.
    pub fn stacks(&self) -> Vec<Stack<'_>> {
        stacks(self.pack())
    }

    /// Every hero who has joined.
    pub fn party(&self) -> &[Teammate] {
        &self.present.party
    }

    /// Something that a subsystem tells the viewer.
    pub fn fact<T: Fact>(&self) -> Option<T> {
        self.details.facts().fact()
    }

    /// What the viewer witnessed in the last step, in order.
    pub fn notices(&self) -> &[Notice] {
        &self.present.notices
    }

    /// Actions that will be accepted; none unless the viewer is due. Like items share one entry, an
    /// aimed command is listed with one of its aims, and going back with its longest reach.
    pub fn legal_actions(&self) -> &[Action] {
        self.details.actions()
    }

    /// Whether an action is among the [legal ones](View::legal_actions). For a wait, a step or a
    /// climb, this is far quicker than listing them.
    pub fn is_legal(&self, action: &Action) -> bool {
        self.details.lists(action)
    }

    /// The free squares next to the viewer that a move would not simply enter, because the game
    /// [refuses it or makes something else of it](crate::Subsystem::interpret). Routes go round them.
    pub fn overruled_steps(&self) -> impl Iterator<Item = Point> {
        let squares = self.present.overruled.iter().map(|way| self.position().step(*way));
        squares.filter(|at| self.creature_at(*at).is_none())
    }

    /// Whether the game waits for the viewer.
    pub fn is_due(&self) -> bool {
        !self.legal_actions().is_empty()
    }

    /// How many turns back the viewer could recall; 0 with nothing to pay for it.
    pub fn recall_reach(&self) -> u32 {
        self.present.recall_reach
    }

    /// How many turns back the viewer could [rewind](Action::Rewind).
    pub fn rewind_reach(&self) -> u32 {
        self.present.rewind_reach
    }

    /// How many recalls there have been. When it changes, the timeline has.
    pub fn recalls(&self) -> u64 {
        self.present.recalls
    }

    /// One row of a layer as glyphs, with spaces for the unknown.
    pub fn row(&self, y: i32, layer: i32) -> String {
        let glyph = |x| self.top(Point::new(x, y, layer)).map_or(' ', Look::glyph);
        let printable = |c: char| {
            if harmless(c.encode_utf8(&mut [0; 4])).len() > c.len_utf8() { '?' } else { c }
        };
        (0..self.map.size().width()).map(glyph).map(printable).collect()
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { y, z, .. } = self.position();
        writeln!(f, "{:?}", self.map)?;
        for row in (-5..=5).map(|dy| self.row(y.saturating_add(dy), z)) {
            if !row.trim().is_empty() {
                writeln!(f, "  {}", row.trim_end())?;
            }
        }
        (&self.present, &self.details).fmt(f)
    }
}
