//! Ground and air that react: fire, water, cold, oil, footsteps, time and gases, all by one table.
//!
//! Only squares on which something is going on cost anything.

mod effects;
mod gases;
mod round;
mod shunning;
mod table;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Content, Hints, Review, Terrain, TerrainName, tag};
use undelve_core::event::Moved;
use undelve_core::{
    Alarm, Attempt, Context, Event, Fault, Forecaster, Happening, Interests, Memory, Name, NameMap,
    PlainSteps, Point, Registry, Scene, Subsystem, Target, ThingId, is_default,
};

use effects::Settled;
pub(super) use effects::{Exposure, Leak};
use round::{Cause, Round};
pub use shunning::is_shunned;
pub(super) use shunning::{get_clear, shuns};
use table::{FOOTSTEP, Gas, Reaction, Table};

/// The subsystem's key in the content, which its alarms name.
const ELEMENTS: &str = "elements";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .subsystem::<Indexed>(ELEMENTS)
        .effect::<effects::Expose>("expose")
        .effect::<effects::Release>("release")
        .memory::<Activity>()
        .event::<Reacted>()
}

#[derive(Deserialize)]
struct Elements {
    /// `None` for a row that later content has set to `false`.
    reactions: NameMap<Name, Option<Reaction>>,
    #[serde(default)]
    gases: NameMap<TerrainName, Gas>,
}

/// The same, with the table indexed by terrain once the content is at hand.
#[derive(Deserialize)]
#[serde(transparent)]
struct Indexed {
    elements: Elements,
    #[serde(skip)]
    table: OnceLock<Table>,
}

/// On the world: what is going on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Activity {
    /// The squares that spread something or soon change, in reading order, each with the turn on which
    /// it does. Those with long to wait have alarms instead.
    #[serde(skip_serializing_if = "is_default")]
    squares: Vec<(Point, u64)>,
    /// Who last set something off on each layer, and so answers for what comes of it.
    #[serde(skip_serializing_if = "is_default")]
    culprits: Vec<(i32, ThingId)>,
}

impl Memory for Activity {
    const NAME: &'static str = "elements";
}

/// A terrain or a gas met an element, or its time came. It stands for all the squares on which that
/// happened at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reacted {
    /// The row of the table, and the variant of the wording.
    pub reaction: Name,
    /// What the terrain or gas was called.
    pub terrain: Name,
    /// One of the squares: in a hero's sight, if any is.
    pub at: Point,
}

impl Happening for Reacted {
    const KIND: &'static str = "reacted";
    const FIELDS: Option<&[&str]> = Some(&["reaction", "terrain", "at"]);

    fn scene(&self) -> Scene {
        Scene::new().at(self.at).variant(&self.reaction)
    }
}

impl Indexed {
    fn table(&self, content: &Content) -> &Table {
        self.table.get_or_init(|| Table::new(&self.elements, content))
    }
}

impl Subsystem for Indexed {
    fn interests(&self) -> Interests {
        Interests::new()
            .every(1)
            .attempt::<Settled<Exposure>>()
            .attempt::<Settled<Leak>>()
            .event::<Moved>()
    }

    fn plain_steps(&self, content: &Content) -> PlainSteps {
        let reacts = |it: &&Terrain| self.table(content).reaction(it, FOOTSTEP).is_some();
        PlainSteps::none().onto(content.terrains().filter(reacts))
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let mut round = Round::new(self.table(cx.content()), cx);
        if let Some(Settled(Exposure { squares, element, by })) = attempt.get() {
            squares.iter().for_each(|at| round.expose(*at, element, Cause::Direct));
            round.blame(squares.first().copied(), *by);
        } else if let Some(Settled(Leak { at, gas, by })) = attempt.get() {
            round.release(*at, gas);
            round.blame(Some(*at), *by);
        }
        round.finish()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let (Some(&Moved { who, to, .. }), table) = (event.get(), self.table(cx.content())) else {
            return Ok(());
        };
        let Some(row) = table.reaction(cx.terrain(to), FOOTSTEP) else { return Ok(()) };
        let Some(walker) = cx.living(who).filter(|it| !it.has(tag::FLIER)) else { return Ok(()) };
        if row.only_affects() {
            // Wading is common, and should not cost a whole round.
            return cx.apply(row.then, Target::thing(walker));
        }
        let mut round = Round::new(table, cx);
        round.expose(to, FOOTSTEP, Cause::Chance);
        round.finish()
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let is_active = cx.world().memory::<Activity>().is_some_and(|it| !is_default(it));
        if !is_active && cx.world().clouds().next().is_none() {
            return Ok(());
        }
        let mut round = Round::new(self.table(cx.content()), cx);
        round.pass_a_turn();
        round.finish()
    }

    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        let Some(at) = alarm.square().filter(|at| cx.terrain(*at).kind() == alarm.note()) else {
            return Ok(());
        };
        let mut round = Round::new(self.table(cx.content()), cx);
        round.run_out(at);
        round.finish()
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("reactions.*.chance");
        self.table(review.content()).review(review);
    }

    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        self.table(forecaster.content()).hint(forecaster, hints);
    }
}
