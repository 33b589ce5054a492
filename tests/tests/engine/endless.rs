//! Levels that are made during play, and given up again.

use serde::Deserialize;
use undelve_core::event::{Built, Cleared, Faulted};
use undelve_core::testkit::{Walk, play, told};
use undelve_core::{
    Action, Context, Effect, Fault, Feature, GameState, HeroId, Point, Registry, Ruleset, Seen,
    Setup, Size, Sources, Target, WorldBuilder, step, try_step,
};

const CONTENT: &str = r#"
    world = { size = [8, 5, 3], fill = "wall", endless = true }
    recall.turns = 20
    feature.cellar.layers = [0, -1]
    feature.altar = { use = "deposit", kind = "altar", order = 1, layers = [4, 5] }
    feature.hoard = { use = "deposit", kind = "hoard", order = 1, layers = [-1, -1] }
    scenery = { altar = {}, hoard = {} }
    item.coin = {}
    creature = { hero = {}, rat.carries = ["coin"] }

    [terrain]
    floor = {}
    wall = { footing = "solid", opaque = true }
    stairs-up.stairs = "up"
    stairs-down.stairs = "down"
"#;

/// One room with a rat in it. The stairs down are two squares east or west of those up.
#[derive(Deserialize)]
struct Cellar {
    /// The percent chance that it fails during play.
    #[serde(default)]
    failing: u8,
}

impl Feature for Cellar {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let z = site.layer();
        site.fill((1..7).flat_map(|x| (1..4).map(move |y| Point::new(x, y, z))), "floor")?;
        let den = Point::new(site.dice().roll(1..=6), 3, z);
        site.spawn("rat", den)?;
        if site.is_in_play() && site.dice().chance(self.failing.into()) {
            return Err(Fault::new("the roof fell in"));
        }
        let foot = Point::new(if z % 2 == 0 { 2 } else { 4 }, 1, z);
        if z == 0 {
            return site.set_start(foot);
        }
        site.set_terrain(foot, "stairs-up")?;
        site.set_terrain(foot.above(), "stairs-down")
    }
}

#[derive(Deserialize)]
struct Deposit {
    kind: String,
}

impl Feature for Deposit {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        site.spawn(&self.kind, Point::new(6, 2, site.layer())).map(drop)
    }
}

/// Builds the target's layer anew.
#[derive(Deserialize)]
struct Rebuild;

impl Effect for Rebuild {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        cx.clear_layer(target.at.z)?;
        cx.build(&["cellar", "altar"], target.at.z)
    }
}

fn rules(changes: &str) -> Result<Ruleset, String> {
    let registry = Registry::new().feature::<Cellar>("cellar").feature::<Deposit>("deposit");
    let sources = Sources::new().with("game.toml", CONTENT).with("changes.toml", changes);
    Ruleset::new(&sources, &registry.effect::<Rebuild>("rebuild")).map_err(|why| why.to_string())
}

fn start(changes: &str) -> GameState {
    GameState::new(&rules(changes).unwrap(), Setup::seed(1)).unwrap()
}

fn depth(state: &GameState) -> i32 {
    state.world().hero(HeroId::FIRST).unwrap().position().z
}

fn way_down(z: i32) -> [Action; 3] {
    let way = if z % 2 == 0 { "e" } else { "w" };
    [way, way, "down"].map(|it| it.parse().unwrap())
}

fn descend(state: &GameState, levels: i32) -> GameState {
    let actions = (depth(state)..depth(state) + levels).flat_map(way_down);
    actions.fold(state.clone(), |state, action| try_step(&state, action).unwrap())
}

fn kinds_on(state: &GameState, z: i32) -> Vec<&str> {
    state.world().lying_on(z).map(|it| it.kind()).collect()
}

#[test]
fn a_level_is_made_below_the_hero_and_the_top_one_goes_with_all_that_was_known_of_it() {
    let before = descend(&start(""), 1);
    assert_eq!(before.world().size().depths(), 0..3);
    let after = descend(&before, 1);
    assert_eq!((depth(&after), after.world().size().depths()), (2, 1..4));
    let (built, cleared) = (after.report().all::<Built>(), after.report().all::<Cleared>());
    assert_eq!(built.map(|it| (it.layer, it.things.len())).collect::<Vec<_>>(), [(3, 2)]);
    assert_eq!(cleared.map(|it| (it.layer, it.things.len())).collect::<Vec<_>>(), [(0, 2)]);

    let view = after.view(HeroId::FIRST).unwrap();
    let known =
        |z| view.map().size().squares(z).filter(|at| view.map().seen(*at).is_some()).count();
    assert_eq!([0, 1, 2, 3].map(known), [0, 40, 40, 0]);
    assert_eq!(view.map().terrain(Point::new(4, 1, 2)).unwrap().kind(), "stairs-down");
    after.check_invariants().unwrap();
}

#[test]
fn a_level_is_the_same_whether_it_is_made_at_the_start_or_in_play() {
    let setup = Setup::seed(1).size(Size::new(8, 5, 9).unwrap());
    let (whole, played) =
        (GameState::new(&rules("").unwrap(), setup).unwrap(), descend(&start(""), 5));
    for z in [4, 5] {
        let drawn = |state: &GameState| {
            let view = state.overview(Point::new(0, 0, z));
            [0, 2, 3, 4].map(|y| view.row(y, z))
        };
        assert_eq!(drawn(&played), drawn(&whole));
    }
    assert_eq!([4, 5, 6].map(|z| kinds_on(&played, z)), [vec!["altar"], vec!["altar"], vec![]]);
    assert_eq!(kinds_on(&start(""), 2), ["hoard"]);
}

#[test]
fn a_recall_unmakes_a_level_and_keeps_the_sight_of_it() {
    let before = descend(&start(""), 3);
    let (after, arrival) = (descend(&before, 1), Point::new(2, 1, 4));
    let back = play(&after, "recall 3");
    assert_eq!(back.world(), before.world());
    assert_eq!(back.view(HeroId::FIRST).unwrap().map().seen(arrival), Some(Seen::Foreseen));
    assert_eq!(descend(&back, 1).world(), after.world());
    assert_eq!(after.view_at(HeroId::FIRST, 12).unwrap().map().size().depths(), 0..3);

    let save = serde_json::to_string(&after.to_save()).unwrap();
    let load = |text: &str| {
        GameState::from_save(serde_json::from_str(text).unwrap(), after.ruleset().registry())
    };
    assert_eq!(play(&load(&save).unwrap(), "recall 12").world(), start("").world());
    for top in ["2", "4", "-1", "2147483647"] {
        assert!(load(&save.replacen("\"top\":3", &format!("\"top\":{top}"), 1)).is_err(), "{top}");
    }
}

#[test]
fn memory_is_flat_over_a_thousand_levels() {
    let held = |levels| {
        let (start, mut kept) = (start(""), None);
        let bytes = allocation_counter::measure(|| kept = Some(descend(&start, levels)));
        assert_eq!(depth(kept.as_ref().unwrap()), levels);
        kept.unwrap().check_invariants().unwrap();
        bytes.bytes_current
    };
    let (early, late) = (held(104), held(1000));
    assert!(late < early * 11 / 10, "{early} bytes, and then {late}");
}

#[test]
fn the_way_back_ends_at_the_top_and_may_be_sealed() {
    let state = play(&descend(&start(""), 2), "up; e; e");
    assert_eq!(
        try_step(&state, Action::Ascend).unwrap_err().to_string(),
        "The way back up is closed."
    );
    let one_way = descend(&start("world = { size = [8, 5, 2], sealed = 'floor' }"), 1);
    assert_eq!(one_way.world().terrain(Point::new(4, 1, 1)).kind(), "floor");
    assert!(rules("world.sealed = 'wall'").unwrap_err().contains("cannot become solid"));
    assert!(rules("world.size = [8, 5, 1]").unwrap_err().contains("at least 2 layers"));
}

#[test]
fn no_hero_is_lost_with_a_level_and_newcomers_start_on_one_that_is_held() {
    let state =
        play(&start(""), "join \"Bo\"; join \"Cy\"; hero 3 leave; hero 2 s; hero 1 e; hero 2 wait");
    let state =
        play(&state, "hero 1 e; hero 2 wait; hero 1 down; hero 2 wait; hero 1 w; hero 2 wait");
    let state = play(&state, "hero 1 w; hero 2 wait; hero 1 down");
    let said = state.view(HeroId::new(2)).unwrap().notices()[0].text().to_owned();
    assert_eq!((told(&state).len(), &*said), (1, "The way behind closes, and you hurry down."));
    let state = play(&state, "hero 3 return; join \"Di\"");
    let depths: Vec<_> = state.world().contenders().map(|it| it.position().z).collect();
    assert_eq!(depths, [2, 1, 1, 1]);
}

#[test]
fn a_feature_that_fails_is_tried_again_and_then_reported() {
    assert_eq!(depth(&descend(&start("feature.cellar.failing = 10"), 40)), 40);
    let stuck = descend(&start("feature.cellar.failing = 100"), 2);
    assert!(stuck.report().all::<Faulted>().next().unwrap().cause.contains("the roof fell in"));
    assert_eq!((stuck.world().size().depths(), stuck.world().things().count()), (0..3, 8));
    stuck.check_invariants().unwrap();
}

#[test]
fn a_behaviour_can_build_a_layer_anew_unless_a_hero_is_on_it() {
    let rebuild = |z| format!(r#"host 0,0,{z} [{{"effect":"rebuild"}}]"#);
    let state = play(&descend(&start(""), 1), &rebuild(0));
    assert_eq!(kinds_on(&state, 0), ["altar"]);
    assert_eq!(state.view(HeroId::FIRST).unwrap().map().seen(Point::new(2, 1, 0)), None);
    let refused = step(&state, rebuild(1).parse().unwrap());
    assert!(refused.report().all::<Faulted>().next().unwrap().cause.contains("a contender"));
}

#[test]
fn the_laws_hold_on_the_way_down_and_back() {
    let on_stairs = |levels| {
        let state = descend(&start("world.size = [8, 5, 2]"), levels);
        way_down(levels)[..2].iter().fold(state, |state, action| step(&state, action.clone()))
    };
    let weights = |action: &Action| if *action == Action::Descend { 40 } else { 1 };
    let walk = Walk::new(on_stairs(0)).also_from([on_stairs(3), on_stairs(40)]).weights(weights);
    let walk = walk.runs(12).length(12);
    walk.check_laws().unwrap();
    let made_one =
        |_: &GameState, _: &Action, after: &GameState| after.report().all::<Built>().count() > 0;
    let is_sound = |_: &GameState, _: &Action, after: &GameState| {
        let loaded = GameState::from_save(after.to_save(), after.ruleset().registry());
        after.check_invariants().is_ok() && loaded.as_ref() == Ok(after)
    };
    walk.check(made_one, is_sound).unwrap();
}
