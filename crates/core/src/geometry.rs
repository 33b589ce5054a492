//! Squares, directions and the size of a world.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Text that is not a point, a direction or an action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub(crate) String);

/// Serialises a type as its short text form, which also lets it be the key of a JSON object.
macro_rules! serde_as_text {
    (read $type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                smol_str::SmolStr::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        $crate::geometry::serde_as_text!(read $type);
    };
}
pub(crate) use serde_as_text;

/// A square of the world, written `x,y,z`.
///
/// Points sort in reading order, layer by layer. Their arithmetic saturates, so any point is safe
/// to ask about.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, growing eastward.
    pub x: i32,
    /// The row, growing southward.
    pub y: i32,
    /// The layer, growing downward from 0.
    pub z: i32,
}

impl Point {
    /// The square in column `x` and row `y` of layer `z`.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The square `dx` columns and `dy` rows away on the same layer.
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.z)
    }

    /// The next square in a direction.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        self.offset(dx, dy)
    }

    /// The same column and row on layer `z`.
    pub const fn on_layer(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// The square one layer up.
    pub const fn above(self) -> Self {
        self.on_layer(self.z.saturating_sub(1))
    }

    /// The square one layer down.
    pub const fn below(self) -> Self {
        self.on_layer(self.z.saturating_add(1))
    }

    /// The four squares that share a side with it, clockwise from north.
    #[inline]
    pub fn sides(self) -> [Self; 4] {
        [self.offset(0, -1), self.offset(1, 0), self.offset(0, 1), self.offset(-1, 0)]
    }

    /// The eight squares around this one, clockwise from north.
    #[inline]
    pub fn neighbours(self) -> [Self; 8] {
        // A loop is unrolled where `map` would be a call.
        let mut squares = [self; 8];
        for (square, direction) in squares.iter_mut().zip(Direction::ALL) {
            *square = self.step(direction);
        }
        squares
    }

    /// Moves needed on open ground, diagonals included. Layers are ignored.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Columns plus rows between two squares. Layers are ignored.
    #[inline]
    pub fn manhattan(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    /// Whether `other` lies strictly inside the circle of `radius`. Layers are ignored.
    #[inline]
    pub fn within(self, other: Self, radius: u32) -> bool {
        let square = |n: u32| u64::from(n) * u64::from(n);
        square(self.x.abs_diff(other.x)).saturating_add(square(self.y.abs_diff(other.y)))
            < square(radius)
    }

    /// The direction whose signs lead toward `other`, or `None` for the same column and row.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let delta = (other.x.cmp(&self.x) as i32, other.y.cmp(&self.y) as i32);
        Direction::ALL.into_iter().find(|direction| direction.delta() == delta)
    }
}

impl Ord for Point {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.z, self.y, self.x).cmp(&(other.z, other.y, other.x))
    }
}

impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        // Saves hold thousands of squares, and none has spaces to trim.
        let number = |part: &str| part.parse().or_else(|_| part.trim().parse()).ok();
        let mut parts = text.split([',']).map(number);
        match [parts.next(), parts.next(), parts.next(), parts.next()] {
            [Some(Some(x)), Some(Some(y)), Some(Some(z)), None] => Ok(Self::new(x, y, z)),
            _ => Err(NotationError(format!("{text:?} is not a square; write x,y,z"))),
        }
    }
}

/// A save or a fingerprint has thousands of squares, and `write!` would take a third of its time.
impl Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (mut text, mut end) = ([b','; 36], 0);
        for number in [self.x, self.y, self.z] {
            let mut digits = itoa::Buffer::new();
            let digits = digits.format(number).as_bytes();
            text[end..][..digits.len()].copy_from_slice(digits);
            end += digits.len() + 1;
        }
        out.serialize_str(str::from_utf8(&text[..end - 1]).unwrap_or_default())
    }
}

serde_as_text!(read Point);

/// One of the eight ways to step, written `n ne e se s sw w nw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Every direction, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The four directions that are not diagonal, clockwise from north.
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change in column and row.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Whether both column and row change.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// This direction after `eighths` of a full turn clockwise, or anticlockwise if negative.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as usize + eighths.rem_euclid(8) as usize) % 8]
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.word().eq_ignore_ascii_case(word))
    }

    pub(crate) const fn word(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl FromStr for Direction {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::from_word(text).ok_or_else(|| {
            NotationError(format!(
                "{text:?} is not a direction; write n, ne, e, se, s, sw, w or nw"
            ))
        })
    }
}

serde_as_text!(Direction);

/// The width, height and number of layers of a world. Stored as `[width, height, layers]`.
///
/// In an endless world it also says [which](Size::depths) layers are held, which is not stored with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u32; 3]", into = "[u32; 3]")]
pub struct Size {
    width: u16,
    height: u16,
    layers: u16,
    top: i32,
}

/// Far beyond any game, and far enough below the limit that sums of layers cannot overflow.
const DEEPEST_TOP: i32 = 1_000_000_000;

/// A size that no world can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a world of {} × {} × {} is not possible; sizes run from 1 × 1 × 1 to {}", .0[0], .0[1], .0[2], Size::MAX)]
pub struct SizeError([u32; 3]);

impl Size {
    /// The smallest world.
    pub const MIN: Self = Self { width: 1, height: 1, layers: 1, top: 0 };
    /// The largest world.
    pub const MAX: Self = Self { width: 512, height: 512, layers: 32, top: 0 };

    /// A size between [`Size::MIN`] and [`Size::MAX`].
    ///
    /// # Errors
    ///
    /// If it is outside those.
    pub fn new(width: u32, height: u32, layers: u32) -> Result<Self, SizeError> {
        let error = SizeError([width, height, layers]);
        let fit = |n: u32, most: u16| {
            u16::try_from(n).ok().filter(|n| (1..=most).contains(n)).ok_or(error.clone())
        };
        Ok(Self {
            width: fit(width, Self::MAX.width)?,
            height: fit(height, Self::MAX.height)?,
            layers: fit(layers, Self::MAX.layers)?,
            top: 0,
        })
    }

    /// Columns in each layer.
    #[inline]
    pub const fn width(self) -> i32 {
        self.width as i32
    }

    /// Rows in each layer.
    #[inline]
    pub const fn height(self) -> i32 {
        self.height as i32
    }

    /// The number of layers.
    #[inline]
    pub const fn layers(self) -> i32 {
        self.layers as i32
    }

    /// The highest layer that is held: 0, unless an endless world has given up those above.
    #[inline]
    pub const fn top(self) -> i32 {
        self.top
    }

    /// The lowest layer that is held.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.top + self.layers() - 1
    }

    /// The layers that are held, from the top.
    pub const fn depths(self) -> std::ops::Range<i32> {
        self.top..self.top + self.layers()
    }

    /// As many layers from another on, so far as a world can have that for its top.
    pub(crate) fn with_top(self, top: i32) -> Self {
        Self { top: top.clamp(0, DEEPEST_TOP), ..self }
    }

    /// A layer's place among those that are held. One that is not gives a place that is too high.
    #[inline]
    pub(crate) const fn place_of(self, z: i32) -> usize {
        z.wrapping_sub(self.top) as u32 as usize
    }

    /// Whether a square lies inside.
    #[inline]
    pub const fn contains(self, at: Point) -> bool {
        (at.x as u32) < self.width as u32
            && (at.y as u32) < self.height as u32
            && self.place_of(at.z) < self.layers as usize
    }

    /// The squares of one layer, in reading order.
    pub fn squares(self, layer: i32) -> impl Iterator<Item = Point> + Clone {
        (0..self.height())
            .flat_map(move |y| (0..self.width()).map(move |x| Point::new(x, y, layer)))
    }
}

impl TryFrom<[u32; 3]> for Size {
    type Error = SizeError;

    fn try_from([width, height, layers]: [u32; 3]) -> Result<Self, SizeError> {
        Self::new(width, height, layers)
    }
}

impl From<Size> for [u32; 3] {
    fn from(size: Size) -> Self {
        [size.width, size.height, size.layers].map(u32::from)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {} × {}", self.width, self.height, self.layers)
    }
}
