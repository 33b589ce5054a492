//! Where on its layer a drawn map goes.

use serde::Deserialize;
use undelve_core::content::Footing;
use undelve_core::{Dice, Fault, Point};

use super::super::tools::{Rect, Site};
use super::{Drawing, Legend};

/// The symbol of the square outside an annex from which it is entered.
pub(super) const ENTRANCE: char = '?';

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    /// In the north-west corner, as drawn.
    #[default]
    Origin,
    /// Near the middle, and mirrored at random.
    Middle,
    /// With its middle this many columns and rows from the layer's, toward a random corner. It is
    /// drawn for the north-west, and mirrored for the others.
    Aside([u8; 2]),
    /// In the rock beside a chamber, turned to fit. A level with no room for it goes without.
    Annex,
}

impl Place {
    pub fn position(
        self,
        site: &mut Site<'_>,
        drawing: &Drawing,
        legend: &Legend,
    ) -> Result<Option<Drawing>, Fault> {
        let block = Rect::bounding(drawing.iter().map(|(at, _)| *at).chain([site.bounds().corner]));
        let Rect { width, height, .. } = block.unwrap_or(site.bounds());
        let (layer, dice) = (site.bounds(), site.dice());
        let mut flips = [dice.chance(50), dice.chance(50)];
        let (centre, room) = match self {
            Self::Annex => return annex(site, drawing, legend),
            Self::Origin => {
                flips = [false; 2];
                (Point { x: width / 2, y: height / 2, ..layer.corner }, layer)
            }
            Self::Middle => (
                layer
                    .centre()
                    .offset(stray(dice, layer.width / 10), stray(dice, layer.height / 10)),
                layer.grown(-2),
            ),
            Self::Aside(away) => {
                let [dx, dy] =
                    [0, 1].map(|axis| i32::from(away[axis]) * if flips[axis] { 1 } else { -1 });
                (layer.centre().offset(dx, dy), layer.grown(-2))
            }
        };
        if width > room.width || height > room.height {
            return Err(Fault::new(format!("there is no room for a map of {width} × {height}")));
        }
        let corner = Rect::around(centre, width, height).fitted(room).corner;
        let mirrored = |flip, n, length| if flip { length - 1 - n } else { n };
        let place = |at: Point| {
            corner.offset(mirrored(flips[0], at.x, width), mirrored(flips[1], at.y, height))
        };
        Ok(Some(drawing.iter().map(|(at, symbol)| (place(*at), *symbol)).collect()))
    }
}

/// Never far, so that a town stays over the levels however wide the world is.
fn stray(dice: &mut Dice, most: i32) -> i32 {
    dice.roll(-most.min(10)..=most.min(10))
}

fn annex(
    site: &mut Site<'_>,
    drawing: &Drawing,
    legend: &Legend,
) -> Result<Option<Drawing>, Fault> {
    let entrance = drawing.iter().find(|(_, symbol)| *symbol == ENTRANCE);
    let (anchor, _) = entrance
        .ok_or_else(|| Fault::new(format!("an annex needs a {ENTRANCE} outside its way in")))?;
    let z = site.layer();
    let mut spots = site.bare_floor(z);
    spots.retain(|at| at.sides().into_iter().any(|at| site.is_rock(at)));
    site.dice().shuffle(&mut spots);
    let turned = |spot: Point, quarters: usize| {
        drawing.iter().map(move |(at, symbol)| {
            let (x, y) = (at.x - anchor.x, at.y - anchor.y);
            let (dx, dy) = [(x, y), (-y, x), (-x, -y), (y, -x)][quarters];
            (spot.offset(dx, dy), *symbol)
        })
    };
    let drops = |symbol| {
        let terrain = legend.terrain(site, symbol).ok().flatten();
        terrain
            .and_then(|it| site.content().terrain(&it))
            .is_some_and(|it| it.footing() == Footing::Drop)
    };
    // Neither its walls nor what is reserved can be dug, so a gap is left for a way between them.
    let is_apart = |at: Point| !at.neighbours().into_iter().any(|at| site.is_reserved(at));
    let is_room = |(at, symbol)| {
        symbol == ENTRANCE || (site.is_rock(at) && !site.is_under_drop(at) && is_apart(at))
    };
    let mut choices = spots.iter().flat_map(|spot| (0..4).map(|quarters| turned(*spot, quarters)));
    let found = choices.find(|it| {
        it.clone().all(is_room)
            && it.clone().all(|(at, symbol)| !drops(symbol) || site.can_drop(at))
    });
    Ok(found.map(Iterator::collect))
}
