//! The standard game's speed: steps, views, forks, new worlds and saves.
//!
//! Steps are timed by replaying recorded, accepted actions, so no bot's thinking is counted.

#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use undelve_core::{Action, Dice, GameState, HeroId, Ruleset, Setup, View, standard, try_step};

const STEPS: usize = 2000;
/// So that a walk is not cut short.
const STURDY: &str = "creature.hero.stats.health = 1000000";

struct Recording {
    start: GameState,
    actions: Vec<Action>,
    end: GameState,
}

fn record(
    start: &GameState,
    most: usize,
    mut choose: impl FnMut(&View) -> Option<Action>,
) -> Recording {
    let (mut end, mut actions) = (start.clone(), Vec::new());
    while let Some(action) = end.view(HeroId::FIRST).filter(View::is_due).and_then(|it| choose(&it))
        && actions.len() < most
    {
        end = try_step(&end, action.clone()).unwrap();
        actions.push(action);
    }
    Recording { start: start.clone(), actions, end }
}

fn random_walk(start: &GameState) -> Recording {
    let mut dice = Dice::new(0, 0, "walk");
    record(start, STEPS, |view| {
        let moves: Vec<_> =
            view.legal_actions().iter().filter(|it| matches!(it, Action::Move(_))).collect();
        dice.pick(&moves).map(|action| (*action).clone())
    })
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let sources = standard::sources().with("sturdy.toml", STURDY);
    let ruleset = Ruleset::new(&sources, &standard::registry()).unwrap();
    let start = GameState::new(&ruleset, Setup::seed(1)).unwrap();
    let careful = |most, until: i32| {
        let mut bot = standard::bot("careful", 1).unwrap();
        record(&start, most, |view| (view.position().z < until).then(|| bot.choose(view)))
    };
    let dungeon = careful(usize::MAX, 4).end;

    let workloads = [
        ("random walk on the surface", random_walk(&start)),
        ("random walk on level 4", random_walk(&dungeon)),
        ("a careful game", careful(10_000, i32::MAX)),
    ];
    for (name, Recording { start, actions, .. }) in &workloads {
        let mut group = criterion.benchmark_group(*name);
        group.throughput(Throughput::Elements(actions.len() as u64));
        for (name, viewed) in [("step", false), ("step and view", true)] {
            let next = |state: GameState, action: &Action| {
                black_box(viewed.then(|| state.view(HeroId::FIRST)));
                try_step(&state, action.clone()).unwrap()
            };
            group.bench_function(name, |b| b.iter(|| actions.iter().fold(start.clone(), next)));
        }
    }

    let text = serde_json::to_string(&dungeon.to_save()).unwrap();
    let registry = standard::registry();
    let mut seeds = 0..;
    criterion
        .bench_function("fork", |b| b.iter(|| black_box(&dungeon).clone()))
        .bench_function("new world", |b| {
            b.iter(|| GameState::new(&ruleset, Setup::seed(seeds.next().unwrap())))
        })
        .bench_function("fingerprint", |b| b.iter(|| dungeon.fingerprint()))
        .bench_function("save", |b| b.iter(|| serde_json::to_string(&dungeon.to_save())))
        .bench_function("load", |b| {
            b.iter(|| GameState::from_save(serde_json::from_str(&text).unwrap(), &registry))
        })
        .final_summary();
}
