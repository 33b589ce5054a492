//! One level, and the world that is built from it.

use std::collections::BTreeSet;

use serde::Deserialize;
use undelve_core::show::count;
use undelve_core::{Direction, Fault, Feature, Point, Size, WorldBuilder};

/// The four ways to move.
pub const WAYS: [Direction; 4] =
    [Direction::West, Direction::North, Direction::East, Direction::South];

/// A board. It is also the feature that builds it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Level {
    /// In XSB's symbols, with spaces for floor.
    rows: Vec<String>,
}

impl Level {
    pub(crate) fn new(rows: Vec<String>) -> Self {
        Self { rows }
    }

    /// Whether it can be played. One faulty level does not spoil its collection, so reading leaves this
    /// to be asked.
    ///
    /// # Errors
    /// With what is wrong.
    pub fn check(&self) -> Result<(), String> {
        let [keepers, crates, goals] = ["@+", "$*", ".*+"].map(|it| self.squares_of(it).count());
        let [width, height] = self.size().map(|it| it.try_into().unwrap_or(u32::MAX));
        if keepers != 1 {
            Err(format!("it has {}, and needs one (@ or +)", count(keepers, "player")))
        } else if crates > goals {
            Err(format!("it has {} but {}", count(crates, "crate"), count(goals, "goal")))
        } else {
            Size::new(width, height, 1).map(drop).map_err(|why| why.to_string())
        }
    }

    /// The content that builds it.
    pub(crate) fn to_toml(&self) -> String {
        let ([width, height], rows) = (self.size(), &self.rows);
        format!("world.size = [{width}, {height}, 1]\nfeature.level.rows = {rows:#?}\n")
    }

    /// The squares from which a lone crate could still be pushed to a goal.
    pub(crate) fn live_squares(&self) -> BTreeSet<Point> {
        let inside = self.inside();
        let can_be_pulled = |to: Point, way| inside.contains(&to) && inside.contains(&to.step(way));
        flood(self.squares_of(".*+"), can_be_pulled)
    }

    fn size(&self) -> [usize; 2] {
        [self.rows.iter().map(String::len).max().unwrap_or(0), self.rows.len()]
    }

    fn squares(&self) -> impl Iterator<Item = (Point, char)> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| {
            (0..).zip(row.chars()).map(move |(x, it)| (Point::new(x, y, 0), it))
        })
    }

    fn squares_of(&self, symbols: &str) -> impl Iterator<Item = Point> {
        self.squares().filter(move |(_, symbol)| symbols.contains(*symbol)).map(|(at, _)| at)
    }

    /// The squares that the keeper could reach if there were no crates.
    fn inside(&self) -> BTreeSet<Point> {
        let (walls, [width, height]) = (self.squares_of("#").collect::<BTreeSet<_>>(), self.size());
        let is_within =
            |at: Point| (0..width as i32).contains(&at.x) && (0..height as i32).contains(&at.y);
        flood(self.squares_of("@+"), |to, _| is_within(to) && !walls.contains(&to))
    }
}

impl Feature for Level {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        self.check().map_err(Fault::new)?;
        site.fill(self.inside(), "floor")?;
        for (symbols, terrain) in
            [("#", "wall"), (".+", "goal"), ("$", "crate"), ("*", "stored-crate")]
        {
            site.fill(self.squares_of(symbols), terrain)?;
        }
        self.squares_of("@+").try_for_each(|at| site.set_start(at))
    }
}

/// The squares that steps lead to. `may_step` has the square entered, and the way.
fn flood(
    from: impl Iterator<Item = Point>,
    may_step: impl Fn(Point, Direction) -> bool,
) -> BTreeSet<Point> {
    let (mut reached, mut waiting) = (BTreeSet::new(), from.collect::<Vec<_>>());
    while let Some(at) = waiting.pop() {
        if reached.insert(at) {
            let ways = WAYS.into_iter().filter(|way| may_step(at.step(*way), *way));
            waiting.extend(ways.map(|way| at.step(way)));
        }
    }
    reached
}
