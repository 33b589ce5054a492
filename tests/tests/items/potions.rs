//! What each potion does, drunk and splashed.

use undelve_core::testkit::play;
use undelve_core::{GameState, Point, Thing};

use crate::arena::*;

const HERE: Point = Point::new(0, 0, 0);

fn holding(potion: &str, drawing: &str) -> GameState {
    arena(drawing).carrying(&format!("potion-of-{potion}")).start()
}

fn drink(state: &GameState) -> GameState {
    play(state, "do quaff @0")
}

/// The potions that change a stat for a while: by how much, and for how many turns.
const PASSING: &[(&str, &str, i32, u64)] = &[
    ("vigour", "health", 20, 80),
    ("might", "strength", 4, 30),
    ("deftness", "speed", 6, 40),
    ("haste", "pace", 100, 12),
    ("slowness", "pace", -50, 20),
    ("shielding", "shielding", 50, 25),
    ("stoneskin", "armour", 4, 30),
    ("evasion", "evasion", 7, 40),
    ("far-sight", "sight", 8, 150),
    ("weakness", "strength", -3, 30),
    ("sickness", "speed", -3, 40),
    ("blindness", "sight", -10, 15),
];

#[test]
fn passing_changes_last_their_time_and_come_off_exactly() {
    for &(potion, stat, by, turns) in PASSING {
        let start = holding(potion, "@");
        let change = |state: &GameState| hero(state).stat(stat) - hero(&start).stat(stat);
        let drunk = drink(&start);
        let late = wait(&drunk, turns - 4);
        assert_eq!([change(&drunk), change(&late)], [by, by], "{potion}");
        assert_eq!(hero(&wait(&late, 5)).sheet(), hero(&start).sheet(), "{potion}");
    }
}

#[test]
fn lasting_gains_go_by_the_grade_rolled_at_pickup() {
    for (stat, gains) in [("health", [3, 5, 8]), ("strength", [1, 2, 3]), ("speed", [1, 2, 3])] {
        let start = arena("@!").key('!', &format!("potion-of-{stat}")).start();
        let gain = |roll| {
            let after = wait(&drink(&rolling(&start, &[roll], "e")), 50);
            assert_eq!(wounds(hero(&after)), 0);
            hero(&after).stat(stat) - hero(&start).stat(stat)
        };
        assert_eq!([1, 6, 9].map(gain), gains);
    }
}

#[test]
fn healing_regeneration_renewal_and_vigour_restore_health() {
    let after =
        |potion, turns| hero(&wait(&drink(&hurt(&holding(potion, "@.d"), 35)), turns)).health();
    assert_eq!(after("healing", 0), 27);
    assert_eq!([0, 9, 40].map(|turns| after("regeneration", turns)), [6, 15, 40]);
    assert_eq!(after("renewal", 0), 40);
    assert_eq!(after("vigour", 0), 25);
}

#[test]
fn each_remedy_cures_what_it_should_and_no_more() {
    let conditions = ["poisoned", "burning", "weakened", "mighty"];
    let left = |potion| {
        let ill =
            conditions.iter().fold(holding(potion, "@"), |it, ill| afflict(&it, HERE, ill, 20));
        let after = drink(&ill);
        conditions.map(|condition| hero(&after).is(condition))
    };
    assert_eq!(left("antidote"), [false, true, true, true]);
    assert_eq!(left("fireproofing"), [true, false, true, true]);
    assert_eq!(left("cleansing"), [false, false, false, true]);
    assert_eq!(left("renewal"), [false, false, false, true]);
    for (potion, ailment) in [("antidote", "poisoned"), ("fireproofing", "burning")] {
        assert!(!hero(&afflict(&drink(&holding(potion, "@")), HERE, ailment, 20)).is(ailment));
    }
}

#[test]
fn poison_fire_and_acid_hurt() {
    let lost = |potion| wounds(hero(&wait(&drink(&holding(potion, "@.d").with_rolls([99])), 20)));
    assert_eq!(["poison", "fire", "acid"].map(lost), [14, 6 + 8, 14]);
}

#[test]
fn haste_and_slowness_change_how_often_you_act() {
    let ticks = |potion| {
        let drunk = drink(&holding(potion, "@"));
        play(&drunk, "wait").world().tick() - drunk.world().tick()
    };
    assert_eq!(["haste", "slowness"].map(ticks), [50, 200]);
}

#[test]
fn sickness_stops_mending() {
    assert_eq!(wounds(hero(&wait(&drink(&hurt(&holding("sickness", "@"), 9)), 30))), 9);
}

#[test]
fn confusion_sends_some_moves_astray() {
    let confused = drink(&holding("confusion", "@.\n.."));
    assert_eq!(hero(&rolling(&confused, &[51], "e")).position(), Point::new(1, 0, 0));
    let astray = rolling(&confused, &[50, 2], "e");
    assert_eq!(hero(&astray).position(), Point::new(0, 1, 0));
    assert_told(&astray, "You stumble.");
}

#[test]
fn stupor_stops_everything_and_tar_only_walking() {
    let can = |potion| {
        let drunk = drink(&holding(potion, "@d\n.."));
        [hero(&play(&drunk, "s")).position() != HERE, !hits(&play(&drunk, "e")).is_empty()]
    };
    assert_eq!(["stupor", "tar", "far-sight"].map(can), [[false; 2], [false, true], [true; 2]]);
}

#[test]
fn levitation_crosses_a_chasm_and_drops_whoever_lingers() {
    let start = arena("@::.").above("....").carrying("potion-of-levitation").start();
    assert_eq!(hero(&play(&drink(&start), "e; e; e")).position(), Point::new(3, 0, 0));
    assert_eq!(hero(&wait(&play(&drink(&start), "e"), 30)).position().z, 1);
}

#[test]
fn invisibility_and_displacement_get_you_away() {
    let unseen = wait(&drink(&holding("invisibility", "@.B")), 10);
    assert_eq!(the(&unseen, "brute").position().x, 2);
    assert_eq!(the(&wait(&unseen, 2), "brute").position().x, 1);
    let far = drink(&holding("displacement", "@...................."));
    assert_eq!(hero(&far).position().x, 15);
}

#[test]
fn any_potion_but_recall_does_to_a_splashed_creature_what_it_does_to_a_drinker() {
    let conditions = |it: Thing<'_>| it.conditions().map(|it| it.kind().to_owned()).collect();
    let result = |it: Thing<'_>, was: Thing<'_>| -> (Vec<_>, _, _, _) {
        let stats = ["health", "strength", "speed"].map(|stat| it.stat(stat).cmp(&was.stat(stat)));
        (conditions(it), stats, it.health().cmp(&was.health()), it.position() == was.position())
    };
    let ruleset = ruleset_with("creature.dummy.stats = { health = 100, speed = 6 }");
    let potions = kinds_tagged("potion");
    assert!(potions.len() >= 24);
    for potion in potions.into_iter().filter(|it| *it != "potion-of-recall") {
        let there = Point::new(3, 0, 0);
        let start = hurt(&arena_of(&ruleset, "@..d..").carrying(potion).start(), 15);
        let start = decree(&start, there, r#"{"effect":"harm","amount":15}"#);
        let start = afflict(&afflict(&start, there, "test-itch", 9), HERE, "test-itch", 9);
        let (drunk, thrown) =
            (play(&start, "do quaff @0; wait"), play(&start, "do throw @0 3,0,0; wait"));
        let splashed = result(the(&thrown, "dummy"), the(&start, "dummy"));
        assert_eq!(splashed, result(hero(&drunk), hero(&start)), "{potion}");
        assert_ne!(splashed, result(hero(&start), hero(&start)), "{potion} does nothing");
        assert_eq!((count(&drunk, potion), count(&thrown, potion)), (0, 0));
    }
}

#[test]
fn a_flask_of_fire_bursts_over_its_neighbours_even_on_bare_floor() {
    let after = play(&holding("fire", "@....\n...dd\n....d"), "do throw @0 3,0,0");
    let burning: Vec<_> = after.world().creatures_on(0).map(|it| it.is("burning")).collect();
    assert_eq!(burning, [true, true, false, false]);
}

#[test]
fn recall_is_known_from_the_start_and_is_neither_thrown_quaffed_nor_brewed() {
    let start = holding("recall", "@L\nW.");
    assert_eq!(listed(&start), ["a potion of recall"]);
    assert_eq!(refusal(&start, "do throw @0 1,1,0"), "That is too precious to throw.");
    assert!(refusal(&start, "do quaff @0").contains("recall 5"));
    assert_eq!(refusal(&start, "do analyse @0"), "That potion has no recipe.");
    assert_eq!(refusal(&start, r#"do brew "potion-of-recall""#), "You know no such recipe.");
}
