//! Finding things: pickups, drops, the pack, and what every world is stocked with.

use std::collections::{BTreeMap, BTreeSet};

use undelve_core::standard::{self, Atlas};
use undelve_core::testkit::{play, told};
use undelve_core::{Dice, GameState, Setup, Size};

use crate::arena::*;

#[test]
fn coins_and_heart_containers_act_when_walked_over() {
    let start = arena("@$V").key('$', "coins").key('V', "heart-container").start();
    let rich = rolling(&start, &[7], "e");
    assert_eq!((told(&rich), hero(&rich).stat("coins")), (vec!["You pocket 7 coins.".into()], 37));
    let stout = play(&rich, "e");
    assert_eq!((hero(&stout).health(), hero(&stout).max_health()), (43, 43));
    assert_eq!(stout.world().things().count(), 1);
}

#[test]
fn a_heart_waits_until_it_is_needed() {
    let start = arena("@v").key('v', "heart").start();
    assert_eq!(count(&play(&start, "e"), "heart"), 1);
    let healed = play(&hurt(&start, 20), "e");
    assert_eq!((wounds(hero(&healed)), count(&healed, "heart")), (12, 0));
}

#[test]
fn loot_goes_to_the_pack_if_there_is_room_and_monsters_leave_it() {
    let scenario = arena("@!.").key('!', "potion-of-healing potion-of-healing ember-lily sword");
    let walked = play(&scenario.start(), "e");
    assert_eq!(listed(&walked), ["2 potions of healing", "an ember lily"]);
    assert_eq!(hero(&play(&walked, "take")).gear().count(), 0);

    let full = arena_of(&ruleset_with("creature.hero.stats.capacity = 1"), "@!");
    let full = full.key('!', "potion-of-healing glowcap").carrying("club");
    assert_eq!(listed(&play(&full.start(), "e")), ["a club", "a glowcap"]);
    let trodden = play(&arena("@.$B").key('$', "coins glowcap").start(), "wait");
    assert_eq!(trodden.world().lying_on(0).count(), 2);
}

#[test]
fn potions_in_a_bag_can_be_drunk_and_thrown_but_not_the_bag_with_them() {
    let start = arena("@..").carrying("bag").carrying("bag").carrying("potion-of-might").start();
    let stowed = play(&start, "stow @2 @0");
    assert!(hero(&play(&stowed, "do quaff @1")).is("mighty"));
    assert_eq!(count(&play(&stowed, "do throw @1 2,0,0"), "potion-of-might"), 0);
    assert_eq!(refusal(&stowed, "do throw @0 2,0,0"), "You must empty that first.");
    assert_eq!(refusal(&stowed, "stow @0 @2"), "There is no room for it.");
}

#[test]
fn the_slain_drop_by_table_unless_another_monster_slew_them() {
    assert_eq!(count(&play(&arena("@p").key('p', "pinata").start(), "e"), "glowcap"), 2);
    let feud = ruleset_with("creature.pinata.side = 'rivals'");
    let slain = wait(&arena_of(&feud, "@..pB").key('p', "pinata").start(), 1);
    assert_eq!((count(&slain, "pinata"), count(&slain, "glowcap")), (0, 0));
}

/// Every kind that a table gives at any depth.
fn yields(table: &str) -> BTreeSet<&'static str> {
    let mut dice = Dice::new(0, 0, table);
    let draws = (0..20_000).filter_map(|n| ruleset().content().draw(table, n % 11, &mut dice));
    draws.map(|(kind, _)| kind).collect()
}

#[test]
fn everything_can_be_found_but_recall_is_never_drawn_and_gains_cannot_be_farmed() {
    let found: BTreeSet<_> = ["loot", "treasure", "stash"].into_iter().flat_map(yields).collect();
    let all = ["gear", "tool", "potion"].into_iter().flat_map(kinds_tagged);
    let missing: Vec<_> = all.filter(|kind| !found.contains(kind)).collect();
    assert_eq!(missing, ["potion-of-recall"]);
    let endless: BTreeSet<_> = ["drops", "vending"].into_iter().flat_map(yields).collect();
    let finite = ["gain", "rare", "recall"].map(kinds_tagged).concat();
    assert!(!finite.iter().any(|kind| endless.contains(kind)));
    assert!(
        kinds_tagged("ingredient").iter().all(|it| finite.contains(it) != endless.contains(it))
    );
}

#[test]
fn every_world_has_apparatus_recall_early_potions_and_ingredients_where_they_belong() {
    let catalogue = standard::ruleset().catalogue();
    for seed in [0, 1, 2, 3, u64::MAX] {
        let state = GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap();
        let world = state.world();
        let on = |layer, kind| world.lying_on(layer).filter(|it| it.kind() == kind).count();
        for kind in ["workbench", "laboratory"] {
            assert!((0..=10).step_by(2).all(|layer| on(layer, kind) > 0), "{seed} {kind}");
            let mut in_town =
                world.lying_on(0).filter(|it| world.terrain(it.position()).has("safe"));
            assert!(in_town.any(|it| it.kind() == kind), "{seed} {kind}");
        }
        assert_eq!((1..=10).map(|layer| on(layer, "potion-of-recall")).sum::<usize>(), 3);
        assert!(on(1, "potion-of-healing") >= 2 && on(1, "potion-of-antidote") >= 1);

        let atlas = world.memory::<Atlas>().unwrap();
        for kind in kinds_tagged("ingredient") {
            let notes = &catalogue.get("item", kind).unwrap().notes;
            let Some((_, biomes)) = notes.iter().find(|(label, _)| label == "grows in") else {
                continue;
            };
            let plants = world.things().filter(|it| it.kind() == kind);
            let mut found = plants.filter_map(|it| atlas.region_at(it.position()));
            assert!(found.any(|it| biomes.contains(it.biome())), "{seed} {kind}");
        }
    }
}

#[test]
fn a_shallow_world_still_has_its_recall_potions() {
    let setup = Setup::seed(5).size(Size::new(48, 32, 2).unwrap());
    let state = GameState::new(&standard::ruleset(), setup).unwrap();
    assert_eq!(state.world().lying_on(1).filter(|it| it.has("recall")).count(), 3);
}

#[test]
fn a_prototypes_extra_table_reaches_the_view_unless_it_would_give_a_potion_away() {
    let ruleset =
        ruleset_with("item.club.extra.sprite = [1, 'oak']\nitem.potion-of-tar.extra.x = 1");
    let view = view(&arena_of(&ruleset, "@").carrying("club").carrying("potion-of-tar").start());
    let extra = serde_json::json!({"picture": "wood-club", "sprite": [1, "oak"]});
    assert_eq!(view.pack()[0].look().extra(), &extra);
    assert!(view.pack()[1].look().extra()["x"].is_null());
}

/// The figures in `docs/alchemy.md`; `--nocapture` prints them.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_dungeon_holds_about_enough_to_double_a_heros_health() {
    const WORLDS: u64 = 20;
    let mut found = BTreeMap::<&str, u64>::new();
    for seed in 1..=WORLDS {
        let state = GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap();
        let below = || (1..=10).flat_map(|layer| state.world().lying_on(layer));
        for name in COUNTED {
            *found.entry(name).or_default() +=
                below().filter(|it| it.kind() == name || it.has(name)).count() as u64;
        }
    }
    let mean = |name| found[name] as f64 / WORLDS as f64;
    COUNTED.into_iter().for_each(|name| println!("{name}: {:.1}", mean(name)));
    let health = 3.0 * mean("heart-container") + 4.2 * mean("potion-of-health");
    assert!((32.0..56.0).contains(&health), "{health}");
}

const COUNTED: [&str; 8] = [
    "heart-container",
    "potion-of-health",
    "potion-of-strength",
    "potion-of-speed",
    "quicksilver",
    "potion",
    "gear",
    "coins",
];
