//! The named places of a world, for whatever comes after the land is made.

use serde::{Deserialize, Serialize};
use undelve_core::{Memory, Name, Point};

/// What a [`Review`](undelve_core::content::Review) calls the kind of a region.
pub const BIOME: &str = "biome";
/// The same for a chamber.
pub const PURPOSE: &str = "purpose";

/// The world's named regions: the parts of the surface, side dungeons, and each level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atlas {
    regions: Vec<Region>,
}

impl Memory for Atlas {
    const NAME: &'static str = "atlas";
}

/// A named part of one layer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    name: Name,
    biome: Name,
    /// The first square and the length of each run eastward, in reading order.
    #[serde(with = "by_rows")]
    runs: Vec<(Point, u16)>,
}

impl Atlas {
    /// Every region. A region keeps its place in this list, unless an endless world gives up a layer.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The place in the list of the region that a square is in. Regions do not overlap.
    pub fn index_at(&self, at: Point) -> Option<usize> {
        self.regions.iter().rposition(|region| region.contains(at))
    }

    /// The region that a square is in.
    pub fn region_at(&self, at: Point) -> Option<&Region> {
        self.regions.get(self.index_at(at)?)
    }

    pub(super) fn keep_within(&mut self, size: undelve_core::Size) {
        self.regions.retain(|region| size.depths().contains(&region.layer()));
    }

    /// Adds a region, and takes its squares from any that had them.
    pub(super) fn add(&mut self, name: &str, biome: &str, mut squares: Vec<Point>) {
        squares.sort_unstable();
        squares.dedup();
        let runs =
            squares.chunk_by(|a, b| a.offset(1, 0) == *b).map(|run| (run[0], run.len() as u16));
        let new = Region { name: name.into(), biome: biome.into(), runs: runs.collect() };
        self.regions
            .iter_mut()
            .filter(|old| old.layer() == new.layer())
            .for_each(|old| old.cede(&new));
        self.regions.push(new);
        self.regions.retain(|region| !region.runs.is_empty());
    }
}

impl Region {
    /// What it is called, with any article.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What sort of place it is: `town`, `forest`, `level` and so on.
    pub fn biome(&self) -> &str {
        &self.biome
    }

    /// The layer that it is on.
    pub fn layer(&self) -> i32 {
        self.runs.first().map_or(0, |(at, _)| at.z)
    }

    /// How many squares it has.
    pub fn area(&self) -> u32 {
        self.runs.iter().fold(0, |area, (_, length)| area.saturating_add((*length).into()))
    }

    /// Whether a square is in it.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        // Most regions are ruled out by their first and last rows, which spares the search.
        let (Some((first, _)), Some((last, _))) = (self.runs.first(), self.runs.last()) else {
            return false;
        };
        if at.z != first.z || at.y < first.y || at.y > last.y {
            return false;
        }
        let before = &self.runs[..self.runs.partition_point(|(first, _)| *first <= at)];
        before.last().is_some_and(|(first, length)| at < first.offset((*length).into(), 0))
    }

    /// Its squares, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Point> {
        self.runs
            .iter()
            .flat_map(|(first, length)| (0..*length).map(|dx| first.offset(dx.into(), 0)))
    }

    /// The square of it that is closest to its centre of mass.
    pub fn middle(&self) -> Option<Point> {
        let (x, y) = self.runs.iter().fold((0, 0), |(x, y), (first, length)| {
            let count = i64::from(*length);
            (
                x + count * i64::from(first.x) + count * (count - 1) / 2,
                y + count * i64::from(first.y),
            )
        });
        let mean = |sum: i64| (sum / i64::from(self.area().max(1))) as i32;
        let centre = Point::new(mean(x), mean(y), 0);
        let closest = |&(first, length): &(Point, u16)| {
            let last = first.offset(length.checked_sub(1)?.into(), 0);
            Some(Point { x: centre.x.clamp(first.x, last.x), ..first })
        };
        self.runs.iter().filter_map(closest).min_by_key(|at| at.manhattan(centre))
    }

    fn cede(&mut self, to: &Self) {
        let past = |(first, length): &(Point, u16)| first.offset((*length).into(), 0);
        let mut kept = Vec::with_capacity(self.runs.len());
        for run in &self.runs {
            let (mut from, end) = (run.0, past(run));
            let later = &to.runs[to.runs.partition_point(|taken| past(taken) <= from)..];
            for taken in later.iter().take_while(|taken| taken.0 < end) {
                kept.extend((from < taken.0).then(|| (from, (taken.0.x - from.x) as u16)));
                from = past(taken);
            }
            kept.extend((from < end).then(|| (from, (end.x - from.x) as u16)));
        }
        self.runs = kept;
    }
}

/// Runs are stored a row at a time, in under half the room: the row's first square, and then the
/// lengths of its runs and of the gaps between them, by turns.
mod by_rows {
    use serde::{Deserialize, Deserializer, Serializer};
    use undelve_core::Point;

    pub fn serialize<S: Serializer>(runs: &[(Point, u16)], out: S) -> Result<S::Ok, S::Error> {
        let gap = |(first, length): (Point, u16), next: Point| {
            let gap = i64::from(next.x) - i64::from(first.x) - i64::from(length);
            u16::try_from(gap).ok().filter(|_| (first.y, first.z) == (next.y, next.z))
        };
        out.collect_seq(runs.chunk_by(|a, b| gap(*a, b.0).is_some()).map(|row| {
            let rest = row.windows(2).flat_map(|it| [gap(it[0], it[1].0).unwrap_or(0), it[1].1]);
            (row[0].0, [row[0].1].into_iter().chain(rest).collect::<Vec<_>>())
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<(Point, u16)>, D::Error> {
        let mut runs = Vec::new();
        for (mut at, lengths) in Vec::<(Point, Vec<u16>)>::deserialize(input)? {
            for run_and_gap in lengths.chunks(2) {
                runs.push((at, run_and_gap[0]));
                at = at.offset(run_and_gap.iter().copied().map(i32::from).sum(), 0);
            }
        }
        Ok(runs)
    }
}

/// The rooms and stretches of cave made so far: a [note](undelve_core::WorldBuilder::note) for later
/// features.
#[derive(Debug, Default)]
pub struct Chambers(pub Vec<Chamber>);

/// A room, or a stretch of cave.
#[derive(Clone, Debug)]
pub struct Chamber {
    /// `plain`, `lair`, `store`, `laboratory`, `crypt`, `vault` and so on.
    pub purpose: Name,
    /// Its firm squares, all on one layer.
    pub squares: Vec<Point>,
}

impl Chamber {
    /// Whether it is on a layer.
    pub fn is_on(&self, layer: i32) -> bool {
        self.squares.first().is_some_and(|at| at.z == layer)
    }
}
