//! The parts, in games that share no name with the standard one.

mod alone;
mod endless;
mod manual;
mod progress;
mod steering;

use undelve_core::{GameState, HeroId, Ruleset, Sources, Thing, parts};

const BASE: &str = "
    world = { size = [60, 30, 3], fill = 'granite' }
    terrain.granite = { footing = 'solid', opaque = true }
    terrain.slab = {}
    creature.hero = { side = 'us', stats.health = 50 }
    creature.imp = { side = 'them', stats.health = 20 }
    side = { us = {}, them.foes = ['us'] }
";

fn sources(toml: &str) -> Sources {
    Sources::new().with("base.toml", BASE).built_in().with("game.toml", toml)
}

fn rules(toml: &str) -> Ruleset {
    Ruleset::new(&sources(toml), &parts::registry()).unwrap_or_else(|why| panic!("{why}"))
}

fn hero(state: &GameState) -> Thing<'_> {
    state.world().hero(HeroId::FIRST).unwrap()
}

fn find<'a>(state: &'a GameState, kind: &str) -> Thing<'a> {
    state.world().things().find(|it| it.kind() == kind).unwrap()
}

/// A game begun on a drawn map, in which `#` is granite, `i` an imp, and all else a slab.
fn drawn(ruleset: &Ruleset, map: &str, pack: &[&str]) -> GameState {
    let rows: Vec<_> = map.lines().map(str::trim).collect();
    let size = undelve_core::Size::new(rows[0].len() as u32, rows.len() as u32, 1).unwrap();
    let mut site =
        undelve_core::WorldBuilder::new(ruleset, undelve_core::Setup::seed(1).size(size));
    for (at, symbol) in size.squares(0).zip(rows.concat().chars()).filter(|(_, it)| *it != '#') {
        site.set_terrain(at, "slab").unwrap();
        match symbol {
            'i' => _ = site.spawn("imp", at).unwrap(),
            '@' => {
                site.set_start(at).unwrap();
                pack.iter().for_each(|kind| _ = site.spawn(kind, at).unwrap());
            }
            _ => {}
        }
    }
    let take = |state, _| undelve_core::try_step(&state, undelve_core::Action::Take(0)).unwrap();
    pack.iter().fold(site.begin().unwrap(), take)
}
