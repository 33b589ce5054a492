//! Experience, hunger and goals, each in a game that is nothing but TOML.

use undelve_core::assist::{Activity, PlayerMemory, Task};
use undelve_core::parts::{self, Progress};
use undelve_core::testkit::{Scenario, play, told};
use undelve_core::{GameState, HeroId, Outcome, Ruleset, Sources, View, try_step};

const BASE: &str = r#"
    tags = { exit = "", prize = "", sustained = "" }
    stat = { xp = {}, level = { default = 1, most = 4 }, worth = {}, next = {}, power = {}, food = { most = 10 } }
    terrain = { floor = {}, gate.tags = ["exit"] }
    scenery.altar.tags = ["exit"]
    item.crown.tags = ["prize"]
    item.bread.active = { text = "eat", once = true, effects = { effect = "feed", amount = 6 } }
    item.tome.active = { text = "read", effects = { effect = "adjust", stat = "xp", by = 1000 } }
    item.ring = { slot = "finger", grants.tags = ["sustained"] }
    slots.finger = 1
    creature.hero = { tags = ["hands"], stats = { health = 20, food = 10 } }
    creature.rat = { stats = { health = 1, worth = 6 } }
    creature.ogre = { stats = { health = 1, worth = 26 } }
    condition.hungry = {}
    condition.starving.pulse = { effect = "harm", amount = 1 }
    ending.escaped.victory = true
    verb.use = {}
"#;

const EXPERIENCE: &str = r#"
    verb.choose = {}
    [subsystem.experience]
    points = "xp"
    level = "level"
    worth = "worth"
    needed = "next"
    first = 10
    more = 5
    on_level = { effect = "adjust", stat = "health", by = 1 }
"#;

const OPTIONS: &str = r#"
    [subsystem.experience.options]
    might = { text = "+2 power", effects = { effect = "adjust", stat = "power", by = 2 } }
    vigour = { text = "+9 health", effects = { effect = "adjust", stat = "health", by = 9 } }
"#;

const HUNGER: &str = r#"
    [subsystem.hunger]
    stat = "food"
    unless = "sustained"
    stages = [{ below = 5, condition = "hungry" }, { below = 1, condition = "starving" }]
"#;

fn ruleset(files: &[&str]) -> Ruleset {
    let sources = (files.iter().enumerate())
        .fold(Sources::new().with("base.toml", BASE), |all, (n, it)| {
            all.with(&format!("{n}.toml"), it)
        });
    Ruleset::new(&sources, &parts::registry()).unwrap_or_else(|why| panic!("{why}"))
}

fn scene(files: &[&str], drawing: &str) -> Scenario {
    let keys = [('r', "rat"), ('O', "ogre"), ('G', "gate"), ('A', "altar"), ('C', "crown")];
    let scenario = Scenario::new(&ruleset(files), drawing);
    keys.into_iter().fold(scenario, |it, (key, name)| it.key(key, name))
}

fn view(state: &GameState) -> View {
    state.view(HeroId::FIRST).unwrap()
}

fn progress(state: &GameState) -> (i32, i32, i32) {
    let Progress { level, points, needed, .. } = view(state).fact().unwrap();
    assert_eq!(view(state).me().stat("next"), needed);
    (level, points, needed)
}

fn refusal(state: &GameState, action: &str) -> String {
    try_step(state, action.parse().unwrap()).unwrap_err().to_string()
}

fn press(state: &GameState, task: Task) -> (GameState, String) {
    let (mut state, mut activity) = (state.clone(), Activity::new(task));
    let mut memory = PlayerMemory::default();
    loop {
        let view = view(&state);
        memory.note(&view);
        match activity.next(&view, &mut memory) {
            Ok(action) => state = try_step(&state, action).unwrap(),
            Err(stop) => return (state, stop.to_string()),
        }
    }
}

#[test]
fn slaying_earns_points_and_points_buy_levels() {
    let start = scene(&[EXPERIENCE], "r@r").start();
    assert_eq!(progress(&start), (1, 0, 10));
    let one = play(&start, "attack e");
    assert_eq!(progress(&one), (1, 6, 10));
    let two = play(&one, "attack w");
    assert_eq!(progress(&two), (2, 2, 15));
    assert!(told(&two).contains(&"You reach level 2.".into()), "{:?}", told(&two));
    assert_eq!(view(&two).me().max_health(), 21);
    assert_eq!(refusal(&two, r#"do choose "might""#), "You have no choice to make.");
}

#[test]
fn each_level_brings_a_choice_that_comes_before_anything_else_and_takes_no_time() {
    let risen = play(&scene(&[EXPERIENCE, OPTIONS], ".@O").start(), "attack e");
    assert_eq!(progress(&risen), (3, 1, 20));
    let offered = view(&risen).fact::<Progress>().unwrap().choices;
    assert_eq!(
        offered,
        [("might".into(), "+2 power".into()), ("vigour".into(), "+9 health".into())]
    );
    assert_eq!(view(&risen).label("choose", "might").unwrap(), "+2 power");
    let legal: Vec<_> = risen.legal_actions().iter().map(ToString::to_string).collect();
    assert_eq!(legal, [r#"do choose "might""#, r#"do choose "vigour""#]);
    for action in ["w", "wait", r#"do choose "luck""#] {
        assert_eq!(refusal(&risen, action), r#"Choose one of "might", "vigour"."#);
    }
    assert_eq!(press(&risen, Task::EXPLORE).1, "You have a choice to make first.");

    let chosen = play(&risen, r#"do choose "might"; do choose "vigour""#);
    let after = view(&chosen);
    assert_eq!((after.me().stat("power"), after.me().max_health()), (2, 31));
    assert_eq!(after.tick(), view(&risen).tick());
    assert!(after.fact::<Progress>().unwrap().choices.is_empty());
    play(&chosen, "w");
}

#[test]
fn points_from_an_effect_count_and_levels_end_at_the_stats_maximum() {
    let read = play(&scene(&[EXPERIENCE], "@").carrying("tome").start(), "do use @0; wait");
    assert_eq!(progress(&read), (4, 1000 - 10 - 15 - 20, 25));
}

#[test]
fn a_death_that_the_hero_had_no_hand_in_earns_nothing() {
    let start = scene(&[EXPERIENCE], "@O").start();
    let at = view(&start).position().offset(1, 0);
    let after = play(&start, &format!(r#"host {at} {{"effect":"harm","amount":5}}"#));
    assert!(view(&after).creatures().is_empty());
    assert_eq!(progress(&after), (1, 0, 10));
}

fn wait(state: &GameState, turns: usize) -> GameState {
    play(state, &vec!["wait"; turns].join(";"))
}

fn belly(state: &GameState) -> (i32, [bool; 2]) {
    let hero = state.world().hero(HeroId::FIRST).unwrap();
    (hero.stat("food"), ["hungry", "starving"].map(|it| hero.is(it)))
}

#[test]
fn hunger_comes_in_stages_and_food_ends_it() {
    let start = scene(&[HUNGER], "@").carrying("bread").start();
    assert_eq!(belly(&wait(&start, 5)), (5, [false, false]));
    assert_eq!(belly(&wait(&start, 6)), (4, [true, false]));
    let starved = wait(&start, 15);
    assert_eq!(belly(&starved), (0, [true, true]));
    assert!(view(&starved).me().health() < 20);
    // The turns without food are not held against the meal.
    assert_eq!(belly(&play(&starved, "do use @0")), (5, [false, false]));
}

#[test]
fn food_beyond_the_maximum_is_lost() {
    let fed = play(&scene(&[HUNGER], "@").carrying("bread").start(), "do use @0");
    assert!(told(&fed).contains(&"You are full.".into()), "{:?}", told(&fed));
    assert_eq!(belly(&wait(&fed, 2)).0, 7);
}

#[test]
fn a_tag_can_keep_hunger_away_and_a_period_can_slow_it() {
    assert_eq!(belly(&wait(&scene(&[HUNGER], "@").wearing("ring").start(), 9)).0, 10);
    assert_eq!(belly(&wait(&scene(&[HUNGER, "subsystem.hunger.every = 3"], "@").start(), 9)).0, 7);
}

#[test]
fn resting_stops_for_hunger_and_names_the_food() {
    let start = scene(&[HUNGER], "@").carrying("bread").start();
    let at = view(&start).position();
    let hurt = play(&start, &format!(r#"host {at} {{"effect":"harm","amount":1}}"#));
    let (hungry, _) = press(&hurt, Task::Rest);
    assert_eq!(belly(&hungry), (4, [true, false]));
    let (starving, _) = press(&hungry, Task::Rest);
    assert_eq!(belly(&starving), (0, [true, true]));
    let (after, why) = press(&starving, Task::Rest);
    assert!(after == starving && why.contains("bread"), "{why}");
}

fn wins(terms: &str, drawing: &str, actions: &str) -> bool {
    let goal = format!("subsystem.goal = {{ ending = \"escaped\", {terms} }}");
    let end = play(&scene(&[&goal], drawing).start(), actions);
    *end.outcome() == Outcome::Won("escaped".into())
}

#[test]
fn a_goal_is_a_place_or_a_thing_or_both() {
    let (place, thing) = (r#"on = "exit""#, r#"holding = "prize""#);
    assert!(wins(place, "@.G", "e; e") && wins(place, "@A", "e"));
    assert!(!wins(place, "@.G", "e"));
    assert!(wins(thing, "@C", "e; take") && !wins(thing, "@C", "e"));
    let both = format!("{place}, {thing}");
    assert!(wins(&both, "@CG", "e; take; e"));
    assert!(!wins(&both, "@CG", "e; e") && !wins(&both, "@CG", "e; take"));
    assert!(!wins(&format!("{place}, layer = 1"), "@G", "e"));
    assert!(wins(&format!("{place}, layer = 0"), "@G", "e"));
}

#[test]
fn what_cannot_work_is_warned_of() {
    let warnings = |file| format!("{:?}", ruleset(&[HUNGER, file]).warnings());
    assert!(warnings(r#"subsystem.goal.ending = "escaped""#).contains("is never reached"));
    let stage = r#"subsystem.hunger.stages = [{ below = 0, condition = "hungry" }]"#;
    assert!(warnings(stage).contains("never comes"));
}
