#![doc = include_str!("../README.md")]

mod corpus;
mod document;
mod error;
mod json;
mod pending;

pub use corpus::Corpus;
pub use document::{Case, Document, GivenSentence};
pub use error::Error;
pub use pending::read_text;
