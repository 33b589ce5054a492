//! Seeded experiments on the standard game. The two commands print the figures in the docs, and the
//! tests run the same experiments on fewer seeds.

pub mod life;
pub mod race;
