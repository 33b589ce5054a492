//! `world`

use anyhow::Result;
use serde_json::json;
use undelve_core::{GameState, Point, Setup};

use crate::console::{Console, Status};
use crate::options::Game;

/// Print the world that a seed gives
#[derive(clap::Args)]
pub struct World {
    /// The seed
    #[arg(long, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    game: Game,
}

impl World {
    pub fn run(self, console: &Console) -> Result<Status> {
        let state = GameState::new(&self.game.ruleset()?, Setup::seed(self.seed))?;
        let (size, Point { x, y, z }) = (state.world().size(), state.world().start());
        let layer = |z| {
            let view = state.overview(Point::new(0, 0, z));
            (0..size.height()).map(|y| view.row(y, z)).collect::<Vec<_>>()
        };
        let layers: Vec<_> = (0..size.layers()).map(layer).collect();
        let text: Vec<_> = layers.iter().map(|rows| rows.join("\n")).collect();
        let layers: Vec<_> = layers.iter().map(|rows| json!({"glyphs": rows})).collect();
        console.print(&json!({"start": [x, y, z], "layers": layers}), text.join("\n\n"))?;
        Ok(Status::Success)
    }
}
