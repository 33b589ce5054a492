//! Exploring and taking the stairs reach every level of generated worlds. `UNDELVE_SEEDS=100` tries
//! more of them.

use std::collections::BTreeSet;

use undelve_core::assist::{Stop, Task, fight, route};
use undelve_core::content::Stairs;
use undelve_core::{Action, GameState, Point, Ruleset, Setup, View, standard};

use crate::player::Player;

/// A hero whom no foe can stop, and no rival can outrun, so that only the routes are on trial.
const CHAMPION: &str = "
    subsystem.finish = false
    creature.hero.stats = { health = 5000, strength = 100, speed = 100, capacity = 200 }
";

fn ways_down(view: &View) -> impl Iterator<Item = Point> {
    let leads =
        |at: &Point| view.map().terrain(*at).and_then(|it| it.stairs()) == Some(Stairs::Down);
    view.map().size().squares(view.position().z).filter(leads)
}

/// Presses a key until its task is done, and deals with whoever interrupts it.
fn persist(player: &mut Player, task: Task, seed: u64) -> Stop {
    let (layer, mut idle) = (player.at().z, 0);
    for _ in 0..1000 {
        let (tick, stop) = (player.view.tick(), player.press(task));
        let case = format!("seed {seed}: {task:?} gave {stop:?} at {}", player.at());
        assert!(!player.was_told("Spikes stab you") || player.was_told("you back"), "{case}");
        let beside =
            player.view.creatures().iter().any(|it| it.position().distance(player.at()) == 1);
        match (&stop, fight(&player.view)) {
            _ if player.at().z != layer => return Stop::Climbed,
            _ if task == Task::Travel(player.at()) => return Stop::Arrived,
            (Stop::Explored { .. } | Stop::Beyond(_) | Stop::Arrived | Stop::AlreadyThere, _) => {
                return stop;
            }
            (
                Stop::TooNear(_) | Stop::UnderFire(_) | Stop::InTheWay(_) | Stop::Reached(_),
                Ok(blow),
            ) => player.act(blow),
            (Stop::InTheWay(_) | Stop::Reached(_), _) | (_, Err(Stop::Risky(_))) if beside => {
                let blocker = player.view.creatures()[0].position();
                player.act(Action::Attack(player.at().direction_to(blocker).unwrap()));
            }
            (Stop::Erratic(_) | Stop::Rooted(_) | Stop::Helpless(_), _) => player.act(Action::Wait),
            _ => {}
        }
        idle = if player.view.tick() == tick { idle + 1 } else { 0 };
        assert!(idle < 2, "{case}, and stalled\n{:?}", player.state);
    }
    panic!("seed {seed}: {task:?} never ends\n{:?}", player.state);
}

fn descend(ruleset: &Ruleset, seed: u64) {
    let mut player = Player::new(GameState::new(ruleset, Setup::seed(seed)).unwrap());
    let (bottom, mut taken) = (player.view.map().size().layers() - 1, BTreeSet::new());
    loop {
        if persist(&mut player, Task::EXPLORE, seed) == Stop::Climbed {
            continue;
        }
        let view = &player.view;
        let next = ways_down(view).find(|at| !taken.contains(at) && route(view, *at).is_some());
        match (next, player.at().z) {
            (_, depth) if depth == bottom => return,
            (Some(stairs), _) => {
                taken.insert(stairs);
                persist(&mut player, Task::Travel(stairs), seed);
                persist(&mut player, Task::Climb(Stairs::Down), seed);
            }
            // A fire may bar the way until it has burnt out.
            (None, _) if view.map().visible().any(|at| view.passing_harm(at).is_some()) => {
                player.act(Action::Wait);
            }
            // A side dungeon leads no further.
            (None, 1) => _ = persist(&mut player, Task::Climb(Stairs::Up), seed),
            (None, _) => {
                let rows = (0..view.map().size().height()).map(|y| view.row(y, player.at().z));
                panic!("seed {seed}: no way down\n{}", rows.collect::<Vec<_>>().join("\n"))
            }
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn exploring_and_travelling_reach_every_level() {
    let sources = standard::sources().with("champion.toml", CHAMPION);
    let ruleset = Ruleset::new(&sources, &standard::registry()).unwrap();
    let seeds = std::env::var("UNDELVE_SEEDS").map_or(1, |it| it.parse().unwrap());
    (0..seeds).for_each(|seed| descend(&ruleset, seed));
}
