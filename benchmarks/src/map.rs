//! A Moving AI map and its scenarios.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use undelve_core::{Point, Size};

use crate::clock;

pub struct Map {
    pub file: PathBuf,
    pub size: Size,
    pub floor: Vec<bool>,
    pub scenarios: Vec<(Point, Point)>,
}

impl Map {
    pub fn read(file: &Path) -> Result<Self> {
        let read = |file: &Path| fs::read_to_string(file).context(file.display().to_string());
        let text = read(file)?;
        let rows: Vec<&str> = text.trim_end().lines().skip(4).collect();
        let width = rows.first().map_or(0, |row| row.len());
        let even = width > 0 && rows.iter().all(|row| row.len() == width);
        ensure!(even, "{}: expected four header lines, then equal rows", file.display());
        let size = Size::new(width.try_into()?, rows.len().try_into()?, 1)?;
        let floor = rows.concat().bytes().map(|square| square == b'.').collect();
        let mut map = Self { file: file.into(), size, floor, scenarios: Vec::new() };

        let file = file.with_added_extension("scen");
        for (row, line) in read(&file)?.trim_end().lines().zip(1..).skip(1) {
            let mut numbers = row.split_whitespace().skip(4).map(|field| field.parse().ok());
            let mut point = || Some(Point::new(numbers.next()??, numbers.next()??, 0));
            let ends = point().zip(point()).filter(|(a, b)| map.is_floor(*a) && map.is_floor(*b));
            let bad = || format!("{}:{line}: expected a scenario on this map", file.display());
            map.scenarios.push(ends.with_context(bad)?);
        }
        ensure!(!map.scenarios.is_empty(), "{}: there are no scenarios", file.display());
        Ok(map)
    }

    pub fn is_floor(&self, at: Point) -> bool {
        self.size.contains(at) && self.floor[self.index(at)]
    }

    pub fn index(&self, at: Point) -> usize {
        (at.y * self.size.width() + at.x) as usize
    }

    pub fn point(&self, index: usize) -> Point {
        Point::new(index as i32 % self.size.width(), index as i32 / self.size.width(), 0)
    }

    pub fn time<T>(&self, query: impl Fn(Point, Point) -> T) -> f64 {
        clock::each(&self.scenarios, |(from, to)| query(*from, *to))
    }
}
