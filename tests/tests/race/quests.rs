//! Quests, in generated worlds.

use std::collections::BTreeSet;

use undelve_core::event::Spawned;
use undelve_core::standard::{Atlas, Quest, QuestStatus, Quests, Recipes, brew, talk};
use undelve_core::testkit::play;
use undelve_core::{Action, GameState, HeroId, Ruleset, Setup, ThingId, try_step};

use crate::fixtures::*;

/// A town where these are the only ones with a quest.
fn town_of(person: &str) -> Ruleset {
    ruleset(&format!("feature.rivals.kinds = []\nfeature.townsfolk.lists = [[{person:?}]]"))
}

fn quests(state: &GameState) -> Vec<Quest> {
    state.view(HeroId::FIRST).unwrap().fact::<Quests>().unwrap().all().to_vec()
}

fn stage(state: &GameState) -> QuestStatus {
    quests(state)[0].stage
}

fn coins(state: &GameState) -> i32 {
    state.world().hero(HeroId::FIRST).unwrap().stat("coins")
}

fn visit_giver(state: &GameState) -> GameState {
    beckon(state, quests(state)[0].giver_at)
}

/// The game just after accepting, and what that put in the world.
fn accept(ruleset: &Ruleset, seed: u64) -> (GameState, Option<ThingId>) {
    let start = GameState::new(ruleset, Setup::seed(seed)).unwrap();
    assert_eq!(stage(&start), QuestStatus::Offered);
    let accepted = play(&visit_giver(&start), &talk().to_string());
    assert_eq!(stage(&accepted), QuestStatus::Accepted);
    let target = named_in_quest(&accepted);
    (accepted, target)
}

fn named_in_quest(state: &GameState) -> Option<ThingId> {
    let mut spawned =
        state.report().all::<Spawned>().filter_map(|it| state.world().thing(it.thing));
    spawned.find(|it| quests(state)[0].text.contains(it.look().name())).map(|it| it.id())
}

fn pick_up(state: &GameState, item: ThingId) -> GameState {
    let there = beckon(state, state.world().thing(item).unwrap().position());
    let view = there.view(HeroId::FIRST).unwrap();
    let which = view.underfoot().position(|it| it.has("keepsake")).unwrap();
    play(&there, &format!("take {which}"))
}

/// Collects the pay, which is what was promised and comes only once.
fn collect(done: &GameState) -> GameState {
    assert_eq!(stage(done), QuestStatus::Done);
    let before = play(&visit_giver(done), "wait");
    let (paid, quest) = (play(&before, "do talk"), quests(&before).remove(0));
    assert_eq!(stage(&paid), QuestStatus::Paid);
    assert_eq!(fame(&paid), fame(&before) + quest.fame);
    assert_eq!(coins(&paid), coins(&before) + quest.coins as i32);
    assert!(try_step(&paid, talk()).is_err());
    paid
}

#[test]
fn every_seed_has_a_full_board_and_seeds_differ() {
    let ruleset = ruleset("");
    let texts = |seed| {
        let quests = quests(&GameState::new(&ruleset, Setup::seed(seed)).unwrap());
        assert_eq!(quests.len(), 4, "seed {seed}");
        quests.into_iter().map(|it| it.text).collect::<Vec<_>>()
    };
    assert_eq!((0..6).map(texts).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn a_keepsake_is_fetched_and_handed_over() {
    for person in ["widow", "bell-ringer"] {
        let (accepted, keepsake) = accept(&town_of(person), 3);
        let refusal = try_step(&accepted, talk()).unwrap_err().to_string();
        assert!(refusal.starts_with("Still to do: Fetch the "), "{refusal}");
        let paid = collect(&pick_up(&accepted, keepsake.unwrap()));
        assert_eq!(paid.world().thing(keepsake.unwrap()).unwrap().bearer().unwrap().kind(), person);
    }
}

#[test]
fn a_keepsake_that_is_put_down_has_to_be_fetched_again() {
    let (accepted, keepsake) = accept(&town_of("widow"), 4);
    let done = pick_up(&accepted, keepsake.unwrap());
    let view = done.view(HeroId::FIRST).unwrap();
    let slot = view.stacks().iter().find(|it| it.item.has("keepsake")).unwrap().slot;
    for lost in [Action::Drop(slot), Action::Leave] {
        assert_eq!(stage(&try_step(&done, lost).unwrap()), QuestStatus::Accepted);
    }
}

#[test]
fn a_quarry_that_dies_by_other_hands_has_a_successor() {
    for person in ["reeve", "miller"] {
        let (accepted, quarry) = accept(&town_of(person), 5);
        let robbed = smite(&accepted, quarry.unwrap(), false);
        assert_eq!(stage(&robbed), QuestStatus::Accepted);
        let successor = named_in_quest(&robbed).unwrap();
        let met = beckon(&robbed, robbed.world().thing(successor).unwrap().position());
        collect(&smite(&met, successor, true));
    }
}

#[test]
fn a_place_is_explored_by_setting_foot_in_it() {
    for person in ["mapmaker", "stargazer"] {
        let (accepted, _) = accept(&town_of(person), 6);
        let (world, text) = (accepted.world(), quests(&accepted).remove(0).text);
        let mut regions = world.memory::<Atlas>().unwrap().regions().iter();
        let place = regions.find(|it| text.contains(&format!("{},", it.name()))).unwrap();
        let hero = world.hero(HeroId::FIRST).unwrap();
        let at = place.squares().find(|at| hero.can_stand_on(*at) && world.is_vacant(*at));
        collect(&play(&beckon(&accepted, at.unwrap()), "wait"));
    }
}

#[test]
fn a_potion_is_brewed_from_a_recipe_that_everyone_knows() {
    for (person, potion) in
        [("midwife", "potion-of-healing"), ("rat-catcher", "potion-of-antidote")]
    {
        let (accepted, _) = accept(&town_of(person), 7);
        let bench = the(&accepted, "workbench").position();
        let recipes: Recipes = accepted.view(HeroId::FIRST).unwrap().fact().unwrap();
        let makings = recipes.get(potion).unwrap().iter();
        let stocked = makings.fold(beckon(&accepted, bench), |state, kind| hand(&state, kind));
        collect(&play(&stocked, &brew(potion).to_string()));
    }
}

#[test]
fn there_is_no_talking_to_no_one() {
    let refusal = try_step(&scenario("", "@d").start(), talk()).unwrap_err();
    assert_eq!(refusal.to_string(), "There is no one here to talk to.");
}
