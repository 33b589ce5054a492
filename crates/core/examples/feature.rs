//! A world feature of your own, added to the standard game: a ring of standing stones in town.

use serde::Deserialize;
use undelve_core::content::KindName;
use undelve_core::{Direction, Fault, Feature, GameState, Ruleset, Setup, WorldBuilder, standard};

const CONTENT: &str = r##"
    [scenery.menhir]
    glyph = "0"
    colour = "#b8b8d0"

    [feature.henge]
    order = 900
    stone = "menhir"
    radius = 2
"##;

#[derive(Deserialize)]
struct Henge {
    /// A misspelt name is reported with its file and line, because this is not a plain string.
    stone: KindName,
    radius: u8,
}

impl Feature for Henge {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let centre = site.world().start();
        for way in Direction::ALL {
            let at = (0..self.radius).fold(centre, |at, _| at.step(way));
            // These dice are the feature's own, so adding it reshuffles nothing else.
            if site.world().is_vacant(at) && site.dice().chance(90) {
                site.spawn(&self.stone, at)?;
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = standard::registry().feature::<Henge>("henge");
    let ruleset = Ruleset::new(&standard::sources().with("henge.toml", CONTENT), &registry)?;
    let state = GameState::new(&ruleset, Setup::seed(7))?;
    println!("{state:?}");
    assert!(state.world().things().any(|thing| thing.kind() == "menhir"));
    Ok(())
}
