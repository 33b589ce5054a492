//! `world`: the layers that a seed gives, as text, JSON or a picture.

mod layer;
mod picture;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use undelve_core::content::Stairs;
use undelve_core::game::Survey;
use undelve_core::{Game, GameState, Point, Setup, Size, WorldBuilder};

use super::console::{Console, Status};
use super::options;
use super::output::claim;
use crate::command::ContentOptions;
use crate::files::write_file;
use layer::LayerMap;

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
    content: ContentOptions,
}

impl World {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let existing = claim(&self.png, self.force)?;
        let setup = self.size.into_iter().fold(Setup::seed(self.seed), Setup::size);
        let mut builder =
            WorldBuilder::new(&options::ruleset(&self.content, game, console)?, setup);
        builder.generate()?;
        let survey = game.survey(&mut builder);
        ensure!(!self.density || survey.density.is_some(), "this game's rock has no density");
        let state = builder.begin()?;
        let layers: Vec<_> =
            (0..state.world().size().layers()).map(|z| LayerMap::new(&state, z, &survey)).collect();

        if let Some(file) = &self.png {
            let png = picture::png(&layers, self.density.then_some(&survey))?;
            write_file(file, &png, existing)?;
            console.tell(format_args!("Wrote {}", file.display()))?;
        }
        if console.is_json() {
            console.print(&json(&state, &layers, &survey), "")?;
        } else if self.png.is_none() {
            layers.iter().try_for_each(|map| console.tell(map))?;
        }
        Ok(Status::Success)
    }
}

fn json(state: &GameState, layers: &[LayerMap], survey: &Survey) -> Value {
    let (world, size) = (state.world(), state.world().size());
    let triple = |Point { x, y, z }| [x, y, z];
    let squares = (0..size.layers()).flat_map(|z| size.squares(z));
    let stairs: Vec<_> = (squares.filter(|at| world.terrain(*at).stairs() == Some(Stairs::Down)))
        .map(|at| [at, at.below()].map(triple))
        .collect();
    let layer = |(z, map): (i32, &LayerMap)| {
        let digit =
            |x, y| if (survey.is_walkable)(world.terrain(Point::new(x, y, z))) { '1' } else { '0' };
        let walkable = |y| (0..size.width()).map(|x| digit(x, y)).collect::<String>();
        json!({
            "glyphs": (0..size.height()).map(|y| map.view.row(y, z)).collect::<Vec<_>>(),
            "walkable": (0..size.height()).map(walkable).collect::<Vec<_>>(),
        })
    };
    let mut json = Value::from(survey.facts.clone());
    json["start"] = json!(triple(world.start()));
    json["stairs"] = json!(stairs);
    json["layers"] = (0..).zip(layers).map(layer).collect();
    json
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
