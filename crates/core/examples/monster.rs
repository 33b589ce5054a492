//! A new monster in TOML only. The same file in a folder plays with `undelve --content FOLDER`.

use undelve_core::{GameState, Ruleset, Setup, standard};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sources = standard::sources().with("monster.toml", include_str!("monster.toml"));
    let state = GameState::new(&Ruleset::new(&sources, &standard::registry())?, Setup::seed(1))?;
    let found: Vec<_> = state.world().things().filter(|it| it.kind() == "ink-weasel").collect();
    found.iter().for_each(|weasel| println!("{weasel:?}"));
    assert!(!found.is_empty());
    Ok(())
}
