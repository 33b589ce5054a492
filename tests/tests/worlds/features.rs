//! What the features make, alone and together.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use undelve_core::content::Footing;
use undelve_core::path::{self, Ground, Moves};
use undelve_core::standard::{Atlas, RockDensity, is_walkable};
use undelve_core::{GameState, Point, Setup, World, WorldBuilder};

use crate::{build, only, rules, standard_game};

static GAMES: LazyLock<Vec<GameState>> = LazyLock::new(|| (0..6).map(standard_game).collect());

fn count(world: &World, z: i32, kind: &str) -> usize {
    world.size().squares(z).filter(|at| world.terrain(*at).kind() == kind).count()
}

fn layer(world: &World, z: i32) -> Vec<&str> {
    world.size().squares(z).map(|at| world.terrain(at).kind()).collect()
}

#[test]
fn the_surface_has_every_biome_and_each_square_is_in_one_named_region() {
    let biomes = "desert field forest island lake mountain river shore side-dungeon swamp town";
    for world in GAMES.iter().map(GameState::world) {
        let regions = world.memory::<Atlas>().unwrap().regions();
        let surface = || regions.iter().filter(|it| it.layer() == 0);
        let found: BTreeSet<_> = surface().map(|it| it.biome()).collect();
        assert_eq!(Vec::from_iter(found).join(" "), biomes, "seed {}", world.seed());
        let mut squares: Vec<_> = surface().flat_map(|it| it.squares()).collect();
        squares.sort();
        assert!(squares.into_iter().eq(world.size().squares(0)));
        assert_eq!(
            regions.iter().map(|it| it.name()).collect::<BTreeSet<_>>().len(),
            regions.len()
        );
        assert_eq!(regions.iter().filter(|it| it.biome() == "level").count(), 10);
        for kind in ["lava", "bridge", "cave-mouth", "road", "sea"] {
            assert!(count(world, 0, kind) > 0, "seed {} has no {kind}", world.seed());
        }
    }
}

#[test]
fn the_levels_have_depth_decoration_and_machinery() {
    for world in GAMES.iter().map(GameState::world) {
        let terrains: BTreeSet<_> = (1..=10).flat_map(|z| layer(world, z)).collect();
        for kind in [
            "chasm",
            "pit",
            "walkway",
            "pillar",
            "tomb",
            "fountain",
            "shelves",
            "deep-water",
            "lava",
            "door",
            "portcullis",
        ] {
            assert!(terrains.contains(kind), "seed {} has no {kind}", world.seed());
        }
        assert_eq!(terrains.iter().filter(|it| it.ends_with("-floor")).count(), 10);
        let containers = world.things().filter(|it| it.has("searchable"));
        let stocked: BTreeSet<_> = containers.map(|it| it.contents().count() > 0).collect();
        assert_eq!(stocked.len(), 2, "some hold an item, and some nothing");
    }
}

#[test]
fn temperature_changes_what_grows_and_freezes() {
    let at = |degrees| {
        let ruleset = rules(&format!("feature.weather.roll.temperature = [{degrees}, {degrees}]"));
        let state = GameState::new(&ruleset, Setup::seed(1)).unwrap();
        assert_eq!(state.world().parameter("temperature"), degrees);
        ["ice", "flowers", "palm", "sea"].map(|kind| count(state.world(), 0, kind) > 0)
    };
    assert_eq!(at(-20), [true, false, false, true]);
    assert_eq!(at(15), [false, true, false, true]);
    assert_eq!(at(50), [false, false, true, true]);
}

#[test]
fn editing_one_feature_does_not_reshuffle_the_others() {
    let edited = GameState::new(&rules("feature.cellars.rooms.most = 9"), Setup::seed(0)).unwrap();
    let (edited, usual) = (edited.world(), GAMES[0].world());
    assert_ne!(layer(edited, 1), layer(usual, 1));
    let walls = |world: &World| layer(world, 8).iter().map(|it| *it == "wall").collect::<Vec<_>>();
    let differing = walls(edited).iter().zip(walls(usual)).filter(|(a, b)| **a != *b).count();
    assert!(differing < 400, "only annexes move with the stairs, not {differing} squares");
    assert_eq!(edited.start(), usual.start());
    assert_eq!(count(edited, 0, "sea"), count(usual, 0, "sea"));
}

const LEVEL: &str = "level = { names = [], wall = 'wall', floor = 'floor', extent = [120, 40] }";

fn dig(feature: &str, seed: u64) -> WorldBuilder {
    let recipe = format!("[world]\nsize = [120, 40, 1]\n{feature}\n{LEVEL}");
    let mut site = WorldBuilder::new(&only(&recipe), Setup::seed(seed));
    site.generate().unwrap();
    site
}

/// How many pieces the squares that are `wanted` make. Each island of rock is a loop in the level.
fn pieces(world: &World, wanted: impl Fn(Point) -> bool) -> usize {
    let mut left: BTreeSet<_> = world.size().squares(0).filter(|at| wanted(*at)).collect();
    let mut pieces = 0;
    while let Some(first) = left.pop_first() {
        let mut todo = vec![first];
        while let Some(at) = todo.pop() {
            todo.extend(at.neighbours().into_iter().filter(|at| left.remove(at)));
        }
        pieces += 1;
    }
    pieces
}

#[test]
fn accreted_rooms_start_in_the_centre_and_get_loops() {
    for loops in [0, 4] {
        let site = dig(&format!("[feature.rooms]\nrooms = {{ most = 14, loops = {loops} }}"), 5);
        let world = site.world();
        let open = |at| is_walkable(world.terrain(at));
        assert!(
            world.size().squares(0).any(|at| open(at) && at.distance(Point::new(60, 20, 0)) <= 4)
        );
        assert_eq!(pieces(world, open), 1);
        assert_eq!(pieces(world, |at| !open(at)), 1 + loops);
        assert_eq!(count(world, 0, "door"), 13 + loops);
    }
}

#[test]
fn nine_points_make_a_cave_that_winds_splits_widens_and_narrows() {
    let feature = "[feature.caves]\npoints = 9\nloops = 3\ngrain = 8\nbrush = [1, 4]\ncaverns = [4, 7]\nsoft = 38\ncrumble = 2";
    let mut site = dig(feature, 2);
    let density = std::mem::take(site.note::<RockDensity>());
    let world = site.world();
    let open = |at| world.terrain(at).footing() == Footing::Firm;
    let cave: Vec<_> = world.size().squares(0).filter(|at| open(*at)).collect();
    assert_eq!(pieces(world, open), 1);
    assert!(pieces(world, |at| !open(at)) > 1, "passages split and merge");
    assert!(cave.iter().any(|at| !open(at.offset(0, -1)) && !open(at.offset(0, 1))), "narrow");
    assert!(
        cave.iter().any(|at| at.neighbours().iter().flat_map(|at| at.neighbours()).all(open)),
        "wide"
    );

    let mean = |squares: Vec<Point>| {
        let densities: Vec<_> = squares.into_iter().filter_map(|at| density.at(at)).collect();
        densities.iter().map(|it| usize::from(*it)).sum::<usize>() / densities.len()
    };
    assert!(
        mean(cave.clone()) + 10 < mean(world.size().squares(0).collect()),
        "it keeps to soft rock"
    );
    let ground = |at| if open(at) { Ground::Open(0) } else { Ground::Wall };
    let winds = |at: &Point| {
        let route = path::route(world.size(), cave[0], *at, Moves::STEPS, ground).unwrap();
        route.cost() > u64::from(at.distance(cave[0])) * 3 / 2 + 5
    };
    assert!(cave.iter().step_by(20).any(winds));
}

/// The monsters of one room of 15 × 10 or 15 × 8 squares, for each of many seeds.
fn populations(rows: usize, changes: &str) -> Vec<Vec<Point>> {
    let map = format!("{}\n", "r".repeat(15)).repeat(rows);
    let ruleset = only(&format!(
        "[world]\nsize = [15, 10, 3]\n{changes}\n\
        [feature.drawn]\nlayers = [0, 2]\nmaps = ['''\n{map}''']\nlegend.r.purpose = 'plain'\n\
        [feature.populate]\norder = 1\nlayers = [1, 2]\ntable = 'test'\nsquares_each = 75\nchance = 33\n\
        spacing = 2\nclear_of_start = 0\nclear_of_stairs = 0\n\
        [table.test]\ndummy = 1\nmoth.from = 2"
    ));
    let monsters = |seed| {
        let state = GameState::new(&ruleset, Setup::seed(seed)).unwrap();
        assert!(state.world().creatures_on(1).all(|it| it.kind() == "dummy"), "moths live deeper");
        state.world().creatures_on(1).map(|it| it.position()).collect()
    };
    (0..100).map(monsters).collect()
}

#[test]
fn a_room_holds_one_monster_for_75_squares_and_the_dice_decide_the_fraction() {
    assert!(populations(10, "").iter().all(|room| room.len() == 2));
    // 120 squares are 1.6 monsters.
    let sizes: Vec<_> = populations(8, "").iter().map(Vec::len).collect();
    assert!(sizes.iter().all(|size| (1..=2).contains(size)));
    assert!((145..=175).contains(&sizes.iter().sum::<usize>()));
}

#[test]
fn however_high_the_spawn_rate_monsters_keep_their_distance() {
    for room in populations(10, "parameters.spawn-rate = 1000000") {
        assert!(room.len() > 4);
        assert!(room.iter().all(|a| room.iter().all(|b| a == b || a.distance(*b) > 2)));
    }
}

#[test]
fn nothing_threatens_the_start() {
    for state in GAMES.iter() {
        let (world, hero) = (state.world(), crate::hero(state));
        assert!(world.creatures_near(world.start(), 12).all(|it| !it.is_foe_of(hero)));
    }
}

#[test]
fn a_feature_can_turn_on_a_subsystem() {
    let stabs = |features: &str| {
        let recipe = format!(
            "subsystem.spikes.dormant = true\n{features}\n[world]\nsize = [1, 1, 1]\n\
            [feature.drawn]\nmaps = ['@']\nlegend.'@'.kinds = ['lowered-spikes']"
        );
        let state = undelve_core::testkit::play(
            &build(&recipe, Setup::seed(0)).unwrap(),
            &"wait;".repeat(6),
        );
        crate::wounds(crate::hero(&state)) > 0
    };
    assert!(!stabs("") && stabs("feature.parameters.awaken = ['spikes']"));
}

/// No number that content can give a feature panics or hangs it.
#[test]
fn extreme_parameters_end_in_a_world_or_an_error() {
    let template = "
        feature.shore.reach = [N, N]
        feature.lake = { reach = [N, N], latitude = [N, N] }
        feature.upper-river = { width = N, bridges = N }
        feature.ruin = { extent = [N, N], distance = N }
        feature.climate = { spread = N, variation = N }
        feature.sanctum.rooms = { most = N, corridor = [N, N], loops = N }
        feature.cellars.level.extent = [N, N]
        feature.hollows = { points = N, loops = N, grain = N, brush = [N, N], caverns = [N, N], crumble = N }
        feature.canal = { width = [N, N], bridges = N }
        feature.moss = { grain = N, bands = [['lava', N], ['chasm', N]] }
        feature.mend.least = N
        feature.monsters = { squares_each = N, spacing = N }
    ";
    let size = undelve_core::Size::new(48, 32, 6).unwrap();
    let lines: Vec<_> = template.trim().lines().collect();
    for (few, number) in lines.chunks(2).flat_map(|few| [(few, "0"), (few, "255")]) {
        let ruleset = rules(&few.join("\n").replace('N', number));
        if let Ok(state) = GameState::new(&ruleset, Setup::seed(1).size(size)) {
            assert_eq!(crate::audit::audit(state.world()), Ok(()), "{few:?} at {number}");
        }
    }
}
