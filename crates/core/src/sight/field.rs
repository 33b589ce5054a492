//! The squares seen from one place, as a small set of bits.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::rows::cast_rows;
use crate::bits::Bits;
use crate::geometry::Point;

/// The largest radius of a [`Field`]. [`cast`](super::cast) has no such limit.
pub const MAX_RADIUS: u32 = 30;

/// How far a field can extend from its origin, so that a row fits in a word.
pub(super) const REACH: i32 = 31;

/// The rows around an origin, from `REACH` north of it. The origin's column is bit `REACH`.
type Window = [u64; 64];

/// A set of squares near an origin, on its layer. Clones share their storage.
///
/// Two fields are equal if they have the same origin and the same squares.
///
/// ```
/// use undelve_core::{Point, sight::Field};
///
/// let corridor = |at: Point| at.y == 0;
/// let before = Field::in_line(Point::new(0, 0, 0), 5, corridor);
/// let after = Field::in_line(Point::new(1, 0, 0), 5, corridor).filter(corridor);
/// assert!(after.iter_without(&before).eq([Point::new(5, 0, 0)]));
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Field {
    origin: Point,
    /// False only in the default field, which is seen from nowhere.
    has_origin: bool,
    /// How far south of the origin the first row lies.
    top: i8,
    /// Neither the first nor the last is empty.
    rows: Arc<[u64]>,
}

impl Field {
    /// The squares that [`cast`](super::cast) visits, with `radius` clamped to [`MAX_RADIUS`].
    pub fn in_line(origin: Point, radius: u32, clear: impl Fn(Point) -> bool) -> Self {
        let row = |dy, span| gather(span, |dx| clear(origin.offset(dx, dy)));
        Self::cast(origin, radius, row, |dx, span| gather(span, |dy| clear(origin.offset(dx, dy))))
    }

    /// [`Field::in_line`], reading whole rows.
    pub(crate) fn in_line_of(origin: Point, radius: u32, clear: &Bits) -> Self {
        let (mut window, row): (Window, _) = ([0; 64], rows_of(clear, origin));
        for dy in rows_within(radius) {
            window[slot(dy)] = row(dy);
        }
        let column = |dx, span| gather(span, |dy| window[slot(dy)] >> slot(dx) & 1 == 1);
        Self::cast(origin, radius, |dy, _| window[slot(dy)], column)
    }

    /// This field and the eight neighbours of its origin and of every clear square in it.
    ///
    /// However often this is repeated, a field reaches at most 31 squares from its origin.
    #[must_use]
    pub fn with_fringe(&self, clear: impl Fn(Point) -> bool) -> Self {
        self.grown(|dy| self.row_where(dy, &clear))
    }

    /// [`Field::with_fringe`], reading whole rows.
    pub(crate) fn with_fringe_of(&self, clear: &Bits) -> Self {
        let clear = rows_of(clear, self.origin);
        self.grown(|dy| self.row(dy) & clear(dy))
    }

    /// The squares of this field that `keep` accepts.
    #[must_use]
    pub fn filter(&self, keep: impl Fn(Point) -> bool) -> Self {
        self.with_rows(self.span(), |dy| self.row_where(dy, &keep))
    }

    /// [`Field::filter`], reading whole rows. `None` if nothing is left.
    pub(crate) fn masked(&self, keep: &Bits) -> Option<Self> {
        let keep = rows_of(keep, self.origin);
        let row = |dy| self.row(dy) & keep(dy);
        self.span().any(|dy| row(dy) != 0).then(|| self.with_rows(self.span(), row))
    }

    /// The squares that another field has too.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        self.with_rows(self.span(), |dy| self.row(dy) & other.row_from(self.origin, dy))
    }

    /// Whether a square is in the field. None on another layer is.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        at.z == self.origin.z
            && at.distance(self.origin) <= REACH as u32
            && self.row(at.y - self.origin.y) >> slot(at.x - self.origin.x) & 1 == 1
    }

    /// Whether the field has no squares.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The squares, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> + Clone {
        self.span().flat_map(|dy| squares(self.origin, dy, self.row(dy)))
    }

    /// Shows the first square and the length of each run eastward, in reading order.
    #[inline]
    pub(crate) fn each_run(&self, mut show: impl FnMut(Point, i32)) {
        for (dy, mut row) in self.span().zip(self.rows.iter().copied()) {
            while let Some((first, length)) = take_run(&mut row) {
                show(self.origin.offset(first, dy), length);
            }
        }
    }

    /// Shows the squares that another field has too.
    pub(crate) fn each_shared(&self, other: &Self, mut show: impl FnMut(Point)) {
        for dy in self.span() {
            squares(self.origin, dy, self.row(dy) & other.row_from(self.origin, dy))
                .for_each(&mut show);
        }
    }

    /// Shows the squares that are not in a set.
    pub(crate) fn each_outside(&self, set: &Bits, mut show: impl FnMut(Point)) {
        let set = rows_of(set, self.origin);
        for dy in self.span() {
            squares(self.origin, dy, self.row(dy) & !set(dy)).for_each(&mut show);
        }
    }

    /// Shows its squares at most `distance` moves from one.
    pub(crate) fn each_near(&self, at: Point, distance: u32, mut show: impl FnMut(Point)) {
        self.rows_near(at, distance).for_each(|(dy, row)| squares(at, dy, row).for_each(&mut show));
    }

    /// Whether it has any of those.
    pub(crate) fn has_any_near(&self, at: Point, distance: u32) -> bool {
        self.rows_near(at, distance).any(|(_, row)| row != 0)
    }

    /// The distance is at most [`MAX_RADIUS`].
    #[inline]
    fn rows_near(&self, at: Point, distance: u32) -> impl Iterator<Item = (i32, u64)> {
        let reach = distance.cast_signed();
        let columns = (2 << slot(reach)) - (1 << slot(-reach));
        (-reach..reach + 1).map(move |dy| (dy, self.row_from(at, dy) & columns))
    }

    /// Its rows, and the square that the lowest bit of the first stands for.
    pub(crate) fn bitmap(&self) -> (Point, &[u64]) {
        (self.origin.offset(-REACH, self.top.into()), &self.rows)
    }

    /// The squares that are in this field and not in `other`, in reading order.
    pub fn iter_without(&self, other: &Self) -> impl Iterator<Item = Point> + Clone {
        self.span().flat_map(|dy| {
            squares(self.origin, dy, self.row(dy) & !other.row_from(self.origin, dy))
        })
    }

    /// One of its rows, as a field with another origin would hold it.
    #[inline]
    fn row_from(&self, here: Point, dy: i32) -> u64 {
        let there = self.origin;
        if here.z != there.z || here.distance(there) > 2 * REACH as u32 {
            return 0;
        }
        let (east, row) = (here.x - there.x, self.row(dy + (here.y - there.y)));
        if east < 0 { row << -east } else { row >> east }
    }

    /// `row` and `column` give the clear squares of a line, of which only a span is needed.
    fn cast(
        origin: Point,
        radius: u32,
        row: impl Fn(i32, RangeInclusive<i32>) -> u64,
        column: impl Fn(i32, RangeInclusive<i32>) -> u64,
    ) -> Self {
        let (mut seen, mut waiting): (Window, _) = ([0; 64], Vec::with_capacity(16));
        seen[slot(0)] = 1 << REACH;
        let reach = radius.min(MAX_RADIUS);
        for way in [-1, 1] {
            let clear = |depth, span| row(way * depth, span);
            cast_rows(reach, &mut waiting, clear, |depth, lit| seen[slot(way * depth)] |= lit);
            let clear = |depth, span| column(way * depth, span);
            cast_rows(reach, &mut waiting, clear, |depth, mut lit| {
                while lit != 0 {
                    seen[lit.trailing_zeros() as usize % 64] |= 1 << slot(way * depth);
                    lit &= lit - 1;
                }
            });
        }
        Self::new(origin, rows_within(radius), |dy| seen[slot(dy)])
    }

    /// The field with the given rows, less what lies out of reach or has no coordinates.
    fn new(origin: Point, span: Range<i32>, row: impl Fn(i32) -> u64) -> Self {
        let (first, last) = (origin.offset(-REACH, -REACH), origin.offset(REACH, REACH));
        let columns = (2 << slot(last.x - origin.x)) - (1 << slot(first.x - origin.x));
        let span = span.start.max(first.y - origin.y)..span.end.min(last.y - origin.y + 1);
        let mut window: Window = [0; 64];
        for dy in span.clone() {
            window[slot(dy)] = row(dy) & columns;
        }
        let mut used = span.filter(|&dy| window[slot(dy)] != 0);
        let (top, rows) = used.next().map_or_else(Default::default, |top| {
            (top as i8, window[slot(top)..=slot(used.next_back().unwrap_or(top))].into())
        });
        Self { origin, has_origin: true, top, rows }
    }

    fn with_rows(&self, span: Range<i32>, row: impl Fn(i32) -> u64) -> Self {
        if self.has_origin { Self::new(self.origin, span, row) } else { Self::default() }
    }

    /// This field and all that touches the origin or the squares in `sources`.
    fn grown(&self, sources: impl Fn(i32) -> u64) -> Self {
        let span = self.span();
        let mut near: Window = [0; 64];
        for dy in span.clone() {
            near[slot(dy)] = sources(dy);
        }
        near[slot(0)] |= 1 << REACH;
        self.with_rows(span.start.min(0) - 1..span.end.max(1) + 1, |dy| {
            let column = near[slot(dy - 1)] | near[slot(dy)] | near[slot(dy + 1)];
            self.row(dy) | column << 1 | column | column >> 1
        })
    }

    /// The rows held, counted southward from the origin's.
    fn span(&self) -> Range<i32> {
        i32::from(self.top)..i32::from(self.top) + self.rows.len() as i32
    }

    #[inline]
    fn row(&self, dy: i32) -> u64 {
        self.rows.get((dy - i32::from(self.top)) as usize).copied().unwrap_or(0)
    }

    fn row_where(&self, dy: i32, keep: impl Fn(Point) -> bool) -> u64 {
        let kept = squares(self.origin, dy, self.row(dy)).filter(|&at| keep(at));
        kept.fold(0, |row, at| row | 1 << slot(at.x - self.origin.x))
    }
}

/// Those of one row of a field with this origin.
#[inline]
fn squares(origin: Point, dy: i32, mut row: u64) -> impl Iterator<Item = Point> + Clone {
    std::iter::from_fn(move || {
        let dx = row.trailing_zeros() as i32 - REACH;
        row &= row.checked_sub(1)?;
        Some(origin.offset(dx, dy))
    })
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field from {} ", self.origin)?;
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The row or bit of a window for an offset. One step out of reach is the spare, empty slot.
#[inline]
fn slot(offset: i32) -> usize {
    (offset + REACH) as usize % 64
}

/// The bits of a span of a row or column that are wanted.
#[inline]
fn gather(span: RangeInclusive<i32>, wanted: impl Fn(i32) -> bool) -> u64 {
    let bits = (*span.start()..span.end() + 1).rev();
    bits.fold(0, |bits, offset| bits << 1 | u64::from(wanted(offset))) << slot(*span.start())
}

/// Clears the lowest run of bits, and gives its offset and length.
#[inline]
pub(super) fn take_run(bits: &mut u64) -> Option<(i32, i32)> {
    let first = (*bits != 0).then(|| bits.trailing_zeros())?;
    let length = (*bits >> first).trailing_ones();
    *bits &= bits.wrapping_add(1 << first);
    Some((first.cast_signed() - REACH, length.cast_signed()))
}

fn rows_within(radius: u32) -> Range<i32> {
    let radius = radius.clamp(1, MAX_RADIUS) as i32;
    1 - radius..radius
}

/// A set's rows, as a field with this origin would hold them.
#[inline]
fn rows_of(bits: &Bits, origin: Point) -> impl Fn(i32) -> u64 {
    let row = bits.rows_from(origin.x.saturating_sub(REACH));
    move |dy| row(origin.y.wrapping_add(dy))
}
