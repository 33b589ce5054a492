//! Levels by room accretion.

use serde::Deserialize;
use undelve_core::{Direction, Fault, Feature, Point, WorldBuilder};

use super::atlas::{Chamber, Chambers};

#[derive(Deserialize)]
pub(super) struct Rooms {
    most: u32,
    attempts: u32,
    width: [i32; 2],
    height: [i32; 2],
}

impl Feature for Rooms {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (size, z) = (site.size(), site.layer());
        let block = |corner: Point, width: i32, height: i32| -> Vec<Point> {
            (0..height).flat_map(|dy| (0..width).map(move |dx| corner.offset(dx, dy))).collect()
        };
        let mut rooms =
            vec![block(Point::new(size.width() / 2 - 3, size.height() / 2 - 2, z), 7, 5)];
        site.fill(rooms[0].iter().copied(), "floor")?;
        for _ in 0..self.attempts {
            let dice = site.dice();
            let width = dice.roll(self.width[0]..=self.width[1]);
            let height = dice.roll(self.height[0]..=self.height[1]);
            let from = dice.pick(&rooms).and_then(|room| dice.pick(room)).copied();
            let (Some(from), Some(&way)) = (from, dice.pick(&Direction::CARDINAL)) else { break };
            let (door, inner) = (from.step(way), from.step(way).step(way));
            let mut back = |delta, length| match delta {
                0 => dice.roll(0..=length - 1),
                1 => 0,
                _ => length - 1,
            };
            let corner = inner.offset(-back(way.delta().0, width), -back(way.delta().1, height));
            let solid = |at: &Point| size.contains(*at) && site.world().terrain(*at).is_solid();
            if rooms.len() < self.most as usize
                && block(corner.offset(-1, -1), width + 2, height + 2).iter().all(solid)
            {
                rooms.push(block(corner, width, height));
                site.fill(block(corner, width, height), "floor")?;
                site.set_terrain(door, "door")?;
            }
        }
        let open = |at| {
            !site.world().terrain(at).is_solid() && site.world().terrain(at).stairs().is_none()
        };
        let mut landings: Vec<_> =
            rooms.concat().into_iter().filter(|at| open(at.above())).collect();
        landings.retain(|at| at.above() != site.world().start());
        let stairs =
            *site.dice().pick(&landings).ok_or_else(|| Fault::new("no room for stairs"))?;
        site.set_terrain(stairs, "stairs-up")?;
        site.set_terrain(stairs.above(), "stairs-down")?;
        let chambers =
            rooms.into_iter().map(|squares| Chamber { purpose: "plain".into(), squares });
        site.note::<Chambers>().0.extend(chambers);
        Ok(())
    }
}
