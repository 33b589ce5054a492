//! What holds whatever is drunk, thrown, worn and used.

use std::collections::BTreeSet;

use undelve_core::event::{Destroyed, Faulted, Spawned};
use undelve_core::testkit::{Walk, play};
use undelve_core::{Action, Dice, GameState, Point, Setup, ThingId, content::Class};

use crate::arena::*;

/// A crowded room, and a pack of things drawn by the seed.
fn workshop(seed: u64) -> GameState {
    let scenario = arena(
        "##########
         #L.!..$.d#
         #W@..s...#
         #.%.:~#.B#
         #v..p....#
         ##########",
    )
    .above(&"..........\n".repeat(6))
    .key('!', "potion-of-strength potion-of-recall")
    .key('%', "glowcap sunwort foxglove sea-holly marsh-reed grave-moss ember-lily dune-thorn")
    .key('$', "coins barricade-kit bag")
    .key('v', "heart")
    .key('p', "pinata");
    let mut dice = Dice::new(seed, 0, "pack");
    let kinds = ["gear", "gear", "potion", "potion"].repeat(3).into_iter();
    let kinds = kinds.map(|tag| *dice.pick(&kinds_tagged(tag)).unwrap());
    kinds.fold(scenario.setup(Setup::seed(seed)), |it, kind| it.carrying(kind)).start()
}

fn walk() -> Walk {
    Walk::new(workshop(0)).also_from((1..20).map(workshop)).weights(|action| match action {
        Action::Drop(_) | Action::Unequip(_) | Action::Recall(_) => 1,
        _ => 6,
    })
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_engines_laws_hold() {
    walk().runs(30).length(40).arbitrary(15).check_laws().unwrap();
}

#[test]
fn items_come_and_go_only_by_an_event_and_nothing_faults() {
    let items = |state: &GameState| -> BTreeSet<ThingId> {
        state.world().things().filter(|it| it.class() == Class::Item).map(|it| it.id()).collect()
    };
    let conserved = |before: &GameState, _: &Action, after: &GameState| {
        let mut expected = items(before);
        expected.extend(after.report().all::<Spawned>().map(|it| it.thing));
        after.report().all::<Destroyed>().for_each(|it| _ = expected.remove(&it.thing));
        expected.retain(|id| after.world().thing(*id).is_none_or(|it| it.class() == Class::Item));
        expected == items(after) && after.report().all::<Faulted>().count() == 0
    };
    let forward =
        |_: &GameState, action: &Action, _: &GameState| !matches!(action, Action::Recall(_));
    walk().runs(80).length(60).check(forward, conserved).unwrap();
}

#[test]
fn any_mix_of_conditions_leaves_stats_as_they_were() {
    let all: Vec<_> = ruleset().content().conditions().filter(|it| !it.has("trait")).collect();
    let sturdy = ruleset_with("creature.hero.stats.health = 900");
    let start = arena_of(&sturdy, "@").wearing("heavy-armour").wearing("boots").start();
    for seed in 0..40 {
        let (mut dice, mut state) = (Dice::new(seed, 0, "doses"), start.clone());
        for _ in 0..8 {
            let (condition, turns) = (dice.pick(&all).unwrap().kind(), dice.roll(1..=6) as u32);
            state = play(&afflict(&state, Point::default(), condition, turns), "wait");
        }
        assert_eq!(hero(&wait(&state, 40)).sheet(), hero(&start).sheet(), "seed {seed}");
    }
}

#[test]
fn an_unidentified_potions_kind_cannot_be_read_from_a_view() {
    // With one appearance for all, the view must be the same whatever the potion is.
    let masks = ruleset().content().prototypes().filter(|it| it.sheet().has("unidentified"));
    let removed: String = masks.skip(1).map(|it| format!("item.{} = false\n", it.kind())).collect();
    let (ruleset, familiar) = (ruleset_with(&removed), kinds_tagged("familiar"));
    let mut views = BTreeSet::new();
    for kind in kinds_tagged("potion").into_iter().filter(|it| !familiar.contains(it)) {
        let start = arena_of(&ruleset, "@!L!").key('!', kind).carrying(kind).start();
        let seen = ["wait", "e", "e; drop @0"].map(|actions| view(&play(&start, actions)));
        views.insert(serde_json::to_string(&seen).unwrap());
    }
    assert_eq!(views.len(), 1);
}
