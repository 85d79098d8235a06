#![doc = include_str!("../README.md")]

pub mod factors;
pub mod interpret;
mod opinion;
mod vocabulary;

pub use headnote_cite as cite;
pub use headnote_corpus as corpus;
pub use headnote_corpus::{Corpus, Document};
pub use headnote_learn as learn;
pub use headnote_store as store;
pub use headnote_syntax as syntax;
pub use headnote_text as text;
pub use headnote_thesaurus as thesaurus;
pub use opinion::Opinion;
