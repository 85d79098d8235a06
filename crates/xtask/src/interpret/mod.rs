//! The tables and models behind `interpret`.

pub mod agreement;
pub mod idf;
mod labelled;
mod measures;
pub mod ranker;
pub mod roles;
