//! What creatures can do besides stepping and striking: each power is effects, a reach and a rest.

mod hurry;
mod lead;
mod summon;
mod tricks;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Condition, Effects, Hints, Part, Review};
use undelve_core::{
    Action, Arg, Command, Context, Fault, Forecaster, Happening, Memory, Name, NameMap, Point,
    Registry, Rejection, Scene, Senses, TURN, Target, Thing, ThingId, Verb, is_default, sight,
};

pub(super) use hurry::hurried;
pub(super) use lead::Way;
pub use summon::Summoned;
pub use tricks::Stole;

const VERB: &str = "invoke";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .part::<Power>()
        .verb::<Invoke>(VERB)
        .verb::<hurry::Hurry>(hurry::VERB)
        .effect::<lead::Lead>("lead")
        .effect::<summon::Summon>("summon")
        .effect::<summon::Split>("split")
        .effect::<tricks::Steal>("steal")
        .effect::<tricks::Pounce>("pounce")
        .effect::<tricks::Drag>("drag")
        .effect::<tricks::Depart>("depart")
        .memory::<Focus>()
        .memory::<Way>()
        .memory::<summon::Brood>()
        .event::<Poised>()
        .event::<Invoked>()
        .event::<Summoned>()
        .event::<Stole>()
        .event::<tricks::Departed>()
}

/// `power = { .. }`, on a creature or a condition.
#[derive(Debug, Deserialize)]
pub struct Power {
    /// Also the variant of its wording.
    pub name: Name,
    #[serde(default)]
    description: String,
    /// The fewest and most moves away that its enemy may be.
    reach: [u32; 2],
    /// The turns from one use to the next.
    #[serde(default)]
    rest: u32,
    #[serde(default)]
    aim: Aim,
    /// Whether it shows for a turn first, and then falls on the square that was aimed at.
    #[serde(default)]
    windup: bool,
    effects: Effects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Aim {
    /// The enemy, if no one is in between.
    #[default]
    Enemy,
    Itself,
    /// The nearest friend in reach that is hurt.
    Wounded,
}

impl Part for Power {
    const NAME: &'static str = "power";

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![("power", self.description.clone())]
    }

    fn review(&self, review: &mut Review<'_>) {
        review.needs("verb", VERB);
        review.ascending("reach");
    }
}

/// How a creature stands with its powers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Focus {
    /// The turn from which each can be used again.
    #[serde(skip_serializing_if = "is_default")]
    ready: NameMap<Name, u64>,
    #[serde(skip_serializing_if = "is_default")]
    poised: Option<(Name, Point)>,
}

impl Memory for Focus {
    const NAME: &'static str = "focus";
}

/// A creature wound up a power, which falls on a square when it next acts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Poised {
    /// The creature.
    pub who: ThingId,
    /// The power, and the variant of the wording.
    pub power: Name,
    /// The square.
    pub at: Point,
}

impl Happening for Poised {
    const KIND: &'static str = "poised";
    const FIELDS: Option<&[&str]> = Some(&["who", "power", "at"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).variant(&self.power)
    }
}

/// A creature used a power. Its effects follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Invoked {
    /// The creature.
    pub who: ThingId,
    /// The power, and the variant of the wording.
    pub power: Name,
    /// Whoever else stands where it was aimed.
    pub target: Option<ThingId>,
}

impl Happening for Invoked {
    const KIND: &'static str = "invoked";
    const FIELDS: Option<&[&str]> = Some(&["who", "power", "target"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).to(self.target).variant(&self.power).fight(self.who)
    }
}

/// The first power that is worth using with an enemy on this square.
pub(super) fn against(senses: &Senses<'_>, enemy: Point) -> Option<Action> {
    let here = senses.position();
    powers(senses.part(), senses.conditions()).find_map(|power| {
        let reaches = |at| (power.reach[0]..=power.reach[1]).contains(&here.distance(at));
        let aim = match power.aim {
            _ if !is_ready(senses, power) => None,
            Aim::Enemy => Some(enemy).filter(|at| reaches(*at) && has_clear_shot(senses, *at)),
            Aim::Itself => reaches(enemy).then_some(here),
            Aim::Wounded => (senses.creatures().iter())
                .filter(|it| it.is_friend() && it.health() < it.max_health())
                .map(|it| it.position())
                .find(|at| reaches(*at) && senses.has_in_line(*at)),
        };
        invoke(senses, &power.name, aim?)
    })
}

/// The power that the creature has wound up, which comes before anything else.
pub(super) fn release(senses: &Senses<'_>) -> Option<Action> {
    let (power, at) = senses.memory::<Focus>()?.poised.as_ref()?;
    invoke(senses, power, *at)
}

/// The square that a creature's wound-up power will fall on.
pub fn threatened_by(creature: Thing<'_>) -> Option<Point> {
    creature.memory::<Focus>()?.poised.as_ref().map(|(_, at)| *at)
}

/// Whether a square is in line, with no one in between.
pub(super) fn has_clear_shot(senses: &Senses<'_>, target: Point) -> bool {
    let here = senses.position();
    let clear = |at| senses.terrain(at).is_some_and(|it| !it.is_opaque());
    let passable = |at: &Point| {
        senses.glimpse_at(*at).is_none() && senses.terrain(*at).is_some_and(|it| !it.is_solid())
    };
    let layer = here.z.min(target.z);
    senses.has_in_line(target)
        && (sight::line(here.on_layer(layer), target.on_layer(layer), clear).iter())
            .rev()
            .skip(1)
            .all(passable)
}

/// Whether a creature is known to have any power.
pub fn has_power(thing: Thing<'_>, is_known: impl Fn(&&Condition) -> bool) -> bool {
    powers(thing.part(), thing.conditions().filter(is_known)).next().is_some()
}

fn powers<'a>(
    own: Option<&'a Power>,
    conditions: impl Iterator<Item = &'a Condition>,
) -> impl Iterator<Item = &'a Power> {
    own.into_iter().chain(conditions.filter_map(Condition::part))
}

fn is_ready(senses: &Senses<'_>, power: &Power) -> bool {
    let ready = senses.memory::<Focus>().and_then(|it| it.ready.get(&power.name));
    ready.is_none_or(|turn| *turn <= senses.turn())
}

fn invoke(senses: &Senses<'_>, power: &str, at: Point) -> Option<Action> {
    Some(Command::new(VERB).with(power).with(at).into()).filter(|it| senses.check(it).is_ok())
}

/// `do invoke "POWER" SQUARE`.
#[derive(Deserialize)]
struct Invoke;

impl Verb for Invoke {
    fn offer(&self, _: &Senses<'_>) -> Vec<Vec<Arg>> {
        Vec::new()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let [Arg::Name(name), Arg::Square(at)] = args else {
            return Err(Rejection::refused("Name a power and a square."));
        };
        let power = powers(senses.part(), senses.conditions()).find(|it| it.name == *name);
        let power = power.ok_or_else(|| Rejection::refused("You have no such power."))?;
        let poised = senses.memory::<Focus>().and_then(|it| it.poised.as_ref());
        let here = senses.position();
        let reaches =
            *at == here || (here.distance(*at) <= power.reach[1] && senses.has_in_line(*at));
        if !is_ready(senses, power) {
            Err(Rejection::refused("That power is not ready."))
        } else if reaches || poised.is_some_and(|it| (&it.0, &it.1) == (name, at)) {
            Ok(())
        } else {
            Err(Rejection::refused("That is out of reach."))
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let [Arg::Name(name), Arg::Square(at)] = args else { return Ok(TURN) };
        let (me, content, at) = (cx.thing(who)?, cx.content(), *at);
        let conditions = me.doses().iter().filter_map(|dose| content.condition(dose.condition()));
        let Some(power) = powers(cx.part(who), conditions).find(|it| it.name == *name) else {
            return Ok(TURN);
        };
        // One that was knocked away while it wound up strikes the air.
        let reaches = me.position().distance(at) <= power.reach[1];
        let mut focus = me.memory::<Focus>().cloned().unwrap_or_default();
        let released =
            focus.poised.take().is_some_and(|(poised, aim)| (&poised, aim) == (name, at));
        if power.windup && !released {
            cx.edit(who)?.remember(Focus { poised: Some((name.clone(), at)), ..focus });
            cx.emit(Poised { who, power: name.clone(), at });
            return Ok(TURN);
        }
        if power.rest > 0 {
            focus.ready.insert(name.clone(), cx.world().turn() + u64::from(power.rest));
        }
        cx.edit(who)?.remember(focus);
        let target = Target::square(cx.world(), at).by(who);
        let other = target.who.filter(|it| reaches && *it != who);
        let invoked = Invoked { who, power: name.clone(), target: other };
        if other.is_some() {
            cx.emit_before(invoked, |cx| cx.apply(power.effects, target))?;
        } else {
            cx.emit(invoked);
            if reaches {
                cx.apply(power.effects, target)?;
            }
        }
        Ok(TURN)
    }

    fn hint(&self, _: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let reach = |power: Option<&Power>| power.map_or(0, |it| it.reach[1]);
        for it in forecaster.content().prototypes() {
            hints.kind(it.kind()).reach = reach(it.part());
        }
        for it in forecaster.content().conditions() {
            hints.condition(it.kind()).reach = reach(it.part());
        }
    }
}
