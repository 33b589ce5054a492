//! Routes and distances, on anyone's map.
//!
//! A map is a [`Size`](crate::Size) and a closure that gives the [`Ground`] of each square inside
//! it. A search stays on one layer. Its result is a function of the map alone: ties are settled by
//! the rule on [`Route`], never by the order in which squares were explored.
//!
//! ```
//! use undelve_core::path::{self, Ground, Moves};
//! use undelve_core::{Point, Size};
//!
//! let size = Size::new(5, 3, 1)?;
//! let ground = |at: Point| if at.x == 2 && at.y < 2 { Ground::Wall } else { Ground::Open(0) };
//! let (from, to) = (Point::new(0, 0, 0), Point::new(4, 0, 0));
//!
//! let route = path::route(size, from, to, Moves::STEPS, ground).ok_or("no way")?;
//! assert_eq!(route.cost(), 6);
//! assert!(route.squares().contains(&Point::new(2, 2, 0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breadth_first;
mod distances;
mod flow;
mod frontier;
mod moves;
mod rings;
mod route;
mod search;
#[cfg(test)]
mod tests;

pub use distances::Distances;
pub(crate) use flow::Flow;
pub use moves::{Corners, Ground, Moves};
pub(crate) use rings::nearest_in;
pub(crate) use route::nearest_of;
pub use route::{Route, nearest, route};
