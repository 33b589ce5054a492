//! Undelve.
