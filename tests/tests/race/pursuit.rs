//! The way back with the Stone, news of the race, and the guild's gifts.

use undelve_core::standard::{self, Chase, Leaderboard};
use undelve_core::testkit::{Scenario, play, told};
use undelve_core::{GameState, HeroId, Point, Ruleset, View};

fn rules(changes: &str) -> Ruleset {
    let content =
        format!("subsystem.pursuit.dormant = false\ncreature.hero.stats.health = 500\n{changes}");
    Ruleset::new(&standard::sources().with("test.toml", &content), &standard::registry()).unwrap()
}

fn view(state: &GameState) -> View {
    state.view(HeroId::FIRST).unwrap()
}

/// Five layers, joined at their two ends in turn, so that level 1 is the one landing.
fn shaft(ruleset: &Ruleset, first: &str, lowest: &str) -> Scenario {
    let layers = [first, ">..........................<", "<..........................>", lowest];
    let top = Scenario::new(ruleset, ">...........................");
    layers
        .into_iter()
        .fold(top, Scenario::above)
        .key('*', "stone")
        .key('z', "skeleton")
        .key('C', "corvin")
}

const FIRST: &str = "<..........................>";
const LOWEST: &str = "z........................@*<";

#[test]
fn taking_the_stone_wakes_the_dungeon_and_a_climb_bears_it_three_levels() {
    let scene = shaft(&rules("subsystem.pursuit.calls = 40"), FIRST, LOWEST);
    let start = scene.start_with(|site| {
        let sleeper = site.world().creature_at(scene.at('z')).unwrap().id();
        site.edit(sleeper)?.add_condition("asleep", None).map(drop)
    });
    assert_eq!(view(&play(&start, "e; e; up")).position().z, 3);

    let taken = play(&start, "e; take");
    assert!(told(&taken).iter().any(|it| it.starts_with("The dungeon wakes.")));
    let landing = Point::new(27, 0, 1);
    assert_eq!(view(&taken).fact::<Chase>().unwrap().landings, [landing]);
    let risen = play(&taken, "wait; wait; wait; e; up");
    assert!(!risen.world().creatures_on(4).next().unwrap().is("asleep"));
    assert!(told(&risen).contains(&"The Stone bears you up to level 1.".into()));
    assert_eq!((view(&risen).position(), risen.world().creatures_on(1).count()), (landing, 3));
}

#[test]
fn a_rival_lies_in_wait_where_the_stone_must_come_up() {
    let scene = shaft(
        &rules("subsystem.pursuit.sends = 0"),
        "<C.........................>",
        ".........................@*<",
    );
    let start =
        scene.start_with(|site| site.enlist(site.world().creature_at(scene.at('C')).unwrap().id()));
    let waited = play(&start, &format!("e; take; e; {}", "wait;".repeat(70)));
    let corvin = waited.world().creatures_on(1).next().unwrap();
    assert!(corvin.position().distance(Point::new(27, 0, 1)) <= 2, "{corvin:?}");
    let board: Leaderboard = view(&waited).fact().unwrap();
    assert_eq!(board.standings.iter().map(|it| it.depth).collect::<Vec<_>>(), [4, 1]);
    let met = play(&waited, "up; wait; wait; wait; wait; wait; wait");
    assert!(view(&met).me().health() < 500);
}

#[test]
fn one_gift_may_be_taken() {
    let gifts = [('x', "gift-of-craft"), ('y', "gift-of-time"), ('z', "gift-of-life")];
    let scene = gifts
        .into_iter()
        .fold(Scenario::new(&standard::ruleset(), "@xyz"), |it, (key, kind)| it.key(key, kind));
    let state = play(&scene.start(), "e; e; take");
    let amber = view(&state).pack().iter().filter(|it| it.has("amber")).count();
    assert_eq!((amber, view(&state).things().len()), (3, 0));
}
