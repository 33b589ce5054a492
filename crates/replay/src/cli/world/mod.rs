//! `world`: the layers that a seed gives, as text, JSON or a picture.

mod picture;
mod sheet;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use undelve_core::content::Stairs;
use undelve_core::standard::{Atlas, Region, RockDensity, is_walkable};
use undelve_core::{GameState, Point, Setup, Size, WorldBuilder};
use undelve_replay::files::write_file;

use crate::console::{Console, Status};
use crate::options::Game;
use crate::output::claim;
use sheet::Sheet;

/// Print the world that a seed gives
#[derive(clap::Args)]
pub struct World {
    /// The seed
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Another size than the content's, such as 120x80x6
    #[arg(long, value_name = "WxHxLAYERS", value_parser = size)]
    size: Option<Size>,
    /// Draw the layers in a picture, instead of printing them as text
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Shade the rock of caves by its density: the lighter, the harder
    #[arg(long, requires = "png")]
    density: bool,
    /// Replace the picture if it exists
    #[arg(long, requires = "png")]
    force: bool,
    #[command(flatten)]
    game: Game,
}

impl World {
    pub fn run(self, console: &Console) -> Result<Status> {
        let existing = claim(&self.png, self.force)?;
        let setup = self.size.into_iter().fold(Setup::seed(self.seed), Setup::size);
        let mut builder = WorldBuilder::new(&self.game.ruleset()?, setup);
        builder.generate()?;
        let density = std::mem::take(builder.note::<RockDensity>());
        let state = builder.begin()?;
        let sheets: Vec<_> =
            (0..state.world().size().layers()).map(|z| Sheet::new(&state, z)).collect();

        if let Some(file) = &self.png {
            let png = picture::png(&sheets, self.density.then_some(&density))?;
            write_file(file, &png, existing)?;
            console.tell(format_args!("Wrote {}", file.display()))?;
        }
        if console.is_json() {
            console.print(&json(&state, &sheets), "")?;
        } else if self.png.is_none() {
            sheets.iter().try_for_each(|sheet| console.tell(sheet))?;
        }
        Ok(Status::Success)
    }
}

fn json(state: &GameState, sheets: &[Sheet]) -> Value {
    let (world, size) = (state.world(), state.world().size());
    let triple = |Point { x, y, z }| [x, y, z];
    let squares = (0..size.layers()).flat_map(|z| size.squares(z));
    let stairs: Vec<_> = (squares.filter(|at| world.terrain(*at).stairs() == Some(Stairs::Down)))
        .map(|at| [at, at.below()].map(triple))
        .collect();
    let layer = |(z, sheet): (i32, &Sheet)| {
        let digit = |x, y| if is_walkable(world.terrain(Point::new(x, y, z))) { '1' } else { '0' };
        let walkable = |y| (0..size.width()).map(|x| digit(x, y)).collect::<String>();
        json!({
            "glyphs": (0..size.height()).map(|y| sheet.view.row(y, z)).collect::<Vec<_>>(),
            "walkable": (0..size.height()).map(walkable).collect::<Vec<_>>(),
        })
    };
    let region = |it: &Region| json!({"name": it.name(), "biome": it.biome(), "layer": it.layer(), "area": it.area()});
    json!({
        "start": triple(world.start()),
        "stone": world.things().find(|it| it.has("stone")).map(|it| triple(it.position())),
        "stairs": stairs,
        "layers": (0..).zip(sheets).map(layer).collect::<Vec<_>>(),
        "regions": world.memory().into_iter().flat_map(Atlas::regions).map(region).collect::<Vec<_>>(),
    })
}

fn size(text: &str) -> Result<Size, String> {
    let numbers: Option<Vec<u32>> =
        text.split(['x', 'X', '×', ',']).map(|it| it.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[width, height, layers]) => {
            Size::new(width, height, layers).map_err(|why| why.to_string())
        }
        _ => Err("write the width, height and layers, such as 96x64x11".into()),
    }
}
