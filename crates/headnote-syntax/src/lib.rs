#![doc = include_str!("../README.md")]

pub mod conllu;
mod labels;
#[doc(hidden)]
pub mod network;
mod parser;
mod tree;

pub use headnote_text::{Token, TokenKind};
pub use labels::{Relation, Tag};
pub use parser::{EmbeddedParser, Parser};
pub use tree::{Node, Tree, TreeError, Word};
