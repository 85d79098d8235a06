#![doc = include_str!("../README.md")]

mod corpus;
mod cut;
mod document;
#[cfg(feature = "docx")]
mod docx;
mod error;
mod format;
#[cfg(feature = "html")]
mod html;
mod limits;
mod options;
mod pages;
#[cfg(feature = "pdf")]
mod pdf;
mod pending;
mod record;
mod source;

pub use corpus::Corpus;
pub use document::{Case, Document, GivenSentence, OpinionType};
pub use encoding_rs::Encoding;
pub use error::Error;
pub use format::Format;
pub use options::{Options, Progress, read_text, total_bytes};
