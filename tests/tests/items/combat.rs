//! The melee rule, sidesteps, the odds that are shown, and passive abilities in general.

use undelve_core::event::{Hit, Missed};
use undelve_core::standard::{Odds, Prospect, Sidestepped, Triggered};
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, Point};

use crate::arena::*;

const OPEN: &str = ".....
                    ..@B.
                    .....";

fn odds(state: &GameState) -> Odds {
    view(state).creatures()[0].fact().unwrap()
}

/// The hero beside a dummy, each with some stats changed.
fn duel(mine: &[(&str, i32)], theirs: &[(&str, i32)]) -> GameState {
    let mut state = arena("@d").start();
    for (x, changes) in [(0, mine), (1, theirs)] {
        for (stat, by) in changes {
            let effect = format!(r#"{{"effect":"adjust","stat":"{stat}","by":{by}}}"#);
            state = decree(&state, Point::new(x, 0, 0), &effect);
        }
    }
    state
}

#[test]
fn a_blow_hits_when_two_plus_its_roll_reaches_the_defenders() {
    let start = duel(&[], &[("speed", 9)]);
    assert_eq!(hits(&rolling(&start, &[3, 5, 4], "e")), [4]);
    let missed = rolling(&start, &[3, 6], "e");
    assert_eq!(told(&missed), ["You miss the dummy."]);
    assert_eq!(wounds(the(&missed, "dummy")), 0);
}

#[test]
fn damage_is_a_die_plus_strength_less_armour_and_at_least_one() {
    let blow = |state: &GameState, die| hits(&rolling(state, &[0, 0, die], "e"))[0];
    assert_eq!([-9, 99].map(|die| blow(&duel(&[], &[]), die)), [1, 6]);
    assert_eq!(blow(&duel(&[("strength", 5)], &[("armour", 2)]), 4), 7);
    assert_eq!(blow(&duel(&[], &[("armour", 50)]), 6), 1);
    assert_eq!(blow(&duel(&[("strength", 3)], &[("shielding", 50)]), 6), 4);
    let armed = rolling(&arena("@d").wearing("sword").start(), &[0, 0, 2], "e");
    assert_eq!(told(&armed), ["You hit the dummy with the sword for 5."]);
}

/// Plays out every way that the dice of one blow can fall.
fn enumerate(start: &GameState, action: &str, [attack, defence]: [i32; 2]) -> (u64, u64, [i32; 2]) {
    let rolls = (0..=attack).flat_map(|a| (0..=defence).map(move |d| [a, d]));
    let (mut landed, mut all) = (0, 0);
    for rolls in rolls {
        landed += hits(&rolling(start, &rolls, action)).len() as u64;
        all += 1;
    }
    let damage = (1..=6).map(|die| hits(&rolling(start, &[attack, 0, die], action))[0]);
    (landed, all, [damage.clone().min().unwrap(), damage.max().unwrap()])
}

#[test]
fn the_odds_shown_equal_an_enumeration_of_the_dice_both_ways() {
    let parts = |it: Prospect| (it.hits, it.out_of, it.damage);
    for (mine, theirs) in [(0, 0), (0, 9), (6, 2), (6, 4), (3, 12), (11, 7)] {
        let (strength, armour, shielding) = (mine - 3, theirs / 3, theirs * 5);
        let ruleset = ruleset_with(&format!(
            "[creature.hero.stats]\nspeed = {mine}\nstrength = {strength}\narmour = 1
             [creature.brute.stats]\nspeed = {theirs}\nstrength = 2\narmour = {armour}
             shielding = {shielding}
             [creature.sleeper]\nextends = 'brute'\nstrategy = false"
        ));
        let asleep = arena_of(&ruleset, "@z").key('z', "sleeper").start();
        assert_eq!(parts(odds(&asleep).yours), enumerate(&asleep, "e", [mine, theirs]));
        let awake = arena_of(&ruleset, "@B").start();
        assert_eq!(parts(odds(&awake).theirs), enumerate(&awake, "wait", [theirs, mine]));
    }
}

#[test]
fn the_odds_survive_the_largest_stats() {
    let most = 1_000_000;
    let start = duel(&[("speed", most), ("strength", most)], &[("speed", most), ("evasion", most)]);
    assert_eq!(odds(&start).yours.percent(), 50);
    assert_eq!(hits(&rolling(&start, &[most, 0, 6], "e")), [most + 6]);
}

fn sidesteps_in_a_hundred(start: &GameState) -> usize {
    let dodged = |roll| rolling(start, &[roll], "wait").report().all::<Sidestepped>().count();
    (1..=100).map(dodged).sum()
}

#[test]
fn the_chance_to_sidestep_grows_with_the_open_squares_and_is_the_one_shown() {
    let drawings = [
        ("###\n#@B\n###", 0),
        ("###\n.@B\n###", 3),
        (".#.\n.@B\n...", 12),
        ("~:^\n.@B\n...", 12),
        (OPEN, 21),
    ];
    for (drawing, percent) in drawings {
        let start = arena(drawing).key('^', "test-embers").wearing("cloak").start();
        assert_eq!(sidesteps_in_a_hundred(&start), percent, "{drawing}");
        assert_eq!(usize::from(odds(&start).theirs.sidestep), percent, "{drawing}");
    }
    let start = arena(OPEN).wearing("cloak").start();
    let capped = afflict(&start, hero(&start).position(), "elusive", 5);
    assert_eq!((sidesteps_in_a_hundred(&capped), odds(&capped).theirs.sidestep), (60, 60));
}

#[test]
fn a_sidestep_moves_the_defender_voids_the_blow_and_says_why() {
    let scenario = arena("~~~\n.@B\n:::").wearing("cloak");
    let after = rolling(&scenario.start(), &[1], "wait");
    assert_eq!(hero(&after).position(), scenario.at('.'));
    assert_eq!(after.report().all::<Hit>().count() + after.report().all::<Missed>().count(), 0);
    assert_eq!(told(&after), ["You sidestep the brute's blow (cloak: 3% with 1 open square)."]);
}

#[test]
fn a_hidden_trap_is_never_stepped_on_and_never_shown_by_the_odds() {
    let start = arena("###\nt@B\n###").key('t', "test-snare").wearing("cloak").start();
    assert_eq!(odds(&start).theirs.sidestep, 3);
    assert_eq!(sidesteps_in_a_hundred(&start), 0);
}

#[test]
fn the_odds_leave_out_a_trait_that_is_still_a_mystery() {
    let shown = |traits| {
        let ruleset = ruleset_with(&format!("creature.dummy.conditions = {traits}"));
        odds(&arena_of(&ruleset, "@d").start())
    };
    assert_ne!(shown("['strong']"), shown("[]"));
    assert_eq!(shown("['strong', 'mysterious']"), shown("[]"));
}

#[test]
fn automatic_attacks_never_set_off_others() {
    let ruleset = ruleset_with(
        "[creature.brute]\nconditions = ['vengeful']\n[creature.hero]\nconditions = ['vengeful']
         [condition.vengeful.triggers]\non_hit = 'strike'\non_miss = 'strike'
         when_hit = 'strike'\nwhen_missed = 'strike'\non_dodge = 'strike'",
    );
    let mut state = arena_of(&ruleset, "@B").start();
    for _ in 0..3 {
        state = play(&state, "wait");
        let blows = state.report().all::<Hit>().count() + state.report().all::<Missed>().count();
        assert_eq!((blows, state.report().all::<Triggered>().count()), (3, 2));
    }
}

#[test]
fn a_monster_has_the_passive_abilities_of_what_it_wears() {
    let ruleset = ruleset_with("[creature.dummy]\nwears = ['spear', 'spiked-armour']");
    let met = rolling(&arena_of(&ruleset, "@.d").start(), &[9, 0, 3], "e");
    assert_eq!(wounds(hero(&met)), 5);
    assert_eq!(wounds(hero(&play(&met, "e"))), 7);
}

#[test]
fn a_death_sets_off_what_the_dead_had_in_store() {
    let ruleset = ruleset_with(
        "[creature.scarecrow.triggers]
         on_death = { effect = 'area', radius = 1, then = { effect = 'harm', amount = 7 } }",
    );
    assert_eq!(wounds(hero(&play(&arena_of(&ruleset, "@s").start(), "e"))), 7);
}
