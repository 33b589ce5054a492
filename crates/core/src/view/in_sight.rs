//! The squares that a view has in sight.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Size};
use crate::world::Survey;

/// A survey answers for single squares, so they are only listed when that is asked for.
#[derive(Clone, Default)]
pub(crate) struct InSight {
    survey: Option<(Arc<Survey>, Size)>,
    listed: OnceLock<Squares>,
}

/// As they are compared and sent.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Squares {
    pub visible: Region,
    pub in_line: Region,
    /// The level on each visible square, in reading order; none where there is no darkness.
    pub light: Vec<u8>,
}

impl InSight {
    pub fn surveyed(survey: Arc<Survey>, size: Size) -> Self {
        Self { survey: Some((survey, size)), listed: OnceLock::new() }
    }

    #[inline]
    pub fn is_visible(&self, at: Point) -> bool {
        match &self.survey {
            Some((survey, size)) => survey.sees(at) && size.contains(at),
            None => self.listed().visible.contains(at),
        }
    }

    pub fn is_in_line(&self, at: Point) -> bool {
        match &self.survey {
            Some((survey, size)) => survey.has_in_line(at) && size.contains(at),
            None => self.listed().in_line.contains(at),
        }
    }

    pub fn light(&self, at: Point) -> Option<u8> {
        let Squares { visible, light, .. } = self.listed();
        light.first()?;
        light.get(visible.place_of(at)?).copied()
    }

    pub fn listed(&self) -> &Squares {
        self.listed.get_or_init(|| {
            let mut squares = Squares::default();
            if let Some((survey, size)) = &self.survey {
                survey.each_run(|first, length| squares.visible.add(*size, first, length));
                survey.each_run_in_line(|first, length| squares.in_line.add(*size, first, length));
                squares.light = survey.light().into();
            }
            squares
        })
    }
}

impl From<Squares> for InSight {
    fn from(squares: Squares) -> Self {
        Self { survey: None, listed: squares.into() }
    }
}

impl PartialEq for InSight {
    fn eq(&self, other: &Self) -> bool {
        self.listed() == other.listed()
    }
}

impl Eq for InSight {}

/// Squares as runs of `[layer, row, first column, last column]`, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Vec<i32>>", try_from = "Vec<Vec<i32>>")]
pub(crate) struct Region(pub(super) Vec<[i32; 4]>);

impl Region {
    /// Adds squares eastward from one that comes after all that it has, less any outside `size`.
    #[inline]
    pub fn add(&mut self, size: Size, at: Point, length: i32) {
        let (first, last) = (at.x.max(0), (at.x + length).min(size.width()) - 1);
        if first <= last && size.contains(Point { x: first, ..at }) {
            match self.0.last_mut() {
                Some([z, y, _, end]) if (*z, *y, *end + 1) == (at.z, at.y, first) => *end = last,
                _ => self.0.push([at.z, at.y, first, last]),
            }
        }
    }

    pub fn contains(&self, at: Point) -> bool {
        let end = |[z, y, _, last]: [i32; 4]| Point::new(last, y, z);
        let run = self.0.get(self.0.partition_point(|run| end(*run) < at));
        run.is_some_and(|run| (end(*run).z, end(*run).y) == (at.z, at.y) && at.x >= run[2])
    }

    /// How many of its squares come before one of them.
    fn place_of(&self, at: Point) -> Option<usize> {
        let before = |&[z, y, first, last]: &[i32; 4]| {
            let end = if (z, y) == (at.z, at.y) { at.x.min(last + 1) } else { last + 1 };
            (end - first).max(0) as usize
        };
        let runs = self.0.iter().take_while(|run| (run[0], run[1]) <= (at.z, at.y));
        self.contains(at).then(|| runs.map(before).sum())
    }

    pub fn squares(&self) -> impl Iterator<Item = Point> {
        self.0
            .iter()
            .flat_map(|&[z, y, first, last]| (first..=last).map(move |x| Point::new(x, y, z)))
    }

    pub fn fits(&self, size: Size) -> bool {
        self.0.iter().all(|&[z, y, _, last]| size.contains(Point::new(last, y, z)))
    }
}
