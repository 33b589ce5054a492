//! This package holds only tests: those in its `tests` folder, and the code in the manual.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/embedding.md")]
#[doc = include_str!("../../docs/testing.md")]
struct Manual;

/// `.ci/released` writes it.
#[cfg(all(doctest, released))]
#[doc = include_str!("../../target/released/manual.md")]
struct ReleasedManual;
