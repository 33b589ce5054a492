//! Points for slaying, levels for points, and a choice at each level.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Effects, Hints, Review, StatName};
use undelve_core::event::{Died, Joined};
use undelve_core::{
    Action, Arg, Attempt, Context, Event, Fact, Facts, Fault, Forecaster, Happening, Interests,
    Memory, Name, NameMap, Registry, Rejection, Scene, Senses, Subsystem, Target, Thing, ThingId,
    Verb, Witness,
};

use super::stats::shift;

/// The verb that makes a choice, as the content must name it.
const CHOOSE: &str = "choose";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .subsystem::<Experience>("experience")
        .verb::<Choose>("choose")
        .memory::<Unchosen>()
        .event::<Advanced>()
        .event::<Chose>()
}

/// How far a hero has come. It is in the view of each hero of a game with `experience`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// Their level.
    pub level: i32,
    /// The points that they have towards the next.
    pub points: i32,
    /// The points that it takes.
    pub needed: i32,
    /// The name and text of each option, while a choice is to be made with `do choose "NAME"`.
    pub choices: Vec<(Name, String)>,
}

impl Fact for Progress {
    const NAME: &'static str = "progress";
}

/// A hero reached a new level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Advanced {
    /// The hero.
    pub who: ThingId,
    /// The level.
    pub level: i32,
}

impl Happening for Advanced {
    const KIND: &'static str = "advanced";
    const FIELDS: Option<&[&str]> = Some(&["who", "level"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who)
    }
}

/// A hero made the choice that a level brings. Its effects follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chose {
    /// The hero.
    pub who: ThingId,
    /// The option, and the variant of the wording.
    pub option: Name,
}

impl Happening for Chose {
    const KIND: &'static str = "chose";
    const FIELDS: Option<&[&str]> = Some(&["who", "option"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).private().variant(&self.option)
    }
}

/// How many choices a hero has yet to make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Unchosen(u32);

impl Memory for Unchosen {
    const NAME: &'static str = "unchosen";
}

impl Unchosen {
    fn of(hero: Thing<'_>) -> u32 {
        hero.memory::<Self>().map_or(0, |it| it.0)
    }

    fn set(cx: &mut Context<'_>, who: ThingId, count: u32) -> Result<(), Fault> {
        match count {
            0 => cx.edit(who)?.forget::<Self>(),
            _ => cx.edit(who)?.remember(Self(count)),
        };
        Ok(())
    }
}

#[derive(Deserialize)]
struct Experience {
    points: StatName,
    level: StatName,
    /// The points that slaying a creature is worth.
    worth: StatName,
    /// A stat that is kept at what the next level takes, for a gauge to show.
    needed: Option<StatName>,
    /// What it takes to leave level 1.
    first: u16,
    /// How much more each later level takes.
    #[serde(default)]
    more: u16,
    #[serde(default)]
    on_level: Effects,
    #[serde(default)]
    options: NameMap<Name, Reward>,
    /// How many of the options each level brings.
    #[serde(default = "one")]
    choices: u8,
}

fn one() -> u8 {
    1
}

#[derive(Deserialize)]
struct Reward {
    text: String,
    effects: Effects,
}

/// The verb's request to the subsystem, which has the options.
struct Pick {
    who: ThingId,
    option: Name,
}

impl Experience {
    fn cost(&self, hero: Thing<'_>) -> i32 {
        let earlier = hero.stat(&self.level).max(1) - 1;
        earlier.saturating_mul(self.more.into()).saturating_add(self.first.into()).max(1)
    }

    fn has_enough(&self, hero: Thing<'_>) -> bool {
        hero.is_standing() && hero.stat(&self.points) >= self.cost(hero)
    }

    /// Spends a hero's points on all the levels that they buy, up to the stat's maximum.
    fn advance(&self, cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
        while self.has_enough(cx.thing(who)?) {
            let cost = self.cost(cx.thing(who)?);
            if shift(cx, who, &self.level, 1)? == 0 {
                break;
            }
            shift(cx, who, &self.points, -cost)?;
            let hero = cx.thing(who)?;
            let (level, unchosen) = (hero.stat(&self.level), Unchosen::of(hero));
            let target = Target::thing(hero).by(who);
            if !self.options.is_empty() {
                Unchosen::set(cx, who, unchosen.saturating_add(self.choices.into()))?;
            }
            cx.emit(Advanced { who, level });
            cx.apply(self.on_level, target)?;
        }
        if let Some(stat) = &self.needed {
            let hero = cx.thing(who)?;
            let short = self.cost(hero).saturating_sub(hero.stat(stat));
            shift(cx, who, stat, short)?;
        }
        Ok(())
    }
}

impl Subsystem for Experience {
    fn interests(&self) -> Interests {
        let interests = Interests::new().event::<Died>().event::<Joined>().every(1);
        if self.options.is_empty() { interests } else { interests.attempt::<Pick>().actions() }
    }

    fn interpret(&self, senses: &Senses<'_>, action: &Action) -> Result<Option<Action>, Rejection> {
        let chooses = matches!(action, Action::Do(it) if it.verb() == CHOOSE);
        match senses.memory::<Unchosen>() {
            Some(_) if !chooses => Err(demand(self.options.keys())),
            _ => Ok(None),
        }
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(Joined { who, .. }) = event.get() {
            return self.advance(cx, *who);
        }
        let Some(Died { who: slain, cause, .. }) = event.get() else { return Ok(()) };
        let slayer = cause.by.and_then(|by| cx.living(by)).filter(|it| it.hero().is_some());
        let Some((slayer, slain)) = slayer.zip(cx.world().thing(*slain)) else { return Ok(()) };
        let (who, worth) = (slayer.id(), slain.stat(&self.worth));
        shift(cx, who, &self.points, worth.max(0))?;
        self.advance(cx, who)
    }

    /// Points may also come from any effect that adjusts the stat.
    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let due = cx.world().contenders().filter(|it| it.hero().is_some() && self.has_enough(*it));
        let due: Vec<_> = due.map(|it| it.id()).collect();
        due.into_iter().try_for_each(|who| self.advance(cx, who))
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(Pick { who, option }) = attempt.get() else { return Ok(()) };
        let Some(reward) = self.options.get(option) else { return Ok(()) };
        let hero = cx.thing(*who)?;
        let (unchosen, target) = (Unchosen::of(hero), Target::thing(hero).by(*who));
        Unchosen::set(cx, *who, unchosen.saturating_sub(1))?;
        cx.emit(Chose { who: *who, option: option.clone() });
        cx.apply(reward.effects, target)
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let hero = witness.thing();
        if hero.hero().is_some() {
            let options = self.options.iter().filter(|_| Unchosen::of(hero) > 0);
            facts.add(Progress {
                level: hero.stat(&self.level),
                points: hero.stat(&self.points),
                needed: self.cost(hero),
                choices: options.map(|(name, it)| (name.clone(), it.text.clone())).collect(),
            });
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("first", 1);
        if !self.options.is_empty() {
            review.needs("verb", CHOOSE);
        }
        if self.points == self.level {
            review.warn("level", "is also the stat for points");
        }
    }
}

fn demand<'a>(options: impl IntoIterator<Item = &'a Name>) -> Rejection {
    let names: Vec<_> = options.into_iter().map(|name| format!("\"{name}\"")).collect();
    Rejection::refused(format!("Choose one of {}.", names.join(", ")))
}

/// `choose "NAME"`
#[derive(Deserialize)]
struct Choose {}

impl Choose {
    fn options(senses: &Senses<'_>) -> Vec<Name> {
        let progress = senses.memory::<Unchosen>().and_then(|_| senses.fact::<Progress>());
        progress.into_iter().flat_map(|it| it.choices).map(|(name, _)| name).collect()
    }
}

impl Verb for Choose {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        Self::options(senses).into_iter().map(|name| vec![Arg::Name(name)]).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        match (&Self::options(senses)[..], args) {
            ([], _) => Err(Rejection::refused("You have no choice to make.")),
            (options, [Arg::Name(name)]) if options.contains(name) => Ok(()),
            (options, _) => Err(demand(options)),
        }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        if let [Arg::Name(option)] = args {
            cx.attempt(Pick { who, option: option.clone() })?;
        }
        Ok(0)
    }

    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let options = forecaster.subsystems::<Experience>().flat_map(|it| it.options.iter());
        let labels = options.map(|(name, it)| (name.clone(), it.text.clone()));
        hints.labels.insert(name.into(), labels.collect());
    }
}
