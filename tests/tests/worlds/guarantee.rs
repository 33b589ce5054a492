//! What every seed and size promises.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use undelve_core::testkit::{Scenario, play};
use undelve_core::{Action, Decree, GameState, Point, Setup, Size, standard, step};

use crate::audit::audit;
use crate::{build, find, rules};

fn check(setup: Setup) -> Result<(), String> {
    let state = GameState::new(&standard::ruleset(), setup).map_err(|why| why.to_string())?;
    audit(state.world())
}

fn sized(seed: u64, width: u32, height: u32, layers: u32) -> Setup {
    Setup::seed(seed).size(Size::new(width, height, layers).unwrap())
}

proptest! {
    #![proptest_config(Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_seed_keeps_the_guarantee(seed: u64) {
        prop_assert_eq!(check(Setup::seed(seed)), Ok(()));
    }

    #[test]
    fn every_size_keeps_the_guarantee(seed: u64, width in 48..110_u32, height in 32..70_u32, layers in 2..14_u32) {
        prop_assert_eq!(check(sized(seed, width, height, layers)), Ok(()));
    }
}

#[test]
fn extreme_seeds_and_sizes_work() {
    for seed in [0, u64::MAX] {
        assert_eq!(check(Setup::seed(seed)), Ok(()));
        for [width, height, layers] in [[48, 32, 2], [48, 32, 32], [512, 32, 2], [48, 512, 2]] {
            assert_eq!(check(sized(seed, width, height, layers)), Ok(()));
        }
    }
}

#[test]
fn side_dungeons_do_not_block_each_others_doors() {
    let more: String = (0..8).map(|n| format!("feature.barrow-{n}.extends = 'barrow'\n")).collect();
    let crowded = rules(&more);
    for seed in 0..8 {
        assert_eq!(
            audit(GameState::new(&crowded, sized(seed, 96, 64, 2)).unwrap().world()),
            Ok(())
        );
    }
}

#[test]
fn annexes_do_not_wall_in_the_vault() {
    let annex =
        |n| format!("feature.cell-{n} = {{ extends = 'works-passage', layers = [1, 1] }}\n");
    let crowded = rules(&(0..12).map(annex).collect::<String>());
    for seed in [0, 7, 18] {
        let state = GameState::new(&crowded, sized(seed, 48, 32, 2)).unwrap();
        assert_eq!(audit(state.world()), Ok(()));
    }
}

#[test]
fn the_audit_notices_a_world_that_was_not_mended() {
    let state = GameState::new(&rules("feature.mend = false"), Setup::seed(1)).unwrap();
    assert!(audit(state.world()).is_err());
}

#[test]
fn a_recipe_that_cannot_fit_names_the_cause() {
    let why = check(sized(1, 20, 12, 3)).unwrap_err();
    assert!(why.contains("\"town\"") && why.contains("no room for a map of"), "{why}");
    for (width, height, layers) in [(1, 1, 1), (30, 18, 1), (28, 17, 11), (512, 1, 32), (3, 512, 4)]
    {
        let why = check(sized(1, width, height, layers)).unwrap_err();
        let size = format!("of a {width} × {height} × {layers} world");
        assert!(why.starts_with("the feature") && why.contains(&size), "{why}");
    }
    let crowded = rules("feature.stairs.count = [255, 255]");
    let why = GameState::new(&crowded, Setup::seed(1)).unwrap_err().to_string();
    assert!(why.contains("no room for another staircase"), "{why}");
    let cramped = "[feature.rooms]\nrooms.width = [200, 200]\n\
        level = { names = [], wall = 'wall', floor = 'floor', extent = [40, 20] }";
    let why = build(cramped, Setup::seed(1)).unwrap_err().to_string();
    assert!(why.contains("too little rock for the first room"), "{why}");
}

/// `SEEDS` and `FIRST_SEED` in the environment choose the seeds.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn sweep() {
    let number = |name, usual: u64| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (first, seeds) = (number("FIRST_SEED", 0), number("SEEDS", 100));
    let mut broken = Vec::new();
    for seed in first..first + seeds {
        broken.extend(check(Setup::seed(seed)).err().map(|why| format!("seed {seed}: {why}")));
        let small = (seed % 4 == 0).then(|| check(sized(seed, 48, 32, 2 + seed as u32 / 4 % 10)));
        broken.extend(small.and_then(Result::err).map(|why| format!("small seed {seed}: {why}")));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn large_worlds() {
    for [width, height, layers] in [[128, 128, 32], [256, 256, 32], [512, 512, 32]] {
        assert_eq!(check(sized(7, width, height, layers)), Ok(()));
    }
}

fn ledge(terrain: &str) -> Scenario {
    let scenario = Scenario::new(&rules(""), "#######\n#@~~~.#\n#######").key('~', terrain);
    scenario.wearing("wings").carrying("stone")
}

#[test]
fn the_stone_drops_on_the_nearest_square_that_a_walker_can_reach() {
    for terrain in ["lava", "deep-water"] {
        // Even the far bank, which is firm, is out of a walker's reach.
        for flight in ["e; e", "e; e; e; e"] {
            let state = play(&ledge(terrain).start(), &format!("{flight}; drop @2"));
            assert_eq!(find(&state, "stone").position(), Point::new(1, 1, 0));
        }
    }
}

#[test]
fn the_stone_falls_through_a_drop_to_firm_ground() {
    let scenario = ledge("chasm").above("#######\n#<.%%.#\n#######").key('%', "lava");
    let state = play(&scenario.start(), "e; e; e; drop @2");
    assert_eq!(find(&state, "stone").position(), Point::new(2, 1, 1));
}

#[test]
fn the_stone_cannot_be_destroyed() {
    use serde::Deserialize;
    use undelve_core::{Context, Effect, Fault, Ruleset, Target};

    #[derive(Deserialize)]
    struct Shatter;

    impl Effect for Shatter {
        fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
            let lying: Vec<_> = cx.world().lying_at(target.at).map(|it| it.id()).collect();
            lying.into_iter().try_for_each(|it| cx.destroy(it).map(|_| ()))
        }
    }

    let registry = standard::registry().effect::<Shatter>("shatter");
    let ruleset = Ruleset::new(&standard::sources(), &registry).unwrap();
    let scenario = Scenario::new(&ruleset, "@*").key('*', "stone key");
    let state = step(&scenario.start(), Action::Host(scenario.at('*'), Decree::new(&"shatter")));
    let left: Vec<_> = state.world().lying_at(scenario.at('*')).map(|it| it.kind()).collect();
    assert_eq!(left, ["stone"]);
}
