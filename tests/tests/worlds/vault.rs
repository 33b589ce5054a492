//! The vault's puzzle, solved from the view alone.

use undelve_core::standard::{self, Dragged, Strained};
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, Navigator, Setup, WorldBuilder, try_step};

use crate::{drawn, find, rules, view};

/// A standard vault with no one else about, and the hero on its inscription.
fn before_the_vault(ruleset: &undelve_core::Ruleset, seed: u64) -> GameState {
    let size = undelve_core::Size::new(48, 32, 2).unwrap();
    let mut site = WorldBuilder::new(ruleset, Setup::seed(seed).size(size));
    site.generate().unwrap();
    assert_eq!(site.world().creatures_on(1).filter(|it| it.has("miniboss")).count(), 1);
    let guards: Vec<_> = site.world().creatures_on(1).map(|it| it.id()).collect();
    guards.into_iter().for_each(|id| site.remove(id).unwrap());
    let inscription =
        site.world().lying_on(1).find(|it| it.kind() == "announcer").unwrap().position();
    site.set_start(inscription).unwrap();
    site.begin().unwrap()
}

#[test]
fn every_vault_is_solved_from_the_view_and_stays_open() {
    let (ruleset, mut lengths) = (rules(""), std::collections::BTreeSet::new());
    let mut inscriptions = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let mut state = before_the_vault(&ruleset, seed);
        inscriptions.extend(told(&state).into_iter().filter(|it| it.contains("fourth degree")));
        let stone = find(&state, "stone").position();
        assert_eq!(Navigator::new(&state.overview(view(&state).position())).to(stone), None);
        while let Some(action) = standard::work_machinery(&view(&state)) {
            state = try_step(&state, action).unwrap();
            assert!(state.turn() < 150, "seed {seed}: {state:?}");
        }
        lengths.insert(state.turn());
        let is_open = |state: &GameState| standard::within_reach(state.world(), 1)(stone);
        assert!(is_open(&state), "seed {seed}: {state:?}");
        assert!(is_open(&play(&state, "do pull")), "the way back needs no lever");
    }
    assert!(lengths.len() > 3, "the puzzle differs between worlds: {lengths:?}");
    assert_eq!(inscriptions.len(), 3, "and so does its order: {inscriptions:?}");
}

#[test]
fn the_puzzle_tells_a_player_what_each_pull_does() {
    let legend = r#"
        G = { terrain = "portcullis" }
        1 = { kinds = ["gold-lever-3"], works = "G", drags = { 2 = [2, 2] } }
        2 = { kinds = ["silver-lever-1"], works = "G" }
    "#;
    let state = play(&drawn("1@2.G", legend).unwrap(), "do pull w");
    let expected = [
        "You pull the gold lever to position 4.",
        "A chain drags the silver lever to 3.",
        "The gate strains: 1 of its 2 bolts is drawn.",
    ];
    assert_eq!(told(&state), expected);
    assert_eq!(state.report().all::<Dragged>().count(), 1);

    let state = play(&state, "do pull e");
    assert_eq!(told(&state)[1], "A portcullis grinds up, and locks there.");
    assert_eq!(state.report().all::<Strained>().count(), 0);
}
