//! One layer with a title, cropped to the part that is not solid rock.

use std::fmt;
use std::ops::Range;

use undelve_core::game::Survey;
use undelve_core::{GameState, Point, View};

pub struct LayerMap {
    pub title: String,
    pub view: View,
    pub layer: i32,
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl LayerMap {
    pub fn new(state: &GameState, layer: i32, survey: &Survey) -> Self {
        let (world, size) = (state.world(), state.world().size());
        let open: Vec<_> =
            size.squares(layer).filter(|at| !world.terrain(*at).is_opaque()).collect();
        let span = |part: fn(&Point) -> i32, length: i32| {
            let (first, last) = (open.iter().map(part).min(), open.iter().map(part).max());
            first.zip(last).map_or(0..0, |(first, last)| (first - 1).max(0)..(last + 2).min(length))
        };
        let title = match survey.layer_names.get(&layer) {
            Some(name) => format!("Layer {layer}: {name}"),
            None => format!("Layer {layer}"),
        };
        let (columns, rows) = (span(|at| at.x, size.width()), span(|at| at.y, size.height()));
        Self { title, view: state.overview(Point::new(0, 0, layer)), layer, columns, rows }
    }

    /// Whether a square is so deep in the rock that no one could see it.
    pub fn is_buried(&self, at: Point) -> bool {
        let is_wall = |at| self.view.map().terrain(at).is_none_or(|it| it.is_opaque());
        self.layer > 0 && is_wall(at) && at.neighbours().into_iter().all(is_wall)
    }
}

impl fmt::Display for LayerMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} (from {},{})", self.title, self.columns.start, self.rows.start)?;
        for y in self.rows.clone() {
            let row: String = (0..)
                .zip(self.view.row(y, self.layer).chars())
                .filter(|(x, _)| self.columns.contains(x))
                .map(
                    |(x, glyph)| {
                        if self.is_buried(Point::new(x, y, self.layer)) { ' ' } else { glyph }
                    },
                )
                .collect();
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}
