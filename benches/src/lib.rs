//! Inputs that the benchmarks share.

pub mod learners;
pub mod opinions;
