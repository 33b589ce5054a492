//! Who sees what, on anyone's map.
//!
//! Sight is symmetric shadowcasting, in exact integers: if one clear square sees another, it is
//! seen in return. A map is a closure that says whether a square is clear, and it is also asked
//! about squares beyond its edges. Everything here stays on the origin's layer.
//!
//! ```
//! use undelve_core::Point;
//! use undelve_core::sight::{self, Field};
//!
//! let [eye, pillar, behind] = [0, 2, 4].map(|x| Point::new(x, 0, 0));
//! let clear = |at| at != pillar;
//!
//! let field = Field::in_line(eye, 10, clear);
//! assert!(field.contains(pillar) && !field.contains(behind));
//! assert!(!sight::sees(behind, eye, clear));
//! ```

mod field;
mod ray;
mod rows;
mod shadowcast;
#[cfg(test)]
mod tests;
mod transparency;

pub use field::{Field, MAX_RADIUS};
pub use ray::{MAX_LINE, line, sees};
pub use shadowcast::cast;
pub use transparency::Transparency;
