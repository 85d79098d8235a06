#![doc = include_str!("../README.md")]

mod error;
mod index;
mod read;
mod set;
mod thesaurus;

pub use error::{Error, Problem};
pub use index::lemmas;
pub use set::{SetId, SynonymSet};
pub use thesaurus::{Match, Thesaurus};
