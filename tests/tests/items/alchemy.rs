//! Telling potions apart, learning recipes, and brewing.

use std::collections::{BTreeMap, BTreeSet};

use undelve_core::standard::{self, KnownPotions, Recipes};
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, HeroId, Point, Setup, View};

use crate::arena::*;

const MIGHT: &str = "potion-of-might";

fn knows(view: &View, kind: &str) -> bool {
    view.fact::<KnownPotions>().unwrap().knows(kind)
}

fn recipe(state: &GameState, kind: &str) -> Option<Vec<String>> {
    let recipes = view(state).fact::<Recipes>().unwrap();
    Some(recipes.get(kind)?.iter().map(ToString::to_string).collect())
}

fn given(state: &GameState, kinds: &[String]) -> GameState {
    kinds.iter().fold(state.clone(), |state, kind| {
        decree(&state, hero(&state).position(), &format!(r#"{{"effect":"give","kind":"{kind}"}}"#))
    })
}

fn secret(seed: u64, name: &str) -> serde_json::Value {
    arena("@").setup(Setup::seed(seed)).start().world().memories()[name].clone()
}

#[test]
fn each_seed_deals_its_own_distinct_appearances_and_recipes() {
    for seed in [0, 1, 2, u64::MAX] {
        let looks: BTreeMap<String, String> =
            serde_json::from_value(secret(seed, "appearances")).unwrap();
        assert_eq!(looks.values().collect::<BTreeSet<_>>().len(), looks.len());
        let recipes: BTreeMap<String, Vec<String>> =
            serde_json::from_value(secret(seed, "formulary")).unwrap();
        assert_eq!(recipes.len(), kinds_tagged("potion").len() - 1);
        assert_eq!(recipes.values().collect::<BTreeSet<_>>().len(), recipes.len());
        for (potion, ingredients) in &recipes {
            assert!((1..=3).contains(&ingredients.len()), "{potion}");
            let lasting = kinds_tagged("gain").contains(&potion.as_str());
            assert_eq!(ingredients.iter().any(|it| it == "quicksilver"), lasting, "{potion}");
        }
    }
    for name in ["appearances", "formulary"] {
        assert_eq!(secret(7, name), secret(7, name));
        assert_ne!(secret(7, name), secret(8, name));
    }
}

#[test]
fn drinking_splashing_and_analysing_each_identify_the_whole_kind() {
    let start = arena("@Ld").carrying(MIGHT).carrying(MIGHT).start();
    let look = view(&start).pack()[0].look().clone();
    assert_eq!(listed(&start), [look.counted(2)]);
    assert!(!look.name().contains("might") && !knows(&view(&start), MIGHT));
    for action in ["do quaff @0", "do throw @0 2,0,0", "do analyse @0"] {
        let after = rolling(&start, &[1], action);
        assert_eq!(listed(&after), ["a potion of might"], "{action}");
        assert_told(&after, &format!("So {} are potions of might!", look.plural()));
        assert_eq!(recipe(&after, MIGHT).is_some(), action.contains("analyse"));
    }
}

#[test]
fn analysis_may_spare_the_sample_and_is_refused_once_nothing_is_left_to_learn() {
    let start = arena("@L.").carrying(MIGHT).start();
    assert_eq!(
        [35, 36].map(|roll| count(&rolling(&start, &[roll], "do analyse @0"), MIGHT)),
        [0, 1]
    );
    let spared = rolling(&start, &[99], "do analyse @0");
    assert_eq!(refusal(&spared, "do analyse @0"), "You have nothing more to learn from that.");
    let far = arena("@.L").carrying(MIGHT).start();
    assert_eq!(refusal(&far, "do analyse @0"), "You must stand at a laboratory for that.");
}

#[test]
fn a_workbench_turns_the_ingredients_of_a_known_recipe_into_its_potion() {
    let start = arena("@W..").start();
    let (brew, needs) = (standard::brew("potion-of-healing"), recipe(&start, "potion-of-healing"));
    let needs = needs.unwrap();
    assert!(refusal(&given(&start, &needs[1..]), &brew.to_string()).starts_with("You lack a"));
    let ready = given(&given(&start, &needs), &needs[..1]);
    assert!(ready.legal_actions().contains(&brew) && !start.legal_actions().contains(&brew));
    let after = play(&ready, &brew.to_string());
    assert_eq!(told(&after), ["You work at the bench.", "You receive a potion of healing."]);
    let pack: Vec<_> = hero(&after).pack().iter().map(|it| it.kind()).collect();
    assert_eq!(pack, [&needs[0], "potion-of-healing"]);
    let away = play(&ready, "e; e; e");
    assert_eq!(refusal(&away, &brew.to_string()), "You must stand at a workbench for that.");
    assert_eq!(refusal(&ready, &standard::brew(MIGHT).to_string()), "You know no such recipe.");
}

#[test]
fn a_brewed_power_up_has_a_grade() {
    let kind = "potion-of-health";
    let learned = rolling(&arena("@L\nW.").carrying(kind).start(), &[1], "do analyse @0");
    let ready = given(&learned, &recipe(&learned, kind).unwrap());
    let after = rolling(&ready, &[9], &standard::brew(kind).to_string());
    assert_told(&after, "You receive a potent potion of health.");
}

#[test]
fn grades_stack_apart_and_show_only_once_the_kind_is_known() {
    let mut state = arena("@!!!!L").key('!', "potion-of-health").start();
    for roll in [1, 9, 1, 9] {
        state = rolling(&state, &[roll], "e");
    }
    assert_eq!(view(&state).stacks().len(), 1);
    let known = rolling(&state, &[99], "do analyse @0");
    assert_eq!(listed(&known), ["2 weak potions of health", "2 potent potions of health"]);
    let again = rolling(&play(&known, "drop @1"), &[1], "take");
    assert_eq!(told(&again), ["You pick up a potent potion of health."]);
}

#[test]
fn recall_keeps_identities_and_recipes_and_gives_the_sample_back() {
    let start = arena("@L").carrying(MIGHT).carrying("potion-of-recall").start();
    let learned = rolling(&play(&start, "wait"), &[1], "do analyse @0");
    let back = play(&learned, "recall 2");
    assert_eq!(listed(&back), ["a potion of might"]);
    assert_eq!(recipe(&back, MIGHT), recipe(&learned, MIGHT));
    assert!(recipe(&back, MIGHT).is_some());
}

#[test]
fn each_contender_knows_only_what_it_saw_and_a_rival_forgets_on_recall() {
    let scenario = arena("@.r#2.q").key('r', "bystander").key('q', "bystander");
    let rivals = ['r', 'q'].map(|key| scenario.at(key));
    let start = scenario.carrying(MIGHT).carrying("potion-of-recall").start_with(|site| {
        let ids = rivals.map(|at| site.world().creature_at(at).unwrap().id());
        ids.into_iter().try_for_each(|id| site.enlist(id))
    });
    let who_knows = |state: &GameState| {
        let rival = |at: Point| state.view_of(state.world().creature_at(at).unwrap().id());
        let heroes = [1, 2].map(|seat| state.view(HeroId::new(seat)));
        [heroes, rivals.map(rival)].map(|views| views.map(|it| knows(&it.unwrap(), MIGHT)))
    };
    let drunk = play(&start, "do quaff @0; hero 2 wait");
    assert_eq!(who_knows(&drunk), [[true, false], [true, false]]);
    assert_eq!(who_knows(&play(&drunk, "recall 1")), [[true, false], [false, false]]);
}

#[test]
fn more_potions_than_appearances_share_them() {
    let more = (0..40).map(|n| format!("item.tonic-{n} = {{ extends = '{MIGHT}' }}\n"));
    let start = arena_of(&ruleset_with(&more.collect::<String>()), "@").carrying("tonic-9").start();
    assert!(view(&start).pack()[0].has("unidentified"));
}
