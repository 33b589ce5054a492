//! Each trait at work, against a creature without it.

use undelve_core::event::{Hit, Launched};
use undelve_core::standard::{self, Unmasked};
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, ThingId};

use crate::lab::*;

/// The same measure of a subject without a trait and with it, after some turns.
fn compare<T>(
    (drawing, strategy): (&str, &str),
    condition: &str,
    actions: &str,
    measure: impl Fn(&GameState, ThingId) -> T,
) -> [T; 2] {
    [&[][..], &[condition]].map(|traits| {
        let (game, who) = cast(&scenario(drawing).carrying("bauble"), strategy, traits);
        measure(&play(&game, actions), who)
    })
}

const DUEL: (&str, &str) = ("...@m...", "aggressive");
const TARGET: (&str, &str) = (".....\n.@m..\n.....", "rooted");

fn wounds(game: &GameState, _: ThingId) -> i32 {
    1000 - hero(game).health()
}

fn blows(game: &GameState, who: ThingId) -> usize {
    hits_by(game.report().events(), who)
}

#[test]
fn there_are_at_least_twenty_and_each_is_described() {
    let rules = standard::ruleset();
    let traits: Vec<_> = rules.content().conditions().filter(|it| it.has("trait")).collect();
    assert!(traits.len() >= 20 && traits.iter().all(|it| !it.description().is_empty()));
}

#[test]
fn blows_that_leave_something_behind() {
    for (condition, ailment) in [
        ("poisonous", "poisoned"),
        ("enfeebling", "weakened"),
        ("chilling", "slowed"),
        ("maddening", "confused"),
        ("fiery", "burning"),
    ] {
        let suffers = |game: &GameState, _| {
            let mut game = game.clone();
            (0..20).any(|_| {
                game = play(&game, "wait");
                hero(&game).is(ailment)
            })
        };
        assert_eq!(
            compare(("@m", "aggressive"), condition, "", suffers),
            [false, true],
            "{condition}"
        );
    }
}

#[test]
fn spines_and_blasts_hurt_the_attacker() {
    assert_eq!(compare(TARGET, "spiked", "e", |game, who| wounds(game, who) > 0), [false, true]);
    let kill = r#"host 2,1,0 {"effect":"harm","amount":999}"#;
    assert_eq!(
        compare(TARGET, "explosive", kill, |game, who| wounds(game, who) >= 3),
        [false, true]
    );
}

#[test]
fn doubling_applies_to_one_sort_of_action() {
    let chase = ("@.........m", "aggressive");
    assert_eq!(compare(DUEL, "double-attack", "wait", blows), [1, 2]);
    assert_eq!(compare(chase, "double-attack", "wait; wait", range), [8, 8]);
    assert_eq!(compare(chase, "double-move", "wait; wait", range), [8, 6]);
    assert_eq!(compare(DUEL, "double-move", "wait", blows), [1, 1]);
    assert_eq!(compare(chase, "sluggish", "wait; wait; wait; wait; wait", range), [5, 6]);
}

#[test]
fn strength_armour_and_speed_count_in_the_fight() {
    let hardest = |game: &GameState, action| {
        play(&game.with_rolls([6; 4]), action).report().all::<Hit>().next().unwrap().damage
    };
    assert_eq!(compare(DUEL, "strong", "", |game, _| hardest(game, "wait")), [6, 8]);
    assert_eq!(compare(TARGET, "heavy-armour", "", |game, _| hardest(game, "e")), [6, 4]);
    let landed = |game: &GameState, _| hits_by(&repeat(game, "e", 12).1, hero(game).id());
    let [plain, agile] = compare(TARGET, "agile", "", landed);
    assert!(plain == 12 && agile < 12);
}

#[test]
fn the_evasive_step_aside() {
    let moved = |game: &GameState, who| at(&repeat(game, "attack e", 15).0, who) != at(game, who);
    assert_eq!(compare(TARGET, "evasive", "", moved), [false, true]);
}

#[test]
fn some_heal_by_waiting_and_some_by_biting() {
    let health = |game: &GameState, who| thing(game, who).health() > 50;
    let actions = r#"host 4,0,0 {"effect":"harm","amount":50}; wait; wait; wait"#;
    assert_eq!(compare(DUEL, "regenerating", actions, health), [false, true]);
    assert_eq!(compare(DUEL, "vampiric", actions, health), [false, true]);
}

#[test]
fn some_fight_from_further_off() {
    assert_eq!(compare(DUEL, "knockback", "wait", range), [1, 2]);
    assert_eq!(compare(DUEL, "darting", "wait; wait; wait", range), [1, 3]);
    assert_eq!(compare(("@.m", "aggressive"), "reach", "wait", blows), [0, 1]);
    let shots = |game: &GameState, _| game.report().all::<Launched>().count();
    assert_eq!(compare(("@...m", "aggressive"), "spitter", "wait", shots), [0, 1]);
}

#[test]
fn swimmers_and_fliers_go_where_walkers_cannot() {
    let crosses =
        |ground, condition| compare((ground, "aggressive"), condition, "wait; wait", range);
    assert_eq!(crosses("@.~m", "swimmer"), [3, 1]);
    assert_eq!(crosses("@._m", "swimmer"), [3, 3]);
    assert_eq!(crosses("@._m", "flier"), [3, 1]);
}

#[test]
fn the_camouflaged_are_seen_only_from_close_by() {
    let shows = |game: &GameState, who| seen(game, who).is_some();
    assert_eq!(compare(("@...m", "rooted"), "camouflaged", "", shows), [true, false]);
    assert_eq!(compare(("@...m", "rooted"), "camouflaged", "e", shows), [true, true]);
}

#[test]
fn the_aggressive_need_no_provoking() {
    assert_eq!(compare(("@m", "roaming"), "aggressive", "wait", blows), [0, 1]);
}

#[test]
fn a_thief_runs_with_what_it_took_and_drops_it_when_killed() {
    let (game, who) =
        cast(&scenario("@m....").carrying("bauble").carrying("stone"), "", &["thieving"]);
    let game = play(&game, "wait; wait; wait");
    let kinds = |who| thing(&game, who).pack().iter().map(|it| it.kind()).collect::<Vec<_>>();
    assert!(kinds(who) == ["bauble"] && kinds(hero(&game).id()).contains(&"stone"));
    assert_eq!(range(&game, who), 3);
    let killed = decree(&game, at(&game, who), r#"{"effect":"harm","amount":999}"#);
    assert!(killed.world().lying_at(at(&game, who)).any(|it| it.kind() == "bauble"));
}

#[test]
fn splitting_shares_health_and_makes_none() {
    let (game, _) = cast(&scenario(TARGET.0), "rooted", &["splitting"]);
    let game = play(&game, "e");
    let dealt = game.report().all::<Hit>().next().unwrap().damage;
    let halves: Vec<_> = game.world().things().filter(|it| it.kind() == "subject").collect();
    assert_eq!(halves.iter().map(|it| it.max_health()).collect::<Vec<_>>(), [50, 50]);
    assert_eq!(halves.iter().map(|it| it.health()).sum::<i32>(), 100 - dealt);
}

fn known(game: &GameState, who: ThingId) -> Vec<String> {
    let sighting = seen(game, who).unwrap();
    let kinds = sighting.conditions().iter().map(|it| it.kind.to_string());
    kinds.filter(|it| RULES.content().condition(it).unwrap().has("trait")).collect()
}

#[test]
fn a_mystery_hides_each_trait_until_it_is_seen_at_work() {
    let traits = ["mysterious", "strong", "heavy-armour", "spiked"];
    let (game, who) = cast(&scenario("@.m"), "", &traits);
    let (plain, other) = cast(&scenario("@.m"), "", &["mysterious"]);
    assert_eq!(seen(&game, who), seen(&plain, other));

    let hit = play(&game, "wait; wait");
    assert_eq!(known(&hit, who), ["mysterious", "strong"]);
    assert_eq!(seen(&hit, who).unwrap().stat("strength"), 2);
    assert!(told(&hit).iter().any(|line| line.ends_with("secret: strong.")), "{:?}", told(&hit));
    assert_eq!(play(&hit, "wait").report().all::<Unmasked>().count(), 0);
    assert_eq!(known(&play(&hit, "e"), who), traits);
}

#[test]
fn every_trait_of_a_mystery_can_be_found_out() {
    let pool = scenario("~....\n~@..m\n~.~~.");
    for condition in RULES.content().conditions().filter(|it| it.has("trait")) {
        let kind = condition.kind();
        let (mut game, who) =
            cast(&pool.clone().carrying("bauble"), "flitting", &["mysterious", kind]);
        let mut found = kind == "mysterious";
        for turn in 0..300 {
            let Some(me) = game.world().thing(who).filter(|_| !found) else { break };
            let here = hero(&game).position();
            let way = here.direction_to(me.position()).filter(|_| turn > 20);
            let action = way.map(|way| way.to_string().parse().unwrap());
            let next = action.and_then(|action| undelve_core::try_step(&game, action).ok());
            game = next.unwrap_or_else(|| play(&game, "wait"));
            found = game.report().all::<Unmasked>().any(|it| it.condition == kind);
        }
        assert!(found, "{kind}\n{game:?}");
    }
}

#[test]
fn what_a_hero_found_out_outlasts_a_recall() {
    let drawn = scenario("@.m").carrying("potion-of-recall");
    let (game, who) = cast(&drawn, "", &["mysterious", "strong"]);
    assert_eq!(known(&play(&game, "wait; wait; recall 2"), who), ["mysterious", "strong"]);
}

#[test]
fn a_rival_who_did_not_see_it_still_does_not_know() {
    let drawn = scenario("@m~.\n###+\nr...").key('r', "dummy");
    let game = drawn.start_with(|site| {
        let [who, rival] =
            ['m', 'r'].map(|it| site.world().creature_at(drawn.at(it)).unwrap().id());
        site.edit(who)?.add_condition("mysterious", None)?.add_condition("strong", None)?;
        site.edit(rival)?.set_side("rivals")?;
        site.enlist(rival)
    });
    let game = play(&game, "wait");
    let learners: Vec<_> = game.report().all::<Unmasked>().map(|it| it.who).collect();
    assert_eq!(learners, [hero(&game).id()]);
}
