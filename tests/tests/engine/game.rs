//! The small game that the engine is tested in.

use std::sync::LazyLock;

use serde::Deserialize;
use undelve_core::content::{ConditionName, KindName, TerrainName};
use undelve_core::testkit::Scenario;
use undelve_core::*;

#[derive(Deserialize)]
struct Chase;

impl Strategy for Chase {
    fn choose(&self, senses: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        let here = senses.position();
        let Some(foe) = senses.nearest_foe() else { return Action::Wait };
        let left = |way: &Direction| senses.moves_between(here.step(*way), foe.at).unwrap_or(99);
        let way = match senses.moves_between(here, foe.at) {
            Some(1) => here.direction_to(foe.at),
            _ => senses.steps().min_by_key(left),
        };
        way.map_or(Action::Wait, Action::Move)
    }
}

/// Walks east.
#[derive(Deserialize)]
struct Pace;

impl Strategy for Pace {
    fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Action::Move(Direction::East)
    }
}

#[derive(Deserialize)]
struct Stagger;

impl Strategy for Stagger {
    fn choose(&self, _: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        Action::Move(Direction::North.turned(mind.dice().roll(0..=7)))
    }
}

/// `do shoot "KIND" [@CARGO] AIM`. A spark follows whoever is aimed at.
#[derive(Deserialize)]
struct Shoot;

impl Verb for Shoot {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        senses.nearest_foe().map(|foe| vec!["dart".into(), foe.at.into()]).into_iter().collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        match args {
            [Arg::Name(kind), .., Arg::Square(aim)]
                if ["dart", "spark"].contains(&kind.as_str()) && senses.has_in_line(*aim) =>
            {
                Ok(())
            }
            _ => Err(Rejection::refused("You have no line on that.")),
        }
    }

    fn perform(&self, cx: &mut Context<'_>, actor: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let [Arg::Name(kind), cargo @ .., Arg::Square(aim)] = args else { unreachable!() };
        let me = cx.thing(actor)?;
        let quarry = cx.world().creature_at(*aim).filter(|_| kind == "spark").map(|it| it.id());
        let mut shot = Shot::new(kind, me.position(), *aim).by(actor).homing(quarry);
        if let [Arg::Slot(slot)] = cargo {
            shot = shot.carrying(me.item(*slot).unwrap().id());
        }
        cx.launch(shot).map(|_| TURN)
    }
}

macro_rules! effect {
    ($name:ident { $($field:ident: $type:ty),* } |$cx:ident, $target:ident| $body:expr) => {
        #[derive(Deserialize)]
        struct $name { $($field: $type),* }

        impl Effect for $name {
            fn apply(&self, $cx: &mut Context<'_>, $target: Target) -> Result<(), Fault> {
                let Self { $($field),* } = self;
                $body.map(|_| ())
            }
        }
    };
}

fn who(target: Target) -> Result<ThingId, Fault> {
    target.who.ok_or_else(|| Fault::new("no one is there"))
}

effect!(
    Harm { amount: i32 } | cx,
    it | it.who.map_or(Ok(0), |who| cx.harm(who, *amount, Cause::new("test")))
);
effect!(Afflict { with: ConditionName, turns: Option<u32> } |cx, it| cx.afflict(who(it)?, with, *turns, None));
effect!(Cure { of: ConditionName } | cx, it | cx.cure(who(it)?, of));
effect!(Push { way: Direction, squares: u32 } | cx, it | cx.push(who(it)?, *way, *squares));
effect!(Spawn { kind: KindName } | cx, it | cx.spawn(kind, it.at));
effect!(Reshape { to: TerrainName } | cx, it | cx.set_terrain(it.at, to));

pub fn registry() -> Registry {
    Registry::new()
        .strategy::<Chase>("chase")
        .strategy::<Pace>("pace")
        .strategy::<Stagger>("stagger")
        .verb::<Shoot>("shoot")
        .effect::<Harm>("harm")
        .effect::<Afflict>("afflict")
        .effect::<Cure>("cure")
        .effect::<Push>("push")
        .effect::<Spawn>("spawn")
        .effect::<Reshape>("reshape")
}

pub fn sources() -> Sources {
    Sources::new().with("game.toml", include_str!("game.toml"))
}

pub fn ruleset() -> Ruleset {
    static RULESET: LazyLock<Ruleset> = LazyLock::new(|| changed("", &registry()));
    RULESET.clone()
}

pub fn changed(toml: &str, registry: &Registry) -> Ruleset {
    Ruleset::new(&sources().with("changes.toml", toml), registry).unwrap()
}

pub fn draw(drawing: &str) -> Scenario {
    draw_in(&ruleset(), drawing)
}

pub fn draw_in(ruleset: &Ruleset, drawing: &str) -> Scenario {
    let legend = "~ water,& lava,: chasm,= gate,L locked,d dummy,r rat,b bat,g ghost,m moth,M miser,\
        p pacer,h hare,k drunk,c cat,* pebble,! potion,S statue,^ spikes";
    legend.split(',').fold(Scenario::new(ruleset, drawing), |scenario, key| {
        scenario.key(key.chars().next().unwrap(), &key[2..])
    })
}

/// Every part of the engine within a few steps of the start.
pub fn playground() -> Scenario {
    draw(
        "#########
         #@.!*+.k#
         #.:^.#.r#
         #~>S.L.M#
         #&.g.=!.#
         #########",
    )
    .above(
        "#########
         #..b....#
         #.......#
         #.<..m.c#
         #!......#
         #########",
    )
    .carrying("potion")
    .carrying("bag")
    .carrying("axe")
}

pub fn hero(state: &GameState) -> Thing<'_> {
    state.world().hero(HeroId::FIRST).unwrap()
}

pub fn view(state: &GameState) -> View {
    state.view(HeroId::FIRST).unwrap()
}

pub fn find<'a>(state: &'a GameState, kind: &str) -> Option<Thing<'a>> {
    state.world().things().find(|thing| thing.kind() == kind)
}

pub fn count(state: &GameState, kind: &str) -> usize {
    state.world().things().filter(|thing| thing.kind() == kind).count()
}

pub fn at(x: i32, y: i32) -> Point {
    Point::new(x, y, 0)
}

pub fn kinds(state: &GameState) -> Vec<&'static str> {
    state.report().events().iter().map(Event::kind).collect()
}

#[track_caller]
pub fn refusal(state: &GameState, action: &str) -> Rejection {
    try_step(state, action.parse().unwrap()).unwrap_err()
}

/// Applies an effect to the hero as the host.
#[track_caller]
pub fn upon_hero(state: &GameState, effect: serde_json::Value) -> GameState {
    undelve_core::testkit::play(state, &format!("host {} {effect}", hero(state).position()))
}

#[track_caller]
pub fn afflicted(state: &GameState, condition: &str, turns: u32) -> GameState {
    upon_hero(state, serde_json::json!({"effect": "afflict", "with": condition, "turns": turns}))
}
