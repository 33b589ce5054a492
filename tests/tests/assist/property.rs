//! With no foe about, an activity costs no health that could have been foreseen and avoided, and
//! one that takes no turn gives a true reason. Both are judged against the world, not the view.

use std::collections::{BTreeMap, BTreeSet};

use undelve_core::assist::{Activity, Stop, Task};
use undelve_core::content::{Class, Footing, Stairs};
use undelve_core::event::{Afflicted, Harmed, Manner, Moved};
use undelve_core::{Dice, Direction, HeroId, Point, Thing, World, try_step};

use crate::player::{Player, scene};

const CASES: u64 = 1500;
const CONDITIONS: [&str; 11] = [
    "levitating",
    "levitating",
    "levitating",
    "confused",
    "entangled",
    "stunned",
    "badly-poisoned",
    "burning",
    "hasted",
    "slowed",
    "blinded",
];

/// A level strewn with hazards, and a hero with wounds and conditions who has blundered about in it.
fn generate(dice: &mut Dice) -> Option<Player> {
    let palettes =
        ["......#+}", "....}}}}}", "......_^,\"#", ".....::~~#", "........#+}:~_^,\"OwDG"];
    let palette: Vec<_> = dice.pick(&palettes)?.chars().collect();
    let mut rows: Vec<Vec<char>> =
        (0..6).map(|_| (0..16).map(|_| *dice.pick(&palette).unwrap()).collect()).collect();
    rows[dice.roll(0..=5) as usize][dice.roll(8..=15) as usize] = '>';
    rows[dice.roll(0..=5) as usize][dice.roll(0..=7) as usize] = '@';
    let drawing: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    let mut scenario =
        scene(&drawing.join("\n")).key('w', "sword").above(&"................\n".repeat(6));
    if dice.chance(30) {
        scenario = scenario.carrying("potion-of-antidote");
    }
    let mut player = Player::of(&scenario);
    player.hurt(dice.roll(0..=30) * dice.roll(0..=1));
    for _ in 0..dice.roll(0..=2) {
        player.afflict(dice.pick(&CONDITIONS)?, dice.roll(1..=14).unsigned_abs());
    }
    for _ in 0..dice.roll(0..=8) {
        let step = undelve_core::Action::Move(*dice.pick(&Direction::ALL)?);
        if try_step(&player.state, step.clone()).is_ok() {
            player.act(step);
        }
    }
    player.view.is_due().then_some(player)
}

fn task(dice: &mut Dice) -> Task {
    match dice.roll(0..=5) {
        0 | 1 => Task::EXPLORE,
        2 => Task::Travel(Point::new(dice.roll(0..=15), dice.roll(0..=5), 0)),
        3 => Task::Climb(Stairs::Down),
        4 => Task::Run(*dice.pick(&Direction::ALL).unwrap()),
        _ => Task::Rest,
    }
}

fn hero(player: &Player) -> Thing<'_> {
    player.state.world().hero(HeroId::FIRST).unwrap()
}

/// Whether someone with no conditions could stay on a square for ever.
fn is_safe(world: &World, at: Point) -> bool {
    let terrain = world.terrain(at);
    terrain.footing() == Footing::Firm
        && !terrain.acts_underfoot()
        && world.lying_at(at).all(|it| it.class() != Class::Trap && it.kind() != "test-nettles")
}

/// The known squares that the hero could walk to safely, if no one stood in the way.
fn walkable(player: &Player) -> BTreeSet<Point> {
    let (world, me) = (player.state.world(), hero(player));
    let enters =
        |at| me.has_discovered(at) && (is_safe(world, at) || world.terrain(at).kind() == "door");
    let (mut reached, mut edge) = (BTreeSet::from([me.position()]), vec![me.position()]);
    while let Some(from) = edge.pop() {
        let next = from.neighbours().into_iter().filter(|to| world.no_corner_between(from, *to));
        edge.extend(next.filter(|to| enters(*to) && reached.insert(*to)));
    }
    reached
}

/// Plays the waits after which nothing timed is left, and says whether the hero lives.
fn survives_waiting(player: &Player) -> bool {
    let mut player = player.clone();
    while !player.state.is_over()
        && hero(&player).doses().iter().any(|it| it.turns_left().is_some())
    {
        player.play("wait");
    }
    !player.state.is_over()
}

fn is_true(stop: &Stop, task: Task, player: &Player) -> bool {
    let (world, me, map) = (player.state.world(), hero(player), player.view.map());
    let (here, walkable) = (me.position(), walkable(player));
    let stairs =
        |at: &Point| me.has_discovered(*at) && world.terrain(*at).stairs() == Some(Stairs::Down);
    let wanted = |at: &Point| match task {
        Task::Travel(goal) => *at == goal,
        Task::Climb(_) => stairs(at),
        _ => {
            let sword = me.sees(*at) && world.lying_at(*at).any(|it| it.kind() == "sword");
            map.is_frontier(*at) || (sword && player.holds("sword") == 0)
        }
    };
    let ahead = |way: Direction| here.step(way);
    match (stop, task) {
        (Stop::Erratic(_), _) => me.is("confused"),
        (Stop::Rooted(_), _) => me.is("entangled"),
        (Stop::Helpless(_), _) => me.is("stunned"),
        // Resting mends a little between burns, which the hero cannot count on.
        (Stop::Fatal(_), _) => !survives_waiting(player) || (me.is("burning") && me.health() <= 28),
        (Stop::Curable { .. }, _) => {
            me.conditions().any(|it| it.has("poison")) && player.holds("potion-of-antidote") > 0
        }
        (Stop::Unsafe(_) | Stop::Risky(_), _) => !is_safe(world, here),
        (Stop::Stranded(_), _) => {
            let free = |at: &&Point| {
                at.distance(here) == 1
                    && world.is_vacant(**at)
                    && world.no_corner_between(here, **at)
            };
            !is_safe(world, here) && !walkable.iter().any(|at| free(&at))
        }
        (Stop::NoNeed, Task::Rest) => me.health() == me.max_health(),
        (Stop::Explored { .. } | Stop::Beyond(_) | Stop::NoWay | Stop::WayCrosses(_), _) => {
            !walkable.iter().any(wanted)
        }
        (Stop::NoStairs(_), _) => !world.size().squares(here.z).any(|at| stairs(&at)),
        (Stop::AlreadyThere, Task::Travel(goal)) => here == goal,
        (Stop::Reached(_), Task::Travel(goal)) => world.creature_at(goal).is_some(),
        (Stop::StopsAt(_), Task::Travel(goal)) => here.distance(goal) == 1 && !is_safe(world, goal),
        (Stop::StopsAt(_), Task::Run(way)) => {
            !is_safe(world, ahead(way)) || !world.no_corner_between(here, ahead(way))
        }
        (Stop::InTheWay(_), Task::Run(way)) => world.creature_at(ahead(way)).is_some(),
        (Stop::Edge, Task::Run(way)) => !world.size().contains(ahead(way)),
        _ => false,
    }
}

#[test]
fn activities_cost_no_avoidable_health_and_give_true_reasons() {
    let (mut refusals, mut steps, mut escapes) = (BTreeMap::new(), 0, 0);
    for seed in 0..CASES {
        let dice = &mut Dice::new(seed, 0, "activities");
        let Some(mut player) = generate(dice) else { continue };
        let (task, start) = (task(dice), player.clone());
        let case = |player: &Player| {
            format!("seed {seed}: {task:?} played {:?} from\n{:?}", player.played, start.state)
        };
        let (mut activity, began_safe) =
            (Activity::new(task), is_safe(start.state.world(), start.at()));
        (player.played, player.told) = Default::default();
        let stop = loop {
            let before = player.clone();
            match activity.next(&player.view, &mut player.memory) {
                Ok(action) => player.act(action),
                Err(stop) => break stop,
            }
            // The only harm is what conditions that the hero had would have done on any square.
            let report = player.state.report();
            let ails = |how: &str| match how {
                "fire" => {
                    hero(&before).is("burning") && is_safe(player.state.world(), player.at())
                        || hero(&before).is("burning") && hero(&player).is("levitating")
                }
                how => {
                    how == "poison"
                        && (player.holds("potion-of-antidote") == 0
                            || !is_safe(before.state.world(), before.at())
                            || hero(&before).is("stunned"))
                }
            };
            assert!(report.all::<Harmed>().all(|it| ails(&it.cause.how)), "{}", case(&player));
            assert!(report.all::<Moved>().all(|it| it.manner != Manner::Fall), "{}", case(&player));
            // Coming round from a stun leaves one steady, which does only good.
            assert!(
                report.all::<Afflicted>().all(|it| it.condition == "steady"),
                "{}",
                case(&player)
            );
            assert!(!player.was_told("cannot move") || task == Task::Rest, "{}", case(&player));
            assert!(hero(&player).health() > 0 || !began_safe, "{}", case(&player));
        };
        assert_ne!(stop, Stop::Paused, "{}", case(&player));
        if player.played.is_empty() {
            assert!(is_true(&stop, task, &player), "{stop:?} is untrue: {}", case(&player));
            let reason: String =
                format!("{stop:?}").chars().take_while(char::is_ascii_alphabetic).collect();
            *refusals.entry(reason).or_insert(0) += 1;
        } else {
            // It leaves the hero nowhere worse than it found them.
            let ends_safe = is_safe(player.state.world(), player.at());
            assert!(ends_safe || !began_safe, "{stop:?}: {}", case(&player));
            escapes += usize::from(ends_safe && !began_safe);
            steps += player.played.len();
        }
    }
    let reasons = ["Erratic", "Rooted", "Helpless", "Fatal", "Curable", "Unsafe", "NoWay"];
    assert!(reasons.iter().all(|it| refusals.contains_key(*it)), "{refusals:?}");
    assert!(steps > 5000 && escapes > 30, "{steps} steps and {escapes} escapes");
}
