//! The rooms that take two timelines, as seeds build them, each opened by playing it.

use std::collections::BTreeSet;

use undelve_core::testkit::play;
use undelve_core::{
    Action, GameState, Navigator, Point, Ruleset, Setup, Size, WorldBuilder, standard, try_step,
};

use crate::{rules, view};

fn squares_of(state: &GameState, kind: &str) -> Vec<Point> {
    let world = state.world();
    let things = world.lying_on(2).filter(|it| it.kind() == kind).map(|it| it.position());
    things.chain(world.size().squares(2).filter(|at| world.terrain(*at).kind() == kind)).collect()
}

/// A world with no one else on level 2, and the hero on a thing of some kind there.
fn starting_on(ruleset: &Ruleset, seed: u64, kind: &str) -> Option<GameState> {
    let mut site =
        WorldBuilder::new(ruleset, Setup::seed(seed).size(Size::new(72, 48, 4).unwrap()));
    site.generate().unwrap();
    let others: Vec<_> = site.world().creatures_on(2).map(|it| it.id()).collect();
    others.into_iter().for_each(|id| site.remove(id).unwrap());
    let start = site.world().lying_on(2).find(|it| it.kind() == kind)?.position();
    site.set_start(start).unwrap();
    Some(site.begin().unwrap())
}

fn walk(mut state: GameState, arrived: impl Fn(Point) -> bool) -> GameState {
    while !arrived(view(&state).position()) {
        let (here, all) = (view(&state).position(), state.overview(view(&state).position()));
        let next = Navigator::new(&all).nearest(&arrived).unwrap().ahead(here)[0];
        state = try_step(&state, Action::Move(here.direction_to(next).unwrap())).unwrap();
    }
    state
}

fn chest_in_reach(state: &GameState, near: Point) -> bool {
    let chest = squares_of(state, "chest").into_iter().min_by_key(|at| at.distance(near)).unwrap();
    Navigator::new(&state.overview(view(state).position())).to(chest).is_some()
}

#[test]
fn an_echo_holds_one_plate_while_its_hero_walks_to_the_other() {
    let (ruleset, mut shapes) = (rules("feature.twin-plates.chance = 100"), BTreeSet::new());
    for (seed, start) in
        (0..10).filter_map(|seed| Some((seed, starting_on(&ruleset, seed, "pressure-plate")?)))
    {
        let [one, other] = squares_of(&start, "pressure-plate")[..] else { panic!("seed {seed}") };
        shapes.insert((one.manhattan(other), one.distance(other)));
        let alone = walk(start.clone(), |at| at == other);
        assert!(!chest_in_reach(&alone, one), "seed {seed}");
        let twice =
            walk(play(&start, &format!("{} rewind 8", "wait;".repeat(8))), |at| at == other);
        assert!(chest_in_reach(&twice, one), "seed {seed}: {twice:?}");
    }
    assert_eq!(shapes.len(), 3);
}

#[test]
fn amber_keeps_one_door_open_while_its_key_comes_back() {
    let (ruleset, mut played) =
        (rules("feature.twin-doors.chance = 100\nfeature.twin-plates.chance = 0"), 0);
    for (seed, start) in
        (0..8).filter_map(|seed| Some((seed, starting_on(&ruleset, seed, "brass-key")?)))
    {
        let key = view(&start).position();
        let amber = squares_of(&start, "bead-of-amber")
            .into_iter()
            .min_by_key(|at| at.distance(key))
            .unwrap();
        let mut doors = squares_of(&start, "brass-door");
        let all = start.overview(key);
        doors.sort_by_key(|door| {
            Navigator::new(&all).nearest(|at| at.manhattan(*door) == 1).is_none()
        });
        let unlock = |state, door: Point| {
            let state = walk(state, |at| at.manhattan(door) == 1);
            play(&state, &view(&state).position().direction_to(door).unwrap().to_string())
        };
        let opened = unlock(walk(play(&start, "take"), |at| at == amber), doors[0]);
        assert!(!view(&opened).pack().iter().any(|it| it.has("brass")), "seed {seed}");
        let slot = view(&opened).stacks().iter().find(|it| it.item.has("amber")).unwrap().slot;
        let back = play(&opened, &format!("{}; rewind 2", standard::throw(slot, doors[0])));
        assert!(!chest_in_reach(&back, doors[1]), "seed {seed}");
        assert!(chest_in_reach(&unlock(back, doors[1]), doors[1]), "seed {seed}");
        played += 1;
    }
    assert!(played >= 5);
}
