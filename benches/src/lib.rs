//! Inputs that the benchmarks share.

pub mod learners;
pub mod opinions;

/// Compiles the code in the workspace's README.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
