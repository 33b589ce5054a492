//! The parts' features, building levels during play.

use undelve_core::assist::{Activity, PlayerMemory, Task};
use undelve_core::content::Stairs;
use undelve_core::event::Faulted;
use undelve_core::parts::worlds::{Atlas, components, is_walkable, squares_with};
use undelve_core::{GameState, HeroId, Setup, try_step};

use crate::{hero, rules};

fn start(level: &str, seed: u64) -> GameState {
    let ruleset = rules(&format!(
        "world = {{ size = [40, 22, 2], endless = true }}
        recall = {{ turns = 5, cost = 'hour' }}
        light = {{ stat = 'glow' }}
        stat.glow.default = 5
        tags.hour = ''
        item = {{ glass.tags = ['hour'], gem = {{}} }}
        table.loot = {{ glass = 1, gem = 1 }}
        terrain = {{ rise.stairs = 'up', pit.stairs = 'down', moss = {{}} }}
        [feature]
        {level} = {{ layers = [0, -1], level = {{ wall = 'granite', floor = 'slab' }} }}
        start.order = 1
        stairs = {{ order = 2, layers = [1, -1], up = 'rise', down = 'pit' }}
        blotches = {{ order = 3, layers = [0, -1], grain = 4, bands = [['moss', 20]] }}
        mend = {{ order = 4, layers = [0, -1] }}
        chart = {{ order = 5, layers = [0, -1] }}
        scatter = {{ order = 6, layers = [0, -1], table = 'loot', draws = [4, 4] }}"
    ));
    GameState::new(&ruleset, Setup::seed(seed)).unwrap()
}

/// Explores until it finds the stairs, as a player's keys would.
fn descend(mut state: GameState, memory: &mut PlayerMemory) -> GameState {
    let from = hero(&state).position().z;
    for task in
        [Task::Climb(Stairs::Down), Task::Explore { gather: false }].into_iter().cycle().take(200)
    {
        let mut activity = Activity::new(task);
        loop {
            let view = state.view(HeroId::FIRST).unwrap();
            memory.note(&view);
            let Ok(action) = activity.next(&view, memory) else { break };
            state = try_step(&state, action).unwrap();
            assert_eq!(state.report().all::<Faulted>().next(), None);
            if hero(&state).position().z > from {
                return state;
            }
        }
    }
    panic!("there is no way down: {state:?}");
}

#[test]
fn rooms_and_caves_go_on_without_end_and_a_player_finds_the_way_in_the_dark() {
    for (level, seed) in [("rooms", 1), ("rooms", 2), ("caves", 1), ("caves", 2)] {
        let (mut state, mut memory) = (start(level, seed), PlayerMemory::default());
        for depth in 1..=10 {
            state = descend(state, &mut memory);
            let (world, size) = (state.world(), state.world().size());
            assert_eq!(size.depths(), depth..depth + 2);
            let open = squares_with(world, depth + 1, is_walkable);
            assert!(open.len() > 100 && components(size, &open).len() == 1, "{state:?}");
            assert!(world.lying_on(depth + 1).all(|it| it.kind() == "gem"));
            assert_eq!(world.memory::<Atlas>().unwrap().regions().len(), 2);
            state.check_invariants().unwrap();
        }
    }
}
