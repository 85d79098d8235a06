#![doc = include_str!("../README.md")]

mod abbreviations;
mod lemma;
mod lexicon;
mod quotations;
mod sentences;
mod stop_words;
mod term;
mod token;
mod tokenizer;
mod wraps;

pub use lemma::{Reading, inflections, lemma, lemma_as, reading};
pub use lexicon::WordClass;
pub use quotations::{Quotation, quotations};
pub use sentences::{Sentence, Sentences, Splitter, paragraphs, sentences};
pub use stop_words::is_stop_word;
pub use term::{Term, TermError};
pub use token::{Token, TokenKind};
pub use tokenizer::{Tokens, tokens};
pub use wraps::mend_hyphenation;

/// What the splitter's trainer shares with it.
#[doc(hidden)]
pub mod training {
    pub use crate::sentences::{FEATURES, Features, Weights, is_boundary};
}
