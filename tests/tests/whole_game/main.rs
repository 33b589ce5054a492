//! Properties of the whole standard game, from states that reach its depths.

mod crowds;
mod memory;
mod warnings;

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;

use undelve_core::bot::Bot;
use undelve_core::testkit::Walk;
use undelve_core::{Action, GameState, HeroId, Setup, standard, step};

fn start(seed: u64) -> GameState {
    GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap()
}

fn careful(seed: u64) -> Box<dyn Bot + Send> {
    standard::bot("careful", seed).unwrap()
}

/// Random play seldom leaves the town, so runs start along the careful bot's games.
static WALK: LazyLock<Walk> = LazyLock::new(|| {
    let along = |walk: Walk, seed| walk.also_from([start(seed)]).along(&mut *careful(seed), 4000);
    [0, 1, u64::MAX]
        .into_iter()
        .fold(Walk::new(start(2)), along)
        .guided(50, careful)
        .public("stone")
});

#[test]
#[ignore = "slow; .ci/run runs it"]
fn generated_play_reaches_deep_levels_fights_brewing_and_recalls() {
    let (mut deepest, mut kinds) = (0, BTreeSet::new());
    for case in WALK.clone().runs(150).cases() {
        for (_, _, after) in case.steps() {
            deepest = deepest.max(after.world().hero(HeroId::FIRST).unwrap().position().z);
            let own = after.view(HeroId::FIRST).unwrap();
            kinds.extend(own.notices().iter().map(|notice| notice.kind().to_owned()));
        }
    }
    assert!(deepest >= 7, "only reached level {deepest}");
    for kind in ["hit", "died", "brewed", "recalled"] {
        assert!(kinds.contains(kind), "no {kind} among {kinds:?}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_standard_game_keeps_the_engines_laws() {
    WALK.clone().runs(16).length(24).check_laws().unwrap();
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_laws_hold_under_actions_that_are_not_legal() {
    WALK.clone().runs(12).length(24).arbitrary(60).seed(1).check_laws().unwrap();
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn recall_gives_the_earlier_world_less_the_spent_potion() {
    // What amber keeps has its own laws, among the tests of items.
    let recalling = |before: &GameState, action: &Action, after: &GameState| {
        let has_amber = before.world().memories().into_iter().any(|(name, _)| name == "amber");
        matches!(action, Action::Recall(_)) && after.report().rejection().is_none() && !has_amber
    };
    let but_the_echo = |world: &undelve_core::World| {
        world.memories().into_iter().filter(|(name, _)| name != "echo").collect::<Vec<_>>()
    };
    let restores = |before: &GameState, _: &Action, after: &GameState| {
        let then = before.world_at((before.turn() - after.turn()) as u32).unwrap();
        let spent: BTreeSet<_> = after.ledger().spent().collect();
        let facts = |it: undelve_core::Thing<'_>| {
            // A foe is drawn by an echo only while that echo lasts.
            let memories = it.memories().into_iter().filter(|(name, _)| name != "lure");
            (it.id(), it.place(), it.health(), memories.collect::<Vec<_>>())
        };
        // A new echo replaces any that was about, which drops what it was handed.
        let echoes = then.things().filter(|it| it.kind() == "erased-self");
        let of_echoes: Vec<_> =
            echoes.flat_map(|it| it.pack().into_iter().chain([it])).map(|it| it.id()).collect();
        let goes_back =
            |it: &undelve_core::Thing<'_>| !it.has("timeless") && !of_echoes.contains(&it.id());
        let kept = then.things().filter(goes_back).filter(|it| !spent.contains(&it.id()));
        spent.len() == before.ledger().spent().count() + 1
            && kept.map(facts).eq(after.world().things().filter(goes_back).map(facts))
            && after.world().terrain_changed_from(then).is_empty()
            && but_the_echo(after.world()) == but_the_echo(then)
    };
    assert!(WALK.check(recalling, restores).unwrap() >= 5);
}

#[test]
fn the_same_seed_and_actions_give_the_same_state_in_another_process() {
    let mut bot = careful(5);
    let play = |state: GameState, _| step(&state, bot.choose(&state.view(HeroId::FIRST).unwrap()));
    let fingerprint = (0..600).fold(start(5), play).fingerprint();
    if std::env::var_os("UNDELVE_TEST_CHILD").is_some() {
        return println!("reached {fingerprint}");
    }
    let child = Command::new(std::env::current_exe().unwrap())
        .args(["in_another_process", "--nocapture"])
        .env("UNDELVE_TEST_CHILD", "1")
        .output()
        .unwrap();
    let output = String::from_utf8(child.stdout).unwrap();
    assert!(
        output.contains(&format!("reached {fingerprint}")),
        "{fingerprint} is not in:\n{output}"
    );
}
